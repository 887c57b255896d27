from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from newdawn.hosting.discord.registering import DEFINITIONS, register
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.management.base import ReportingCommand

_NEEDED = ("NEWDAWN_URL", "NEWDAWN_DISCORD_ID", "NEWDAWN_DISCORD_SECRET", "NEWDAWN_DISCORD_PUBLIC_KEY")


class Command(ReportingCommand):
    help = "Registers the slash commands with Discord, and prints the addresses that Discord needs."

    def handle(self, **options: Any) -> None:
        if missing := [name for name in _NEEDED if not getattr(settings, name)]:
            raise CommandError(f"Set {', '.join(missing)} first. docs/discord.md says how.")
        try:
            register()
        except RefusedError as refusal:
            raise CommandError(str(refusal)) from refusal
        names = [each["name"] for each in DEFINITIONS]
        redirect = settings.NEWDAWN_URL + reverse("discord_callback")
        endpoint = settings.NEWDAWN_URL + reverse("discord_interactions")
        install = (
            "https://discord.com/oauth2/authorize"
            f"?client_id={settings.NEWDAWN_DISCORD_ID}&scope=applications.commands"
        )
        text = (
            f"Registered: {', '.join(f'/{name}' for name in names)}\n"
            f"In the application's settings, the Interactions Endpoint URL must be {endpoint}\n"
            f"and the OAuth2 Redirects must include {redirect}\n"
            f"A group adds the commands to its Discord server at {install}"
        )
        document = {"commands": names, "endpoint": endpoint, "redirect": redirect, "install": install}
        self.report(document, text, as_json=options["json"])

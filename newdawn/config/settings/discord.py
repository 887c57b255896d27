"""The operator's Discord application, for signing in and slash commands. A server needs none."""

import re

from django.core.exceptions import ImproperlyConfigured

from newdawn.config.environment import read_text

NEWDAWN_DISCORD_ID = read_text("NEWDAWN_DISCORD_ID")
NEWDAWN_DISCORD_SECRET = read_text("NEWDAWN_DISCORD_SECRET")
NEWDAWN_DISCORD_PUBLIC_KEY = read_text("NEWDAWN_DISCORD_PUBLIC_KEY")

if NEWDAWN_DISCORD_ID or NEWDAWN_DISCORD_SECRET or NEWDAWN_DISCORD_PUBLIC_KEY:
    if not re.fullmatch(r"[0-9]+", NEWDAWN_DISCORD_ID):
        raise ImproperlyConfigured("NEWDAWN_DISCORD_ID must be the application's id, which is all digits")
    if not NEWDAWN_DISCORD_SECRET:
        raise ImproperlyConfigured("NEWDAWN_DISCORD_SECRET must be the application's client secret")
    if not re.fullmatch(r"([0-9a-fA-F]{64})?", NEWDAWN_DISCORD_PUBLIC_KEY):
        raise ImproperlyConfigured("NEWDAWN_DISCORD_PUBLIC_KEY must be 64 hexadecimal digits")

SOCIALACCOUNT_ADAPTER = "newdawn.web.discord.adapter.DiscordAdapter"
SOCIALACCOUNT_PROVIDERS = {"discord": {"SCOPE": ["identify"]}}
# Whoever holds an address at Discord need not be whoever gave it here.
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False
# A newcomer chooses a username on a form, which keeps the rules and limits of any other sign-up.
SOCIALACCOUNT_AUTO_SIGNUP = False

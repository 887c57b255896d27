from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "newdawn.web.discord"
    # allauth's provider has the label "discord".
    label = "discord_pages"

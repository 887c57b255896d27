"""The settings that allauth's pages need, since its views pass none."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def contact() -> str:
    return settings.NEWDAWN_CONTACT


@register.simple_tag
def sends_mail() -> bool:
    return settings.NEWDAWN_SENDS_MAIL


@register.simple_tag
def has_discord() -> bool:
    return bool(settings.NEWDAWN_DISCORD_ID)

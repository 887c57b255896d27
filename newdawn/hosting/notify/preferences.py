"""A user's choice of notices and of time zone."""

from functools import cache
from typing import Annotated, Self
from zoneinfo import available_timezones

from django.db import transaction
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from newdawn.accounts.models import User
from newdawn.core.schema import Schema
from newdawn.hosting.models import Subscription, Topic, new_calendar_key
from newdawn.hosting.notify.outbox import MAX_WARNING_HOURS
from newdawn.hosting.notify.webhooks import Webhook


# Listing the zones opens every zone's file.
@cache
def zones() -> list[str]:
    """List UTC and the time zones that are named for a place, which browsers know too."""
    places = (
        "Africa",
        "America",
        "Antarctica",
        "Asia",
        "Atlantic",
        "Australia",
        "Europe",
        "Indian",
        "Pacific",
    )
    return ["UTC", *sorted(zone for zone in available_timezones() if zone.partition("/")[0] in places)]


def _zone(name: str) -> str:
    if name and name not in zones():
        raise ValueError("Name a time zone such as Europe/Berlin")
    return name


class Preferences(Schema):
    mail: Annotated[tuple[Topic, ...], Field(max_length=len(Topic))] = ()
    """What to send to your confirmed mail address."""
    discord: Annotated[tuple[Topic, ...], Field(max_length=len(Topic))] = ()
    """What to send to your webhook."""
    webhook: Webhook = ""
    """A Discord webhook's URL. No other host is taken."""
    report: bool = False
    """Send each month's report to your webhook. It holds your faction's secrets."""
    warning_hours: Annotated[int, Field(ge=1, le=MAX_WARNING_HOURS)] = 12
    """How long before a deadline to warn you, if you have sent no orders."""
    zone: Annotated[str, StringConstraints(max_length=64), AfterValidator(_zone)] = ""
    """With none, pages use your browser's."""

    @model_validator(mode="after")
    def _reachable(self) -> Self:
        if (self.discord or self.report) and not self.webhook:
            raise ValueError("Notices by Discord need a webhook")
        return self


def subscription_of(user: User) -> Subscription:
    return Subscription.objects.get_or_create(user=user)[0]


def preferences_of(user: User) -> Preferences:
    saved = subscription_of(user)
    return Preferences.model_construct(
        mail=tuple(map(Topic, saved.mail)),
        discord=tuple(map(Topic, saved.discord)),
        webhook=saved.webhook,
        report=saved.report,
        warning_hours=saved.warning_hours,
        zone=user.zone,
    )


@transaction.atomic
def set_preferences(user: User, preferences: Preferences) -> None:
    Subscription.objects.filter(user=user).exclude(webhook=preferences.webhook).update(webhook_fault="")
    Subscription.objects.update_or_create(
        user=user, defaults=preferences.model_dump(mode="json", exclude={"zone"})
    )
    user.zone = preferences.zone
    user.save(update_fields=["zone"])


def renew_calendar_key(user: User) -> None:
    """Give the user's calendar feed a new address. The old one stops working."""
    Subscription.objects.update_or_create(user=user, defaults={"calendar_key": new_calendar_key()})

"""A user's notices, time zone and calendar feed."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from newdawn.accounts.models import User
from newdawn.hosting.models import Letter, Subscription, Topic, WebhookPost
from newdawn.hosting.notify.mailing import confirmed_address
from newdawn.hosting.notify.outbox import MAX_WARNING_HOURS, post_test_letter
from newdawn.hosting.notify.preferences import (
    Preferences,
    preferences_of,
    renew_calendar_key,
    set_preferences,
    subscription_of,
    zones,
)
from newdawn.hosting.player.calendar_feed import calendar_of
from newdawn.web.ui.access import reads_and_writes, sent_by, user_of
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu


class WebhookField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Discord webhook",
            required=False,
            widget=forms.TextInput(
                {"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}
            ),
            help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. "
            "For a thread or a forum's post, add ?thread_id= and its id.",
        )


class PreferencesForm(Form):
    mail = ListField(Topic.choices, required=False)
    discord = ListField(Topic.choices, required=False)
    webhook = WebhookField()
    report = forms.BooleanField(
        required=False,
        label="Send my report there each month",
        help_text="It holds your faction's secrets. Use a channel that only you can read.",
    )
    warning_hours = forms.IntegerField(
        label="Hours of warning before a deadline", min_value=1, max_value=MAX_WARNING_HOURS
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        menu = Menu([(zone, zone.replace("_", " ")) for zone in zones()], blank="This device's")
        self.fields["zone"] = forms.CharField(label="Time zone", required=False, widget=menu)


def site_address(request: HttpRequest) -> str:
    return settings.NEWDAWN_URL or request.build_absolute_uri("/").rstrip("/")


def feed_address(request: HttpRequest, user: User) -> str:
    return site_address(request) + reverse("calendar", args=[subscription_of(user).calendar_key])


@reads_and_writes
@login_required
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PreferencesForm(sent_by(request), initial=preferences_of(user).model_dump(mode="json"))
    if chosen := form.built(Preferences):
        set_preferences(user, chosen)
        if trial := "trial" in request.POST and bool(chosen.mail or chosen.discord):
            post_test_letter(subscription_of(user))
        messages.success(request, "Saved, and a test is on its way." if trial else "Saved.")
        return redirect("settings")
    context = {
        "form": form,
        "topics": zip(Topic.labels, form["mail"], form["discord"], strict=False),
        "address": confirmed_address(user),
        "mail_is_printed": not settings.NEWDAWN_SENDS_MAIL,
        "webhook_fault": subscription_of(user).webhook_fault,
        "letters": user.letters.filter(kind__in=[Letter.Kind.NOTICE, Letter.Kind.HELD]).reverse()[:5],
        "report": user.webhook_posts.exclude(state=WebhookPost.State.DROPPED).last(),
        "feed": feed_address(request, user),
    }
    return render(request, "lobby/settings.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def renew_calendar(request: HttpRequest) -> HttpResponse:
    renew_calendar_key(user_of(request))
    messages.success(request, "Your calendar has a new address, and the old one is dead.")
    return redirect("settings")


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    """Serve a user's calendar feed. A calendar cannot sign in, so the address is the password."""
    user = get_object_or_404(Subscription, calendar_key=key, user__is_active=True).user
    return HttpResponse(calendar_of(user, site_address(request)), "text/calendar; charset=utf-8")

"""How allauth's sign-in with another service is fitted to Discord and to this site."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthError
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect

from newdawn.hosting.notify.discord_api import user_agent

_KEPT = ("id", "username", "global_name")


class DiscordAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(
        self, request: HttpRequest, provider: str | None = None, client_id: str | None = None
    ) -> list[SocialApp]:
        """List the application that the settings name. None is read from the database."""
        application, secret = settings.NEWDAWN_DISCORD_ID, settings.NEWDAWN_DISCORD_SECRET
        return [SocialApp(provider="discord", client_id=application, secret=secret)] if application else []

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        """Take only an id and a name from Discord. A user can make it send a mail address too."""
        account = sociallogin.account
        account.extra_data = {key: account.extra_data.get(key) for key in _KEPT}
        sociallogin.email_addresses = []
        return super().populate_user(request, sociallogin, {"username": data.get("username")})

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: str | None = None, **details: Any
    ) -> None:
        if error != AuthError.CANCELLED:
            messages.error(request, "Discord did not confirm who you are. Try again in a moment.")
        page = "socialaccount_connections" if request.user.is_authenticated else "account_login"
        raise ImmediateHttpResponse(redirect(page))

    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        session.headers["User-Agent"] = user_agent()
        # allauth would read a refusal as if it were the user's profile.
        session.hooks["response"].append(lambda answer, **options: answer.raise_for_status())
        return session

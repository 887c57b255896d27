from collections.abc import Callable
from functools import wraps

from allauth.decorators import rate_limit
from allauth.socialaccount import views as accounts
from allauth.socialaccount.providers.discord import views as provider
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from newdawn.web.discord.interactions import interactions

View = Callable[[HttpRequest], HttpResponse]


def _if_set_up(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.NEWDAWN_DISCORD_ID:
            raise Http404("This server has no Discord application.")
        return view(request)

    return guarded


# allauth finds its own views by these names.
urlpatterns = [
    path("accounts/discord/", _if_set_up(accounts.connections), name="socialaccount_connections"),
    path("accounts/discord/login/", _if_set_up(require_POST(provider.oauth2_login)), name="discord_login"),
    path("accounts/discord/login/callback/", _if_set_up(provider.oauth2_callback), name="discord_callback"),
    path(
        "accounts/discord/signup/",
        _if_set_up(rate_limit(action="signup")(accounts.signup)),
        name="socialaccount_signup",
    ),
    path("discord/interactions/", interactions, name="discord_interactions"),
]

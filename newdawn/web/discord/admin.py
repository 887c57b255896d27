"""allauth's pages for applications and tokens are taken out, since this site stores neither."""

from allauth.socialaccount import admin as registered  # noqa: F401
from allauth.socialaccount.models import SocialApp, SocialToken
from django.contrib import admin

admin.site.unregister([SocialApp, SocialToken])

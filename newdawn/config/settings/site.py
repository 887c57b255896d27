"""Django's apps, middleware, templates and log."""

import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from xstatic.pkg import roboto_fontface

from newdawn.config.logs import explain_refused_host
from newdawn.config.settings.base import env

INSTALLED_APPS = [
    "newdawn.config",
    "newdawn.web.lobby",
    "newdawn.web.play",
    "newdawn.web.gazette",
    "newdawn.web.nations",
    "newdawn.web.rulebook",
    "newdawn.web.gm",
    "newdawn.web.bots",
    "newdawn.web.discord",
    "newdawn.web.posts",
    "newdawn.web.ui",
    "newdawn.hosting",
    "newdawn.leaders",
    "newdawn.military",
    "newdawn.economy",
    "newdawn.research",
    "newdawn.factions",
    "newdawn.writing",
    "newdawn.games",
    "newdawn.accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    # Every other middleware may rely on REMOTE_ADDR.
    "newdawn.config.proxy.find_client",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "newdawn.web.limits.middleware.LimitsMiddleware",
    # Outside the next, so that a kept answer can be given again to a client that asks for no gzip.
    "newdawn.web.api.compression.CompressionMiddleware",
    "newdawn.web.once.middleware.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "newdawn.web.ui.signing_in.expired_sign_in",
    "newdawn.web.posts.editor.discard_posted_drafts",
]

ROOT_URLCONF = "newdawn.config.urls"
WSGI_APPLICATION = "newdawn.config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "newdawn.web.ui.flags.flags",
            ],
            "builtins": [
                "newdawn.web.posts.templatetags.posts",
                "newdawn.web.ui.templatetags.figures",
                "newdawn.web.ui.templatetags.icons",
                "newdawn.web.ui.templatetags.machines",
                "newdawn.web.ui.templatetags.pictures",
                "newdawn.web.ui.templatetags.terms",
            ],
        },
    },
]

FORM_RENDERER = "newdawn.web.ui.rendering.Renderer"

STATIC_URL = "static/"
STATICFILES_DIRS = [("fonts", Path(roboto_fontface.BASE_DIR) / "fonts")]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

_log_format = env.str("NEWDAWN_LOG_FORMAT", "") or ("text" if sys.stderr.isatty() else "json")
if _log_format not in ("json", "text"):
    raise ImproperlyConfigured(f"NEWDAWN_LOG_FORMAT must be json or text, not {_log_format}")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "newdawn.config.logs.JsonFormatter"},
        "text": {"()": "newdawn.config.logs.TextFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _log_format}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "newdawn": {"level": "INFO"},
        # A refused request or a short queue of them is the client's news, not the operator's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": [], "level": "ERROR", "propagate": True},
        "django.security.DisallowedHost": {"filters": [explain_refused_host]},
        "waitress.queue": {"level": "ERROR"},
    },
}

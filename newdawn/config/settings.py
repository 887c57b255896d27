"""Safe with no configuration at all. docs/operating.md lists the variables that are read."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir
from xstatic.pkg import roboto_fontface

from newdawn.config.api import NEWDAWN_API_LIMITS, REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from newdawn.config.home import secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

NEWDAWN_HOME = Path(env.str("NEWDAWN_HOME", "") or user_data_dir("newdawn")).expanduser().resolve()
NEWDAWN_URL: str = env.str("NEWDAWN_URL", "").rstrip("/")
NEWDAWN_PROXY: str = env.str("NEWDAWN_PROXY", "") or "127.0.0.1"
NEWDAWN_SIGNUP: str = env.str("NEWDAWN_SIGNUP", "") or "open"
NEWDAWN_DELIVERY_SECONDS = 10
REDIS_URL: str = env.str("REDIS_URL", "")

try:
    SECRET_KEY = secret_key(NEWDAWN_HOME)
except OSError as error:
    raise ImproperlyConfigured(f"NEWDAWN_HOME must be a folder that you can write to: {error}") from error

if NEWDAWN_SIGNUP not in ("open", "invited", "closed"):
    raise ImproperlyConfigured(f"NEWDAWN_SIGNUP must be open, invited or closed, not {NEWDAWN_SIGNUP}")

_stall = env.str("NEWDAWN_STALL_SECONDS", "") or "120"
if not _stall.isdecimal() or not 0 < int(_stall) <= 86_400:
    raise ImproperlyConfigured(f"NEWDAWN_STALL_SECONDS must be a number from 1 to 86400, not {_stall}")
NEWDAWN_STALL_SECONDS = int(_stall)

DEBUG = env.bool("NEWDAWN_DEBUG", False)

# Django

INSTALLED_APPS = [
    "newdawn.config",
    "newdawn.web.lobby",
    "newdawn.web.play",
    "newdawn.web.rulebook",
    "newdawn.web.gm",
    "newdawn.web.bots",
    "newdawn.web.ui",
    "newdawn.hosting",
    "newdawn.leaders",
    "newdawn.military",
    "newdawn.economy",
    "newdawn.research",
    "newdawn.factions",
    "newdawn.games",
    "newdawn.accounts",
    "allauth",
    "allauth.account",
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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "newdawn.web.throttling.PageLimits",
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
            ],
            "builtins": [
                "newdawn.web.ui.templatetags.figures",
                "newdawn.web.ui.templatetags.pictures",
                "newdawn.web.ui.templatetags.terms",
            ],
        },
    },
]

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
        "waitress.queue": {"level": "ERROR"},
    },
}

# Database

_database_url = env.str("DATABASE_URL", "")
if not _database_url:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": NEWDAWN_HOME / "newdawn.sqlite3"}
elif _database_url.startswith(("postgres://", "postgresql://", "sqlite:///")):
    _database = env.db()
else:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")

DATABASES: dict[str, dict[str, Any]] = {
    "default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # SQLite ignores row locks. Taking its one write lock as each transaction begins does their job.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 10,
        # Or a worker that hangs, or whose machine vanishes, would keep its game's lock for hours.
        "options": "-c idle_in_transaction_session_timeout=5min",
        **DATABASES["default"].get("OPTIONS", {}),
    }

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# It counts sign-in attempts, so every process must share it, and neither a restart nor a flood may clear it.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "newdawn_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if NEWDAWN_URL:
    _public = urlsplit(NEWDAWN_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured(f"NEWDAWN_URL must look like https://example.org, not {NEWDAWN_URL}")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [NEWDAWN_URL]

if NEWDAWN_URL.lower().startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These two ask for HSTS on every subdomain, and for good. The rest of the domain is not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# In a cookie, what one seat was told would be left in the browser for whoever signs in next.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

ACCOUNT_ADAPTER = "newdawn.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "New Dawn: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True

# Mail

_mail_url = env.str("NEWDAWN_MAIL_URL", "")
NEWDAWN_SENDS_MAIL = bool(_mail_url)
if not _mail_url:
    # The operator can pass on a password reset link from there. Printed, it would be in the log.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = NEWDAWN_HOME / "mail"
    EMAIL_FILE_PATH.mkdir(mode=0o700, exist_ok=True)
elif _mail_url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
    vars().update(env.email_url_config(_mail_url))
else:
    raise ImproperlyConfigured("NEWDAWN_MAIL_URL must look like smtp+tls://user:password@host:587")
EMAIL_TIMEOUT = NEWDAWN_DELIVERY_SECONDS
DEFAULT_FROM_EMAIL = (
    env.str("NEWDAWN_MAIL_FROM", "") or f"New Dawn <newdawn@{urlsplit(NEWDAWN_URL).hostname or 'localhost'}>"
)

# Celery

if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": env.str("NEWDAWN_REDIS_PREFIX", "newdawn:"),
        # A request must not wait for Redis: the sweep makes up for a task that was never sent.
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        # The sweep also makes up for a task that a worker drops. Kombu's own attempt to put one back
        # kills the worker if Redis has just gone down.
        "ack_emulation": False,
    }
else:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.1}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Deadlines are rows, so beat has nothing of its own to remember.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "newdawn.sweep", "schedule": 2}}

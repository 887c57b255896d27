"""The API's settings."""

import environ
from django.core.exceptions import ImproperlyConfigured

# Calls a minute for each user. Every call is one of the `requests`, and a costly one also counts as its kind.
_USUAL_LIMITS = {
    "requests": 12_000,
    "checks": 600,
    "suggestions": 120,
    "war_games": 60,
    "new_games": 20,
    "public_pages": 120,
}


def read_limits() -> dict[str, int]:
    pairs = (each.partition("=") for each in environ.Env().list("NEWDAWN_API_LIMITS", default=[]))
    chosen = {kind.strip(): count.strip() for kind, _, count in pairs}
    if not all(kind in _USUAL_LIMITS and count.isdecimal() for kind, count in chosen.items()):
        raise ImproperlyConfigured(
            f"NEWDAWN_API_LIMITS must look like checks=100,war_games=5. The kinds: {', '.join(_USUAL_LIMITS)}"
        )
    return _USUAL_LIMITS | {kind: int(count) for kind, count in chosen.items()}


NEWDAWN_API_LIMITS = read_limits()

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["newdawn.web.api.auth.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "newdawn.web.api.wire.NoNegotiation",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "newdawn.web.api.schema.Schema",
    "EXCEPTION_HANDLER": "newdawn.web.api.errors.handle_exception",
    # The schema describes every route, so OPTIONS has nothing to add.
    "DEFAULT_METADATA_CLASS": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "New Dawn",
    "DESCRIPTION": "Make a token at [/bots/](/bots/), and send it as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_AUTHENTICATION": [],
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # By default the page sends the schema's address to an online validator.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

"""The log's two formats. Whatever looks like a secret is struck out of both, whoever wrote it."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRETS = re.compile(
    r"""
      \bnd_[\w-]{20,}                                   # an API token
    | (?<=/invitations/)[\w-]+
    | (?<=/calendar/)[\w-]+
    | (?<=/password/reset/key/)[\w-]+
    | (?<=/confirm-email/)[\w:%-]+
    | (?<=/webhooks/)[0-9]+/[\w-]+
    | (?<=://)[^\s/@:]*:[^\s/]+(?=@)                    # the password in a service's address
    | (?<=\bDETAIL:).*                                  # PostgreSQL quotes the row that it refuses
    | [0-9a-f]{64,}                                     # a seed
    | \bb'(?:[^'\\\n]|\\.){32,}' | \bb"(?:[^"\\\n]|\\.){32,}"   # a seed, as Python prints bytes
    """,
    re.VERBOSE,
)

# What a caller may pass as `extra`, and the one that Django does.
_FIELDS = ("game", "turn", "status_code")


def redact(text: str) -> str:
    return _SECRETS.sub("[secret]", text)


def explain_refused_host(record: logging.LogRecord) -> bool:
    """Django's message gives a traceback and names ALLOWED_HOSTS, which an operator cannot set."""
    request = getattr(record, "request", None)
    record.msg = (
        "A request for the host %r was refused. If that is this server, set NEWDAWN_URL to its address."
    )
    record.args = (request.META.get("HTTP_HOST", "") if request else "",)
    record.exc_info = None
    return True


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JsonFormatter(logging.Formatter):
    """Formats each record as one line of JSON."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": redact(record.getMessage()),
        }
        entry |= {field: getattr(record, field) for field in _FIELDS if hasattr(record, field)}
        if record.exc_info:
            entry["traceback"] = redact(self.formatException(record.exc_info))
        return json.dumps(entry, default=str)

"""The slash commands as Discord lists them, and telling Discord of them."""

from typing import Any

import httpx
from django.conf import settings

from newdawn.hosting.errors import RefusedError
from newdawn.hosting.notify.discord_api import API, request

_TEXT, _NUMBER, _YES_OR_NO = 3, 4, 5


def _option(name: str, kind: int, description: str, **more: object) -> dict[str, Any]:
    return {"name": name, "type": kind, "description": description, **more}


def _command(name: str, description: str, *options: dict[str, Any]) -> dict[str, Any]:
    game = _option("game", _TEXT, "Which game, if you are in several", autocomplete=True)
    return {"name": name, "description": description, "options": [*options, game]}


DEFINITIONS = [
    _command("status", "See how your nation stands, and what needs your attention"),
    _command("report", "Read your report of last month"),
    _command(
        "orders",
        "Read and change this month's orders",
        _option("afresh", _YES_OR_NO, "Start from the saved list, and not from text that was refused"),
    ),
    _command(
        "ready", "Say that your orders are complete", _option("ready", _YES_OR_NO, "False takes it back")
    ),
    _command(
        "action",
        "Attempt something that no order covers, for the GM to rule on",
        _option("text", _TEXT, "What your faction tries to do", required=True),
    ),
    _command("awaited", "For a GM: see who is not ready"),
    _command(
        "roll",
        "For a GM: roll dice",
        _option("dice", _TEXT, "Such as 3d6, d100 or 2d6+1", required=True),
        _option("purpose", _TEXT, "What the roll is for", required=True),
        _option(
            "audience",
            _TEXT,
            "Who is told. It is secret unless you say otherwise",
            choices=[{"name": each, "value": each} for each in ("secret", "whispered", "public")],
        ),
        _option("faction", _TEXT, "Who hears a whisper, or whom the roll concerns"),
        _option("target", _NUMBER, "It succeeds at or under this"),
    ),
]


def register() -> None:
    """Replace the application's commands with these. It needs no bot, only the application's secret."""
    application = settings.NEWDAWN_DISCORD_ID
    grant = {"grant_type": "client_credentials", "scope": "applications.commands.update"}
    answer = _ask("POST", "oauth2/token", data=grant, auth=(application, settings.NEWDAWN_DISCORD_SECRET))
    bearer = {"Authorization": f"Bearer {answer.json()['access_token']}"}
    _ask("PUT", f"applications/{application}/commands", json=DEFINITIONS, headers=bearer)


def _ask(method: str, route: str, **options: Any) -> httpx.Response:
    try:
        answer = request(method, f"{API}/{route}", **options)
    except httpx.HTTPError as error:
        raise RefusedError(f"Discord did not answer: {error}") from error
    if answer.status_code == httpx.codes.UNAUTHORIZED:
        raise RefusedError("Discord does not accept NEWDAWN_DISCORD_ID with NEWDAWN_DISCORD_SECRET.")
    if not answer.is_success:
        raise RefusedError(f"Discord refused it, with status {answer.status_code}: {answer.text[:500]}")
    return answer

"""Turns every refusal into an error body of the same shape."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from msgspec import Struct
from pydantic import ValidationError
from rest_framework.exceptions import APIException, Throttled

from newdawn.core.orders import Problem
from newdawn.core.schema import describe
from newdawn.core.storage import DamagedError
from newdawn.engine.forecast.estimates import IllegalDesignError
from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.scenario.checking import ScenarioError
from newdawn.hosting.errors import OrdersChangedError, OrdersRefusedError, RefusedError, TurnStateError
from newdawn.hosting.turns.consequences import UnconfirmedError
from newdawn.military.rules.combat.wargame import IllegalWarGameError
from newdawn.research.rules.evaluation import IllegalMetaCapError
from newdawn.web.api.wire import NoMatchError, reply

MAX_FAULTS = 50

_PLAIN: dict[type[Exception], tuple[int, str]] = {
    Http404: (404, "not_found"),
    TurnStateError: (409, "turn_state"),
    RefusedError: (409, "refused"),
    OrdersChangedError: (412, "orders_changed"),
    NoMatchError: (412, "changed"),
    DamagedError: (503, "damaged"),
}


class Error(Struct):
    """Why a request was refused.

    `code` is for programs and does not change. `problems` lists what is wrong with the body.
    """

    code: str
    message: str
    problems: list[Problem]


def refuse(status: int, code: str, message: str, problems: Sequence[Problem] = ()) -> HttpResponse:
    response = reply(Error(code, message, list(problems)), status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    match error:
        case OrdersRefusedError():
            return refuse(400, "orders_refused", str(error), error.checked.problems)
        case IllegalMetaCapError():
            return refuse(400, "illegal_metacap", "No such Meta-Cap is legal.", _of_body(error.problems))
        case IllegalDesignError():
            return refuse(400, "illegal_design", "No such design is legal.", _of_body(error.problems))
        case IllegalWarGameError():
            return refuse(400, "illegal_war_game", "No such battle can be fought.", _of_body(error.problems))
        case EditRefusedError():
            return refuse(400, "edit_refused", str(error), _of_body(error.problems))
        case ScenarioError():
            return refuse(400, "scenario_refused", "The scenario cannot be used.", _of_body(error.problems))
        case ValidationError():
            faults = [describe(fault) for fault in error.errors()[:MAX_FAULTS]]
            return refuse(400, "bad_body", "The body is not what this route takes.", _of_body(faults))
        case UnconfirmedError():
            warnings = [Problem(0, "warning", each) for each in error.consequences]
            return refuse(409, "unconfirmed", str(error), warnings)
    return _handle_general(error)


def _handle_general(error: Exception) -> HttpResponse | None:
    """For refusals that list no problems."""
    match error:
        case RequestDataTooBig():
            return refuse(
                413, "too_large", f"A body may have {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
            )
        case Throttled(wait=wait):  # type: ignore[misc]
            response = refuse(429, "rate_limited", str(error.detail))
            response["Retry-After"] = str(wait)
            return response
        case APIException():
            return refuse(error.status_code, str(error.get_codes()), str(error.detail))
    known = next((answer for kind, answer in _PLAIN.items() if isinstance(error, kind)), None)
    return refuse(*known, str(error)) if known else None


def _of_body(faults: Sequence[str]) -> list[Problem]:
    return [Problem(0, "error", fault) for fault in faults]


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return refuse(404, "not_found", "There is no such route. Each ends in a slash, and docs/ lists them.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refuse(
            400, "bad_request", "The request is malformed, or is for a host that is not served here."
        )
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refuse(500, "server_error", "The server failed. The cause is in its log.")
    return defaults.server_error(request)

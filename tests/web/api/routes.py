"""Who each route is for. A GM's routes are in gm_routes.py."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from newdawn.games.models import Game, Invitation, Token
from newdawn.hosting.gm.endings import end_game
from newdawn.hosting.player import messages
from newdawn.hosting.seats import joining
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from tests.hosted import FRONT, WAR_GAME, gm, make_user, seat, send
from tests.writing.posts import a_picture, a_proclamation, an_action


class For(Enum):
    USER = auto()
    """Any token."""
    ACCOUNT = auto()
    """A token that is narrowed to no game."""
    ONLOOKER = auto()
    """Anyone in the game, even a spectator."""
    MEMBER = auto()
    """Any player or GM of the game."""
    SEAT = auto()
    """The seat's players, and a GM who picks it."""
    HOLDER = auto()
    """The seat's own player, and nobody on their behalf."""
    GM = auto()


class Route(NamedTuple):
    audience: For
    body: object = None
    status: int = 200
    """The answer to a caller whom it is for."""
    arrange: Callable | None = None
    """Given the game, it makes what the route needs, and returns any further arguments of the path."""
    asks: bool = False
    """It is a POST that saves nothing."""
    query: str = ""


def a_listed_game(game):
    return {"game": open_game(Game(name="Open", admission="open"), make_user(), Choices(factions=2)).pk}


def an_invitation(game):
    other = open_game(Game(name="Private"), host := make_user(), Choices(factions=2))
    return {"code": joining.invite(other, by=host).code}


def a_co_players_invitation(game):
    own = seat(game)
    return {"code": joining.invite(game, by=own.user, role=Invitation.Role.CO_PLAYER, seat=own).code}


def a_co_player(game):
    seat(game).co_players.add(user := make_user())
    return {"username": user.username}


def a_conversation(game):
    return {"conversation": messages.start(seat(game), messages.Opening(to=("f3",), text="Hello"))}


def a_picture_of_f1(game):
    seat(game).pictures.create(game=game, key="ours", data=b"x", size=1, width=1, height=1)
    return {"leader": "L1"}


def an_order(game):
    send(game, "mobilise industry 1")
    return {}


def a_finished_game(game):
    end_game(game.current_turn(), "Enough.", by=gm(game))
    return {}


def anothers_token(game):
    Token.objects.issue(user := make_user())
    return {"token": user.tokens.get().digest[:12]}


GUN = {"type": "projectile", "caps": {"range": 3}}
METACAP = {"type": "metacap", "name": "Gun", "metacap_type": "projectile", "caps": {"range": 3}}
DESIGN = {"type": "design", "name": "Mill", "template": "structure_m", "parts": [{"metacap": "Workshops"}]}

ROUTES = {
    ("GET", "me"): Route(For.USER),
    ("GET", "games"): Route(For.USER),
    ("GET", "preferences"): Route(For.ACCOUNT),
    ("PUT", "preferences"): Route(For.ACCOUNT, {}, 204),
    ("GET", "calendar"): Route(For.ACCOUNT),
    ("POST", "calendar"): Route(For.ACCOUNT),
    ("GET", "tokens"): Route(For.ACCOUNT),
    ("POST", "tokens"): Route(For.ACCOUNT, {"name": "Mine"}, 201),
    ("DELETE", "token"): Route(For.ACCOUNT, None, 404, anothers_token),
    ("GET", "lobby"): Route(For.ACCOUNT),
    ("GET", "listing"): Route(For.ACCOUNT, arrange=a_listed_game),
    ("POST", "join"): Route(For.ACCOUNT, arrange=a_listed_game),
    ("GET", "vacancies"): Route(For.ACCOUNT, arrange=a_listed_game),
    ("POST", "take_start"): Route(For.ACCOUNT, {"hex": "A1"}, 409, a_listed_game),
    ("POST", "leave"): Route(For.ACCOUNT, None, 204, a_listed_game),
    ("GET", "invitation"): Route(For.ACCOUNT, arrange=an_invitation),
    ("POST", "invitation"): Route(For.ACCOUNT, arrange=an_invitation),
    ("POST", "sandboxes"): Route(For.ACCOUNT, {"factions": 2}, 201),
    ("DELETE", "sandbox"): Route(For.ACCOUNT, None, 404),
    ("GET", "run_on"): Route(For.MEMBER, None, 404),
    ("POST", "run_on"): Route(For.MEMBER, None, 404),
    ("DELETE", "run_on"): Route(For.MEMBER, None, 404),
    ("POST", "step_back"): Route(For.MEMBER, None, 404),
    ("GET", "game"): Route(For.ONLOOKER),
    ("GET", "notices"): Route(For.ONLOOKER),
    ("GET", "turns"): Route(For.ONLOOKER),
    ("GET", "turn"): Route(For.ONLOOKER),
    ("GET", "ruleset"): Route(For.ONLOOKER),
    ("GET", "gazette"): Route(For.ONLOOKER),
    ("GET", "briefing"): Route(For.SEAT),
    ("GET", "orders"): Route(For.SEAT),
    ("PUT", "orders"): Route(For.SEAT, {"orders": []}),
    ("POST", "undo_orders"): Route(For.SEAT, arrange=an_order),
    ("POST", "check"): Route(For.SEAT, {"orders": []}, asks=True),
    ("PUT", "ready"): Route(For.SEAT, {"ready": True}),
    ("GET", "options"): Route(For.SEAT),
    ("GET", "suggestion"): Route(For.SEAT),
    ("GET", "suggestions"): Route(For.SEAT),
    ("POST", "suggestions"): Route(For.SEAT, {"ids": []}),
    ("GET", "summary"): Route(For.SEAT),
    ("GET", "debrief"): Route(For.SEAT),
    ("GET", "scores"): Route(For.SEAT),
    ("GET", "ending"): Route(For.SEAT, arrange=a_finished_game),
    ("GET", "situation"): Route(For.SEAT),
    ("GET", "report"): Route(For.SEAT),
    ("GET", "idle"): Route(For.SEAT),
    ("GET", "odds"): Route(For.SEAT, query=f"&batch=B1&hex={FRONT}"),
    ("GET", "service_record"): Route(For.SEAT, arrange=lambda game: {"subject": "D1"}),
    ("GET", "table"): Route(For.SEAT, arrange=lambda game: {"table": "stocks"}),
    ("GET", "map"): Route(For.SEAT),
    ("POST", "quote"): Route(For.SEAT, {"type": "found"}, asks=True),
    ("GET", "history"): Route(For.SEAT),
    ("GET", "dice"): Route(For.SEAT),
    ("GET", "own_disputes"): Route(For.SEAT),
    ("POST", "own_disputes"): Route(For.SEAT, {"complaint": "Too soon"}, 409),
    ("POST", "evaluate"): Route(For.SEAT, GUN, asks=True),
    ("POST", "estimate"): Route(For.SEAT, METACAP, asks=True),
    ("POST", "design"): Route(For.SEAT, DESIGN, asks=True),
    ("POST", "wargame"): Route(For.SEAT, WAR_GAME | {"trials": 2}, asks=True),
    ("GET", "kept_orders"): Route(For.SEAT),
    ("GET", "drafts"): Route(For.SEAT),
    ("POST", "drafts"): Route(For.SEAT, {"draft": DESIGN}, 204),
    ("DELETE", "drafts"): Route(For.SEAT, None, 204, query="&name=Mill"),
    ("GET", "conversations"): Route(For.SEAT),
    ("POST", "conversations"): Route(For.SEAT, {"to": ["f3"], "text": "Hello"}, 201),
    ("GET", "conversation"): Route(For.SEAT, arrange=a_conversation),
    ("POST", "conversation"): Route(For.SEAT, {"text": "Again"}, 201, a_conversation),
    ("PUT", "read"): Route(For.SEAT, {"up_to": 1}, 204, a_conversation),
    ("GET", "proclamation"): Route(For.ONLOOKER, arrange=a_proclamation),
    ("PUT", "proclamation"): Route(For.SEAT, {"title": "Hear", "text": "War"}, arrange=a_proclamation),
    ("POST", "answers"): Route(For.SEAT, {"text": "Never"}, 201, a_proclamation),
    ("GET", "actions"): Route(For.SEAT),
    ("POST", "discuss"): Route(For.SEAT, {"text": "May I?"}, 201, an_action),
    ("GET", "pictures"): Route(For.SEAT),
    ("POST", "pictures"): Route(For.SEAT, status=400),
    ("GET", "picture"): Route(For.SEAT, arrange=a_picture),
    ("DELETE", "picture"): Route(For.HOLDER, status=204, arrange=a_picture),
    ("GET", "post_drafts"): Route(For.MEMBER),
    ("PUT", "post_drafts"): Route(For.MEMBER, {"place": "here", "text": "Dear"}, 204),
    ("POST", "markdown"): Route(For.ONLOOKER, {"text": "*Hello*"}, asks=True),
    ("POST", "proclamations"): Route(For.SEAT, {"title": "Hear", "text": "Peace"}, 204),
    ("GET", "nations"): Route(For.ONLOOKER),
    ("GET", "nation"): Route(For.ONLOOKER, arrange=lambda game: {"nation": "f2"}),
    ("PUT", "colour"): Route(For.SEAT, {"colour": "#ffee00"}),
    ("PUT", "flag"): Route(For.SEAT, {"pattern": "cross"}),
    ("PUT", "flag_picture"): Route(For.SEAT, {"picture": "ours"}, arrange=a_picture_of_f1),
    ("DELETE", "flag_picture"): Route(For.SEAT, None, 204),
    ("PUT", "factbook"): Route(For.SEAT, {"text": "A land of rivers."}),
    ("GET", "portraits"): Route(For.SEAT),
    ("PUT", "portrait"): Route(For.SEAT, {"picture": "ours"}, 204, a_picture_of_f1),
    ("DELETE", "portrait"): Route(For.SEAT, None, 204, a_picture_of_f1),
    ("GET", "notes"): Route(For.HOLDER),
    ("PUT", "notes"): Route(For.HOLDER, {"text": "Trust nobody."}),
    ("GET", "gm_notes"): Route(For.GM),
    ("PUT", "gm_notes"): Route(For.GM, {"text": "A twist."}),
    ("GET", "seat"): Route(For.HOLDER),
    ("GET", "away"): Route(For.HOLDER),
    ("PUT", "away"): Route(For.HOLDER, {"until": "2001-01-01T00:00:00Z"}, 409),
    ("DELETE", "away"): Route(For.HOLDER, None, 204),
    ("GET", "deputy_requests"): Route(For.ACCOUNT),
    ("POST", "deputy_request"): Route(For.ACCOUNT, {"agree": True}, 409, lambda game: {"faction": "f1"}),
    ("PUT", "bot"): Route(For.HOLDER, {"bot": True}, 204),
    ("PUT", "founding"): Route(For.HOLDER, {"name": "Too Late"}, 409),
    ("POST", "seat_invitations"): Route(For.HOLDER, None, 201),
    ("DELETE", "seat_invitation"): Route(For.HOLDER, None, 204, a_co_players_invitation),
    ("DELETE", "co_player"): Route(For.HOLDER, None, 204, a_co_player),
}

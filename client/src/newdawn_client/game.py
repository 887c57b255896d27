"""One seat's routes in one game."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, cast

import httpx

from newdawn_client import types
from newdawn_client.connection import Connection, pauses
from newdawn_client.errors import ApiError
from newdawn_client.routes import GameRoutes
from newdawn_client.scope import Scope

CURRENT = "current"

Orders = str | Sequence[types.Order]


class Game:
    """One game, as one seat plays it.

    A `turn` is a turn's id. Reads default to the current turn, and writes must name theirs.
    """

    def __init__(self, connection: Connection, game_id: str, faction: str | None = None) -> None:
        self.id = game_id
        self._scope = Scope(connection, f"games/{game_id}/", {"faction": faction} if faction else {})
        self.api = GameRoutes(self._scope)
        """A method for every route under this game, named as in the API's schema."""

    def call(self, method: str, route: str, **options: Any) -> Any:
        """Call any route under this game, with httpx's `json` and `params`, and return the answer's JSON."""
        return self._scope.json(method, route, **options)

    def overview(self) -> types.GameOverview:
        return self.api.get_game()

    def turn(self, turn: str = CURRENT) -> types.TurnSummary:
        return self.api.get_turn(turn)

    def turns(self) -> Iterator[types.TurnSummary]:
        return self.api.list_turns()

    def wait(self, after: str | None = None) -> types.TurnSummary:
        """Wait until a turn other than `after` is open, or the game is over, and return that turn.

        A reopened month has a new id.
        """
        waits, seen = pauses(), ""
        while True:
            try:
                response = self._scope.send("GET", f"turns/{CURRENT}/", headers={"If-None-Match": seen})
            except ApiError as error:
                if error.code != "not_started":
                    raise
            else:
                if response.status_code == httpx.codes.OK:
                    turn: types.TurnSummary = response.json()
                    if turn["state"] == "finished" or (turn["state"] == "open" and turn["id"] != after):
                        return turn
                    waits, seen = pauses(), response.headers.get("ETag", "")
            time.sleep(next(waits))

    def briefing(self, turn: str = CURRENT) -> types.Briefing:
        return self.api.get_briefing(turn)

    def summary(self, turn: str = CURRENT) -> str:
        """Return your position, what needs attention and last month, as Markdown."""
        return self.api.get_summary(turn)

    def ruleset(self, turn: str = CURRENT) -> types.Ruleset:
        return self.api.get_ruleset(turn)

    def history(self, turn: str = CURRENT) -> types.History:
        return self.api.get_history(turn)

    def dice(self, turn: str = CURRENT) -> types.DiceRecord:
        return self.api.get_dice(turn)

    def options(self, turn: str = CURRENT) -> list[types.OrderOption]:
        """List what can be ordered now."""
        return self.api.get_options(turn)["options"]

    def situation(self, turn: str = CURRENT) -> types.Situation:
        """Return what needs your attention and the next three months' forecasts, given the saved orders."""
        return self.api.get_situation(turn)

    def idle(self, turn: str = CURRENT) -> list[types.Idle]:
        """List the armies and batches that have nothing to do, given the saved orders."""
        return self.api.list_idle_forces(turn)["idle"]

    def odds(self, batches: list[str], place: str, turn: str = CURRENT) -> types.AttackOdds:
        """Return the odds of these batches or armies against what was last sighted at a hex."""
        return self.api.get_attack_odds(turn, batch=batches, hex=place)

    def suggestion(self, turn: str = CURRENT) -> list[types.Order]:
        """Return the orders that the computer would add to the saved ones."""
        return self.api.suggest_orders(turn)["orders"]

    def orders(self, turn: str = CURRENT) -> list[types.Order]:
        return self.api.get_orders(turn)["orders"]

    def check(self, orders: Orders, turn: str = CURRENT) -> types.CheckAnswer:
        """Check orders without saving them, and return their problems and the month's forecast."""
        return cast(types.CheckAnswer, self.call("POST", f"turns/{turn}/check/", **_body(orders)))

    def submit(self, orders: Orders, turn: str) -> types.CheckAnswer:
        """Replace the whole list. If any order has an error, it raises ApiError and nothing is saved."""
        return cast(types.CheckAnswer, self.call("PUT", f"turns/{turn}/orders/", **_body(orders)))

    def ready(self, turn: str, ready: bool = True) -> None:
        self.api.put_ready({"ready": ready}, turn)

    def step_back(self, turn: str) -> types.TurnSummary:
        """In a practice game, go back to the start of that turn."""
        return self.api.step_back(turn)

    def evaluate_metacap(self, query: types.MetaCapQueryInput) -> types.Evaluation:
        return self.api.evaluate_metacap(query)

    def evaluate_design(self, order: types.DrawUpInput) -> types.DesignEstimate:
        return self.api.evaluate_design(order)

    def war_game(self, query: types.WarGameQueryInput) -> types.Odds:
        return self.api.war_game(query)

    def conversations(self) -> Iterator[types.ConversationSummary]:
        return self.api.list_conversations()

    def messages(self, conversation: str) -> Iterator[types.Said]:
        """List a conversation's messages, newest first."""
        return self.api.list_messages(conversation)

    def write(self, to: str, text: str) -> types.ConversationSummary:
        """Send a message to a faction, given its id or name."""
        return self.api.send_message({"to": [to], "text": text})


def _body(orders: Orders) -> dict[str, Any]:
    if isinstance(orders, str):
        return {"content": orders.encode(), "headers": {"Content-Type": "text/plain; charset=utf-8"}}
    return {"json": {"orders": list(orders)}}

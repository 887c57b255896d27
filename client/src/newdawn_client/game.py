"""One seat's routes in one game."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, cast

import httpx

from newdawn_client import types
from newdawn_client.connection import Connection, pauses
from newdawn_client.errors import ApiError

CURRENT = "current"

Orders = str | Sequence[types.Order]


class Game:
    """One game, as one seat plays it.

    A `turn` is a turn's id. Reads default to the current turn, and writes must name theirs.
    """

    def __init__(self, connection: Connection, game_id: str, faction: str | None = None) -> None:
        self.id, self._connection = game_id, connection
        self._params = {"faction": faction} if faction else {}

    def call(self, method: str, route: str, **options: Any) -> Any:
        """Call any route under this game, with httpx's `json` and `params`, and return the answer's JSON."""
        response = self._send(method, route, **options)
        return response.json() if response.content else None

    def overview(self) -> types.GameOverview:
        return cast(types.GameOverview, self.call("GET", ""))

    def turn(self, turn: str = CURRENT) -> types.TurnSummary:
        return cast(types.TurnSummary, self.call("GET", f"turns/{turn}/"))

    def turns(self) -> Iterator[types.TurnSummary]:
        return self._pages("turns/", "turns")

    def wait(self, after: str | None = None) -> types.TurnSummary:
        """Wait until a turn other than `after` is open, or the game is over, and return that turn.

        A reopened month has a new id.
        """
        waits, seen = pauses(), ""
        while True:
            try:
                response = self._send("GET", f"turns/{CURRENT}/", headers={"If-None-Match": seen})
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
        return cast(types.Briefing, self.call("GET", f"turns/{turn}/briefing/"))

    def ruleset(self, turn: str = CURRENT) -> types.Ruleset:
        return cast(types.Ruleset, self.call("GET", f"turns/{turn}/ruleset/"))

    def history(self, turn: str = CURRENT) -> types.History:
        return cast(types.History, self.call("GET", f"turns/{turn}/history/"))

    def dice(self, turn: str = CURRENT) -> types.DiceRecord:
        return cast(types.DiceRecord, self.call("GET", f"turns/{turn}/dice/"))

    def options(self, turn: str = CURRENT) -> list[types.OrderOption]:
        """List what can be ordered now."""
        return list(self.call("GET", f"turns/{turn}/options/")["options"])

    def situation(self, turn: str = CURRENT) -> types.Situation:
        """Return what needs your attention and the next three months' forecasts, given the saved orders."""
        return cast(types.Situation, self.call("GET", f"turns/{turn}/situation/"))

    def idle(self, turn: str = CURRENT) -> list[types.Idle]:
        """List the armies and batches that have nothing to do, given the saved orders."""
        return list(self.call("GET", f"turns/{turn}/idle/")["idle"])

    def odds(self, batches: list[str], place: str, turn: str = CURRENT) -> types.AttackOdds:
        """Return the odds of these batches or armies against what was last sighted at a hex."""
        asked = {"batch": batches, "hex": place}
        return cast(types.AttackOdds, self.call("GET", f"turns/{turn}/odds/", params=asked))

    def suggestion(self, turn: str = CURRENT) -> list[types.Order]:
        """Return the orders that the computer would add to the saved ones."""
        return list(self.call("GET", f"turns/{turn}/suggestion/")["orders"])

    def orders(self, turn: str = CURRENT) -> list[types.Order]:
        return list(self.call("GET", f"turns/{turn}/orders/")["orders"])

    def check(self, orders: Orders, turn: str = CURRENT) -> types.CheckAnswer:
        """Check orders without saving them, and return their problems and the month's forecast."""
        return cast(types.CheckAnswer, self.call("POST", f"turns/{turn}/check/", **_body(orders)))

    def submit(self, orders: Orders, turn: str) -> types.CheckAnswer:
        """Replace the whole list. If any order has an error, it raises ApiError and nothing is saved."""
        return cast(types.CheckAnswer, self.call("PUT", f"turns/{turn}/orders/", **_body(orders)))

    def ready(self, turn: str, ready: bool = True) -> None:
        self.call("PUT", f"turns/{turn}/ready/", json={"ready": ready})

    def step_back(self, turn: str) -> types.TurnSummary:
        """In a practice game, go back to the start of that turn."""
        return cast(types.TurnSummary, self.call("POST", f"turns/{turn}/step-back/"))

    def evaluate_metacap(self, query: types.MetaCapQueryInput) -> types.Evaluation:
        return cast(types.Evaluation, self.call("POST", "metacaps/evaluate/", json=query))

    def evaluate_design(self, order: types.DrawUpInput) -> types.DesignEstimate:
        return cast(types.DesignEstimate, self.call("POST", "designs/evaluate/", json=order))

    def war_game(self, query: types.WarGameQueryInput) -> types.Odds:
        return cast(types.Odds, self.call("POST", "wargame/", json=query))

    def conversations(self) -> Iterator[types.ConversationSummary]:
        return self._pages("conversations/", "conversations")

    def messages(self, conversation: str) -> Iterator[types.Said]:
        """List a conversation's messages, newest first."""
        return self._pages(f"conversations/{conversation}/", "messages")

    def write(self, to: str, text: str) -> types.ConversationSummary:
        """Send a message to a faction, given its id or name."""
        sent = self.call("POST", "conversations/", json={"to": [to], "text": text})
        return cast(types.ConversationSummary, sent)

    def _pages(self, route: str, key: str) -> Iterator[Any]:
        return self._connection.pages(f"games/{self.id}/{route}", key, params=self._params)

    def _send(self, method: str, route: str, **options: Any) -> httpx.Response:
        url = httpx.URL(f"games/{self.id}/{route}").copy_merge_params(
            self._params | options.pop("params", {})
        )
        return self._connection.send(method, str(url), **options)


def _body(orders: Orders) -> dict[str, Any]:
    if isinstance(orders, str):
        return {"content": orders.encode(), "headers": {"Content-Type": "text/plain; charset=utf-8"}}
    return {"json": {"orders": list(orders)}}

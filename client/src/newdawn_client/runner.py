"""Turns a `play` function into a bot that keeps its seat until the game ends."""

import re
import time
from collections.abc import Callable, Iterable
from typing import Any

from newdawn_client.connection import LONGEST_PAUSE, logger
from newdawn_client.errors import ApiError, UnreachableError
from newdawn_client.game import Game
from newdawn_client.types import Briefing, Order, TurnSummary

Answer = str | Iterable[str] | Iterable[Order] | None
Play = Callable[[Briefing], Answer]

_LINE_END = re.compile("\r+\n?|[\n\v\f\u2028\u2029\x85]")


def run(play: Play, game: Game, *, months: int | None = None) -> Briefing:
    """Plays each turn as it opens. It returns the last briefing when the game is over, the faction has
    fallen, or that many `months` have been played.

    It waits for a server that has gone away. Whatever `play` raises is raised here, with nothing sent.
    """
    _mark_as_bot(game)
    played = end = None
    while True:
        try:
            turn = game.wait(after=played)
            briefing = game.briefing(turn["id"])
            if end is None and months is not None:
                end = turn["number"] + months
            if _is_over(turn, briefing, end):
                return briefing
            count = _submit(game, turn, play(briefing))
            game.ready(turn["id"])
            sent = "1 order" if count == 1 else f"{count} orders"
            logger.info("%s: score %d, %s sent.", turn["month"], _score(briefing), sent)
            played = turn["id"]
        except UnreachableError as error:
            logger.warning("%s Still waiting for it.", error)
            time.sleep(LONGEST_PAUSE)
        except ApiError as error:
            # The turn closed or was rolled back while `play` was thinking, so there will be another.
            if error.code != "turn_state":
                raise
            logger.info("%s", error)


def _mark_as_bot(game: Game) -> None:
    try:
        game.call("PUT", "seat/bot/", json={"bot": True})
    except ApiError as error:
        # A GM who runs a bot for some faction has no seat to mark. A wrong game fails at the next call.
        if error.code != "not_found":
            raise


def _score(briefing: Briefing) -> int:
    return briefing["outlook"]["score"]["value"]


def _is_over(turn: TurnSummary, briefing: Briefing, end: int | None) -> bool:
    fallen = briefing["factions"][briefing["nation"]["id"]]["fallen"]
    return fallen or turn["state"] == "finished" or (end is not None and turn["number"] >= end)


def _submit(game: Game, turn: TurnSummary, answer: Answer) -> int:
    """The server takes a list whole or not at all, so orders with errors are dropped until the rest stand."""
    items: list[Any] = [answer] if isinstance(answer, str) else list(answer or ())
    if as_text := all(isinstance(item, str) for item in items):
        items = _LINE_END.split("\n".join(items))
    while True:
        try:
            return len(game.submit("\n".join(items) if as_text else items, turn["id"])["orders"])
        except ApiError as error:
            errors = {each["line"]: each["message"] for each in error.problems if each["severity"] == "error"}
            if error.code != "orders_refused" or 0 in errors:
                raise
        for line, message in errors.items():
            logger.warning("%s: dropped %s: %s", turn["month"], items[line - 1], message)
        items = [item for line, item in enumerate(items, 1) if line not in errors]

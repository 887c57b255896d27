"""Finding a faction's things by what a player calls them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from newdawn.core.orders import Named

T = TypeVar("T", bound=Named)
V = TypeVar("V")

_ID = re.compile(r"[DMdm][0-9]+")


def find(things: Mapping[str, T], called: str) -> T | None:
    """By name or else by id, in any letter case."""
    # No name may look like one of these ids, so there is no need to search the names first.
    if called in things and looks_like_id(called):
        return things[called]
    folded = called.casefold()
    for thing in things.values():
        if thing.name.casefold() == folded:
            return thing
    return things.get(called.upper()) or things.get(folded)


def get(things: Mapping[str, T], called: str) -> T:
    """For use once a check has found it."""
    thing = find(things, called)
    if thing is None:
        raise KeyError(called)
    return thing


def names(things: Mapping[str, Named]) -> list[str]:
    return [thing.name for thing in things.values()]


def in_order(things: Mapping[str, V]) -> list[V]:
    """B2 before B10."""
    return [things[key] for key in sorted(sorted(things), key=len)]


def looks_like_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None

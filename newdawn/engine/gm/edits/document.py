"""The world as plain JSON: for the general editor, for telling what an edit changed, and for undoing it."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from newdawn.core.storage import to_json
from newdawn.engine.gm.edits.base import EditRefusedError
from newdawn.engine.gm.path_names import place_in_words
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World

# Later months move these too, so an undo takes back the difference.
_AMOUNTS = (
    "nations/*/economy/stocks/*",
    "nations/*/citizens",
    "nations/*/support",
    "secrets/figure_values/*/value",
)
# If an edit made one, an undo unmakes it whatever has befallen it since.
_THINGS = ("nations/*/forces/batches/*", "nations/*/economy/structures/*", "secrets/figure_values/*")
# These follow from the rest, and an undo does without any that has moved on.
_DERIVED = (
    "nations/*/chart/*",
    "nations/*/forces/observations/*",
    "nations/*/territory",
    "secrets/figure_values/*/changes",
    "secrets/figure_values/*/opened",
    "secrets/figure_values/*/last_month/*",
)
# An id is never given twice, for notices and orders may still name it.
_COUNTERS = "nations/*/counters/*"


class Change(Struct, frozen=True):
    """One value that an edit changed. `before` is unset if it was added, and `after` if it was removed."""

    path: tuple[str, ...]
    before: Any = UNSET
    after: Any = UNSET

    @property
    def place(self) -> str:
        return "/".join(self.path)

    @property
    def is_derived(self) -> bool:
        return _matches(self.place, (*_DERIVED, _COUNTERS))


def as_document(thing: object) -> Any:
    return msgspec.json.decode(to_json(thing))


def as_world(document: Any) -> World:
    try:
        return msgspec.json.decode(to_json(document), type=World)
    except msgspec.ValidationError as fault:
        raise EditRefusedError(f"{fault}.") from None


def changes(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Yields the differences between two documents. Tables are compared key by key, and lists whole."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted(before.keys() | after.keys()):
            old, new = before.get(key, UNSET), after.get(key, UNSET)
            if old != new:
                yield from changes(old, new, (*path, key))
    elif before != after:
        yield Change(path, before, after)


def node_at(document: Any, path: Sequence[str]) -> Any:
    """The value at a path in a document, or UNSET if there is no such place."""
    for step in path:
        if isinstance(document, dict):
            document = document.get(step, UNSET)
        elif isinstance(document, list) and step in map(str, range(len(document))):
            document = document[int(step)]
        else:
            return UNSET
    return document


def put(document: Any, path: Sequence[str], value: Any) -> bool:
    """Sets the value at a path, or removes it if given UNSET. Returns False if there is no such place."""
    holder = node_at(document, path[:-1])
    if isinstance(holder, dict):
        holder[path[-1]] = value
        if value is UNSET:
            del holder[path[-1]]
    elif isinstance(holder, list) and node_at(holder, path[-1:]) is not UNSET:
        place = int(path[-1])
        holder[place : place + 1] = [] if value is UNSET else [value]
    else:
        return False
    return True


def reverted(world: World, made: Sequence[Change], rules: Ruleset) -> World:
    """The world without an edit's changes, and with everything that has happened since."""
    document = as_document(world)
    for change in made:
        now = node_at(document, change.path)
        if _matches(change.place, [_COUNTERS]):
            continue
        if now == change.after or (change.before is UNSET and _matches(change.place, _THINGS)):
            put(document, change.path, change.before)
        elif _matches(change.place, _AMOUNTS):
            put(document, change.path, (now or 0) - (change.after or 0) + (change.before or 0))
        elif now != change.before and not change.is_derived:
            place = place_in_words(change.path, rules, document)
            raise EditRefusedError(f"{place}: this has changed since, so put it right with a new edit.")
    return as_world(document)


def _matches(place: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(place, pattern) for pattern in patterns)

"""The edit for whatever has no form of its own."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import UNSET
from pydantic import StringConstraints

from newdawn.core.decoding import decode
from newdawn.core.schema import MAX_AMOUNT, MAX_MARKDOWN, MAX_TEXT
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, Workspace
from newdawn.engine.gm.edits.document import as_document, as_world, changes, node_at, put

MAX_JSON = 500_000
MAX_DEPTH = 12
MAX_HOURS = 100_000
"""Of a character's study, which a month works through a lesson at a time."""

_FIXED = ("format", "month", "calendar", "known_geography", "old_world")
# Everything else is a count, and one below 0 could stop a turn months after the trial month has passed.
_SIGNED = re.compile(
    r"/(stocks/wealth$|conditions/|plot/|objectives/|dossiers/|custom_figures/|figure_values/|"
    r"court/people/[^/]+/(character/(?!hours/)|form$))"
)
_OF_THE_PLOT = re.compile(r"(^|/)(plot|dilemmas|objectives|public_news)/")


class Replace(Edit):
    """Replace any part of the world. It is refused unless the world stays valid and can play a month."""

    type: Literal["replace"] = "replace"
    path: Annotated[str, StringConstraints(pattern=r"^[\w-]+(/[\w-]+)*$", max_length=200)]
    """The part to replace, such as `nations/f1/economy/mobilised`."""
    value: Annotated[str, StringConstraints(max_length=MAX_JSON)]
    """The new value, as JSON. Leave it empty to remove the entry."""

    title = "General edit"
    changes_sight = True

    def apply(self, workspace: Workspace) -> None:
        path, document, value = self.path.split("/"), as_document(workspace.world), self._read()
        if path[0] in _FIXED:
            raise EditRefusedError(f"The world's {path[0]} cannot be edited.", field="path")
        if (value is UNSET and node_at(document, path) is UNSET) or not put(document, path, value):
            raise EditRefusedError(f"The world has nothing at {self.path}.", field="path")
        world = as_world(document)
        # The decoder passes over a field that it does not know, which here is a typing mistake.
        if strays := [each.place for each in changes(document, as_document(world)) if each.after is UNSET]:
            raise EditRefusedError(*(f"{place}: there is no such field." for place in strays), field="value")
        if lost := workspace.world.factions.keys() ^ world.factions.keys():
            raise EditRefusedError(f"{min(lost)}: a faction cannot be made or unmade here.", field="value")
        workspace.world = world

    def _read(self) -> Any:
        if not (text := decode(self.value).strip()):
            return UNSET
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as fault:
            raise EditRefusedError(f"This is not JSON: {fault}.", field="value") from None
        if faults := list(value_faults(value, self.path))[:10]:
            raise EditRefusedError(*faults, field="value")
        return value


def value_faults(value: Any, place: str) -> Iterator[str]:
    """The numbers and texts in a part of a world's JSON that are out of bounds."""
    if place.count("/") > MAX_DEPTH:
        yield f"{place[:200]}: it is nested too deeply."
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from list(value_faults(key, place)) or value_faults(each, f"{place}/{key}")
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from value_faults(each, f"{place}/{index}")
    elif isinstance(value, int | float):
        yield from _out_of_range(value, place)
    elif isinstance(value, str):
        controls = any(unicodedata.category(each) in ("Cc", "Cs") and each not in "\n\t" for each in value)
        longest = MAX_MARKDOWN if _OF_THE_PLOT.search(place) else MAX_TEXT
        if controls or len(value) > longest:
            yield f"{place}: a text has at most {longest:,} characters, and no control characters."


def _out_of_range(value: float, place: str) -> Iterator[str]:
    if isinstance(value, float) or abs(value) > MAX_AMOUNT:
        yield f"{place}: a number must be whole, and at most {MAX_AMOUNT:,} either way."
    elif value < 0 and not _SIGNED.search(place):
        yield f"{place}: it would be {value:,}, and must be 0 or more."
    elif value > MAX_HOURS and "/character/hours/" in place:
        yield f"{place}: it would be {value:,}, and must be at most {MAX_HOURS:,}."

"""Erasing words that are part of the world, from every month that holds them.

This is the one change that is made to history. The same words get the same note in the orders, the worlds,
the briefings and the edits, and no rule reads more of a text than whether it equals another. So every month
still follows from the one before, and an archive still replays.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import msgspec
from django.db.models import QuerySet

from newdawn.core import lookup, storage
from newdawn.games.models import Game, Turn, WorldEdit
from newdawn.hosting.gm.take_downs.base import new_note
from newdawn.hosting.models import EarlierOrders, OrderSheet, StoredBriefing
from newdawn.hosting.store.revisions import outline_of
from newdawn.hosting.turns.lifecycle import begin_attempt

Document = dict[str, Any]
"""As it was stored, so that nothing else in it changes. Part of an edit's change may lack any key."""


@dataclass
class Words(ABC):
    """A text to erase, with the faction that wrote it or was sent it."""

    faction: str
    text: str

    @cached_property
    def note(self) -> str:
        """What stands in its place. No two are equal, or two different offers would come to agree."""
        return new_note()

    @abstractmethod
    def erase_in_nation(self, faction: str, nation: Document) -> None: ...

    @abstractmethod
    def erase_in_command(self, faction: str, command: Document) -> None:
        """Erase it in an order that the faction gave, or in an edit that is for the faction."""

    def erase_in_event(self, event: Document) -> None:
        """Erase it in a line of a report. Most words are never quoted in one."""
        return

    def _swap(self, holders: Iterable[Document], field: str) -> list[Document]:
        found = [each for each in holders if each.get(field) == self.text]
        for each in found:
            each[field] = self.note
        return found


class ActionWords(Words):
    """The name of what an action proposes goes with its text."""

    def erase_in_nation(self, faction: str, nation: Document) -> None:
        if faction == self.faction:
            for action in self._swap(nation.get("actions", {}).values(), "text"):
                if action.get("proposal"):
                    action["proposal"]["name"] = "Taken down"

    def erase_in_command(self, faction: str, command: Document) -> None:
        is_action = faction == self.faction and command["type"] in ("action", "invent")
        if is_action and self._swap([command], "text") and "name" in command:
            command["name"] = "Taken down"


class RulingWords(Words):
    def erase_in_nation(self, faction: str, nation: Document) -> None:
        if faction == self.faction:
            self._swap(nation.get("actions", {}).values(), "ruling")

    def erase_in_command(self, faction: str, command: Document) -> None:
        if (faction, command["type"]) == (self.faction, "ruling"):
            self._swap([command], "text")


class RemarkWords(Words):
    def erase_in_nation(self, faction: str, nation: Document) -> None:
        self._swap((each for each in nation.get("remarks", ()) if each["by"] == self.faction), "text")

    def erase_in_command(self, faction: str, command: Document) -> None:
        if (faction, command["type"]) == (self.faction, "tell"):
            self._swap([command], "text")

    def erase_in_event(self, event: Document) -> None:
        if (event["kind"], event.get("subject")) == ("remark", self.faction):
            event["text"] = event["text"].replace(f"“{self.text}”", f"“{self.note}”")


class TermsWords(Words):
    """They go from every treaty and offer that has them, so that those which agreed still agree."""

    def erase_in_nation(self, faction: str, nation: Document) -> None:
        self._swap(nation.get("offers", ()), "terms")
        self._swap(nation.get("treaty_terms", ()), "text")

    def erase_in_command(self, faction: str, command: Document) -> None:
        if command["type"] == "propose":
            self._swap([command], "terms")


def erase_from_history(game: Game, words: Words) -> None:
    """Put the note in the place of the words, in abandoned and held months too. Hold the lock."""
    eraser = _Eraser(words)
    eraser.rewrite(game.revisions.all(), "world", _PACKED, eraser.in_world)
    briefings = StoredBriefing.objects.filter(revision__game=game)
    eraser.rewrite(briefings, "data", _COMPRESSED_JSON, eraser.in_briefing)
    sheets = OrderSheet.objects.filter(turn__game=game).exclude(orders=None)
    eraser.rewrite(sheets, "orders", _JSON, eraser.in_orders, "seat__faction")
    earlier = EarlierOrders.objects.filter(sheet__turn__game=game)
    eraser.rewrite(earlier, "orders", _JSON, eraser.in_orders, "sheet__seat__faction")
    edits = WorldEdit.objects.filter(turn__game=game)
    eraser.rewrite(edits, "changes", _PACKED, eraser.in_changes)
    # An edit of a held result is made again whenever its month is.
    eraser.rewrite(
        edits.filter(of_rules=False).exclude(edits=""), "edits", _JSON_TEXT, eraser.in_edits, "turn__start"
    )
    _void_work(game.current_turn())


def _void_work(turn: Turn) -> None:
    """A month or an edit that is being worked out began with the words, and would save them again."""
    if turn.state == Turn.State.RESOLVING:
        begin_attempt(turn)
    else:
        turn.attempt += 1
        turn.save()


@dataclass(frozen=True)
class _Format:
    unwrap: Callable[[Any], bytes]
    decode: Callable[[bytes], Any]
    encode: Callable[[Any], bytes | str]


_PACKED = _Format(storage.decompress, msgspec.msgpack.decode, storage.pack)
_COMPRESSED_JSON = _Format(
    storage.decompress, msgspec.json.decode, lambda document: storage.compress(storage.to_json(document))
)
_JSON = _Format(bytes, msgspec.json.decode, msgspec.json.encode)
_JSON_TEXT = _Format(str.encode, msgspec.json.decode, lambda document: msgspec.json.encode(document).decode())


class _Eraser:
    def __init__(self, words: Words) -> None:
        self._words = words
        # The longest part that JSON does not escape. Looking for it is far quicker than decoding.
        self._trace = max(re.split(r'["\\\x00-\x1f]', words.text), key=len).encode()

    def rewrite(
        self, rows: QuerySet[Any], field: str, stored: _Format, erase: Callable[..., None], *more: str
    ) -> None:
        """Call `erase` with each row's document and its `more` values, and save the document."""
        for key, *values in list(rows.values_list("pk", *more)):
            row = rows.model.objects.filter(pk=key)
            # Nobody can read a damaged document either.
            with suppress(storage.DamagedError), storage.reading("document"):
                if self._trace in (data := stored.unwrap(row.values_list(field, flat=True).get())):
                    erase(document := stored.decode(data), *values)
                    row.update(**{field: stored.encode(document)})

    def in_world(self, world: Document) -> None:
        for faction, nation in world.get("nations", {}).items():
            self._words.erase_in_nation(faction, nation)

    def in_briefing(self, briefing: Document) -> None:
        self._words.erase_in_nation(briefing["nation"]["id"], briefing["nation"])
        for event in briefing["report"]["events"] if briefing["report"] else ():
            self._words.erase_in_event(event)

    def in_orders(self, sheet: Document, faction: str) -> None:
        for order in sheet["orders"]:
            self._words.erase_in_command(faction, order)

    def in_edits(self, edits: list[Document], start: int) -> None:
        factions = outline_of(start).factions
        for edit in edits:
            if rival := lookup.find(factions, edit.get("faction") or ""):
                self._words.erase_in_command(rival.id, edit)

    def in_changes(self, changes: list[Document]) -> None:
        for change in (each for each in changes if each["path"][:1] == ["nations"]):
            for side in change.keys() & {"before", "after"}:
                # The value is put back at its place in a world that has nothing else.
                world = reduce(lambda inner, key: {key: inner}, reversed(change["path"]), change[side])
                self.in_world(world)
                change[side] = reduce(lambda outer, key: outer[key], change["path"], world)

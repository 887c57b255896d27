"""Checks an archive's whole history by playing it again. It needs no database."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec import Struct

from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.core import storage
from newdawn.core.dice import Dice, Roll, commitment
from newdawn.core.dice_record import DiceRecord, ShownRoll, ShownStream, faults_in
from newdawn.engine.gm.edits.base import EditRefusedError
from newdawn.engine.gm.edits.document import Change, as_document, as_world, changes, put
from newdawn.engine.orders.registry import load_orders
from newdawn.engine.plot.month import play_month
from newdawn.engine.rulesets.loading import load_ruleset
from newdawn.engine.world import World
from newdawn.games.models import Game
from newdawn.hosting.store.version import engine_version
from newdawn.hosting.transfer.archive.container import Archive, Row, bounded
from newdawn.hosting.transfer.archive.documents import LOST


class Replay(Struct):
    replayed: list[int] = []
    unverified: list[int] = []
    """The turns that are neither confirmed nor shown to be wrong."""
    other_engine: list[int] = []
    """Those of them that another version of the engine made, and that this one does not reproduce."""
    doubts: list[str] = []
    """Why each is unverified."""
    rolls: int = 0
    overrides: int = 0
    edits: int = 0
    abandoned: int = 0
    """How many turns a rollback or an import left behind."""
    commitments: list[str | None] = []
    """Null for a seed that was lost to damage."""
    faults: list[str] = []


def replay(archive: Archive) -> Replay:
    return _History(archive).check()


class _LostError(Exception):
    pass


def _document(text: str) -> bytes:
    if (data := b64decode(text)) == LOST:
        raise _LostError
    return data


def _unpack(text: str, kind: Any) -> Any:
    return storage.unpack(bounded(_document(text)), kind)


def _with_defaults(world: Any) -> Any:
    """A world's document with the fields that were added since it was stored, which are no difference."""
    try:
        return as_document(as_world(world))
    except EditRefusedError:
        return world


def _grouped(archive: Archive, model: str, by: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in archive.rows(model):
        groups[row[by]].append(row)
    return groups


class _History:
    def __init__(self, archive: Archive) -> None:
        self._calendar = Game(setup=next(iter(archive.rows("games.Game")))["setup"]).calendar
        self._turns = list(archive.rows("games.Turn"))
        self._revisions = {row["id"]: row for row in archive.rows("games.Revision")}
        self._rules = {row["digest"]: row["data"] for row in archive.rows("games.StoredRuleset")}
        self._factions = {row["id"]: row["faction"] for row in archive.rows("games.Seat")}
        self._streams = _grouped(archive, "games.Stream", "turn")
        self._overrides = _grouped(archive, "games.Override", "turn")
        self._hand_rolls = _grouped(archive, "games.HandRoll", "turn")
        self._sheets = _grouped(archive, "hosting.OrderSheet", "turn")
        self._logs = _grouped(archive, "games.SecretRolls", "revision")
        self._edits = _grouped(archive, "games.WorldEdit", "revision")
        self._found = Replay()

    def check(self) -> Replay:
        found = self._found
        standing = sorted((t for t in self._turns if t["state"] != "superseded"), key=lambda t: t["number"])
        found.abandoned = len(self._turns) - len(standing)
        seeds = [b64decode(row["seed"]) for row in chain(*self._streams.values())]
        found.commitments = [None if seed == LOST else commitment(seed) for seed in seeds]
        reached = min(self._revisions, default=None)
        for turn in standing:
            try:
                for fault in self._of_turn(reached, turn):
                    found.faults.append(f"{self._calendar.date_name(turn['number'])}: {fault}")
            except _LostError:
                self._doubt(turn, "part of its record was damaged, and is not in the archive.")
            reached = turn["result"]
        return found

    def _doubt(self, turn: Row, why: str) -> None:
        self._found.unverified.append(turn["number"])
        self._found.doubts.append(f"{self._calendar.date_name(turn['number'])}: {why}")

    def _of_turn(self, reached: int | None, turn: Row) -> Iterator[str]:
        yield from self._of_dice(turn)
        yield from self._of_edits(reached, turn["start"])
        if turn["state"] != "published":
            return
        differences = list(self._of_month(turn))
        if differences and self._revisions[turn["result"]]["engine"] != engine_version():
            self._found.other_engine.append(turn["number"])
            self._doubt(turn, f"another version of the engine made it, and under this one {differences[0]}")
        else:
            self._found.replayed.append(turn["number"])
            yield from differences

    def _seeds(self, turn: Row) -> dict[str, bytes]:
        return {row["name"]: _document(row["seed"]) for row in self._streams[turn["id"]]}

    def _rolls(self, turn: Row) -> list[Roll]:
        return [roll for log in self._logs[turn["result"]] for roll in _unpack(log["data"], list[Roll])]

    def _of_dice(self, turn: Row) -> Iterator[str]:
        shown = defaultdict(list)
        for roll in self._rolls(turn):
            shown[roll.stream].append(ShownRoll(roll.key, roll.sides, roll.dice))
        thrown: dict[str, int] = defaultdict(int)
        for row in self._hand_rolls[turn["id"]]:
            shown[row["stream"]].append(ShownRoll(row["key"], row["sides"], tuple(row["dice"])))
            thrown[row["stream"]] += 1
            if row["key"] != (due := f"hand/{thrown[row['stream']]}"):
                yield f"the GM's roll {due} of the stream {row['stream']} is missing."
        seeds = self._seeds(turn)
        self._found.rolls += sum(map(len, shown.values()))
        streams = [
            ShownStream(name, commitment(seeds[name]), seeds[name].hex(), shown[name]) for name in shown
        ]
        yield from faults_in(DiceRecord(streams))

    def _of_edits(self, reached: int | None, start: int) -> Iterator[str]:
        """Each revision between the last month and this one must be just what a recorded edit made."""
        while start != reached:
            parent = self._revisions[start]["parent"]
            if parent is None or parent >= start or not self._edits[start]:
                yield "it does not follow from the month before and the GM's recorded edits."
                return
            yield from self._of_change(self._world(parent), start)
            start = parent

    def _of_month(self, turn: Row) -> Iterator[str]:
        orders = {
            self._factions[row["seat"]]: load_orders(_document(row["orders"]))
            for row in self._sheets[turn["id"]]
            if row["orders"] is not None
        }
        overrides = {(row["stream"], row["key"]): tuple(row["dice"]) for row in self._overrides[turn["id"]]}
        rules = load_ruleset(_document(self._rules[self._revisions[turn["start"]]["ruleset"]]))
        world = _unpack(self._revisions[turn["start"]]["world"], World)
        dice = Dice(self._seeds(turn), overrides)
        try:
            outcome = play_month(world, orders, rules, dice, broken_moves_in(world, rules))
        except Exception as error:
            yield f"the rules cannot play it ({type(error).__name__}: {error})."
            return
        self._found.overrides += sum(roll.override is not None for roll in outcome.rolls)
        recorded = {(roll.stream, roll.key): roll for roll in self._rolls(turn)}
        for roll in outcome.rolls:
            kept = recorded.pop((roll.stream, roll.key), None)
            if kept != roll:
                wrong = "altered in" if kept else "missing from"
                yield f"the roll {roll.key} ({roll.purpose}) is {wrong} the record."
        yield from (f"the roll {key} is in the record, and was never made." for _, key in recorded)
        yield from self._of_change(as_document(outcome.world), turn["result"])

    def _of_change(self, document: Any, revision: int) -> Iterator[str]:
        for edit in self._edits[revision]:
            self._found.edits += 1
            for change in _unpack(edit["changes"], list[Change]):
                put(document, change.path, change.after)
        stored = self._world(revision)
        if document != stored:
            document, stored = _with_defaults(document), _with_defaults(stored)
        if unexplained := next(changes(document, stored), None):
            yield f"neither the rules nor a recorded edit account for {unexplained.place}."

    def _world(self, revision: int) -> Any:
        """As it was stored, with no field added or dropped by this version."""
        return as_document(_unpack(self._revisions[revision]["world"], Any))

"""Saving and loading worlds, as revisions."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.dice import Roll
from newdawn.core.events import Event
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset, dump_ruleset, load_ruleset
from newdawn.engine.world import Verdict, World
from newdawn.factions.rules.state import Rival
from newdawn.games.models import Game, Revision, SecretRolls, StoredRuleset
from newdawn.hosting.models import StoredBriefing
from newdawn.hosting.store.version import engine_version
from newdawn.military.rules.combat.record import BattleReport


@dataclass(frozen=True)
class Packed:
    """A revision's bytes. Making them is slow, so it is a step apart from the transaction that saves them."""

    world: bytes
    events: bytes
    battles: bytes | None
    briefings: dict[str, bytes]
    rolls: dict[str, bytes]


def pack(
    world: World,
    rules: Ruleset,
    reports: Mapping[str, Report | None],
    events: Sequence[Event] = (),
    rolls: Sequence[Roll] = (),
    battles: Sequence[BattleReport] | None = None,
) -> Packed:
    streams = defaultdict(list)
    for roll in rolls:
        streams[roll.stream].append(roll)
    return Packed(
        world=storage.pack(world),
        events=storage.pack(events),
        battles=None if battles is None else storage.pack(battles),
        briefings={
            faction: storage.compress(storage.to_json(brief(world, faction, rules, reports.get(faction))))
            for faction in world.nations
        },
        rolls={stream: storage.pack(rolled) for stream, rolled in streams.items()},
    )


def save_first(game: Game, packed: Packed, rules: Ruleset) -> Revision:
    return _save(
        Revision(game=game, ruleset=store_ruleset(dump_ruleset(rules)), reason="The game begins"), packed
    )


def save_child(
    parent_id: int, packed: Packed, reason: str, author: User | None = None, rules: Ruleset | None = None
) -> Revision:
    """Save a revision that follows another. With no `rules` it keeps its parent's."""
    parent = Revision.objects.only("game", "ruleset").get(pk=parent_id)
    child = Revision(
        game_id=parent.game_id, parent=parent, ruleset_id=parent.ruleset_id, reason=reason, author=author
    )
    if rules and rules is not rules_of(parent_id):
        child.ruleset = store_ruleset(dump_ruleset(rules))
    return _save(child, packed)


def store_ruleset(data: bytes) -> StoredRuleset:
    """Save a ruleset, and return its row.

    Games with the same rules share one row, so storing them again mends a damaged row for them all.
    """
    ruleset = StoredRuleset(hashlib.sha256(data).hexdigest(), data)
    try:
        StoredRuleset.objects.get_or_create(pk=ruleset.pk, defaults={"data": data})
    except storage.DamagedError:
        ruleset.save()
    return ruleset


def ancestry(game: Game, revision_id: int) -> list[int]:
    """Return the ids of the revision, its parent, and so on to the game's first."""
    parents = dict(game.revisions.values_list("pk", "parent"))
    line = [revision_id]
    while parent := parents[line[-1]]:
        line.append(parent)
    return line


def _save(revision: Revision, packed: Packed) -> Revision:
    revision.world, revision.events, revision.engine = packed.world, packed.events, engine_version()
    revision.battles = packed.battles
    revision.save()
    StoredBriefing.objects.bulk_create(
        StoredBriefing(revision=revision, faction=faction, data=data)
        for faction, data in packed.briefings.items()
    )
    SecretRolls.objects.bulk_create(
        SecretRolls(revision=revision, stream=stream, data=data) for stream, data in packed.rolls.items()
    )
    return revision


def world_of(revision_id: int) -> World:
    return storage.unpack(_packed_world(revision_id), World, "world")


class Outline(Struct):
    """The little of a world that hosting needs for each turn. It is read much quicker than the whole."""

    factions: dict[str, Rival]
    verdict: Verdict | None = None
    title: str = ""
    opening: str = ""


def outline_of(revision_id: int) -> Outline:
    return storage.unpack(_packed_world(revision_id), Outline, "world")


def _packed_world(revision_id: int) -> bytes | memoryview:
    return Revision.objects.values_list("world", flat=True).get(pk=revision_id)


def rules_of(revision_id: int) -> Ruleset:
    return load_ruleset(bytes(StoredRuleset.objects.get(revisions=revision_id).data))


def rolls_of(revision_id: int, streams: Sequence[str] | None = None) -> list[Roll]:
    logs = SecretRolls.objects.filter(revision=revision_id).order_by("pk")
    if streams is not None:
        logs = logs.filter(stream__in=streams)
    return [roll for log in logs for roll in storage.unpack(log.data, list[Roll], "log of rolls")]

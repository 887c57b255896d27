"""How to read each field that holds a document, since the database would accept anything there."""

from collections.abc import Callable
from datetime import date
from typing import Any

import msgspec

from newdawn.core import storage
from newdawn.core.dice import Roll
from newdawn.core.events import Event
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.gm.edits.document import Change
from newdawn.engine.orders.registry import load_orders
from newdawn.engine.rulesets.loading import load_ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.world import World
from newdawn.factions.rules.profile import Colour, Flag
from newdawn.hosting.setup.choices import Choices
from newdawn.military.rules.combat.record import BattleReport

LOST = b""
"""Stands in for a document that was damaged before it was exported. Reading it raises DamagedError."""


def _packed(kind: Any) -> Callable[[bytes], object]:
    return lambda data: storage.unpack(data, kind)


PACKED: dict[str, Callable[[Any], object]] = {
    "games.Revision.world": _packed(World),
    "games.Revision.events": _packed(list[Event]),
    "games.Revision.battles": _packed(list[BattleReport]),
    "games.SecretRolls.data": _packed(list[Roll]),
    "games.WorldEdit.changes": _packed(list[Change]),
    "games.OpeningSheets.grids": _packed(list[Any]),
    "games.OpeningScenario.document": _packed(Scenario),
    "hosting.StoredBriefing.data": lambda data: msgspec.json.decode(storage.decompress(data), type=Briefing),
}
"""These are compressed in an archive, as they are in the database."""

READERS = PACKED | {
    "games.Game.setup": Choices.model_validate,
    "games.Game.skipped": lambda days: msgspec.convert(days, list[date]),
    "games.StoredRuleset.data": load_ruleset,
    "games.Override.dice": lambda dice: msgspec.convert(dice, list[int]),
    "games.HandRoll.dice": lambda dice: msgspec.convert(dice, list[int]),
    "hosting.OrderSheet.orders": load_orders,
    "hosting.Profile.colour": lambda colour: msgspec.convert(colour or None, Colour | None),
    "hosting.Profile.flag": lambda flag: msgspec.convert(flag, Flag),
}

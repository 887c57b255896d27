"""The record of a battle, and the part of it that one side could see."""

from collections.abc import Set
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from newdawn.core.totals import Total
from newdawn.military.rules.appearance import Appearance
from newdawn.military.rules.combat.fighter import Fate
from newdawn.military.rules.schema import Layer

Result = Literal["won", "lost", "undecided"]
Hindrance = Literal["missed", "few_shots", "armor", "health"]
Motive = Literal["losses", "no_ammunition", "unarmed", "seen", "broken", "threat", "rally_failed"]
Silence = Literal["unarmed", "evading", "no_ammunition", "no_target", "out_of_range"]


class Volley(Struct, frozen=True, omit_defaults=True):
    """One weapon's fire in one round. Belligerents are named by their tags."""

    by: str
    at: str
    weapon: str
    roll: int
    hits: int
    dodged: bool
    disabled: int
    destroyed: int
    cause: Hindrance | None = None
    """Why no unit fell: the roll failed, too few shots landed to make a hit, or Armor or Health held."""
    aim: int | None = None
    """The roll's target before the enemy's Profile and cover. Only the side that fired is told."""
    target: int | None = None
    """The roll's whole target. Only the GM is told, as it holds figures of both sides."""


class Departure(Struct, frozen=True, omit_defaults=True):
    """A batch that left the battle. Other sides are told its fate, and only its owner the reason."""

    tag: str
    fate: Fate
    cause: Motive | None = None
    threat: Total | None = None
    """If it routed, the threat that broke its `nerve`."""
    nerve: int | None = None
    retreat_at: int | None = None
    """The percent of losses at which it was ordered to withdraw, if that is why it did."""


class Round(Struct):
    number: int
    range: int
    volleys: list[Volley] = []
    departures: list[Departure] = []
    rallied: list[str] = []
    """The tags of the reader's batches that a commander kept from routing."""


class Belligerent(Struct, frozen=True):
    tag: str
    faction: str
    id: str | None
    """Its batch or structure id, which only its owner is told."""
    name: str
    layer: Layer
    units: int
    disabled: int
    destroyed: int
    burnt: int
    """Of the destroyed, those that were disabled first and then burnt out."""
    fate: Fate
    abandoned: int | None = None
    """Disabled units that it left on the field, earlier battles' included. Only its owner is told."""
    passengers: int | None = None
    """The units aboard it that were lost. Only its owner is told."""
    silent: Silence | None = None
    """Why it never fired. Only its owner is told."""
    appearance: Appearance | None = None
    """What it looks like. It is null in a report that was stored before this was recorded."""

    @property
    def disabled_earlier(self) -> int:
        """The units that it left on the field which were disabled before the battle began."""
        return max(0, (self.abandoned or 0) - self.disabled)


class BattleReport(Struct):
    hex: str
    victors: list[str]
    belligerents: list[Belligerent]
    rounds: list[Round]
    flaws_found: list[str] = []
    overrun: bool = False
    """A token force was swept aside on the march, so there are no rounds."""


class Losses(NamedTuple):
    """What one faction no longer has after a battle."""

    destroyed: int
    abandoned: int
    passengers: int
    structures: int
    complete: bool
    """False for a report that was stored before all were recorded: there may have been more."""
    disabled_earlier: int = 0
    """Of the abandoned, those that were disabled before the battle began."""

    @property
    def units(self) -> int:
        return self.destroyed + self.abandoned + self.passengers


def result_for(report: BattleReport, faction: str) -> Result:
    """Whether a faction won, lost or neither. It has lost if none of its forces is left on the field."""
    if faction in report.victors:
        return "won"
    held = any(each.faction == faction and each.fate == "held" for each in report.belligerents)
    return "undecided" if held else "lost"


def losses_of(report: BattleReport, faction: str) -> Losses:
    """A faction's losses in a battle. A rival's report gives only what was seen to be destroyed."""
    own = [each for each in report.belligerents if each.faction == faction]
    batches = [each for each in own if not _is_structure(each)]
    complete = all(each.abandoned is not None for each in own)
    abandoned = sum(each.abandoned or 0 for each in batches)
    if not complete and result_for(report, faction) == "lost":
        abandoned = sum(each.disabled for each in batches if each.id)
    return Losses(
        sum(each.destroyed for each in batches),
        abandoned,
        sum(each.passengers or 0 for each in batches),
        sum(each.destroyed for each in own if _is_structure(each)),
        complete,
        sum(each.disabled_earlier for each in batches),
    )


def _is_structure(line: Belligerent) -> bool:
    return line.id is not None and line.id.startswith("S")


def rounds_seen(rounds: list[Round], tags: Set[str], own: Set[str]) -> list[Round]:
    """What a side saw of the belligerents with these `tags`. It has figures and motives only for its `own`.

    Empty rounds at the end are cut, because they would show that something unseen was still there.
    """
    seen = [
        Round(
            each.number,
            each.range,
            [
                replace(volley, target=None, aim=volley.aim if volley.by in own else None)
                for volley in each.volleys
                if volley.at in tags
            ],
            [
                departure if departure.tag in own else Departure(departure.tag, departure.fate)
                for departure in each.departures
                if departure.tag in tags
            ],
            [tag for tag in each.rallied if tag in own],
        )
        for each in rounds
    ]
    while seen and not (seen[-1].volleys or seen[-1].departures or seen[-1].rallied):
        seen.pop()
    return seen

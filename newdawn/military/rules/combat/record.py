"""The record of a battle, and the part of it that one side could see."""

from msgspec import Struct

from newdawn.military.rules.combat.fighter import Fate
from newdawn.military.rules.schema import Layer


class Volley(Struct, frozen=True, gc=False):
    """One weapon's fire in one round. Belligerents are named by their tags."""

    by: str
    at: str
    weapon: str
    roll: int
    hits: int
    dodged: bool
    disabled: int
    destroyed: int


class Departure(Struct, frozen=True, gc=False):
    tag: str
    fate: Fate


class Round(Struct):
    number: int
    range: int
    volleys: list[Volley] = []
    departures: list[Departure] = []


class Belligerent(Struct, frozen=True, gc=False):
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


class BattleReport(Struct):
    hex: str
    victors: list[str]
    belligerents: list[Belligerent]
    rounds: list[Round]
    flaws_found: list[str] = []


def rounds_seen(rounds: list[Round], tags: set[str]) -> list[Round]:
    """Empty rounds at the end are cut, because they would show that something unseen was still there."""
    seen = [
        Round(
            each.number,
            each.range,
            [volley for volley in each.volleys if volley.at in tags],
            [departure for departure in each.departures if departure.tag in tags],
        )
        for each in rounds
    ]
    while seen and not seen[-1].volleys and not seen[-1].departures:
        seen.pop()
    return seen

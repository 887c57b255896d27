"""A battle report with names in place of its tags."""

from collections.abc import Mapping
from dataclasses import dataclass

from newdawn.factions.rules.state import Rival
from newdawn.military.rules.combat.record import BattleReport, Belligerent


@dataclass(frozen=True)
class Combatant:
    record: Belligerent
    faction: str
    name: str


@dataclass(frozen=True)
class Story:
    report: BattleReport
    cast: dict[str, Combatant]
    """By tag, side by side."""
    sides: list[str]
    victors: list[str]


def tell(report: BattleReport, factions: Mapping[str, Rival]) -> Story:
    """What has no id that the reader may know is numbered, so that it can be followed through the rounds."""
    ordered = sorted(report.belligerents, key=lambda each: (each.id is None, each.faction))
    numbers = {each.tag: n for n, each in enumerate((each for each in ordered if each.id is None), 1)}
    cast = {
        each.tag: Combatant(
            each, factions[each.faction].name, f"{each.name} {each.id or f'#{numbers[each.tag]}'}"
        )
        for each in ordered
    }
    sides = list(dict.fromkeys(each.faction for each in cast.values()))
    return Story(report, cast, sides, [factions[key].name for key in report.victors])

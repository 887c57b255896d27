"""A battle report with names in place of its tags."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from newdawn.factions.rules.state import Rival
from newdawn.military.rules.combat.record import BattleReport, Belligerent
from newdawn.web.ui.battlefield import Scene, scenes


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

    @cached_property
    def scenes(self) -> list[Scene]:
        return scenes(self.report, {tag: each.name for tag, each in self.cast.items()})


def tell(report: BattleReport, factions: Mapping[str, Rival], reader: str | None = None) -> Story:
    """What has no id that the reader may know is numbered, so that it can be followed through the rounds."""
    ordered = sorted(report.belligerents, key=lambda each: (each.faction != reader, each.faction))
    numbers = {each.tag: n for n, each in enumerate((each for each in ordered if each.id is None), 1)}
    cast = {
        each.tag: Combatant(
            each, factions[each.faction].name, f"{each.name} {each.id or f'#{numbers[each.tag]}'}"
        )
        for each in ordered
    }
    sides = list(dict.fromkeys(each.faction for each in cast.values()))
    return Story(report, cast, sides, [factions[key].name for key in report.victors])

"""A battle report with names in place of its tags."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import capfirst

from newdawn.atlas.places import Places, place_name
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.lines import force_names
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.appearance import battle_name
from newdawn.military.rules.combat.causes import SILENCES, losses_in_words
from newdawn.military.rules.combat.reasons import BattleReason, reasons_for, reasons_in_full, sides_in
from newdawn.military.rules.combat.record import BattleReport, Belligerent, Result, losses_of, result_for
from newdawn.web.ui.battlefield import Scene, scenes
from newdawn.web.ui.machines import Machine, machine_of


@dataclass(frozen=True)
class Combatant:
    record: Belligerent
    faction: str
    name: str
    machine: Machine

    @property
    def silence(self) -> str:
        return SILENCES[self.record.silent] if self.record.silent else ""


@dataclass(frozen=True)
class Story:
    """A battle as the holder of the briefing `reader` saw it or, with none, as the GM does."""

    report: BattleReport
    factions: Mapping[str, Rival]
    places: Places
    rules: Ruleset
    reader: Briefing | None = None

    @property
    def title(self) -> str:
        where = place_name(self.report.hex, self.places, near=True)
        return f"The overrun at {where}" if self.report.overrun else f"The battle of {where}"

    @property
    def sides(self) -> list[str]:
        return [self.factions[key].name for key in self._factions]

    @property
    def victors(self) -> list[str]:
        return [self.factions[key].name for key in self.report.victors]

    @property
    def result(self) -> Result | None:
        return result_for(self.report, self.reader.nation.id) if self.reader else None

    @property
    def losses(self) -> dict[str, str]:
        """In words, by the name of each faction whose losses the reader may know."""
        known = [self.reader.nation.id] if self.reader else self._factions
        losses = {self.factions[key].name: losses_in_words(losses_of(self.report, key)) for key in known}
        return {name: lost for name, lost in losses.items() if lost}

    @cached_property
    def reasons(self) -> list[BattleReason]:
        if self.reader:
            return reasons_for(self.report, self.reader.nation, self._own_names)
        names = {
            each.record.id: each.name
            for each in self.cast.values()
            if each.record.id and each.faction == self.addressee.name
        }
        return reasons_in_full(self.report, self.addressee.id, names)

    @property
    def addressee(self) -> Rival:
        """The faction that the GM's reasons call "you": a victor, if there is one."""
        return self.factions[(self.report.victors or self._factions)[0]]

    @cached_property
    def cast(self) -> dict[str, Combatant]:
        """By tag, side by side."""
        nation = self.reader.nation if self.reader else None
        return {
            each.tag: Combatant(
                each, self.factions[each.faction].name, name, machine_of(each, self.rules, nation)
            )
            for each, name in zip(self._lines, self._names(), strict=True)
        }

    @property
    def machines(self) -> list[Machine]:
        return [each.machine for each in self.cast.values()]

    @cached_property
    def scenes(self) -> list[Scene]:
        if not self._lines:
            return []
        enemies = self.reader.nation.enemies if self.reader else set()
        left = {each.tag for each in sides_in(self.report, self._factions[0], enemies)[0].forces}
        return scenes(self.report, self._lines, left)

    @cached_property
    def _lines(self) -> list[Belligerent]:
        own = self.reader and self.reader.nation.id
        return sorted(self.report.belligerents, key=lambda each: (each.faction != own, each.faction))

    @property
    def _factions(self) -> list[str]:
        return list(dict.fromkeys(each.faction for each in self._lines))

    @cached_property
    def _own_names(self) -> dict[str, str]:
        return force_names(self.reader) if self.reader else {}

    def _names(self) -> Iterator[str]:
        """Rivals' forces that look alike are numbered, so that each can be followed through the rounds."""
        plain = [battle_name(each, self.rules) for each in self._lines]
        alike = Counter(name for name, each in zip(plain, self._lines, strict=True) if not each.id)
        met = Counter[str]()
        for name, each in zip(plain, self._lines, strict=True):
            if each.id:
                yield self._own_names.get(each.id, f"{name} ({each.id})")
            else:
                met[name] += 1
                yield f"{ordinal(met[name])} {name}" if alike[name] > 1 else capfirst(name)


def stories_in(briefing: Briefing, rules: Ruleset) -> list[Story]:
    """Return last month's battles, ready for a page."""
    battles = briefing.report.battles if briefing.report else []
    return [Story(each, briefing.factions, briefing.places, rules, briefing) for each in battles]

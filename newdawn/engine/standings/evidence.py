"""What a briefing says of the size of a rival: its land, people, technology, buildings, forces and money."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from newdawn.atlas.hexes import fringe
from newdawn.core.goods import WEALTH
from newdawn.diplomacy.rules.covert import espionage
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.schema import Ruleset

Measure = Literal["hexes", "citizens", "support", "levels", "structures", "units", "wealth"]
Source = Literal["map", "spy", "sightings", "assumed"]

# These were fitted to computer players' games. `python -m tests.engine.standings.accuracy` measures them.

# A spy's figure, or the sight of a hex, counts for less each month, and for nothing after this many.
_MONTHS_TO_FADE = 24
# For a figure that is only assumed: how far it follows the rival's land, and how far out it may be.
_FOLLOWS_LAND: dict[Measure, float] = {"citizens": 0.4, "structures": 0.4, "units": 0.3}
_SPREADS: dict[Measure, float] = {
    "citizens": 0.45,
    "support": 0.35,
    "levels": 0.0,
    "structures": 0.5,
    "units": 0.8,
    "wealth": 1.0,
}
_LEVELS_APART_AT_FOUNDING = 2
_LEVELS_APART_IN_A_YEAR = 2
_BEYOND_SIGHT = (0.75, 1.3, 2.0)
_LAND_SPREAD = 0.8
# The hexes that a rival is given for each that it shows beyond the average. It is few, because what is seen
# depends more on how near a rival is than on how large.
_FOLLOWS_SIGHT = 0.25
_UNLIKENESS = 1.5
# With this share of its border out of sight, a rival may be of any size.
_OPEN_BORDER = 1 / 6
# Nations start alike. The spreads above are those of this month, and they grow until half as much again.
_MONTHS_TO_DIVERGE = 38
_MOST_DIVERGENCE = 1.5


class RivalFigure(Struct, frozen=True):
    """An estimate of one measure of a rival, with the range that it probably lies in."""

    value: int
    low: int
    high: int
    source: Source
    """`assumed` is the reader's own figure, adjusted for the rival's land."""
    month: int | None = None
    """The date of the evidence. For the map, it is the average date at which the rival's land was seen."""
    seen: int | None = None
    """What was seen or reported then."""


def _about(
    value: float, margin: float, source: Source, month: int | None = None, seen: int | None = None
) -> RivalFigure:
    return RivalFigure(round(value), round(value - margin), round(value + margin), source, month, seen)


@dataclass(frozen=True)
class Evidence:
    briefing: Briefing
    rules: Ruleset

    def on(self, rival: str) -> dict[Measure, RivalFigure]:
        land = self._land(rival)
        figures = {key: self._figure(key, rival, land) for key in _SPREADS}
        return {key: self._possible(key, each) for key, each in {"hexes": land, **figures}.items()}

    def _possible(self, key: Measure, figure: RivalFigure) -> RivalFigure:
        """Keeps a range within what the rules allow. Only Wealth can be negative."""
        least = len(self.rules.technology) if key == "levels" else figure.low if key == "wealth" else 0
        most = 100 if key == "support" else figure.high
        return replace(figure, low=max(least, figure.low), high=min(most, figure.high))

    @cached_property
    def own(self) -> dict[Measure, int]:
        nation = self.briefing.nation
        return {
            "hexes": len(nation.territory),
            "citizens": nation.citizens,
            "support": nation.support,
            "levels": sum(nation.research.levels.values()),
            "structures": len(nation.economy.structures),
            "units": sum(each.units for each in nation.forces.batches.values()),
            "wealth": nation.economy.stocks.get(WEALTH, 0),
        }

    @cached_property
    def _opening(self) -> dict[Measure, int]:
        opening = self.rules.opening
        return {
            "citizens": opening.citizens,
            "support": opening.support,
            "wealth": 0,
            "structures": sum(map(len, opening.structures)),
            "units": sum(opening.batches.values()),
        }

    @cached_property
    def _held(self) -> dict[str | None, list[str]]:
        held: dict[str | None, list[str]] = {}
        for label, seen in self.briefing.nation.chart.items():
            if not self.rules.terrain[seen.terrain].water:
                held.setdefault(seen.owner, []).append(label)
        return held

    @cached_property
    def _usual_land(self) -> float:
        """The land of a rival of which nothing is known: as much as has been seen of anyone, if it fits."""
        briefing, chart = self.briefing, self.briefing.nation.chart
        uncharted = [briefing.old_map.get(each) for each in briefing.extent.labels() if each not in chart]
        unknown = sum(not (each and self.rules.terrain[each.terrain].water) for each in uncharted)
        others = sum(len(labels) for owner, labels in self._held.items() if owner != briefing.nation.id)
        rivals = sum(each.role == "major" and not each.fallen for each in briefing.factions.values()) - 1
        largest = max((len(labels) for owner, labels in self._held.items() if owner), default=0)
        return min(largest, (unknown + others) / max(1, rivals))

    @cached_property
    def _usual_seen(self) -> float:
        """The average land on the chart of the major rivals that are on it."""
        briefing = self.briefing
        rivals = (each for each in briefing.factions.values() if each.role == "major" and not each.fallen)
        seen = [
            len(self._held[each.id])
            for each in rivals
            if each.id != briefing.nation.id and each.id in self._held
        ]
        return sum(seen) / max(1, len(seen))

    @cached_property
    def _divergence(self) -> float:
        return min(_MOST_DIVERGENCE, self.briefing.month / _MONTHS_TO_DIVERGE)

    def _faded(self, month: float) -> float:
        return min(1.0, (self.briefing.month - month) / _MONTHS_TO_FADE)

    def _land(self, rival: str) -> RivalFigure:
        """What was seen, and as much more as would make it of the usual size, if its border is open."""
        chart, labels, usual = self.briefing.nation.chart, self._held.get(rival, []), self._usual_land
        if not labels:
            return _about(usual, usual * _LAND_SPREAD * self._divergence, "assumed")
        border = [each for each in fringe(labels) if each in self.briefing.extent]
        unwatched = sum(self._faded(chart[each].month) if each in chart else 1 for each in border)
        openness = min(1.0, unwatched / max(1, len(border)) / _OPEN_BORDER)
        # A rival that shows more land than the others do is likely to be larger than they are.
        expected = usual + _FOLLOWS_SIGHT * (len(labels) - self._usual_seen)
        hidden = max(unwatched, openness * (expected - len(labels)))
        month = sum(chart[each].month for each in labels) / len(labels)
        value = len(labels) + hidden
        margin = hidden * _LAND_SPREAD * self._divergence + len(labels) * self._faded(month) + unwatched / 2
        return _about(value, margin, "map", round(month), len(labels))

    def _figure(self, key: Measure, rival: str, land: RivalFigure) -> RivalFigure:
        value, margin = self._assumed(key, land)
        dossier = self.briefing.nation.dossiers.get(rival)
        if dossier and (reported := self._reported(key, dossier.findings)) is not None:
            faded = self._faded(dossier.month)
            drift = (value - reported) * faded
            return _about(reported + drift, margin * faded**0.5 + abs(drift), "spy", dossier.month, reported)
        month, seen = self._sighted[rival].get(key, (0, 0)) if rival in self._sighted else (0, 0)
        if seen > max(0, value):
            # Some of it may be gone by now, but more has never been seen.
            low, value, high = (round(seen * each) for each in _BEYOND_SIGHT)
            return RivalFigure(value, low, high, "sightings", month, seen)
        return _about(value, margin, "assumed")

    def _assumed(self, key: Measure, land: RivalFigure) -> tuple[float, float]:
        own = self.own[key]
        if key == "levels":
            return own, _LEVELS_APART_AT_FOUNDING + _LEVELS_APART_IN_A_YEAR * self.briefing.month / 12
        # A reader that has been beaten down is no measure of its rivals.
        own = max(own, self._opening.get(key, own))
        ratio = max(1, land.value) / max(1, self.own["hexes"])
        value = own * ratio ** (_FOLLOWS_LAND.get(key, 0) * min(1, self._divergence))
        # The further the reader is from the rival in size, the less its own figure says.
        return value, abs(value - self.own[key]) * _UNLIKENESS + abs(value) * _SPREADS[key] * self._divergence

    def _reported(self, key: Measure, findings: dict[str, dict[str, int]]) -> int | None:
        topic, name = {
            "citizens": (espionage.PEOPLE, espionage.CITIZENS),
            "support": (espionage.PEOPLE, espionage.SUPPORT),
            "wealth": (espionage.STOCKS, self.rules.goods[WEALTH].name),
            "levels": (espionage.TECHNOLOGY, None),
            "structures": (espionage.STRUCTURES, None),
            "units": (espionage.UNITS, None),
        }[key]
        if topic not in findings:
            return None
        return findings[topic].get(name, 0) if name else sum(findings[topic].values())

    @cached_property
    def _sighted(self) -> dict[str, dict[Measure, tuple[int, int]]]:
        """By rival, the latest month and the count. A batch that was seen in two hexes counts once."""
        observations = sorted(self.briefing.nation.forces.observations.values(), key=lambda each: each.month)
        latest = {contact.tag: (each.month, contact) for each in observations for contact in each.contacts}
        sighted: dict[str, dict[Measure, tuple[int, int]]] = {}
        for month, contact in latest.values():
            key: Measure = "units" if contact.propulsion else "structures"
            newest, count = sighted.setdefault(contact.faction, {}).get(key, (0, 0))
            sighted[contact.faction][key] = max(month, newest), count + contact.units
        return sighted

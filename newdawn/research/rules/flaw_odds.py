"""The chance that a Meta-Cap still hides a flaw, by Bayes' rule.

It is given a nation's own research and the rules that the nation knows, so it cannot read the truth. A
clean trial of any heir is evidence about its ancestors, so a whole family is worked out together. No month
reads these figures, which is why they may be floats.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.core.checks import THROWS, passes
from newdawn.core.lookup import in_order
from newdawn.core.totals import ceil_div
from newdawn.research.rules.flaws import possible_flaws
from newdawn.research.rules.history import Risk, Trial
from newdawn.research.rules.metacaps import growth_rolls
from newdawn.research.rules.schema import Flaw, ResearchRules
from newdawn.research.rules.state import MetaCap, Research
from newdawn.research.rules.trials import tried_in


class _Draw(NamedTuple):
    """One set of rolls for flaws. Its flaws pass to the Meta-Cap and to all its heirs."""

    parent: int | None
    """The place in the family's list of the draw before it."""
    heirs: frozenset[str]
    risk: Risk
    found: frozenset[str]
    missed: dict[str, float]
    """For each flaw that it could bring, the chance that all the trials since would have missed it."""


# Counting the throws takes longer than the rest of a small family's sum.
@cache
def _passing(target: int) -> float:
    return passes(target) / THROWS


def is_foreign(metacap: MetaCap) -> bool:
    return metacap.provenance is not None and metacap.provenance.source in ("captured", "bought")


def supposed_risk(metacap: MetaCap, research: Research, rules: ResearchRules) -> Risk:
    """Returns a guess at what a rival risked: one unrushed step from the nearest starting Meta-Cap."""
    if metacap.frame_of:
        rolls = ceil_div(rules.templates[metacap.frame_of].cost, rules.projects.work_per_rush_roll)
    else:
        starts = [
            each.caps
            for each in research.metacaps.values()
            if each.type == metacap.type and each.provenance and each.provenance.source == "given"
        ]
        rolls = min(growth_rolls(metacap.caps, caps, rules) for caps in [{}, *starts])
    return Risk(0, rolls, rules.projects.design_target)


class FlawOdds:
    """Works out a nation's odds. `field_test` is the target at which an exercise finds a flaw."""

    def __init__(self, research: Research, faction: str, rules: ResearchRules, field_test: int) -> None:
        self._research, self._faction, self._rules = research, faction, rules
        self._field_test = field_test
        self._trials = [(trial, tried_in(trial, research)) for trial in research.trials]
        self._found_in = {(each.flaw, each.origin): each.month for each in research.discoveries}
        self._lines = {key: self._ancestry(key) for key in research.metacaps}

    def line_of(self, metacap: str) -> list[MetaCap]:
        """Returns the Meta-Cap, then its base, then the base of that, and so on."""
        return self._lines[metacap]

    def chance(
        self, parts: Collection[str], month: int, *, played: bool = True, another: Trial | None = None
    ) -> float | None:
        """Returns the chance that any of the parts hides a flaw, or None if their past was not recorded.

        It is as the month ended or, if not `played`, before that month's trials. `another` is one more
        trial, which is supposed to find nothing.
        """
        lines = [self._lines[key] for key in parts]
        if not self._rules.projects.keep_records or any(not one.provenance for line in lines for one in line):
            return None
        last, sound = month if played else month - 1, 1.0
        trials = [
            (replace(trial, until=min(trial.until, last)), tried)
            for trial, tried in self._trials
            if trial.month <= last
        ]
        trials += [(another, tried_in(another, self._research))] if another else []
        for root in sorted({line[-1].id for line in lines}):
            if draws := self._draws(root, month, last, trials):
                sound *= _likelihood(draws, set(parts)) / _likelihood(draws, set())
        return 1 - sound

    def _ancestry(self, key: str) -> list[MetaCap]:
        line = [self._research.metacaps[key]]
        while (base := self._research.metacaps.get(line[-1].base or "")) and base not in line:
            line.append(base)
        return line

    def _draws(self, root: str, month: int, last: int, trials: list[tuple[Trial, set[str]]]) -> list[_Draw]:
        """Returns a family's draws, each after the one that it inherits from."""
        family = [each for each in in_order(self._research.metacaps) if self._lines[each.id][-1].id == root]
        draws: list[_Draw] = []
        latest: dict[str | None, int | None] = {}
        for metacap in sorted(family, key=lambda each: len(self._lines[each.id])):
            parent = latest.get(metacap.base)
            for risk, found, possible in self._risks(metacap, month, last):
                heirs = frozenset(each.id for each in family if metacap in self._lines[each.id])
                missed = {key: self._missed(self._rules.flaws[key], heirs, risk, trials) for key in possible}
                draws.append(_Draw(parent, heirs, risk, found, missed))
                parent = len(draws) - 1
            latest[metacap.id] = parent
        return draws

    def _risks(
        self, metacap: MetaCap, month: int, last: int
    ) -> Iterator[tuple[Risk, frozenset[str], list[str]]]:
        """Yields each risk, with the flaws that it is known to have brought and those that it could have.

        A flaw that no roll can account for is the GM's doing, and says nothing of the rolls.
        """
        risks = [supposed_risk(metacap, self._research, self._rules)] if is_foreign(metacap) else []
        risks += (
            [each for each in metacap.provenance.risks if each.month <= month] if metacap.provenance else []
        )
        known = [each for each in metacap.flaws if self._found_in.get((each.flaw, each.origin), 0) <= last]
        own = [each.flaw for each in known if each.origin == metacap.id]
        taken = {each.flaw for each in known if each.origin != metacap.id}
        for risk in (each for each in risks if each.rolls):
            possible = [
                key
                for key in possible_flaws(replace(metacap, flaws=()), (), self._rules)
                if self._rules.is_for(self._faction, "flaws", key) and key not in {*taken, *risk.known}
            ]
            found = frozenset([key for key in own if key in possible][: risk.rolls])
            taken |= found
            yield risk, found, possible

    def _missed(
        self, flaw: Flaw, heirs: frozenset[str], risk: Risk, trials: Sequence[tuple[Trial, set[str]]]
    ) -> float:
        """Each Meta-Cap that has the flaw gets its own roll in each month of a trial."""
        return prod(
            self._missed_once(flaw, trial)
            ** (len(heirs & tried) * max(0, trial.until - max(trial.month, risk.month) + 1))
            for trial, tried in trials
        )

    def _missed_once(self, flaw: Flaw, trial: Trial) -> float:
        if trial.kind == "exercise":
            return 1 - _passing(self._field_test)
        if trial.kind == "running":
            return _passing(flaw.accident.target) if flaw.accident else 1
        shows = trial.kind == "battle" or any(each.stat in trial.stats for each in flaw.modifiers)
        return 0 if shows else 1


def _likelihood(draws: Sequence[_Draw], sound: set[str]) -> float:
    """Returns the chance, up to a constant, of what was seen and of no flaw hidden in the `sound` parts.

    Flaws that every draw treats alike form a group, and only how many of a group are hidden matters. Heirs
    come first, and each gives its parent a likelihood for every count that it could inherit.
    """
    groups = Counter(
        tuple((draw.missed.get(key), key in draw.found) for draw in draws)
        for key in sorted({key for draw in draws for key in draw.missed})
    )
    sizes = list(groups.values())
    states = list(product(*(range(size + 1) for size in sizes)))
    below = [dict.fromkeys(states, 1.0) for _ in draws]
    total = 1.0
    for index, draw in reversed(list(enumerate(draws))):
        treatment, clean = [group[index] for group in groups], not sound.isdisjoint(draw.heirs)
        for inherited in states if draw.parent is not None else states[:1]:
            outcomes = _outcomes(draw, treatment, sizes, inherited, clean=clean)
            likelihood = sum(chance * below[index][hidden] for hidden, chance in outcomes)
            if draw.parent is None:
                total *= likelihood
            else:
                below[draw.parent][inherited] *= likelihood
    return total


def _outcomes(
    draw: _Draw,
    treatment: Sequence[tuple[float | None, bool]],
    sizes: Sequence[int],
    inherited: tuple[int, ...],
    *,
    clean: bool,
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Yields each count of flaws that could be hidden after a draw, and its chance of going unseen."""
    if any(had and found for had, (_, found) in zip(inherited, treatment, strict=True)):
        return
    free = [
        0 if missed is None or found else size - had
        for size, had, (missed, found) in zip(sizes, inherited, treatment, strict=True)
    ]
    choices, rolls = sum(free) + len(draw.found), draw.risk.rolls
    passed = _passing(draw.risk.target)
    for drawn in product(*(range(1 if clean else each + 1) for each in free)):
        count = sum(drawn) + len(draw.found)
        # Once it has every flaw that it can have, further failures change nothing.
        failures = range(count, (rolls if count == choices else min(count, rolls)) + 1)
        chance = sum(comb(rolls, each) * (1 - passed) ** each * passed ** (rolls - each) for each in failures)
        unseen = prod(
            comb(room, new) * (missed or 0) ** new
            for room, new, (missed, _) in zip(free, drawn, treatment, strict=True)
        )
        yield tuple(map(sum, zip(inherited, drawn, strict=True))), chance * unseen / comb(choices, count)

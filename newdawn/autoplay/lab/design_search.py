"""Looking for a design that nothing of equal price and technology beats."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from statistics import fmean
from typing import get_args

from msgspec.structs import replace

from newdawn.autoplay.lab.arena import BATCHES, Arena, Element
from newdawn.autoplay.lab.design_climb import climb
from newdawn.autoplay.lab.design_space import DesignSpace, Prototype
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.runner import on_all_cores
from newdawn.engine.rulesets.loading import Ruleset, dump_ruleset, load_ruleset

LEVELS = (2, 3, 4)
COUNTERED = 200 / 3
"""A counter wins at least this percent of its battles."""
ROUNDS = 3
"""How many times a new champion is sought, against all the designs and counters that were found before."""

# A design is said to have no counter only when this many searches have found none.
_ATTEMPTS = 15
_FINALISTS = 4
_REPEATS = 20


def designs(experiment: Experiment) -> Iterator[Finding]:
    rules, seed = experiment.rules, experiment.plan.seed
    hunt = partial(_hunt, dump_ruleset(rules), experiment.tries, seed)
    yield from filter(None, on_all_cores(hunt, list(product(LEVELS, get_args(Element)))))
    arena = Arena(rules, "land")
    stock = [each.specs for each in _space(arena, rules.opening.tech_level).stock()]
    if pairs := list(product(combinations(stock, BATCHES), stock)):
        leads = [sum(each.lead for each in arena.bouts(mixed, [pure], str(seed))) for mixed, pure in pairs]
        share = 100 * fmean(lead > 0 for lead in leads)
        yield Finding("Mixed forces that beat a pure one of equal price", share, 51)


def _hunt(ruleset: bytes, tries: int, seed: int, where: tuple[int, Element]) -> Finding | None:
    return hardest_to_counter(load_ruleset(ruleset), *where, tries, seed)


def hardest_to_counter(rules: Ruleset, level: int, element: Element, tries: int, seed: int) -> Finding | None:
    """Returns the design whose best counter does worst, or None if nothing can fight there.

    Each round seeks a design that beats all those found so far, and then a counter to that. The stock designs
    come last, when there are many known designs to try against them.
    """
    arena = Arena(rules, element)
    space = _space(arena, level)
    if not space.propulsions:
        return None
    stock = space.stock()
    known, findings = list(stock), []

    def judge(design: Prototype, seed: int) -> None:
        finding, counter = _best_counter(arena, design, known)
        for attempt in range(seed * _ATTEMPTS, (seed + 1) * _ATTEMPTS):
            if finding.met:
                break
            # A counter may be like what is known, like nothing known, or the same weapon on another body.
            starts, model = [([*known, design, counter], None), ([], None), ([], design)][attempt % 3]
            found = climb(space, partial(_standing, arena, [design], attempt), starts, tries, attempt, model)
            finding, counter = _best_counter(arena, design, [counter, *found[:_FINALISTS]])
        known.extend(each for each in (design, counter) if each not in known)
        measure = f"Battles won by a counter to the {element} design at TL{level} that is hardest to beat"
        findings.append(replace(finding, measure=measure))

    for number in range(seed, seed + 2 * ROUNDS, 2):
        if found := climb(space, partial(_standing, arena, known, number), known, tries, number):
            judge(max(found[:_FINALISTS], key=partial(_standing, arena, known, ~number)), number + 1)
    for design in stock:
        judge(design, seed)
    return min(findings, key=lambda each: each.value, default=None)


def _best_counter(arena: Arena, design: Prototype, rivals: list[Prototype]) -> tuple[Finding, Prototype]:
    """Chooses on one set of dice and measures on another, or the luckiest of many would pass for the best."""
    finalists = sorted(rivals, key=partial(_standing, arena, [design], 0))[-_FINALISTS:] or [design]
    counter = max(
        finalists,
        key=lambda each: sum(
            bout.won for bout in arena.bouts([each.specs], [design.specs], "final", _REPEATS // 2)
        ),
    )
    wins = [each.won for each in arena.bouts([counter.specs], [design.specs], "proof", _REPEATS)]
    notes = (f"The design: {design.description}.", f"The best counter found: {counter.description}.")
    return replace(
        Finding.of_share("", wins or [False], COUNTERED), notes=notes, orders=design.orders
    ), counter


def _space(arena: Arena, level: int) -> DesignSpace:
    return DesignSpace(arena.rules, level, list(filter(arena.admits, arena.rules.mobility)))


def _standing(arena: Arena, rivals: list[Prototype], seed: int, design: Prototype) -> float:
    """Returns how many rivals it beats in a row, plus its lead in the last bouts as a fraction.

    The newest rivals are the strongest, so most designs are settled by one set of battles.
    """
    lead = 0.0
    for beaten, rival in enumerate(reversed(rivals)):
        bouts = arena.bouts([design.specs], [rival.specs], str(seed)) if rival is not design else []
        lead = fmean(each.lead for each in bouts) / 2 if bouts else 0
        if lead <= 0:
            return beaten + lead
    return len(rivals) + lead

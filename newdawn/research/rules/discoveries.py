"""How a hidden flaw comes to light, and what its owner is told."""

from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from newdawn.core.wording import counted, series
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.flaws import hidden_in, set_hidden
from newdawn.research.rules.history import Discovery, FoundBy, Shortcoming, Toll
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Defect, MetaCap, Research, ResearchContext
from newdawn.research.rules.trials import note_trial

_OCCASIONS: dict[FoundBy, str] = {
    "exercise": "on exercise",
    "accident": "in an accident",
    "battle": "in battle",
    "strike": "in a strike",
    "blast": "in a warhead's blast",
    "overrun": "when it was overrun",
    "sale": "in the papers of its seller",
    "gm": "by a ruling of the GM",
}


class Occasion(NamedTuple):
    """How and where a flaw showed, in which designs, and what was lost there."""

    found_by: FoundBy
    designs: tuple[str, ...] = ()
    hex: str | None = None
    toll: Toll = Toll()


def reveal(context: ResearchContext, metacap: MetaCap, defect: Defect, occasion: Occasion) -> None:
    """Makes a hidden flaw known to its owner, in every Meta-Cap that has it. A known one is ignored."""
    faction, research, rules = context.nation.id, context.nation.research, context.rules
    if defect not in hidden_in(context.secrets, faction, metacap.id):
        return
    catalogue = Catalogue(research, rules)
    believed = {key: catalogue.appraise(research.designs[key]) for key in occasion.designs}
    for heir in research.metacaps.values():
        hidden = hidden_in(context.secrets, faction, heir.id)
        if defect in hidden:
            set_hidden(context.secrets, faction, heir.id, tuple(each for each in hidden if each != defect))
            heir.flaws = (*heir.flaws, defect)
    discovery = Discovery(
        month=context.month,
        flaw=defect.flaw,
        metacap=metacap.id,
        origin=defect.origin,
        found_by=occasion.found_by,
        designs=occasion.designs,
        hex=occasion.hex,
        place=occasion.hex and context.hex_name(occasion.hex, near=True),
        toll=occasion.toll,
        shortcomings=tuple(
            each for key, specs in believed.items() for each in _shortcomings(key, specs, catalogue[key])
        ),
    )
    if rules.projects.keep_records:
        research.discoveries = (*research.discoveries, discovery)
    context.warn("flaw_found", _in_words(discovery, research, rules), metacap.id)


def try_stats(
    context: ResearchContext,
    kind: Literal["strike", "blast", "overrun"],
    design: str,
    label: str,
    stats: Set[str],
    toll: Toll,
    part: str | None = None,
) -> None:
    """Puts some stats of a design, or of one part of it, to the test, and reveals the flaws in them."""
    research = context.nation.research
    note_trial(context, kind, [design], label, part, stats)
    for key in [part] if part else sorted(set(research.designs[design].flaw_bearers)):
        for defect in hidden_in(context.secrets, context.nation.id, key):
            if any(each.stat in stats for each in context.rules.flaws[defect.flaw].modifiers):
                reveal(context, research.metacaps[key], defect, Occasion(kind, (design,), label, toll))


def _shortcomings(design: str, believed: Specs, actual: Specs) -> list[Shortcoming]:
    figures = [(believed.totals, actual.totals)]
    figures += [(old.totals, new.totals) for old, new in zip(believed.weapons, actual.weapons, strict=True)]
    changed = (
        Shortcoming(design, str(stat), old[stat].value, new[stat].value)
        for old, new in figures
        for stat in old
        if old[stat].value != new[stat].value
    )
    return list(dict.fromkeys(changed))


def _in_words(discovery: Discovery, research: Research, rules: ResearchRules) -> str:
    flaw, name = rules.flaws[discovery.flaw], research.metacaps[discovery.metacap].name
    return (
        f"A flaw has come to light in {name}: {flaw.name}. {flaw.summary} {account_of(discovery, research)}"
    )


def account_of(discovery: Discovery, research: Research) -> str:
    """Returns the sentences that say how and where a flaw was found, and what was lost there."""
    names = series(research.designs[key].name for key in discovery.designs if key in research.designs)
    what = f"It showed in {names}" if names else "It was made known"
    where = f" at {discovery.place}" if discovery.place else ""
    lost = series(_losses(discovery.toll))
    return f"{what} {_OCCASIONS[discovery.found_by]}{where}." + (f" The cost was {lost}." if lost else "")


def _losses(toll: Toll) -> Iterator[str]:
    words = [
        (toll.destroyed, f"{counted(toll.destroyed, 'unit')} destroyed"),
        (toll.disabled, f"{counted(toll.disabled, 'unit')} disabled"),
        (toll.damage, f"{toll.damage} damage"),
        (toll.output, f"{toll.output}% of the structure's output until it is mended"),
        (toll.deaths, counted(toll.deaths, "death")),
        (toll.warheads, counted(toll.warheads, "warhead")),
    ]
    return (text for amount, text in words if amount)

"""What structures give, what they cost, and how they wear, fail and are mended."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from newdawn.core.goods import SUPPLIES, Bill, multiplied
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Modifier
from newdawn.core.totals import Total, ceil_div, scaled
from newdawn.core.wording import counted
from newdawn.economy.rules.state import EconomyContext, EconomyNation, Structure
from newdawn.factions.rules.population import change_citizens
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.discoveries import Occasion, reveal
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.history import Toll
from newdawn.research.rules.schema import Accident
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs
from newdawn.research.rules.stats import DesignStat
from newdawn.research.rules.trials import note_trial


def condition(structure: Structure, specs: Specs) -> int:
    """The percent of its output that a structure still gives, after damage."""
    health = specs[DesignStat.HEALTH]
    return max(0, health - structure.damage) * 100 // health


def giving(stat: str, structures: Iterable[Structure], catalogue: Catalogue) -> list[Structure]:
    return [each for each in structures if stat in catalogue[each.design].gives]


def provisions(
    structures: Iterable[Structure], nation: EconomyNation, catalogue: Catalogue
) -> list[Modifier]:
    working: dict[str, int] = {}
    for each in structures:
        percent = condition(each, catalogue[each.design]) if each.damage else 100
        working[each.design] = working.get(each.design, 0) + percent
    designs = nation.research.designs
    return [
        Modifier(each.stat, scaled(each.amount, percent), each.op, each.when, designs[key].name)
        for key, percent in sorted(working.items())
        for each in catalogue[key].provides
    ]


def structure_upkeep(nation: EconomyNation, catalogue: Catalogue) -> Bill:
    total: dict[str, int] = {}
    for design, count in Counter([each.design for each in nation.economy.structures.values()]).items():
        for good, due in catalogue[design].upkeep.items():
            total[good] = total.get(good, 0) + due * count
    return multiplied(total, 1, per=UPKEEP_SCALE)


def wear(structure: Structure, specs: Specs, percent: int) -> None:
    """Damages a structure by a percent of its Health. At worst it is disabled: only battle destroys."""
    health = specs[DesignStat.HEALTH]
    structure.damage = max(structure.damage, min(health, structure.damage + ceil_div(health * percent, 100)))


def maintain(context: EconomyContext, standing: Iterable[Structure], catalogue: Catalogue, paid: int) -> None:
    """Mends structures from Supplies if their upkeep was paid, and wears them all if it was short."""
    rules, worn, mended = context.rules.structures, 0, 0
    for structure in standing:
        before = structure.damage
        if paid < 100:
            wear(structure, catalogue[structure.design], ceil_div(rules.neglect * (100 - paid), 100))
        elif structure.damage:
            mendable = min(
                structure.damage, ceil_div(catalogue[structure.design][DesignStat.HEALTH] * rules.repair, 100)
            )
            spent = context.ledger.pay_up_to(SUPPLIES, ceil_div(mendable, rules.health_per_supply), "Repairs")
            structure.damage -= min(mendable, spent * rules.health_per_supply)
        worn += structure.damage > before
        mended += structure.damage < before
    if worn:
        context.warn(
            "neglect", f"{counted(worn, 'structure')} wore down, as only {paid}% of the upkeep was paid."
        )
    if mended:
        context.tell("mended", f"Repairs were made to {counted(mended, 'structure')}.")


def risk_accidents(context: EconomyContext, standing: Sequence[Structure], catalogue: Catalogue) -> None:
    """Rolls for an accident from each hidden civil flaw in service. The first accident reveals the flaw."""
    nation = context.nation
    note_trial(context, "running", (each.design for each in standing))
    if nation.id not in context.secrets.flaws:
        return
    by_design: dict[str, dict[str, Structure]] = {}
    for structure in standing:
        by_design.setdefault(structure.design, {})[structure.id] = structure
    sites: dict[str, dict[str, Structure]] = {}
    for design, built in by_design.items():
        for key in context.secrets.flaws[nation.id].keys() & nation.research.designs[design].flaw_bearers:
            sites.setdefault(key, {}).update(built)
    for metacap in in_order({key: nation.research.metacaps[key] for key in sites}):
        for defect in hidden_in(context.secrets, nation.id, metacap.id):
            flaw, key = context.rules.flaws[defect.flaw], f"accident/{metacap.id}/{defect.flaw}"
            if flaw.accident is None:
                continue
            target = Total.of([("Safe running", flaw.accident.target)])
            if context.secret_dice.check(key, f"Accident from {flaw.name} in {metacap.name}", target).failed:
                occasion = _strike(context, key, flaw.accident, sites[metacap.id], catalogue)
                reveal(context, metacap, defect, occasion)


def _strike(
    context: EconomyContext,
    key: str,
    accident: Accident,
    sites: Mapping[str, Structure],
    catalogue: Catalogue,
) -> Occasion:
    structure = context.secret_dice.choose(f"{key}/where", "Where the accident strikes", in_order(sites))
    specs = catalogue[structure.design]
    damage, output = structure.damage, condition(structure, specs)
    wear(structure, specs, accident.damage)
    dead = -change_citizens(context, "Accidents", -accident.deaths)
    name = context.nation.research.designs[structure.design].name
    context.warn(
        "accident",
        f"An accident damaged the {name} at {context.hex_name(structure.hex)} "
        f"and killed {counted(dead, 'citizen')}.",
        hex=structure.hex,
    )
    toll = Toll(damage=structure.damage - damage, output=output - condition(structure, specs), deaths=dead)
    return Occasion("accident", (structure.design,), structure.hex, toll)

"""How well a faction is doing."""

from collections.abc import Mapping

from newdawn.core.goods import INDUSTRY, RESEARCH, WEALTH
from newdawn.core.totals import Total, scaled
from newdawn.economy.rules.works import Work
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation
from newdawn.research.rules.catalogue import Catalogue

_LABELS = {
    "land": "Land",
    "citizens": "Citizens",
    "support": "Domestic Support",
    "technology": "Technology",
    "output": "Output",
    "structures": "Structures",
    "forces": "Forces",
    "wealth": "Wealth",
}


def score(nation: Nation, catalogue: Catalogue, rules: Ruleset) -> Total:
    """Returns a faction's score, with its parts labelled."""
    return Total.of((_LABELS[key], points) for key, points in score_parts(nation, catalogue, rules).items())


def note_output(nation: Nation, works: Mapping[str, Work], rules: Ruleset) -> None:
    """Keeps the month's output for the score. One month alone could be forced by emptying the farms."""
    if rules.score.output:
        made = works[INDUSTRY].staffed + works[RESEARCH].staffed
        nation.economy.outputs = (*nation.economy.outputs, made)[-rules.score.output_months :]


def support_counted(support: int, citizens: int, rules: Ruleset) -> int:
    """Returns the Domestic Support that scores. The backing of more people is worth more."""
    per = rules.score.support_per_citizens
    return support * citizens // per if per else support


def score_parts(nation: Nation, catalogue: Catalogue, rules: Ruleset) -> dict[str, int]:
    """Returns the points for each part of a faction's score.

    Structures and forces count at their price in Industry, and debt counts against it. Conquered people
    count for nothing until they settle.
    """
    points = rules.score
    if points.needs_land and not nation.territory:
        return dict.fromkeys(_LABELS, 0)
    structures = sum(catalogue[each.design].price[INDUSTRY] for each in nation.economy.structures.values())
    forces = sum(
        catalogue[each.design].price[INDUSTRY] * each.units for each in nation.forces.batches.values()
    )
    levels = sum(max(0, level - points.free_tech_level) for level in nation.research.levels.values())
    settled, outputs = nation.citizens - nation.unsettled, nation.economy.outputs
    return {
        "land": scaled(len(nation.territory), points.hexes),
        "citizens": scaled(settled, points.citizens),
        "support": scaled(support_counted(nation.support, settled, rules), points.support),
        "technology": scaled(levels, points.tech_levels),
        "output": scaled(sum(outputs), points.output) // max(1, len(outputs)),
        "structures": scaled(structures, points.structures),
        "forces": scaled(forces, points.forces),
        "wealth": scaled(nation.economy.stocks.get(WEALTH, 0), points.wealth),
    }

"""A design's stats as people read them: each with a name that says its unit, and in that unit."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from newdawn.core.goods import FUEL, SUPPLIES
from newdawn.core.totals import Total
from newdawn.core.units import PERCENTAGES, in_plain_units
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.web.ui.templatetags.figures import words


class ShownPart(NamedTuple):
    label: str
    amount: Decimal


class Shown(NamedTuple):
    """Like a Total, but its amounts may be fractions."""

    value: Decimal = Decimal(0)
    parts: tuple[ShownPart, ...] = ()


def shown_stats(stats: Mapping[str, Total], rules: Ruleset) -> dict[str, Shown]:
    """Convert stats to the units that people read, keyed by the name to print."""
    return {
        _name(stat, rules): Shown(
            _amount(stat, total.value, rules),
            tuple(ShownPart(part.label, _amount(stat, part.amount, rules)) for part in total.parts),
        )
        for stat, total in stats.items()
    }


def chief_figures(specs: Specs) -> dict[str, int]:
    """Return the few figures by which a unit or a fort is chosen. Of its weapons' it gives the best."""
    if not (specs.propulsion or specs.weapons):
        return {}
    figures: dict[str, int] = {
        stat: max(each[stat] for each in specs.weapons)
        for stat in (PartStat.DAMAGE, PartStat.RANGE)
        if specs.weapons
    }
    figures |= {stat: specs[stat] for stat in (DesignStat.ARMOR, DesignStat.HEALTH)}
    figures |= {stat: specs[stat] for stat in (DesignStat.SPEED, DesignStat.TRANSPORT) if specs[stat]}
    return {words(stat): figure for stat, figure in figures.items()}


def _name(stat: str, rules: Ruleset) -> str:
    match stat:
        case DesignStat.FUEL_USE:
            return f"{rules.goods[FUEL].name} a month"
        case PartStat.RATE_OF_FIRE:
            return "Shots a round"
        case PartStat.AMMUNITION:
            return f"{rules.goods[SUPPLIES].name} a round"
    return f"{words(stat)} %" if stat in PERCENTAGES else words(stat)


def _amount(stat: str, amount: int, rules: Ruleset) -> Decimal:
    if stat == PartStat.AMMUNITION:
        return Decimal(round(amount * 1000 / rules.logistics.shots_per_supply)) / 1000
    return in_plain_units(stat, amount)

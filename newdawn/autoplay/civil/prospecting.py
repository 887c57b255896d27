"""Surveys for new reserves."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.civil.supply import Supply
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import WEALTH
from newdawn.economy.rules.prospecting import Prospect

# It looks for more of a resource when what it knows of will last fewer months than this.
_WARNING = 24
# It wants reserves that recharge to give this many times what it uses.
_ROOM_TO_GROW = 1.5
# A find is of no use with fewer months left than this.
_TOO_LATE = 8
# The months for which it surveys for treasure, for each hex that it holds.
_MONTHS_PER_HEX = 1.5


def prospect(survey: Survey, supply: Supply) -> None:
    """Surveys its hexes in turn, from the capital outward, as it remembers no earlier survey."""
    now, country = survey.now, survey.country
    nation = now.nation
    if (
        not nation.territory
        or country.horizon < _TOO_LATE
        or now.held(WEALTH) < 2 * now.rules.prospecting.price
    ):
        return
    if scarce := next((good for good in now.rules.mines if _is_running_out(survey, supply, good)), None):
        reason = f"Search for {now.rules.goods[scarce].name}, since your known reserves give too little."
    elif (
        now.skill.mines_treasure
        and now.month < len(nation.territory) * _MONTHS_PER_HEX
        and _treasure_pays(survey)
    ):
        reason = "Search a hex for minerals, which is likely to find more than it costs."
    else:
        return
    if now.attends():
        labels = sorted(nation.territory, key=lambda label: distance(nation.capital, label))
        now.order(Prospect(hex=labels[now.month % len(labels)]), reason)


def _is_running_out(survey: Survey, supply: Supply, good: str) -> bool:
    country, deposit = survey.country, survey.now.rules.deposits.get(good)
    if not (deposit and deposit.hidden_chance) or survey.now.rules.goods[good].cash:
        return False
    luxury = survey.contentment.comforts.get(good, 0)
    if deposit.recharges:
        renewed = sum(country.seam(label, good) for label in country.reserves.get(good, ()))
        return renewed < (supply.use[good] - luxury) * _ROOM_TO_GROW
    use = 0 if luxury else max(supply.use[good], supply.lines[good].wanted)
    return country.in_ground(good) + survey.now.held(good) < use * min(_WARNING, country.horizon)


def _treasure_pays(survey: Survey) -> bool:
    """Returns whether the cash that is hidden in an average hex is well above the price of a survey."""
    rules = survey.now.rules
    hidden = (
        sum(each.hidden_chance * each.size * rules.goods[key].cash for key, each in rules.deposits.items())
        / 100
    )
    return hidden > 4 * rules.prospecting.price

"""What a nation lacks, and what more of each thing would be worth to it."""

from collections.abc import Iterator
from typing import NamedTuple

from newdawn.autoplay.civil.country import YEAR
from newdawn.autoplay.civil.options import Output, civil_caps, planned_stats
from newdawn.autoplay.civil.prices import UNOBTAINABLE
from newdawn.autoplay.civil.supply import Supply
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import ENERGY, INDUSTRY, RESEARCH
from newdawn.factions.rules.population import RATE
from newdawn.factions.rules.schema import FactionStat

# A good that it would have to go without is worth this many times what it costs to make, and more still
# once it is about to run out.
_SHORT, _RUNNING_OUT = 3, 40
# It keeps homes ready for the births of this many months.
_MONTHS_OF_BIRTHS = 4
# It grows to no more than this share of the citizens that its land can water.
_WATER_MARGIN = 0.8
# It wants the power to mobilise this share of the Industry that it has workers for.
_POWERED = 0.8
_MONTHS_TO_MINE_OUT = 8


class Need(NamedTuple):
    output: Output
    amount: float
    """How much more it could use at once. It is 0 or less if it has enough for now."""
    worth: float
    """What each unit of that is worth, in Wealth a month."""
    reason: str
    later: float = 0
    """How much more it will want as it grows."""
    vital: bool = False
    productivity: int = 0
    """If it is a need to replace backward structures, the Productivity that the new ones must have."""


def needs_of(survey: Survey, supply: Supply) -> list[Need]:
    found = (
        *_goods(survey, supply),
        *_power(survey, supply),
        _homes(survey, supply),
        *_plants(survey),
        *_boons(survey),
    )
    return [each for each in found if each.worth > 0 and max(each.amount, each.later) > 0]


def _growth(survey: Survey) -> float:
    """Returns the share by which it expects to grow within the horizon."""
    people = survey.now.rules.people
    return max(0, people.births - people.disease) / RATE * survey.country.horizon


def _goods(survey: Survey, supply: Supply) -> Iterator[Need]:
    country, now = survey.country, survey.now
    for line in supply.lines.values():
        good, price = now.rules.goods[line.good], survey.prices.goods[line.good]
        if line.output.resource and not country.in_ground(line.good):
            continue
        if good.cash and line.output.resource and now.skill.mines_treasure:
            profit = good.cash - line.draft * survey.prices.wage
            yield _treasure(survey, line.output, profit * country.wants_treasure)
        elif line.wanted and price < UNOBTAINABLE / 2:
            capacity = country.capacity(line.output)
            vital = supply.runs_out(line)
            reason = f"You make less {good.name} than you need" + (
                ", and it will soon run out." if vital else "."
            )
            worth = price * (_RUNNING_OUT if vital else _SHORT)
            yield Need(
                line.output, line.wanted - capacity, worth, reason, line.wanted * _growth(survey), vital
            )


def _treasure(survey: Survey, output: Output, profit: float) -> Need:
    """Returns the need to mine something for cash. Its profit ends with its reserves."""
    country = survey.country
    months = min(country.horizon, _MONTHS_TO_MINE_OUT)
    untapped = sum(
        left
        for label, left in country.reserves[output.resource].items()
        if not country.rigs(output.resource)[label]
    )
    reason = f"The {country.rules.goods[output.resource].name} in your land can be mined and cashed."
    return Need(output, untapped / _MONTHS_TO_MINE_OUT, profit * months / country.horizon, reason)


def _power(survey: Survey, supply: Supply) -> Iterator[Need]:
    """Yields the need for more Energy, or else for a cheaper source of it."""
    country, prices, rules = survey.country, survey.prices, survey.now.rules
    sources = [each for each in supply.sources if country.can_build(Output(each.capacity))]
    if not sources:
        return
    best = min(sources, key=lambda each: prices.of_energy_from(each) + prices.rent(Output(each.capacity)))
    industry = survey.treasury.industry * (1 if survey.spends_savings(within=2) else _POWERED)
    peak = max(supply.use[ENERGY], supply.energy_for_processes + industry * rules.industry.energy / 100)
    stations = rules.power.by_hand + sum(country.capacity(Output(each.capacity)) for each in supply.sources)
    output, later = Output(best.capacity), peak * _growth(survey)
    if stations < peak:
        vital = stations < supply.use[ENERGY]
        worth = prices.goods[ENERGY] * (_RUNNING_OUT if vital else _SHORT)
        yield Need(
            output,
            peak - stations,
            worth,
            "Your power stations cannot meet the demand for Energy.",
            later,
            vital,
        )
        return
    firings = supply.firings(supply.use[ENERGY])
    for source, energy in firings[[each for each, _ in firings].index(best) + 1 :]:
        saving = prices.of_energy_from(source) - prices.of_energy_from(best)
        yield Need(
            output, energy, saving, f"{best.name} would make Energy more cheaply than you do now.", later
        )


def _homes(survey: Survey, supply: Supply) -> Need:
    country, citizens = survey.country, survey.now.nation.citizens
    room = survey.now.briefing.outlook.housing.value + country.on_order[Output(FactionStat.HOUSING)]
    births = country.effects.total(FactionStat.BIRTHS, ("", country.base(FactionStat.BIRTHS))).value
    most = supply.most_citizens * _WATER_MARGIN
    soon, later = (min(most, citizens + births * months) for months in (_MONTHS_OF_BIRTHS, country.horizon))
    reason = "Your people need more homes if they are to grow."
    worth = survey.worth.citizen + survey.worth.birth / country.horizon
    return Need(
        Output(FactionStat.HOUSING),
        soon - room,
        worth * _SHORT,
        reason,
        later - max(room, soon),
        vital=room < min(citizens, most),
    )


def _plants(survey: Survey) -> Iterator[Need]:
    country, treasury, prices = survey.country, survey.treasury, survey.prices
    factories, labs = (country.capacity(Output(flow)) for flow in (INDUSTRY, RESEARCH))
    yield Need(
        Output(INDUSTRY),
        treasury.factories_wanted * survey.now.skill.employment / 100 - factories,
        prices.industry if survey.spends_savings(within=2) else prices.idle_industry,
        "You have idle workers, who could earn Wealth or build for you in a factory.",
        treasury.factories_wanted * _growth(survey),
    )
    useful = (country.months_left or YEAR) > survey.technology.months_to_rolls / 2
    yield Need(
        Output(RESEARCH),
        treasury.labs_wanted - labs,
        prices.research / 2 * useful,
        "You can afford more Research than your labs give.",
        max(0, treasury.most_labs - labs) / 2 * bool(survey.technology.wanted),
    )


def _boons(survey: Survey) -> Iterator[Need]:
    """Yields the needs for whatever else a cap can give, such as care for the sick."""
    rules = survey.now.rules
    for output, caps in civil_caps(rules).items() if survey.now.skill.builds_boons else ():
        if output.stat not in planned_stats(rules):
            reason = f"Add {rules.caps[caps[0]].name} structures, which would do more good than they cost."
            room = _room_for(survey, output)
            yield Need(
                output,
                room,
                survey.worth.of_one(output),
                reason,
                room * _growth(survey) * (output.stat == FactionStat.CARE),
            )


def _room_for(survey: Survey, output: Output) -> float:
    """Returns how much more of a boon would do any good."""
    country = survey.country
    has = country.capacity(output)
    match output.stat:
        case FactionStat.CARE:
            return country.nation.citizens - has
        case FactionStat.POLICING:
            return min(country.rules.support.most_policing - has, survey.contentment.lacking)
        case FactionStat.SUPPORT:
            return survey.contentment.lacking - country.on_order[output]
    # No rule caps the others. It stops at doubling them, since its prices hold only near where it stands.
    return max(country.base(output.stat) - has, 0) or 2 - has

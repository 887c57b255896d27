"""What needs a player's attention. Trouble ahead is found by playing the coming months through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from newdawn.atlas.hexes import around
from newdawn.core import lookup
from newdawn.core.dice import NoDice
from newdawn.core.events import Event
from newdawn.core.goods import BUILDING, INDUSTRY, PROJECTS, RESEARCH, TECHNOLOGY, UNUSED
from newdawn.core.orders import Order
from newdawn.core.totals import NOTHING, amount_of
from newdawn.core.wording import counted
from newdawn.diplomacy.rules.deals.orders import Accept, DealOrder, Withdraw
from newdawn.diplomacy.rules.treaties import Decline, Propose
from newdawn.economy.rules.schema import PEOPLE
from newdawn.economy.rules.shortages import MOBILISATION, WORKERS
from newdawn.economy.rules.special_projects import ledger_key
from newdawn.economy.rules.works import plants
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.lines import with_names
from newdawn.engine.forecast.forecast import Forecast, forecast_from, rehearse
from newdawn.engine.month.month import resolve
from newdawn.engine.orders.answer import Answer
from newdawn.engine.schema import Ruleset
from newdawn.factions.rules.population import CONTAMINATION, HOMELESSNESS, HUNGER, THIRST
from newdawn.factions.rules.support import OVER_MOBILISED, UNDER_MOBILISED
from newdawn.research.rules.stats import DesignStat

Gravity = Literal["danger", "attention", "advice"]
Place = Literal[
    "production",
    "mobilisation",
    "building",
    "research",
    "forces",
    "map",
    "offers",
    "dilemmas",
    "orders",
    "messages",
    "leaders",
]

_WHEN = ("this month", "next month", "in two months")

# The warnings of a forecast that a player can do something about, and where.
_WARNINGS: dict[str, tuple[Gravity, Place]] = {
    "order_skipped": ("danger", "orders"),
    "anarchy": ("danger", "mobilisation"),
    "civil_war": ("danger", "mobilisation"),
    "broke_up": ("danger", "production"),
    "unpaid": ("danger", "production"),
    "leader_lost": ("danger", "leaders"),
    "no_runway": ("danger", "forces"),
    "training_missed": ("attention", "forces"),
    "gift_short": ("attention", "orders"),
    "unsupplied": ("attention", "forces"),
    "blockaded": ("attention", "forces"),
    "lane_closed": ("attention", "forces"),
    "beachhead_cut_off": ("attention", "forces"),
    "bombardment_missed": ("attention", "forces"),
    "out_of_fuel": ("attention", "forces"),
    "route_blocked": ("attention", "forces"),
    "rally_point": ("attention", "forces"),
    "debt": ("attention", "mobilisation"),
    "shortage": ("attention", "production"),
    "short_team": ("attention", "research"),
    "commitment_short": ("attention", "research"),
    "rush_unfunded": ("attention", "research"),
    "special_project_short": ("attention", "building"),
    "fix_waiting": ("attention", "mobilisation"),
    "job_waiting": ("advice", "building"),
}
_WORTH_FORESEEING = ("anarchy", "civil_war", "broke_up", "unpaid", "leader_lost", "debt")

# The losses of citizens that a player can lessen.
_LOSSES: dict[str, tuple[Gravity, Place, str]] = {
    HUNGER: ("danger", "production", "Famine {when}: Food runs short, and {citizens} will die."),
    THIRST: ("danger", "production", "Drought {when}: Water runs short, and {citizens} will die."),
    HOMELESSNESS: ("attention", "building", "Housing runs short {when}, and {citizens} will leave."),
    CONTAMINATION: ("attention", "map", "Contamination will kill {citizens} {when}."),
}


class Concern(Struct, frozen=True):
    """Something that needs a player's attention.

    `place` is where it can be put right, and `subject` the batch or the hex that it is about.
    """

    kind: str
    gravity: Gravity
    text: str
    place: Place
    subject: str | None = None

    @property
    def rank(self) -> int:
        return get_args(Gravity).index(self.gravity)


def look_ahead(briefing: Briefing, orders: Sequence[Order], rules: Ruleset) -> list[Forecast]:
    """Forecasts this month with these orders, and the next two with none."""
    outcome = rehearse(briefing, orders, rules)
    months = [forecast_from(outcome, briefing.nation.id, rules)]
    for _ in _WHEN[1:]:
        outcome = resolve(outcome.world, {}, rules, NoDice())
        months.append(forecast_from(outcome, briefing.nation.id, rules))
    return months


def concerns(
    briefing: Briefing, orders: Sequence[Order], ahead: Sequence[Forecast], rules: Ruleset
) -> list[Concern]:
    if briefing.factions[briefing.nation.id].fallen:
        return []
    return [
        *_people(briefing, ahead),
        *_support(briefing, ahead, rules),
        *_warnings(ahead, briefing),
        *_deals(briefing, orders, ahead),
        *_batches(briefing, ahead, rules),
        *_structures(briefing),
        *_enemies(briefing),
        *_offers(briefing, orders),
        *_dilemmas(briefing, orders),
        *_idleness(briefing, ahead[0], rules),
    ]


def _people(briefing: Briefing, ahead: Sequence[Forecast]) -> Iterator[Concern]:
    for cause, (gravity, place, words) in _LOSSES.items():
        for when, month in zip(_WHEN, ahead, strict=True):
            if lost := -_part(month, "citizens", cause):
                text = words.format(when=when, citizens=counted(lost, "citizen"))
                yield Concern(cause, gravity, text, place)
                break
    if 0 < briefing.outlook.housing.value <= ahead[0].citizens and not _part(
        ahead[0], "citizens", HOMELESSNESS
    ):
        yield Concern("housing", "advice", "Your Housing is full, so the population cannot grow.", "building")


def _support(briefing: Briefing, ahead: Sequence[Forecast], rules: Ruleset) -> Iterator[Concern]:
    support, last = briefing.nation.support, ahead[-1].support
    if 0 < last < min(support, rules.morale.low_support_below):
        text = f"Domestic Support is sliding, from {support} to {last} in three months. At 0 comes civil war."
        yield Concern("support", "danger", text, "mobilisation")
    for cause, share in ((UNDER_MOBILISED, "little"), (OVER_MOBILISED, "much")):
        if (cost := -_part(ahead[0], "support", cause)) > 0:
            text = (
                f"Mobilising so {share} of your Industry and Research costs {cost} Domestic Support a month."
            )
            yield Concern(cause, "advice", text, "mobilisation")


def _part(month: Forecast, figure: str, key: str) -> int:
    return amount_of(key, month.report.figures.get(figure, NOTHING).parts)


def _forecast(month: Forecast, event: Event, briefing: Briefing) -> str:
    (named,) = with_names([event], briefing)
    return f"Forecast for {briefing.calendar.month_name(month.report.month)}: {named.text}"


def _warnings(ahead: Sequence[Forecast], briefing: Briefing) -> Iterator[Concern]:
    """Each kind is told of once, in the first month that it comes. What the people lack has its own words."""
    told = set()
    for month in ahead:
        events = [each for each in month.report.events if (each.kind, each.subject) != ("unpaid", PEOPLE)]
        # A rally point also reports the batches that it sends as it should.
        events = [each for each in events if each.warning or each.kind != "rally_point"]
        for kind, (gravity, place) in _WARNINGS.items():
            alike = [event for event in events if event.kind == kind]
            if alike and kind not in told and (month is ahead[0] or kind in _WORTH_FORESEEING):
                told.add(kind)
                more = f" And {len(alike) - 1} more like it." if alike[1:] else ""
                remedy = "mobilisation" if alike[0].subject == MOBILISATION else place
                yield Concern(kind, gravity, _forecast(month, alike[0], briefing) + more, remedy)


def _deals(briefing: Briefing, orders: Sequence[Order], ahead: Sequence[Forecast]) -> Iterator[Concern]:
    """Each agreed deal that will end early. A withdrawal is the player's own choice."""
    agreed = {deal.id for deal in briefing.nation.deals.values() if deal.since is not None}
    agreed |= {each.deal for each in orders if isinstance(each, Accept)}
    agreed -= {each.deal for each in orders if isinstance(each, Withdraw)}
    for month in ahead:
        for event in month.report.events:
            if event.kind == "deal_off" and event.subject in agreed:
                yield Concern("deal_off", "danger", _forecast(month, event, briefing), "production")


def _batches(briefing: Briefing, ahead: Sequence[Forecast], rules: Ruleset) -> Iterator[Concern]:
    for batch in lookup.in_order(briefing.nation.forces.batches):
        design = briefing.nation.research.designs[batch.design]
        name = f"{design.name} {batch.id} at {briefing.hex_name(batch.hex)}"
        morale = [month.batches.get(batch.id, batch).morale for month in ahead]
        if batch.broken:
            yield Concern(
                "broken", "attention", f"{name} is Broken. Keep it supplied, to rally.", "forces", batch.id
            )
        elif 0 in morale:
            text = f"{name} will break {_WHEN[morale.index(0)]}: its morale is {batch.morale} and falling."
            yield Concern("breaking", "danger", text, "forces", batch.id)
        elif morale[0] < rules.morale.shaky_below:
            text = f"{name} is close to breaking, with morale at {batch.morale}."
            yield Concern("shaky", "attention", text, "forces", batch.id)


def _structures(briefing: Briefing) -> Iterator[Concern]:
    stopped = Counter(
        each.hex
        for each in briefing.nation.economy.structures.values()
        if each.damage >= briefing.designs[each.design].stats[DesignStat.HEALTH]
    )
    for label, count in sorted(stopped.items()):
        text = (
            f"Out of action at {briefing.hex_name(label)}: {counted(count, 'structure')}. "
            "Repairs need Supplies to spare after upkeep."
        )
        yield Concern("out_of_action", "attention", text, "map", label)


def _enemies(briefing: Briefing) -> Iterator[Concern]:
    nation = briefing.nation
    enemies, territory = nation.enemies, set(nation.territory)
    for label, seen in sorted(nation.forces.observations.items()):
        armed = [each for each in seen.contacts if each.faction in enemies and each.armed and each.propulsion]
        if armed and seen.month == briefing.month and territory.intersection(around(label, 1)):
            name, units = briefing.factions[armed[0].faction].name, sum(each.units for each in armed)
            yield Concern(
                "enemy",
                "danger",
                f"On your border at {briefing.hex_name(label, near=True)}: {name}, {units} strong.",
                "map",
                label,
            )


def _offers(briefing: Briefing, orders: Sequence[Order]) -> Iterator[Concern]:
    """Those that the orders do not answer."""
    nation, factions = briefing.nation, briefing.factions
    proposed = {
        (lookup.find(factions, each.faction), each.treaty)
        for each in orders
        if isinstance(each, Propose | Decline)
    }
    for offer in nation.offers:
        if offer.to == nation.id and (factions[offer.by], offer.treaty) not in proposed:
            yield Concern(
                "offer", "attention", f"{factions[offer.by].name} offered {offer.treaty}.", "offers"
            )
    answered = {each.deal for each in orders if isinstance(each, DealOrder)}
    for deal in lookup.in_order(nation.deals):
        if not deal.ours and deal.since is None and deal.id not in answered:
            yield Concern("offer", "attention", f"{factions[deal.partner].name} offered a deal.", "offers")


def _dilemmas(briefing: Briefing, orders: Sequence[Order]) -> Iterator[Concern]:
    dilemmas = briefing.nation.dilemmas
    answered = [lookup.find(dilemmas, each.dilemma) for each in orders if isinstance(each, Answer)]
    for dilemma in (each for each in lookup.in_order(dilemmas) if each not in answered):
        is_due = dilemma.deadline <= briefing.month
        when = "this month" if is_due else f"by {briefing.calendar.date_name(dilemma.deadline)}"
        text = f'{dilemma.name}: answer {when}, or "{dilemma.default}" is taken.'
        yield Concern("dilemma", "attention" if is_due else "advice", text, "dilemmas", dilemma.id)


def _idleness(briefing: Briefing, month: Forecast, rules: Ruleset) -> Iterator[Concern]:
    accounts = {account.good: account for account in month.report.ledger}

    def spent(flow: str, key: str) -> int:
        return -accounts[flow].amount(key) if flow in accounts else 0

    researching = month.projects or spent(RESEARCH, PROJECTS) or spent(RESEARCH, TECHNOLOGY)
    if briefing.outlook.research.value and not researching:
        text = "Your labs are idle: no project, and nothing for technology."
        yield Concern("idle_labs", "attention", text, "research")
    elif spare := spent(RESEARCH, UNUSED):
        yield Concern("spare_research", "advice", f"{spare} mobilised Research will go unused.", "research")
    on_projects = sum(spent(INDUSTRY, ledger_key(key)) for key in month.special_projects)
    if briefing.outlook.industry.value and not (month.queue or spent(INDUSTRY, BUILDING) or on_projects):
        yield Concern("idle_factories", "attention", "Your factories have nothing to build.", "building")
    elif spare := spent(INDUSTRY, UNUSED):
        text = f"{spare} mobilised Industry will go unused."
        yield Concern("spare_industry", "advice", text, "mobilisation")
    for work in month.report.works:
        if work.key in plants(rules) and work.staffed < work.planned and WORKERS not in work.short_of:
            idle = f"{work.planned - work.staffed} of your {work.capacity} {work.name}"
            yield Concern(
                "unstaffed", "advice", f"For lack of workers, {idle} will earn no Wealth.", "mobilisation"
            )

"""What needs a player's attention. Trouble ahead is found by playing the coming months through."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from newdawn.atlas.hexes import around
from newdawn.core import lookup
from newdawn.core.calendar import MONTHS
from newdawn.core.dice import NoDice
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.core.orders import Order
from newdawn.core.totals import NOTHING
from newdawn.economy.rules.schema import PEOPLE
from newdawn.engine.briefing import Briefing
from newdawn.engine.forecast import Forecast, forecast_from, rehearse
from newdawn.engine.month import resolve
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.factions.rules.diplomacy import Propose
from newdawn.military.rules.deals.orders import DealOrder

Gravity = Literal["danger", "attention", "advice"]
Place = Literal[
    "production",
    "mobilisation",
    "building",
    "research",
    "forces",
    "map",
    "offers",
    "orders",
    "messages",
    "leaders",
]

_WHEN = ("this month", "next month", "in two months")

# The warnings of a forecast that a player can do something about, and where.
_WARNINGS: dict[str, tuple[Gravity, Place]] = {
    "order_skipped": ("danger", "orders"),
    "anarchy": ("danger", "mobilisation"),
    "unpaid": ("danger", "production"),
    "unsupplied": ("attention", "forces"),
    "out_of_fuel": ("attention", "forces"),
    "route_blocked": ("attention", "forces"),
    "debt": ("attention", "mobilisation"),
    "shortage": ("attention", "production"),
    "short_team": ("attention", "mobilisation"),
    "commitment_short": ("attention", "mobilisation"),
    "rush_unfunded": ("attention", "research"),
    "job_waiting": ("advice", "building"),
}
_WORTH_FORESEEING = ("anarchy", "unpaid", "debt")


class Concern(Struct, frozen=True):
    """`place` is where it can be put right, and `subject` the batch or the hex that it is about."""

    kind: str
    gravity: Gravity
    text: str
    place: Place
    subject: str | None = None

    @property
    def rank(self) -> int:
        return get_args(Gravity).index(self.gravity)


def look_ahead(briefing: Briefing, orders: Sequence[Order], rules: Ruleset) -> list[Forecast]:
    """This month with these orders, and the next two with none."""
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
        *_people(briefing, ahead, rules),
        *_warnings(ahead, rules),
        *_batches(briefing, ahead, rules),
        *_enemies(briefing),
        *_offers(briefing, orders),
        *_idleness(briefing, ahead[0]),
    ]


def _people(briefing: Briefing, ahead: Sequence[Forecast], rules: Ruleset) -> Iterator[Concern]:
    for cause, name, lack in (("Hunger", "Famine", "Food"), ("Thirst", "Drought", "Water")):
        for when, month in zip(_WHEN, ahead, strict=True):
            if dead := sum(
                -part.amount
                for part in month.report.figures.get("citizens", NOTHING).parts
                if part.label == cause
            ):
                text = f"{name} {when}: {lack} runs short, and {dead:,} citizens die."
                yield Concern(cause.lower(), "danger", text, "production")
                break
    support, last = briefing.nation.support, ahead[-1].support
    if 0 < last < min(support, rules.morale.low_support_below):
        text = f"Domestic Support is sliding, from {support} to {last} in three months. At 0 comes civil war."
        yield Concern("support", "danger", text, "mobilisation")
    if 0 < briefing.outlook.housing.value <= ahead[0].citizens:
        yield Concern("housing", "advice", "Your Housing is full, so the population cannot grow.", "building")


def _warnings(ahead: Sequence[Forecast], rules: Ruleset) -> Iterator[Concern]:
    """Each kind is told of once, in the first month that it comes. What the people lack has its own words."""
    told, people = set(), rules.sectors[PEOPLE].name
    for month in ahead:
        events = [event for event in month.report.events if not event.text.startswith(f"{people} got")]
        for kind, (gravity, place) in _WARNINGS.items():
            texts = [event.text for event in events if event.kind == kind]
            if texts and kind not in told and (month is ahead[0] or kind in _WORTH_FORESEEING):
                told.add(kind)
                when = MONTHS[(month.report.month - 1) % len(MONTHS)]
                more = f" And {len(texts) - 1} more like it." if texts[1:] else ""
                yield Concern(kind, gravity, f"Forecast for {when}: {texts[0]}{more}", place)


def _batches(briefing: Briefing, ahead: Sequence[Forecast], rules: Ruleset) -> Iterator[Concern]:
    for batch in lookup.in_order(briefing.nation.forces.batches):
        name = f"{briefing.nation.research.designs[batch.design].name} {batch.id} at {batch.hex}"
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


def _enemies(briefing: Briefing) -> Iterator[Concern]:
    nation = briefing.nation
    enemies, territory = nation.enemies, set(nation.territory)
    for label, seen in sorted(nation.forces.observations.items()):
        armed = [each for each in seen.contacts if each.faction in enemies and each.armed and each.propulsion]
        if armed and seen.month == briefing.month and territory.intersection(around(label, 1)):
            name, units = briefing.factions[armed[0].faction].name, sum(each.units for each in armed)
            yield Concern(
                "enemy", "danger", f"{name} is on your border at {label}, {units} strong.", "map", label
            )


def _offers(briefing: Briefing, orders: Sequence[Order]) -> Iterator[Concern]:
    """Those that the orders do not answer."""
    nation, factions = briefing.nation, briefing.factions
    proposed = {
        (lookup.find(factions, each.faction), each.treaty) for each in orders if isinstance(each, Propose)
    }
    for offer in nation.offers:
        if offer.to == nation.id and (factions[offer.by], offer.treaty) not in proposed:
            yield Concern("offer", "attention", f"{factions[offer.by].name} offers {offer.treaty}.", "offers")
    answered = {each.deal for each in orders if isinstance(each, DealOrder)}
    for deal in lookup.in_order(nation.deals):
        if not deal.ours and deal.since is None and deal.id not in answered:
            yield Concern("offer", "attention", f"{factions[deal.partner].name} offers a deal.", "offers")


def unused(report: Report, flow: str) -> int:
    """Of Energy, Industry or Research, what was made and then lapsed."""
    lines = (line for account in report.ledger if account.good == flow for line in account.lines)
    return -sum(line.amount for line in lines if line.label == "Unused")


def _idleness(briefing: Briefing, month: Forecast) -> Iterator[Concern]:
    report = month.report
    spent = {
        line.label
        for account in report.ledger
        if account.good in (INDUSTRY, RESEARCH)
        for line in account.lines
    }
    if briefing.outlook.research.value and not (month.projects or spent & {"Projects", "Technology"}):
        yield Concern(
            "idle_labs",
            "attention",
            "Your labs are idle: no project, and nothing for technology.",
            "research",
        )
    elif spare := unused(report, RESEARCH):
        yield Concern("spare_research", "advice", f"{spare} mobilised Research will go unused.", "research")
    if briefing.outlook.industry.value and not (month.queue or "Building" in spent):
        yield Concern("idle_factories", "attention", "Your factories have nothing to build.", "building")
    elif spare := unused(report, INDUSTRY):
        yield Concern(
            "spare_industry", "advice", f"{spare} mobilised Industry will go unused.", "mobilisation"
        )

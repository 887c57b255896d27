"""Stocks, production, settings, structures and the build queue."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.goods import FLOWS, WEALTH, Account
from newdawn.core.lookup import in_order
from newdawn.core.totals import Total
from newdawn.economy.rules.rationing import rank_of
from newdawn.engine.report import Report
from newdawn.research.rules.designs import in_use
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.manual import verbs_of


@dataclass(frozen=True)
class Stock:
    good: str
    held: int
    last: Account | None
    coming: Account | None
    """As forecast, with the saved orders."""


def stocks(visit: Visit) -> list[Stock]:
    """Wealth, and every other good that is held or is moving."""
    held = visit.briefing.nation.economy.stocks
    last = _accounts(visit.briefing.report)
    coming = _accounts(visit.checked.forecast.report if visit.checked else None)
    return [
        Stock(good, held.get(good, 0), last.get(good), coming.get(good))
        for good in visit.rules.goods
        if good not in FLOWS and (good == WEALTH or held.get(good) or good in last or good in coming)
    ]


def _accounts(report: Report | None) -> dict[str, Account]:
    return {account.good: account for account in report.ledger} if report else {}


def _before_lapsing(flow: Account) -> Total:
    """What is left of a flow is written off as the month ends, which would make every one add up to 0."""
    return Total.of((line.label, line.amount) for line in flow.lines if line.label != "Unused")


@require_safe
@seat_view
def economy(visit: Visit) -> HttpResponse:
    state, rules = visit.briefing.nation.economy, visit.rules
    # The first month has no report yet.
    month = visit.briefing.report or (visit.checked.forecast.report if visit.checked else None)
    ranks: dict[int, list[str]] = {}
    for key, sector in rules.sectors.items():
        ranks.setdefault(rank_of(key, state, rules), []).append(sector.name)
    return visit.render(
        "economy",
        stocks=stocks(visit),
        month=month,
        spare={key: _before_lapsing(each) for key, each in _accounts(month).items() if key in FLOWS},
        designs=in_use(visit.briefing.nation.research),
        ranks=sorted(ranks.items()),
        products=rules.goods | rules.processes,
        structures=sorted(in_order(state.structures), key=lambda structure: structure.hex),
        forms=visit.forms(verbs_of("economy")),
    )

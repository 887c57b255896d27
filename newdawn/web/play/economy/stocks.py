from dataclasses import dataclass

from newdawn.core.goods import FLOWS, WEALTH, Account
from newdawn.engine.forecast.production_chain import months_left
from newdawn.engine.report import Report
from newdawn.web.play.visit import Visit


@dataclass(frozen=True)
class Stock:
    good: str
    held: int
    last: Account | None
    coming: Account | None
    """As forecast, with the saved orders."""

    @property
    def change(self) -> int:
        return self.coming.change.value if self.coming else 0

    @property
    def lasts(self) -> int | None:
        return months_left(self.coming.opening, self.coming.closing) if self.coming else None


def stocks(visit: Visit) -> list[Stock]:
    """List Wealth, and every other good that is held or is moving."""
    held = visit.briefing.nation.economy.stocks
    last = accounts(visit.briefing.report)
    coming = accounts(visit.forecast.report if visit.forecast else None)
    return [
        Stock(good, held.get(good, 0), last.get(good), coming.get(good))
        for good in visit.rules.goods
        if good not in FLOWS and (good == WEALTH or held.get(good) or good in last or good in coming)
    ]


def accounts(report: Report | None) -> dict[str, Account]:
    return {account.good: account for account in report.ledger} if report else {}

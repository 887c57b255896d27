"""What is on every page of a seat: its tabs, and the strip of headline figures."""

from typing import NamedTuple

from newdawn.core.goods import FOOD, FUEL, SUPPLIES, WATER, WEALTH, Account
from newdawn.core.totals import Total
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.rulesets.loading import Ruleset

# The first five are always in view on a phone.
TABS = {
    "nation": "Situation",
    "map": "Map",
    "forces": "Forces",
    "economy": "Economy",
    "orders": "Orders",
    "research": "Research",
    "designer": "Designer",
    "leaders": "Leaders",
    "diplomacy": "Diplomacy",
    "messages": "Messages",
    "gazette": "Gazette",
}


def tabs_for(briefing: Briefing) -> dict[str, str]:
    court = briefing.nation.court
    return {key: title for key, title in TABS.items() if key != "leaders" or court.system or court.prisoners}


class Headline(NamedTuple):
    key: str
    name: str
    amount: int
    change: Total | None
    """As forecast."""


def change_in(account: Account | None) -> Total:
    return account.change if account else Total()


def headlines(briefing: Briefing, forecast: Forecast | None, rules: Ruleset) -> list[Headline]:
    nation = briefing.nation
    figures = forecast.report.figures if forecast else {}
    accounts = {account.good: account for account in forecast.report.ledger} if forecast else {}

    def stock(good: str) -> Headline:
        change = change_in(accounts.get(good)) if forecast else None
        return Headline(good, rules.goods[good].name, nation.economy.stocks.get(good, 0), change)

    return [
        stock(WEALTH),
        Headline("support", "Support", nation.support, figures.get("support")),
        Headline("citizens", "Citizens", nation.citizens, figures.get("citizens")),
        *map(stock, (FOOD, WATER, FUEL, SUPPLIES, *rules.designs.needs)),
    ]

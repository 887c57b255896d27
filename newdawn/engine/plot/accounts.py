"""Putting what the plot changed in a report's accounts, so that they close at what the faction then has."""

from msgspec.structs import replace

from newdawn.core.goods import Account
from newdawn.core.totals import NOTHING, Part
from newdawn.engine.report import Report
from newdawn.engine.world import Nation
from newdawn.factions.rules.custom_figures import BY_THE_GM

PLOT = "plot"
"""The key of the plot's lines in a report, and the kind of the event that repeats an episode."""


def add_to_accounts(report: Report, before: Nation, after: Nation, title: str | None) -> None:
    """Adds lines under the item's title. For a faction that the item is not for, they are only the GM's."""
    label, key = (title, PLOT) if title else (BY_THE_GM, "gm_edit")
    was, now = before.economy.stocks, after.economy.stocks
    accounts = {each.good: each for each in report.ledger}
    for good in was.keys() | now.keys():
        if change := now.get(good, 0) - was.get(good, 0):
            old = accounts.get(good, Account(good, 0, (), 0))
            accounts[good] = replace(
                old, lines=(*old.lines, Part(label, change, key)), closing=old.closing + change
            )
    report.ledger = [accounts[good] for good in sorted(accounts)]
    for figure, change in (
        ("support", after.support - before.support),
        ("citizens", after.citizens - before.citizens),
        ("units", _units(after) - _units(before)),
    ):
        if change:
            report.figures[figure] = report.figures.get(figure, NOTHING).plus(label, change, key)


def _units(nation: Nation) -> int:
    return sum(each.heads for each in nation.forces.batches.values())

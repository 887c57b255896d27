"""The month as it would go with no dice, no secrets and no rivals. There is no second calculator."""

from collections.abc import Sequence

from msgspec import Struct

from newdawn.atlas.old_world import OldWorld
from newdawn.atlas.sight import as_charted
from newdawn.core.dice import NoDice
from newdawn.core.orders import Order
from newdawn.economy.rules.state import Job, SpecialProject
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.briefing.figures import ProjectSheet, project_sheet
from newdawn.engine.effects import national_effects
from newdawn.engine.month.month import Outcome, resolve
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Secrets, World
from newdawn.military.rules.state import Batch


class Forecast(Struct, kw_only=True):
    """The month's report, and how things would stand after it."""

    report: Report
    citizens: int
    support: int
    stocks: dict[str, int]
    queue: list[Job]
    batches: dict[str, Batch]
    projects: dict[str, ProjectSheet]
    """The research projects, by name."""
    special_projects: dict[str, SpecialProject]


def believed_world(briefing: Briefing) -> World:
    """The world as far as the briefing shows it. It shares the briefing's nation."""
    nation = briefing.nation
    return World(
        month=briefing.month,
        factions=briefing.factions,
        nations={nation.id: nation},
        extent=briefing.extent,
        hexes=as_charted(nation.chart),
        places=briefing.places,
        known_geography=bool(briefing.old_map.columns),
        old_world=OldWorld(briefing.old_map, briefing.places),
        calendar=briefing.calendar,
        secrets=Secrets(),
    )


def rehearse(briefing: Briefing, orders: Sequence[Order], rules: Ruleset) -> Outcome:
    return resolve(believed_world(briefing), {briefing.nation.id: orders}, rules, NoDice())


def forecast_from(outcome: Outcome, faction: str, rules: Ruleset) -> Forecast:
    nation = outcome.world.nations[faction]
    effects = national_effects(nation, rules)
    return Forecast(
        report=outcome.reports[faction],
        citizens=nation.citizens,
        support=nation.support,
        stocks=nation.economy.stocks,
        queue=nation.economy.queue,
        batches=nation.forces.batches,
        projects={each.name: project_sheet(each, rules, effects) for each in nation.research.projects},
        special_projects=nation.economy.special_projects,
    )

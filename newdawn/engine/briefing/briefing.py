"""The one exit for information: all that a faction may know, and nothing else."""

from msgspec import Struct

from newdawn.atlas.old_world import OldMap
from newdawn.atlas.places import known_regions, place_name
from newdawn.atlas.state import Extent, Place, Region
from newdawn.core.calendar import Calendar
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.core.modifiers import Effects
from newdawn.core.storage import FORMAT
from newdawn.core.totals import Total
from newdawn.economy.rules.building import recruits
from newdawn.economy.rules.treasury import credit_limit
from newdawn.economy.rules.works import capacity
from newdawn.engine.briefing import figures
from newdawn.engine.briefing.relations import PublicRelation, public_relations
from newdawn.engine.custom_figures import ShownFigure, shown_to
from newdawn.engine.effects import national_effects
from newdawn.engine.map_knowledge import places_known_to
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import score
from newdawn.engine.victory import goal, scores_in
from newdawn.engine.world import Nation, Verdict, Victory, World
from newdawn.factions.rules.population import housing, workforce
from newdawn.factions.rules.state import Rival
from newdawn.leaders.rules.posts import Appraisal, appraise
from newdawn.military.rules.batches import crews
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.technology import multiplier


class Outlook(Struct, frozen=True):
    industry: Total
    research: Total
    research_multiplier: int
    housing: Total
    workforce: Total
    credit_limit: Total
    score: Total


class Briefing(Struct, kw_only=True):
    format: int = FORMAT
    month: int
    date: str
    calendar: Calendar = Calendar()
    nation: Nation
    factions: dict[str, Rival]
    public_relations: tuple[PublicRelation, ...] = ()
    """The wars and treaties that everyone knows of. The faction's own are in `nation.relations`."""
    provinces: dict[str, str] = {}
    """By faction: its own, and those of the factions that it trades with or whose land it has seen."""
    extent: Extent
    old_map: OldMap = OldMap()
    """The ground of the hexes that are not in `nation.chart`."""
    places: dict[str, Place] = {}
    """By hex, the names that the faction knows."""
    regions: tuple[Region, ...] = ()
    credit: str = ""
    """Where the map came from."""
    victory: Victory
    goal: str
    """The victory condition in words."""
    verdict: Verdict | None
    outlook: Outlook
    scores: dict[str, int] | None = None
    """Each standing major faction's score, if the GM has made scores public."""
    custom_figures: list[ShownFigure] = []
    """The figures that the GM has made up and shows to the faction."""
    metacaps: dict[str, figures.MetaCapSheet]
    projects: dict[str, figures.ProjectSheet]
    designs: dict[str, figures.DesignSheet]
    leaders: dict[str, Appraisal]
    """The condition and the odds of each leader and applicant in `nation.court.people`."""
    report: Report | None
    """The report of the month before. There is none in the first month."""

    def hex_name(self, label: str, *, near: bool = False) -> str:
        return place_name(label, self.places, near=near)

    def capacity(self, flow: str) -> int:
        return {INDUSTRY: self.outlook.industry, RESEARCH: self.outlook.research}[flow].value


def brief(world: World, faction: str, rules: Ruleset, report: Report | None) -> Briefing:
    nation = world.nations[faction]
    research = nation.research
    catalogue = Catalogue(research, rules)
    effects = national_effects(nation, rules, catalogue)
    return Briefing(
        month=world.month,
        date=world.calendar.date_name(world.month),
        calendar=world.calendar,
        nation=nation,
        factions=world.factions,
        public_relations=public_relations(world, rules),
        provinces=_provinces_known_to(nation, world),
        extent=world.extent,
        old_map=world.old_world.map,
        places=dict(places_known_to(nation, world)),
        regions=known_regions(world.old_world.regions, world.regions, nation.chart),
        credit=world.credit,
        victory=world.victory,
        goal=goal(world, rules),
        verdict=world.verdict,
        outlook=_outlook(nation, catalogue, effects, rules),
        scores=scores_in(world, rules) if world.public_scores else None,
        custom_figures=shown_to(world, faction, rules),
        metacaps={key: figures.metacap_sheet(each, rules) for key, each in research.metacaps.items()},
        projects={each.id: figures.project_sheet(each, rules, effects) for each in research.projects},
        designs={key: figures.design_sheet(catalogue[key]) for key in research.designs},
        leaders=appraise(nation.court, rules),
        report=report,
    )


def _provinces_known_to(nation: Nation, world: World) -> dict[str, str]:
    """Neighbours have different provinces, so a list of them all would show who starts where."""
    met = {nation.id, *(each.owner for each in nation.chart.values() if each.owner)}
    met.update(key for key, each in nation.relations.items() if each.trade)
    return {key: name for key in sorted(met & world.nations.keys()) if (name := world.nations[key].province)}


def _outlook(nation: Nation, catalogue: Catalogue, effects: Effects, rules: Ruleset) -> Outlook:
    return Outlook(
        industry=capacity(effects, INDUSTRY),
        research=capacity(effects, RESEARCH),
        research_multiplier=multiplier(nation.research, rules),
        housing=housing(nation, rules, effects),
        workforce=workforce(nation, rules, effects, crews(nation, catalogue) + recruits(nation, catalogue)),
        credit_limit=credit_limit(nation, rules, effects),
        score=score(nation, catalogue, rules),
    )

"""What the balance lab notes down as a game is played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec import Struct

from newdawn.core.goods import WEALTH
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.month.month import Outcome
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.factions.rules.population import HUNGER, THIRST
from newdawn.research.rules.metacaps import beyond_technology
from newdawn.research.rules.state import Defect, Design, Research

COUNTS = (
    "battles",
    "flaws_assigned",
    "flaws_found",
    "tech_rolls",
    "salvages",
    "trades",
    "missions",
    "leaders_wounded",
    "alliances",
    "sea_battles",
)
MONTHS_PER_SAMPLE = 6
LEAP = range(2, 5)
EARLY_MONTH = 20

_COUNTED_EVENTS = {
    "flaw_assigned": "flaws_assigned",
    "flaw_found": "flaws_found",
    "salvaged": "salvages",
    "deal_done": "trades",
    "mission": "missions",
    "leader_wounded": "leaders_wounded",
}


class Sample(Struct, frozen=True):
    month: int
    score: int
    citizens: int
    wealth: int
    industry: int
    land: int
    tech_levels: int


class Career(Struct):
    """One player's game. The months are those in which each thing first happened."""

    start: str
    samples: list[Sample] = []
    first_batch: int | None = None
    first_contact: int | None = None
    first_battle: int | None = None
    """Against another player."""
    first_ruin: int | None = None
    """With Domestic Support under 20, or mobilisation cut short at the credit limit."""
    hungry: bool = False
    """In the last month."""
    leaps: int = 0
    flawed_leaps: int = 0
    flaws: int = 0
    """The hidden flaws that its own research made."""
    flaws_found_by: dict[str, int] = {}
    popular_months: int = 0
    """With Domestic Support above 90."""
    last_raided: int | None = None
    """The last month in which scavengers took a hex from it."""
    last_novelty: int | None = None
    """The last month in which it built something that no player could have built in `EARLY_MONTH`."""


def _alliances(world: World) -> set[tuple[str, str]]:
    return {
        (key, other)
        for key, nation in world.nations.items()
        for other, relation in nation.relations.items()
        if relation.alliance and key < other
    }


class Chronicle:
    def __init__(self, world: World, players: Sequence[str], rules: Ruleset) -> None:
        self._rules = rules
        self._leaping: dict[str, list[str]] = {}
        self._alliances = _alliances(world)
        self._flaws: dict[str, set[Defect]] = {key: set() for key in players}
        self._land = {key: world.nations[key].territory for key in players}
        self._early: list[Research] = []
        self.claimed: list[int] = []
        """The percent of all land that the players hold after each month."""
        self.careers = {key: Career(world.nations[key].capital) for key in players}
        self.counts: Counter[str] = Counter()
        self.built: Counter[str] = Counter()
        """By stock design, with all its later marks."""
        self.used: set[str] = set()
        """The orders given, and the types and caps in anything that was built."""

    def sample(self, briefing: Briefing) -> None:
        nation, outlook = briefing.nation, briefing.outlook
        self.careers[nation.id].samples.append(
            Sample(
                briefing.month - 1,
                outlook.score.value,
                nation.citizens,
                nation.economy.stocks.get(WEALTH, 0),
                outlook.industry.value,
                len(nation.territory),
                sum(nation.research.levels.values()),
            )
        )

    def note_projects(self, world: World) -> None:
        """Notes the risky projects under way. Call it before the month, since a finished project is gone."""
        self._leaping = {
            key: [
                each.id
                for each in world.nations[key].research.projects
                if each.growth_rolls in LEAP and not each.rushed
            ]
            for key in self.careers
        }

    def note(self, orders: Mapping[str, Sequence[Order]], outcome: Outcome) -> None:
        fields = [outcome.world.hexes[battle.hex] for battle in outcome.battles if not battle.overrun]
        self.counts["battles"] += len(fields)
        self.counts["sea_battles"] += sum(self._rules.terrain[each.terrain].water for each in fields)
        before, self._alliances = self._alliances, _alliances(outcome.world)
        self.counts["alliances"] += len(self._alliances - before)
        events = chain(outcome.events, *(report.events for report in outcome.reports.values()))
        self.counts.update([_COUNTED_EVENTS[event.kind] for event in events if event.kind in _COUNTED_EVENTS])
        for key, career in self.careers.items():
            self.counts["tech_rolls"] += len(outcome.reports[key].tech_rolls)
            self.used.update(order.type for order in orders[key])
            self._note_building(career, outcome.world.nations[key], outcome.reports[key])
            self._note_firsts(career, key, outcome, outcome.reports[key].month)
            self._note_leaps(career, key, outcome.world)
            self._note_flaws(career, key, outcome)
            self._note_fortunes(career, key, outcome)
        world = outcome.world
        dry = sum(not self._rules.terrain[each.terrain].water for each in world.hexes.values())
        self.claimed.append(100 * sum(map(len, self._land.values())) // max(1, dry))
        if len(self.claimed) == EARLY_MONTH:
            self._early = [world.nations[key].research for key in self.careers]

    def _note_building(self, career: Career, nation: Nation, report: Report) -> None:
        research = nation.research
        for key, count in report.built.items():
            design = research.designs[key]
            self.built[design.name.partition(" Mk ")[0]] += count
            for part in (research.metacaps[each] for each in design.metacaps):
                self.used.update((part.type, *part.caps))
            if self._rules.templates[design.template].host == "unit":
                career.first_batch = career.first_batch or report.month
            if self._early and not any(self._could_build(each, design, research) for each in self._early):
                career.last_novelty = report.month

    def _could_build(self, early: Research, design: Design, owner: Research) -> bool:
        parts = (owner.metacaps[each] for each in design.metacaps)
        return not any(beyond_technology(each.type, each.caps, early.levels, self._rules) for each in parts)

    def _note_firsts(self, career: Career, key: str, outcome: Outcome, month: int) -> None:
        nation, report, others = outcome.world.nations[key], outcome.reports[key], self.careers.keys() - {key}
        if career.first_contact is None:
            seen = {
                contact.faction for each in nation.forces.observations.values() for contact in each.contacts
            }
            if others & (seen | {each.owner for each in nation.chart.values()}):
                career.first_contact = month
        battles = (battle for battle in report.battles if not battle.overrun)
        if any(each.faction in others for battle in battles for each in battle.belligerents):
            career.first_battle = career.first_battle or month
        if nation.support < 20 or any(WEALTH in work.short_of for work in report.works):
            career.first_ruin = career.first_ruin or month
        career.hungry = any(part.key in (HUNGER, THIRST) for part in report.figures["citizens"].parts)

    def _note_leaps(self, career: Career, faction: str, world: World) -> None:
        for key in self._leaping[faction]:
            metacap = world.nations[faction].research.metacaps.get(key)
            if metacap and metacap.researched:
                career.leaps += 1
                hidden = world.secrets.flaws.get(faction, {}).get(key, ())
                career.flawed_leaps += any(defect.origin == key for defect in hidden)

    def _note_flaws(self, career: Career, key: str, outcome: Outcome) -> None:
        metacaps, found = outcome.world.nations[key].research.metacaps, outcome.reports[key].discoveries
        hidden = chain.from_iterable(outcome.world.secrets.flaws.get(key, {}).values())
        self._flaws[key].update(
            each
            for each in (*hidden, *(Defect(each.flaw, each.origin) for each in found))
            if each.origin in metacaps and not metacaps[each.origin].origin
        )
        career.flaws = len(self._flaws[key])
        for each in found:
            career.flaws_found_by[each.found_by] = career.flaws_found_by.get(each.found_by, 0) + 1

    def _note_fortunes(self, career: Career, key: str, outcome: Outcome) -> None:
        world, nation = outcome.world, outcome.world.nations[key]
        career.popular_months += nation.support > 90
        takers = {world.hexes[label].owner for label in self._land[key]} - {key}
        if any(each and world.factions[each].role == "scavengers" for each in takers):
            career.last_raided = outcome.reports[key].month
        self._land[key] = nation.territory

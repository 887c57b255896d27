"""A small world to play in, and dice that show what a test asks for."""

from fnmatch import fnmatchcase
from functools import cache

from newdawn.atlas.hexes import around
from newdawn.atlas.state import Hex, Reserve
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.core import lookup
from newdawn.core.cloning import clone
from newdawn.core.dice import BATTLES, SEALED, Dice
from newdawn.economy.rules.building import raise_structure
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.forecast.checking import check
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.orders.parsing import read_text
from newdawn.engine.plot.month import play_month
from newdawn.engine.rulesets.loading import house_rules
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.choices import with_setup
from newdawn.engine.scenario.document import Faction, Scenario, Start
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.setup import Setup
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.state import Defect, MetaCap

NAMES = ("Red", "Blue", "Green")

PLAIN = Setup(known_geography=False, scavengers=False, events=False, victory="none")

rules_with = cache(house_rules)


class LoadedDice(Dice):
    """`{"*/flaw/*": 18}` makes matching checks total 18. Others total 10, and other draws show 1."""

    def __init__(self, totals=None):
        super().__init__(dict.fromkeys([SEALED, BATTLES, "f1", "f2", "f3"], b""))
        self.totals = totals or {}

    def throw(self, stream, key, count, sides):
        wanted = next((total for pattern, total in self.totals.items() if fnmatchcase(key, pattern)), None)
        if (count, sides) == (3, 6):
            return tuple(((wanted or 10) + die) // 3 for die in range(3))
        return (1,) * count


def unnamed(world):
    """With no places, so that a test's texts call each hex by its label alone."""
    world.places = {}
    for nation in world.nations.values():
        nation.places_seen = {}
    return world


def _unremarkable(world):
    """With no traits and no timed modifiers, so that a test sees only what it has set up."""
    for nation in world.nations.values():
        nation.creation_points, nation.conditions = None, {}
    return world


@cache
def arena(toml):
    """Open ground, 13 hexes across. Red's capital is G3, Blue's G10 and Green's C7. Nobody has forces."""
    rules = rules_with(toml)
    hexes = {label: Hex("open") for label in around("G7", 6)}
    homes = [list(around(capital, 1)) for capital in ("G3", "G10", "C7")]
    factions = {f"f{n + 1}": Faction(name, start=homes[n][0]) for n, name in enumerate(NAMES)}
    for faction, home in zip(factions, homes, strict=True):
        for label, plan in zip(home, rules.map.home, strict=True):
            hexes[label] = Hex(
                "open", (), faction, {key: Reserve(size, size) for key, size in plan.reserves.items()}
            )
    starts = tuple(Start(home[0], tuple(home[1:])) for home in homes)
    world = world_from(with_setup(Scenario(hexes=hexes, starts=starts, factions=factions), PLAIN), rules, 1)
    world.secrets.salt = "salt"
    for nation in world.nations.values():
        nation.forces.batches.clear()
        nation.counters["B"] = 0
        nation.research.levels = dict.fromkeys(nation.research.levels, 1)
    return _unremarkable(world)


@cache
def _opening(toml, factions):
    return _unremarkable(unnamed(new_world(rules_with(toml), 1, NAMES[:factions], PLAIN)))


def orders_from(text):
    draft = read_text(text)
    assert not draft.problems
    return draft.orders


class Table:
    """A game in progress, seen from Red's seat (f1)."""

    def __init__(self, toml="", factions=3):
        self.rules = rules_with(toml)
        self.world = clone(_opening(toml, factions))
        self.outcome = None

    @property
    def nation(self):
        return self.world.nations["f1"]

    @property
    def stocks(self):
        return self.nation.economy.stocks

    @property
    def report(self):
        return self.outcome.reports["f1"]

    def briefing(self, faction="f1"):
        return brief(self.world, faction, self.rules, self.outcome and self.outcome.reports.get(faction))

    def check(self, text):
        return check(read_text(text), self.briefing(), self.rules)

    def errors(self, text):
        return [problem.message for problem in self.check(text).problems if problem.severity == "error"]

    def play(self, text="", months=1, dice=None, **others):
        """The orders are for the first of the months."""
        orders = {faction: orders_from(each) for faction, each in {"f1": text, **others}.items()}
        for _ in range(months):
            broken_moves = broken_moves_in(self.world, self.rules)
            self.outcome = play_month(self.world, orders, self.rules, LoadedDice(dice), broken_moves)
            self.world, orders = self.outcome.world, {}
        return self

    def lines(self, good):
        account = next((each for each in self.report.ledger if each.good == good), None)
        return {line.label: line.amount for line in account.lines} if account else {}

    def parts(self, figure):
        return {part.label: part.amount for part in self.report.figures[figure].parts}

    def work(self, key):
        return next(work for work in self.report.works if work.key == key)

    def told(self, kind, faction="f1"):
        return [event.text for event in self.outcome.reports[faction].events if event.kind == kind]

    def rolls(self, pattern):
        return [roll for roll in self.outcome.rolls if fnmatchcase(roll.key, pattern)]

    def metacap(self, name, faction="f1"):
        return lookup.get(self.world.nations[faction].research.metacaps, name)

    def design(self, name, faction="f1"):
        return lookup.get(self.world.nations[faction].research.designs, name)

    def specs(self, name):
        return Catalogue(self.nation.research, self.rules)[self.design(name).id]

    def structures(self, name):
        return [
            each for each in self.nation.economy.structures.values() if each.design == self.design(name).id
        ]

    def hidden(self, name):
        return [
            defect.flaw for defect in self.world.secrets.flaws.get("f1", {}).get(self.metacap(name).id, ())
        ]

    def hide(self, name, flaw, faction="f1"):
        key = self.metacap(name, faction).id
        flaws = self.world.secrets.flaws.setdefault(faction, {})
        flaws[key] = (*flaws.get(key, ()), Defect(flaw, key))
        return self

    def know(self, text, faction="f1"):
        """Gives the Meta-Caps, proven, and the designs that these orders describe."""
        nation = self.world.nations[faction]
        research = nation.research
        for order in orders_from(text):
            if order.type == "metacap":
                key = nation.next_id("M")
                research.metacaps[key] = MetaCap(
                    key, order.name, order.metacap_type, dict(order.caps), researched=True, service=99
                )
            else:
                design = order.drawn(nation.next_id("D"), research)
                research.designs[design.id] = design
        return self

    def erect(self, name, label=None, faction="f1"):
        nation = self.world.nations[faction]
        raise_structure(nation, self.design(name, faction).id, label or nation.capital)
        return self

    def raze(self, name):
        for structure in self.structures(name):
            del self.nation.economy.structures[structure.id]
        return self

    def site_of(self, resource):
        return next(label for label in self.nation.territory if resource in self.world.hexes[label].reserves)

    def at_tech(self, level=None, **levels):
        research = self.nation.research
        research.levels |= dict.fromkeys(research.levels, level) if level else {}
        research.levels |= levels
        return self

    def resurvey(self):
        update_map_knowledge(self.world, self.rules)
        return self

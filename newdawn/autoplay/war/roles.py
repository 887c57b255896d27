"""The jobs that a faction's units do, and how good a design is at each for what it costs."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.intelligence import Intelligence
from newdawn.autoplay.war.odds import UNIT, Force, Troop, joined, odds, price_of, troop_of
from newdawn.core.goods import INDUSTRY, WEALTH
from newdawn.military.rules.combat.warheads import armament
from newdawn.military.rules.terrain import SURFACE, entry_cost, mobility_of
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs
from newdawn.research.rules.state import Design
from newdawn.research.rules.stats import DesignStat, PartStat

# A design is costed with this many months of upkeep, and with any good at this much Wealth.
_SERVICE_MONTHS = 18
_GOOD_PRICE = 2
# A good that is not mined must be in stock for this many units.
_WORTHWHILE_RUN = 8
_KINDS_OF_ENEMY = 3
_SCALE = 10**6
# A speed of two hexes a month is worth this much more than one, in percent. More than two adds nothing.
_WORTH_OF_PACE = 30
_SAMPLED_HEXES = 24


@dataclass(frozen=True, eq=False)
class Role:
    title: str
    """What its designs are called."""
    purpose: str
    """Ends the sentence "It is meant to..."."""
    domain: str
    """The tag of the propulsions that suit it."""
    ability: Callable[["Appraiser", Specs], int]
    stats: frozenset[str]
    """The stats that are worth research."""
    armed: bool = True


class Appraiser:
    """Judges designs against the enemies that the faction expects, and the goods that it can get."""

    def __init__(self, now: Situation, intelligence: Intelligence) -> None:
        self.now, self.intelligence = now, intelligence
        self._merits: dict[tuple[Role, Specs], int] = {}
        self._best: dict[Role, Design | None] = {}
        self._costs_of_ground: dict[str | None, int] = {}

    def merit(self, role: Role, specs: Specs) -> int:
        """Returns what a design does in a role for each Wealth that it costs. It is 0 if it is unfit."""
        if role.domain not in specs.tags or bool(specs.weapons) != role.armed:
            return 0
        if (role, specs) not in self._merits:
            merit = role.ability(self, specs) * _SCALE // self.cost(specs)
            self._merits[role, specs] = merit if self.can_supply(specs) else merit // 4
        return self._merits[role, specs]

    def best(self, role: Role) -> Design | None:
        """Returns the design in use that is best in a role."""
        if role not in self._best:
            merits = [(self.merit(role, self.now.catalogue[each.id]), each) for each in self.now.designs]
            merit, design = max(merits, key=lambda each: each[0], default=(0, None))
            self._best[role] = design if merit else None
        return self._best[role]

    def prefer(self, role: Role, design: Design) -> None:
        self._best[role] = design

    def fills(self, role: Role, design: str) -> bool:
        """Returns whether a design does at least two thirds as well in a role as the best one does."""
        best, catalogue = self.best(role), self.now.catalogue
        return (
            best is not None
            and self.merit(role, catalogue[design]) * 3 >= self.merit(role, catalogue[best.id]) * 2
        )

    def cost(self, specs: Specs) -> int:
        """Returns, in hundredths of Wealth, what a unit costs to build and to keep."""
        rules = self.now.rules
        prices = {WEALTH: 1, INDUSTRY: rules.treasury.industry_price + rules.industry.idle_wealth}
        building, upkeep = (
            sum(due * prices.get(good, _GOOD_PRICE) for good, due in bill.items())
            for bill in (specs.price, specs.upkeep)
        )
        # Its crew would otherwise work in a factory.
        upkeep += UPKEEP_SCALE * specs[DesignStat.CREW] * prices[INDUSTRY] // max(1, 2 * rules.industry.draft)
        return max(1, 100 * building + 100 * upkeep * _SERVICE_MONTHS // UPKEEP_SCALE)

    def can_supply(self, specs: Specs) -> bool:
        return all(
            good in self._steady_goods or self.now.held(good) >= due * _WORTHWHILE_RUN
            for good, due in specs.price.items()
        )

    @cached_property
    def _steady_goods(self) -> set[str]:
        report = self.now.briefing.report
        mined = {work.key for work in report.works if work.capacity and not work.short_of} if report else ()
        return {INDUSTRY, *self.now.rules.designs.needs, *mined}

    def pace(self, specs: Specs) -> int:
        """Returns the hundredths of a hex that a ground design covers in a month, in its own country."""
        now = self.now
        if specs.propulsion not in self._costs_of_ground:
            mobility, land = mobility_of(specs, now.rules), now.nation.territory
            sample = [now.nation.chart[label] for label in land[:: 1 + len(land) // _SAMPLED_HEXES]]
            barred = 3 * max(mobility.costs.values())
            costs = [entry_cost(place, mobility, now.rules) or barred for place in sample] or [barred]
            self._costs_of_ground[specs.propulsion] = 100 * sum(costs) // len(costs)
        return 100 * 100 * specs[DesignStat.SPEED] // self._costs_of_ground[specs.propulsion]

    def against(self, specs: Specs, enemies: Force) -> int:
        """Returns the odds that a fixed number of these would have."""
        return odds({troop_of(specs, self.now.rules): 1000 * UNIT}, enemies, self.now.rules) if enemies else 0

    @cached_property
    def armies(self) -> Force:
        """The ground troops to expect: those seen, and the like of its own best, which anyone may copy."""
        own = self._own("ground")
        extremes: list[Callable[[Specs], int]] = [
            lambda specs: -specs.price[INDUSTRY],
            lambda specs: specs[DesignStat.ARMOR],
            lambda specs: specs[DesignStat.ARMOR],
            lambda specs: max(weapon[PartStat.DAMAGE] for weapon in specs.weapons),
        ]
        feared = [self._alone(max(own, key=extreme)) for extreme in extremes] if own else []
        return _blend([_blend(feared), self._seen("ground")])

    @cached_property
    def defended_armies(self) -> Force:
        """The same, with the anti-aircraft guns that they would soon get."""
        guns = sorted(self._own("ground"), key=lambda specs: specs.weapons[0][PartStat.REACH_UP])[-1:]
        return _blend([self.armies, self.armies, self.armies, *map(self._alone, guns)])

    @cached_property
    def fleets(self) -> Force:
        return self._seen("naval") or _blend(map(self._alone, self._own("naval")))

    @cached_property
    def air_forces(self) -> Force:
        return _blend([self.intelligence.aircraft]) or _blend(map(self._alone, self._own("flight")))

    def _own(self, domain: str) -> list[Specs]:
        designs = (self.now.catalogue[each.id] for each in self.now.designs)
        return [specs for specs in designs if domain in specs.tags and specs.weapons]

    def _alone(self, specs: Specs) -> Force:
        return {troop_of(specs, self.now.rules): UNIT}

    def _seen(self, domain: str) -> Force:
        roles, seen = self.now.factions, self.intelligence.seen(domain)
        whole = joined(force for key, force in seen.items() if roles[key].role != "scavengers")
        chief = sorted(whole, key=lambda troop: -troop.price * whole[troop])[:_KINDS_OF_ENEMY]
        return _blend([{troop: whole[troop] for troop in chief}])


def _blend(forces: Iterable[Force]) -> Force:
    """Returns a force with an equal price of each of these."""
    blend = Counter[Troop]()
    for force in filter(None, forces):
        blend.update(joined([force], 100 * 1000 // max(1, price_of(force))))
    return blend


def _in_line(appraiser: Appraiser, specs: Specs) -> int:
    pace = min(200, appraiser.pace(specs))
    # Below a hex a month it cannot keep up with a war at all.
    mobility = 100 + (pace - 100) * (_WORTH_OF_PACE if pace > 100 else 80) // 100
    return appraiser.against(specs, appraiser.armies) * mobility // 100


def _as_pioneer(appraiser: Appraiser, specs: Specs) -> int:
    return min(100, appraiser.pace(specs))


def _as_scout(appraiser: Appraiser, specs: Specs) -> int:
    sight = appraiser.now.rules.sight
    further = min(specs[DesignStat.SIGHT], sight.most - sight.batch)
    return further**2 * min(100, appraiser.pace(specs))


def _as_bomber(appraiser: Appraiser, specs: Specs) -> int:
    return appraiser.against(specs, appraiser.defended_armies)


def _against_aircraft(appraiser: Appraiser, specs: Specs) -> int:
    layer = troop_of(specs, appraiser.now.rules).layer
    highest = min((troop.layer for troop in appraiser.air_forces), default=SURFACE)
    able = any(weapon[PartStat.REACH_UP] >= layer - highest for weapon in specs.weapons)
    return appraiser.against(specs, appraiser.air_forces) * able


def _as_warship(appraiser: Appraiser, specs: Specs) -> int:
    return appraiser.against(specs, appraiser.fleets)


def _as_transport(appraiser: Appraiser, specs: Specs) -> int:
    return specs[DesignStat.TRANSPORT] * specs[DesignStat.SPEED]


def _as_launcher(appraiser: Appraiser, specs: Specs) -> int:
    rules = appraiser.now.rules
    if (fitted := armament(specs, rules)) is None:
        return 0
    warhead = rules.warheads[fitted.key]
    if any(appraiser.now.held(good) < due * fitted.level for good, due in warhead.payload.items()):
        return 0
    # One launcher fires one warhead a month, so its own price hardly matters.
    harm = (warhead.damage + 2 * warhead.deaths) * fitted.level * min(3, fitted.reach(rules))
    return harm * appraiser.cost(specs) // 100


_FIGHTING = frozenset(
    {
        *(PartStat.DAMAGE, PartStat.RANGE, PartStat.ACCURACY, PartStat.RATE_OF_FIRE),
        *(DesignStat.ARMOR, DesignStat.HEALTH, DesignStat.PROFILE, DesignStat.SPEED, DesignStat.MANEUVER),
    }
)
_UPWARD = _FIGHTING | {PartStat.REACH_UP, PartStat.ANTI_AIR}
WARHEAD = "warhead"
"""Stands among a role's stats for the caps that are warheads."""

LINE = Role("Guard", "fight on land", "ground", _in_line, _FIGHTING)
PIONEER = Role("Pioneer", "claim land", "ground", _as_pioneer, frozenset())
SCOUT = Role("Scout", "watch your rivals", "ground", _as_scout, frozenset({DesignStat.SIGHT}), armed=False)
ANTI_AIR = Role("Air Defence", "shoot down aircraft", "ground", _against_aircraft, _UPWARD)
BOMBER = Role("Raider", "attack troops from the air", "flight", _as_bomber, _FIGHTING | {PartStat.REACH_DOWN})
FIGHTER = Role("Interceptor", "hunt aircraft", "flight", _against_aircraft, _UPWARD)
WARSHIP = Role("Warship", "fight at sea", "naval", _as_warship, _FIGHTING | {PartStat.REACH_UNDER})
TRANSPORT = Role("Ferry", "carry troops over water", "naval", _as_transport, frozenset(), armed=False)
LAUNCHER = Role("Launcher", "fire warheads", "ground", _as_launcher, frozenset({WARHEAD, PartStat.RANGE}))

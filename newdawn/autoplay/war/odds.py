"""A quick estimate of who beats whom, from the battle rules' own figures and with no dice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import isqrt
from typing import NamedTuple

from newdawn.core.checks import THROWS, judge
from newdawn.core.goods import INDUSTRY
from newdawn.core.totals import ceil_div
from newdawn.military.rules.combat.fighter import Field, Fighter, reaches
from newdawn.military.rules.combat.fire import to_hit
from newdawn.military.rules.combat.targeting import penetration
from newdawn.military.rules.schema import LAYERS, MilitaryRules
from newdawn.military.rules.terrain import SURFACE, Landscape, open_layers
from newdawn.research.rules.specs import PartSpecs, Specs
from newdawn.research.rules.stats import DesignStat, PartStat

UNIT = 100
"""A force is counted in hundredths of a unit, since an enemy may be only partly expected."""
EVEN = 100
CERTAIN = 10**9

_THROWS_BY_SUM = Counter(map(sum, product(range(1, 7), repeat=3)))
# Even what cannot be hit is counted as mortal, or one aircraft would outweigh any army.
_LEAST_KILLS = 3_000
# What an attacker's pace usually adds to the rate at which the range closes.
_CHARGE = 2


class Troop(NamedTuple):
    """One kind of unit, as it would stand in a battle."""

    specs: Specs
    layer: int = SURFACE
    experience: int = 0
    cover: int = 0

    @property
    def price(self) -> int:
        return self.specs.price[INDUSTRY]


Force = Mapping[Troop, int]


def troop_of(specs: Specs, rules: MilitaryRules, experience: int = 0) -> Troop:
    """Returns a design at its safest useful layer: for an aircraft, the highest that can hit the ground."""
    layers = [LAYERS.index(each) for each in open_layers(specs, rules)]
    useful = (at for at in layers if any(reaches(weapon, at, SURFACE) for weapon in specs.weapons))
    return Troop(specs, next(useful, layers[0]), experience)


def joined(forces: Iterable[Force], percent: int = 100) -> Force:
    """Returns the forces as one, scaled by a percentage."""
    whole: dict[Troop, int] = {}
    for force in forces:
        for troop, count in force.items():
            whole[troop] = whole.get(troop, 0) + ceil_div(count * percent, 100)
    return whole


def price_of(force: Force) -> int:
    """Returns a force's price in Industry."""
    return sum(troop.price * count for troop, count in force.items()) // UNIT


def odds(ours: Force, theirs: Force, rules: MilitaryRules) -> int:
    """Returns our strength in percent of theirs. Twice the units give twice the odds.

    It compares how long each side would take to knock the other out. That ratio grows with the square of
    the numbers, so its root is taken.
    """
    if not any(theirs.values()):
        return CERTAIN
    if not any(ours.values()):
        return 0
    return isqrt(EVEN**2 * _time_to_beat(theirs, ours, rules) // max(1, _time_to_beat(ours, theirs, rules)))


def hits_to_kill(weapon: PartSpecs, victim: Specs, rules: MilitaryRules) -> int:
    return ceil_div(victim[DesignStat.HEALTH], penetration(weapon, victim, rules.combat.graze))


def _time_to_beat(firers: Force, victims: Force, rules: MilitaryRules) -> int:
    time = 0
    for victim, targets in victims.items():
        fire = sum([count * _kills(firer, victim, rules) for firer, count in firers.items()])
        time += targets * CERTAIN**2 // fire
    return time


@lru_cache(maxsize=16384)
def _kills(firer: Troop, victim: Troop, rules: MilitaryRules) -> int:
    """Returns the millionths of a victim that one unit knocks out in an average round."""
    shooter, target = _fighter(firer), _fighter(victim)
    field = Field("", Landscape(range=1, cover=victim.cover, visibility=100, depth=0), {})
    dodge = victim.specs[DesignStat.MANEUVER] + victim.experience if victim.specs.propulsion else None
    kills = sum(
        weapon[PartStat.RATE_OF_FIRE]
        * _shots_landed(to_hit(shooter, weapon, target, field, rules).value, dodge, rules)
        * _time_in_range(weapon[PartStat.RANGE], rules)
        // hits_to_kill(weapon, victim.specs, rules)
        for weapon in firer.specs.weapons
        if reaches(weapon, firer.layer, victim.layer)
    )
    return max(_LEAST_KILLS, kills)


@lru_cache(maxsize=1024)
def _fighter(troop: Troop) -> Fighter:
    return Fighter("", "", "", troop.specs, troop.layer, 1, 0, troop.experience, dug_in=True)


@lru_cache(maxsize=2048)
def _shots_landed(target: int, dodge: int | None, rules: MilitaryRules) -> int:
    """Returns the thousandths of its shots that a volley lands, on average."""
    combat, landed, dodged = rules.combat, 0, 0
    for roll, throws in _THROWS_BY_SUM.items():
        if (check := judge(target, roll)).passed:
            landed += throws * min(100, combat.hits + combat.hits_per_margin * max(0, check.margin))
        if dodge is not None and judge(dodge, roll).passed:
            dodged += throws * combat.dodged
    return landed * (100 * THROWS - dodged) // (10 * THROWS * THROWS)


@lru_cache(maxsize=512)
def _time_in_range(reach: int, rules: MilitaryRules) -> int:
    """Returns the percent of a battle, over all grounds, in which a weapon with this range can fire.

    Early rounds count for more, because what they knock out never fires.
    """
    rounds, closing = rules.combat.rounds, rules.combat.closing + _CHARGE
    moments = [
        (max(1, ground.range - closing * number), rounds - number)
        for ground in rules.ground.values()
        for number in range(rounds)
    ]
    firing = sum(weight for distance, weight in moments if distance <= reach)
    return 100 * firing // sum(weight for _, weight in moments)

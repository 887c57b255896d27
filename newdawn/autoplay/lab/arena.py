"""Forces of equal price, set against each other on paper."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from newdawn.atlas.state import Hex
from newdawn.core.dice import Dice
from newdawn.core.goods import INDUSTRY
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.fighter import Field, Fighter, reaches
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.terrain import SURFACE, Landscape, landscape_of, mobility_of, open_layers
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import USUAL, DesignStat

BATCHES = 3
BATCH_PRICE = 400
"""In Industry. It buys enough of the dearest unit that rounding to whole units matters little."""
# The share of what a unit usually costs, over a year in service, that is upkeep.
_UPKEEP_SHARE = 0.35

Element = Literal["land", "sea"]
Force = Sequence[Specs]


class Bout(NamedTuple):
    """One battle, as it went for one side."""

    won: bool
    lead: float
    """From -2 to 2. The outcome counts for half, and the shares of the two forces that were lost for half."""


class Arena:
    def __init__(self, rules: Ruleset, element: Element) -> None:
        self.rules = rules
        self._terrains = [key for key, each in rules.terrain.items() if each.water == (element == "sea")]

    def admits(self, propulsion: str) -> bool:
        return any(key in self.rules.mobility[propulsion].costs for key in self._terrains)

    def bouts(self, ours: Force, theirs: Force, seed: str, repeats: int = 1) -> list[Bout]:
        """Attacks and defends on each terrain that both can enter. One seed gives any pair the same dice."""
        bouts = []
        for terrain in self._terrains:
            if all(terrain in mobility_of(each, self.rules).costs for each in (*ours, *theirs)):
                ground = landscape_of(Hex(terrain), self.rules)
                for dice in (f"{seed}/{terrain}/{number}" for number in range(repeats)):
                    bouts.append(self._fight(ours, theirs, ground, f"{dice}/attack")[0])
                    bouts.append(self._fight(theirs, ours, ground, f"{dice}/defend")[1])
        return bouts

    def _fight(self, attacker: Force, defender: Force, ground: Landscape, seed: str) -> tuple[Bout, Bout]:
        field = Field("paper", ground, {"attack": {"defend"}, "defend": {"attack"}})
        sides = [
            list(self._muster(attacker, "attack", ground)),
            list(self._muster(defender, "defend", ground)),
        ]
        mustered = [[each.units for each in side] for side in sides]
        battle = Battle([*sides[0], *sides[1]], field, self.rules, Dice.throwaway(seed))
        battle.fight()
        victors = battle.victors()
        outcome = ("attack" in victors) - ("defend" in victors)
        lost = [
            sum((each.disabled + each.destroyed) / units for each, units in zip(*side, strict=True)) / BATCHES
            for side in zip(sides, mustered, strict=True)
        ]
        lead = outcome + lost[1] - lost[0]
        return Bout(outcome > 0, lead), Bout(outcome < 0, -lead)

    def _muster(
        self, force: Force, side: Literal["attack", "defend"], ground: Landscape
    ) -> Iterator[Fighter]:
        rules = self.rules
        for number in range(BATCHES):
            specs = force[number % len(force)]
            layer, tag = min(_fighting_layer(specs, rules), SURFACE + ground.depth), f"{number}{side}"
            yield Fighter(
                tag,
                side,
                tag,
                specs,
                layer,
                max(1, round(BATCH_PRICE / _price(specs))),
                rules.morale.start,
                stance=side,
                retreat_at=rules.combat.retreat_at,
                rounds_left=rules.logistics.rounds_carried,
                dug_in=side == "defend" and layer == SURFACE,
            )


def _price(specs: Specs) -> float:
    """Returns its price in Industry, with the upkeep that its drawbacks add, or they would be free."""
    return specs.price[INDUSTRY] * (1 + _UPKEEP_SHARE * (specs[DesignStat.UPKEEP] / USUAL - 1))


def _fighting_layer(specs: Specs, rules: Ruleset) -> int:
    """Returns the first of its layers from which it can hit the surface."""
    layers = [LAYERS.index(layer) for layer in open_layers(specs, rules)]
    return next((at for at in layers if any(reaches(each, at, SURFACE) for each in specs.weapons)), layers[0])

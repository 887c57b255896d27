"""What a player knows of the relics that ruins may hold."""

from typing import NamedTuple

from newdawn.core.checks import THROWS, passes
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.relics.search import assault_target, searchers, strength
from newdawn.military.rules.state import Rumour
from newdawn.research.rules.catalogue import Catalogue


class Ruin(NamedTuple):
    hex: str
    searches: int
    found: str | None
    rumour: Rumour | None
    troops: int
    """The strength of those that could search it from where they are."""
    chance: int | None
    """In percent, that they would overcome the guards of the rumour."""


def known_ruins(labels: list[str], briefing: Briefing, rules: Ruleset) -> list[Ruin]:
    """Return those of these hexes that the chart shows as ruins, or none in a game without relics."""
    if (table := rules.relics) is None:
        return []
    nation, found = briefing.nation, []
    forces, catalogue = nation.forces, Catalogue(nation.research, rules)
    for label in labels:
        if label in nation.chart and rules.map.ruins in nation.chart[label].features:
            rumours = (each for each in forces.rumours if each.covers(label))
            rumour = min(rumours, key=lambda each: (each.radius, -each.guards), default=None)
            troops = sum(strength(each, catalogue) for each in searchers(label, briefing, catalogue))
            chance = None
            if rumour and rumour.guards:
                chance = round(100 * passes(assault_target(troops, rumour.guards, table).value) / THROWS)
            searches, relic = forces.searches.get(label, 0), forces.relics_found.get(label)
            found.append(Ruin(label, searches, relic, rumour, troops, chance))
    return found

"""A design tried on paper against each kind of force that its faction has met."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.atlas.state import Hex
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import CARETAKER
from newdawn.autoplay.war.intelligence import Intelligence
from newdawn.core.goods import INDUSTRY
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.combat.wargame import MAX_WORK, Contingent, Entrant, fight_out
from newdawn.military.rules.state import Contact
from newdawn.military.rules.terrain import mobility_of
from newdawn.research.rules.specs import Specs

MOST_KINDS = 6
TRIALS = 40
_DEARER_UNITS = 6
"""The dearer design has this many units, and the cheaper as many as the same Industry buys."""
_MOST_UNITS = 1000


class Bout(NamedTuple):
    """How the trials ended for the design that is tried, in percent."""

    won: int
    lost: int


class MatchUp(NamedTuple):
    enemy: Contact
    """Its `units` are all of its kind that were seen."""
    own_units: int
    enemy_units: int
    terrain: str | None
    """Where they fought. It is None if there is no ground that both can enter."""
    attacking: Bout | None = None
    defending: Bout | None = None


def _forces_met(briefing: Briefing, intelligence: Intelligence) -> list[Contact]:
    """Returns the kinds of armed force lately seen or fought. Enemies come first, and the numerous."""
    latest = {each.contact.tag: each.contact for each in intelligence.sightings}
    nation = briefing.nation
    for battle in briefing.report.battles if briefing.report else ():
        for line in battle.belligerents:
            if (seen := line.appearance) and line.faction != nation.id and line.faction not in nation.friends:
                fought = Contact(
                    line.tag, line.faction, seen.template, seen.propulsion, seen.armed, line.units
                )
                latest.setdefault(line.tag, fought)
    kinds = Counter[Contact]()
    for each in latest.values():
        if each.armed:
            kinds[replace(each, tag="", units=0)] += each.units
    met = [replace(kind, units=units) for kind, units in kinds.most_common()]
    return sorted(met, key=lambda each: each.faction not in nation.enemies)


def match_ups(specs: Specs, briefing: Briefing, rules: Ruleset) -> Iterator[MatchUp]:
    """Fights a design against an equal price of each kind of force, whose parts are guessed."""
    intelligence = Intelligence(Situation(briefing, rules, CARETAKER))
    # Rivals that are taken to have the same design would give the same result.
    guesses: dict[Specs, Contact] = {}
    for enemy in _forces_met(briefing, intelligence):
        guesses.setdefault(intelligence.guess(enemy).specs, enemy)
    for guess, enemy in list(guesses.items())[:MOST_KINDS]:
        budget = _DEARER_UNITS * max(specs.price[INDUSTRY], guess.price[INDUSTRY])
        own, theirs = ((each, _bought(each, budget)) for each in (specs, guess))
        terrain = next((key for key in _ground_for(specs, rules) if key in _ground_for(guess, rules)), None)
        found = MatchUp(enemy, own[1], theirs[1], terrain)
        if terrain and specs.propulsion:
            found = found._replace(attacking=Bout(*_wins(own, theirs, terrain, rules)))
        if terrain and guess.propulsion:
            found = found._replace(defending=Bout(*reversed(_wins(theirs, own, terrain, rules))))
        yield found


def _bought(specs: Specs, budget: int) -> int:
    price = specs.price[INDUSTRY]
    return min((budget + price // 2) // price, _MOST_UNITS)


def _ground_for(specs: Specs, rules: Ruleset) -> list[str]:
    """Returns the terrains that it can be in, with the most usual first."""
    usual = sorted(rules.terrain, key=lambda key: -rules.terrain[key].share)
    if specs.propulsion:
        return [key for key in usual if key in mobility_of(specs, rules).costs]
    return [key for key in usual if not rules.terrain[key].water]


def _wins(
    attacker: tuple[Specs, int], defender: tuple[Specs, int], terrain: str, rules: Ruleset
) -> tuple[int, int]:
    """Returns the percent of trials won by the attacker, and by the defender."""
    entrants = [
        Entrant(side, Contingent(design=side, units=units), side, specs)
        for side, (specs, units) in (("attacker", attacker), ("defender", defender))
    ]
    odds = fight_out(entrants, Hex(terrain), TRIALS, rules, most_work=MAX_WORK // (2 * MOST_KINDS))
    return 100 * odds.attacker.wins // odds.trials, 100 * odds.defender.wins // odds.trials

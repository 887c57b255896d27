"""What a faction makes of its rivals' forces, from sightings, battle reports and salvage."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import isqrt
from typing import NamedTuple

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.odds import UNIT, Force, Troop, hits_to_kill, joined, troop_of
from newdawn.core.goods import INDUSTRY
from newdawn.core.lookup import in_order
from newdawn.core.shares import pro_rata
from newdawn.military.rules.appearance import ARMS, refinement_seen
from newdawn.military.rules.combat.record import BattleReport
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.state import Contact
from newdawn.military.rules.terrain import SURFACE
from newdawn.research.rules.blueprint import Blueprint, Fitting
from newdawn.research.rules.catalogue import specs_for
from newdawn.research.rules.metacaps import rating
from newdawn.research.rules.specs import Specs

HANDFUL = 4
"""The most units in a batch that is for claiming land and not for fighting."""

# For how many months a sighting counts toward a rival's strength, and says where a batch is.
_REMEMBERED = 12
_RECENT = 3
# A rival's parts are taken to grow by a quarter in each of these months.
_GENERATIONS = (5, 22, 38)
# The least and the most, in percent, that last month's battles can make of a rival's strength.
_LEAST_SURPRISE, _MOST_SURPRISE = 60, 200
_RATED = ("positive", "compact")


class Sighting(NamedTuple):
    hex: str
    age: int
    contact: Contact


class Intelligence:
    """A sighting shows only a size, a propulsion and Refinement, so the rest of each design is a guess."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        self._guesses: dict[tuple[str, str | None, int, bool], Troop] = {}

    @cached_property
    def sightings(self) -> list[Sighting]:
        """The latest sighting of each batch and armed structure that is not an ally's."""
        now, friends, latest = self._now, self._now.nation.friends, dict[str, Sighting]()
        for label, seen in sorted(now.nation.forces.observations.items(), key=lambda item: item[1].month):
            age = now.month - seen.month
            for contact in seen.contacts:
                counts = age <= _REMEMBERED if contact.propulsion else contact.armed
                if counts and contact.faction not in friends and not now.factions[contact.faction].fallen:
                    latest[contact.tag] = Sighting(label, age, contact)
        return list(latest.values())

    @cached_property
    def _armed(self) -> list[tuple[Sighting, Troop, int]]:
        armed = [(each, self.guess(each.contact)) for each in self.sightings if each.contact.armed]
        return [
            (each, troop, each.contact.units * self._surprises.get(each.contact.faction, UNIT))
            for each, troop in armed
        ]

    def seen(self, domain: str) -> dict[str, Force]:
        """Returns, by faction, the forces seen in the past year whose propulsion has this tag."""
        forces: dict[str, list[Force]] = {}
        for sighting, troop, count in self._armed:
            if domain in troop.specs.tags:
                forces.setdefault(sighting.contact.faction, []).append({troop: count})
        return {faction: joined(each) for faction, each in forces.items()}

    def positions(self, factions: set[str], *domains: str) -> dict[str, Force]:
        """Returns, by hex, where these factions' forces with any of these tags were lately seen."""
        forces: dict[str, list[Force]] = {}
        for (label, age, contact), troop, count in self._armed:
            fresh = age <= _RECENT or not contact.propulsion
            if fresh and contact.faction in factions and not troop.specs.tags.isdisjoint(domains):
                forces.setdefault(label, []).append({troop: count})
        return {label: joined(each) for label, each in sorted(forces.items())}

    @cached_property
    def aircraft(self) -> Force:
        """The enemy aircraft that were seen, or that fought last month and were home before being seen."""
        now, tags = self._now, {each.contact.tag for each in self.sightings}
        forces = [force for faction, force in self.seen("flight").items() if faction in now.enemies]
        raiders = [
            each
            for battle in self._battles
            for each in battle.belligerents
            if each.faction in now.enemies and LAYERS.index(each.layer) < SURFACE and each.tag not in tags
        ]
        if flying := [each for each in self._known if "flight" in each.tags]:
            like = min(flying, key=lambda each: each.price[INDUSTRY])
            forces += [{Troop(like, LAYERS.index(each.layer)): each.units * UNIT} for each in raiders]
        return joined(forces)

    def guess(self, contact: Contact) -> Troop:
        """Returns what an armed contact is taken to be. Scavengers and pioneers have the plainest kind."""
        now, cheapest = self._now, self._cheapest
        pioneers = contact.units <= HANDFUL and (contact.template, contact.propulsion) == cheapest
        modern = not pioneers and now.factions[contact.faction].role != "scavengers"
        key = contact.template, contact.propulsion, contact.refinement, modern
        if key not in self._guesses:
            self._guesses[key] = troop_of(self._design_of(contact, modern), now.rules, experience=int(modern))
        return self._guesses[key]

    def plainest(self, contact: Contact) -> Troop:
        """Returns the least that an armed contact is taken to be: the oldest of its kind, and green."""
        return troop_of(self._design_of(contact, modern=False), self._now.rules)

    @cached_property
    def _known(self) -> list[Specs]:
        """Every armed design that it has had or captured, the oldest first."""
        now = self._now
        designs = (now.catalogue[each.id] for each in in_order(now.nation.research.designs))
        return [each for each in designs if each.weapons]

    @cached_property
    def _cheapest(self) -> tuple[str, str | None] | None:
        """The size and propulsion of its cheapest armed design."""
        specs = min(self._known, key=lambda each: each.price[INDUSTRY], default=None)
        return (specs.inputs[0].template, specs.propulsion) if specs else None

    def _design_of(self, contact: Contact, modern: bool) -> Specs:
        now, kind = self._now, (contact.template, contact.propulsion)
        alike = [each for each in self._known if (each.inputs[0].template, each.propulsion) == kind]
        if alike and not modern:
            return self._as_refined(alike[0], contact.refinement)
        plan = self._modernised(alike[0].inputs[0]) if alike else self._imagined(*kind)
        guessed = specs_for(plan, now.catalogue.national_modifiers, now.rules)
        likely = max([guessed, *alike[1:][-1:]], key=lambda each: each.price[INDUSTRY])
        return self._as_refined(likely, contact.refinement)

    def _as_refined(self, specs: Specs, seen: int) -> Specs:
        """Returns a design with its best weapon and armour scaled to the Refinement that was seen."""
        now, rules, plan = self._now, self._now.rules, specs.inputs[0]
        if refinement_seen(specs, rules) == seen:
            return specs
        ratings = [rating(dict(each.caps), rules) for each in plan.fittings]
        arms = [at for at, part in enumerate(specs.parts) if part.kind in ARMS and ratings[at]]
        best = {specs.parts[at].kind: at for at in sorted(arms, key=ratings.__getitem__)}
        wanted, fittings = rules.designs.refined_above + seen, list(plan.fittings)
        for at in best.values():
            if seen or ratings[at] > wanted:
                kept = {key: level for key, level in fittings[at].caps if rules.caps[key].role in _RATED}
                levels = pro_rata(wanted, {key: level * wanted for key, level in kept.items()})
                fittings[at] = fittings[at]._replace(caps=tuple(sorted((+Counter(levels)).items())))
        return specs_for(plan._replace(fittings=tuple(fittings)), now.catalogue.national_modifiers, rules)

    def _modernised(self, plan: Blueprint) -> Blueprint:
        """Returns an old design with the parts that rivals have probably put in it by now."""
        now, fittings, swapped = self._now, [], set()
        generations = sum(now.month >= month for month in _GENERATIONS)
        for fitting in plan.fittings:
            if fitting.caps and now.rules.metacap_types[fitting.type].kind in ("weapon", "armor"):
                grown = tuple((key, level * (4 + generations) // 4) for key, level in fitting.caps)
                captured = None if fitting.type in swapped else self._captured.get(fitting.type)
                fitting = captured or fitting._replace(caps=grown, flaws=())
                swapped.add(fitting.type)
            fittings.append(fitting)
        return plan._replace(fittings=tuple(fittings))

    def _imagined(self, template: str, propulsion: str | None) -> Blueprint:
        """Returns a kind of design that it has never had, armed as its own newest of the like is."""
        rules = self._now.rules
        engine = [Fitting(propulsion, (), (), False)] if propulsion else []
        if not self._known:
            gun = next(key for key, each in rules.metacap_types.items() if each.kind == "weapon")
            return Blueprint(template, (*engine, Fitting(gun, (), (), False)), ())
        tags = rules.metacap_types[propulsion].tags if propulsion else ("structure",)
        newest = max(reversed(self._known), key=lambda each: len(each.tags.intersection(tags)))
        parts = list(zip(newest.inputs[0].fittings, newest.parts, strict=True))
        weapon, size = next((fitting, part.size) for fitting, part in parts if part.kind == "weapon")
        armor = [fitting for fitting, part in parts if part.kind == "armor"]
        room = rules.templates[template].slots
        weapons = [weapon] * max(1, min(room // 2 // size, rules.templates[template].parts - 2))
        return Blueprint(template, (*engine, *weapons, *(armor if room > 2 * size else ())), ())

    @cached_property
    def _captured(self) -> dict[str, Fitting]:
        """By type, the best salvaged part that is better than any that it began with."""
        now, best, bar = self._now, {}, Counter[str]()
        for each in in_order(now.nation.research.metacaps):
            rating = now.briefing.metacaps[each.id].rating
            if each.origin and rating > bar[each.type]:
                best[each.type] = Fitting(each.type, tuple(each.caps.items()), (), False)
            if each.origin or not each.base:
                bar[each.type] = max(bar[each.type], rating - (not each.origin))
        return best

    @property
    def _battles(self) -> list[BattleReport]:
        return self._now.briefing.report.battles if self._now.briefing.report else []

    @cached_property
    def _surprises(self) -> dict[str, int]:
        """By faction, how strong its units proved last month, in percent of what was guessed."""
        expected, real = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
        for faction, ours, guessed, fallen in self._exchanges():
            expected[faction, ours] += guessed
            real[faction, ours] += fallen

        def losses(faction: str, ours: bool) -> int:
            # A few units are added to both, so that a skirmish proves little.
            return 100 * (real[faction, ours] + 3 * UNIT) // (expected[faction, ours] + 3 * UNIT)

        surprises = {key: isqrt(100**2 * losses(key, True) // max(1, losses(key, False))) for key, _ in real}
        return {key: min(_MOST_SURPRISE, max(_LEAST_SURPRISE, each)) for key, each in surprises.items()}

    def _exchanges(self) -> Iterator[tuple[str, bool, int, int]]:
        """Yields for each volley the rival, whether the losses were ours, and those expected and real."""
        now, batches = self._now, self._now.nation.forces.batches
        contacts = {each.contact.tag: each.contact for each in self.sightings if each.contact.armed}
        for battle in self._battles:
            own = {each.tag: batches[each.id].design for each in battle.belligerents if each.id in batches}
            for volley in (each for fought in battle.rounds for each in fought.volleys):
                ours = volley.at in own
                mine, rival = (volley.at, volley.by) if ours else (volley.by, volley.at)
                if mine not in own or rival not in contacts:
                    continue
                sides = [now.catalogue[own[mine]], self.guess(contacts[rival]).specs]
                victim, firer = sides if ours else reversed(sides)
                if firer.weapons:
                    hits = min(hits_to_kill(weapon, victim, now.rules) for weapon in firer.weapons)
                    fallen = volley.disabled + volley.destroyed
                    yield contacts[rival].faction, ours, volley.hits * UNIT // hits, fallen * UNIT

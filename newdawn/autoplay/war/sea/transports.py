"""Transports, which carry settlers to empty islands and the army to an enemy's.

One hex is enough to settle an island, since more pioneers can then be built on it.
"""

from functools import cached_property

from newdawn.atlas.hexes import around, distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import Deployment, merge_alike, send
from newdawn.autoplay.war.odds import Force
from newdawn.autoplay.war.roles import PIONEER, TRANSPORT
from newdawn.autoplay.war.sea.shores import Port, Shore, port_for, shores_from, shores_in_reach
from newdawn.core.totals import ceil_div
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.movement.transport import Board, spare_hold
from newdawn.military.rules.organisation import Split
from newdawn.military.rules.state import Batch
from newdawn.research.rules.stats import DesignStat

_SETTLERS = 3
_MOST_TRANSPORTS = 12
# The percent of the army for which it builds transports, and the least that it embarks at once.
_EXPEDITION, _AT_HAND = 85, 60


class Transports:
    def __init__(self, war: War, troops: Deployment) -> None:
        self._war, self._now, self._troops = war, war.now, troops
        self._chosen: set[str] = set()
        """The islands that a transport is already making for."""
        self.convoy: Batch | None = None
        """A transport that is on its way to a landing."""

    def sail(self) -> None:
        war, now, empty = self._war, self._now, []
        ships = merge_alike(war, [each for each in war.batches("naval", armed=False) if not each.duty])
        for ship in (each for each in ships if now.catalogue[each.design][DesignStat.TRANSPORT]):
            if cargo := cargo_of(now.nation, ship):
                self._deliver(ship, cargo)
            else:
                empty.append(ship)
        shores = [each for each in self._landings(shores_in_reach(war)) if self._is_wanted(each)]
        army = self._expedition() if self.invades or (shores and self._is_held(shores[0])) else []
        self._ask_for_ships(army, shores)
        if empty and army:
            self._fetch(empty, army, shores, None)
        elif empty and shores:
            self._fetch_settlers(empty, shores)
        for ship in empty if not (army or shores) else ():
            if port := port_for(war, ship):
                self._wait_at(ship, port)

    @cached_property
    def _fronts(self) -> set[str | None]:
        """The islands and continents on which its enemies, or its next victim, have land."""
        war, rivals = self._war, {self._war.victim, *self._war.foes} - {None}
        chart = self._now.nation.chart.items() if rivals else ()
        return {war.landmass.get(label) for label, seen in chart if seen.owner in rivals}

    @cached_property
    def invades(self) -> bool:
        """Whether it has an enemy or a victim over the water, and none on the same land as its capital."""
        mass = self._war.landmass
        overseas = any(mass[each.hex] in self._fronts for each in shores_in_reach(self._war))
        return overseas and mass.get(self._now.nation.capital) not in self._fronts

    def _landings(self, shores: list[Shore]) -> list[Shore]:
        """Returns the shores that it has reason and leave to land on, the best first."""
        war, nation, mass = self._war, self._now.nation, self._war.landmass
        settled = {mass.get(label) for label in nation.territory}
        # Where a rival is already seen, the rest of an island is unlikely to be free.
        shut = {mass[each.hex] for each in shores if not nation.may_enter(each.owner)}

        def rank(shore: Shore) -> tuple[bool, int]:
            if mass[shore.hex] not in self._fronts:
                return False, shore.worth // (4 if self._is_held(shore) else 1)
            return True, shore.worth * (
                100 + sum(war.rival_works[each] for each in around(shore.hex, 2)) // 8
            )

        landings = [
            each
            for each in shores
            if nation.may_enter(each.owner) and (each.hex in nation.chart or mass[each.hex] not in shut)
            if mass[each.hex] in self._fronts
            or (mass[each.hex] not in settled and each.owner not in war.friends)
        ]
        return sorted(landings, key=rank, reverse=True)

    def _is_wanted(self, shore: Shore) -> bool:
        mass = self._war.landmass[shore.hex]
        return self.invades if mass in self._fronts else mass not in self._chosen

    def _is_held(self, shore: Shore) -> bool:
        return shore.hex in self._war.opposition

    def _can_land(self, force: Force, shore: Shore) -> bool:
        return self._war.odds(force, self._war.opposition.get(shore.hex, {})) >= self._now.skill.attack_odds

    def _deliver(self, ship: Batch, cargo: list[Batch]) -> None:
        """Makes for the best shore that the troops can win, or else takes them home."""
        war, now, force = self._war, self._now, self._war.force(cargo)
        shores = self._landings(list(shores_from(war, navigator_for(ship, now, now.rules), [ship.hex])))
        walkers = [navigator_for(each, now, now.rules) for each in cargo]
        winnable = (
            each
            for each in shores
            if self._can_land(force, each) and all(walker[each.hex] is not None for walker in walkers)
        )
        if shore := next(winnable, None):
            self.convoy = self.convoy or ship
            self._chosen.add(war.landmass[shore.hex])
        if (landing := shore or port_for(war, ship)) is None:
            return
        name = now.hex_name(landing.hex)
        if landing.berth != ship.hex:
            send(war, ship, landing.berth, f"Have {ship.id} carry its troops to the shore at {name}.")
            return
        with now.because(f"Land the troops aboard {ship.id} at {name}."):
            send(war, ship, ship.hex, "")
            for batch in cargo:
                now.order(Move(batch=batch.id, hex=landing.hex))

    def _idle(self) -> list[Batch]:
        return [each for each in self._troops.idle() if not self._troops.has_task(each)]

    def _expedition(self) -> list[Batch]:
        """Returns the largest idle batch that has no enemy on its own land, and the soldiers on that land."""
        mass = self._war.landmass
        spare = [each for each in self._idle() if mass.get(each.hex) not in self._fronts]
        soldiers = sorted(
            (each for each in spare if not self._war.is_pioneer(each)),
            key=lambda each: -each.units * self._now.price(each.design),
        )
        return [each for each in soldiers if mass.get(each.hex) == mass.get(soldiers[0].hex)]

    def _fetch_settlers(self, ships: list[Batch], shores: list[Shore]) -> None:
        war = self._war
        cheap = sorted(filter(war.is_cheap, self._idle()), key=lambda each: distance(each.hex, ships[0].hex))
        if cheap:
            self._fetch(ships, cheap[:1], shores, _SETTLERS)
        elif port := port_for(war, ships[0]):
            war.wanted[PIONEER] += _SETTLERS
            war.sites[PIONEER] = port.hex
            self._wait_at(ships[0], port)

    def _fetch(self, ships: list[Batch], troops: list[Batch], shores: list[Shore], most: int | None) -> None:
        """Brings ships and troops together, and embarks once enough of both are there to win a shore."""
        now, flagship = self._now, max(ships, key=lambda each: each.units)
        ready = [each for each in troops if distance(each.hex, flagship.hex) <= 1]
        force = self._troops.force(ready)
        if (
            ready
            and self._is_gathered(flagship, ready, troops)
            and any(self._can_land(force, each) for each in shores)
        ):
            self._embark(flagship, ready, most)
        elif port := port_for(self._war, flagship, troops[0].hex):
            for ship in ships:
                self._wait_at(ship, port)
            for batch in troops:
                self._troops.assign(batch, port.hex, f"go to {now.hex_name(port.hex)} to take ship")

    def _is_gathered(self, ship: Batch, ready: list[Batch], troops: list[Batch]) -> bool:
        """Returns whether enough would sail together. An invasion that lands piecemeal is beaten."""
        if not self.invades:
            return True
        hold = self._now.catalogue[ship.design][DesignStat.TRANSPORT]
        load = min(self._bulk(ready), spare_hold(ship, self._now.nation, self._now.catalogue))
        return load * 100 >= min(self._bulk(troops), hold * _MOST_TRANSPORTS) * _AT_HAND

    def _wait_at(self, ship: Batch, port: Port) -> None:
        send(
            self._war, ship, port.berth, f"Have {ship.id} wait for troops off {self._now.hex_name(port.hex)}."
        )

    def _embark(self, ship: Batch, passengers: list[Batch], most: int | None) -> None:
        now = self._now
        room = spare_hold(ship, now.nation, now.catalogue)
        with now.because(f"Put troops aboard {ship.id}, to cross the water."):
            send(self._war, ship, ship.hex, "")
            for batch in passengers:
                bulk = now.catalogue[batch.design].template.bulk
                if (units := min(batch.units, most or batch.units, room // bulk - batch.disabled)) <= 0:
                    continue
                left = batch.units - units
                if left and now.order(Split(batch=batch.id, units=left, hex=batch.hex)):
                    batch.units = units
                if now.order(Board(batch=batch.id, carrier=ship.id)):
                    room -= batch.heads * bulk
                    batch.carrier = ship.id
                self._troops.release(batch)

    def _bulk(self, batches: list[Batch]) -> int:
        return sum(each.heads * self._now.catalogue[each.design].template.bulk for each in batches)

    def _ask_for_ships(self, army: list[Batch], shores: list[Shore]) -> None:
        war, design = self._war, self._war.appraiser.best(TRANSPORT)
        if design and (shores or self.invades):
            hold = self._now.catalogue[design.id][DesignStat.TRANSPORT]
            needed = ceil_div(self._bulk(army) * _EXPEDITION // 100, hold) if self.invades else 0
            war.wanted[TRANSPORT] = max(1, min(_MOST_TRANSPORTS, needed))
            war.sites[TRANSPORT] = army[0].hex if army else (shores or shores_in_reach(war))[0].berth

"""Ships: transports that settle and invade other shores, and the warships that escort them."""

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.deployment import Deployment, merge_alike, send
from newdawn.autoplay.war.geography import nearest_first
from newdawn.autoplay.war.odds import Force, joined, price_of
from newdawn.autoplay.war.roles import PIONEER, TRANSPORT, WARSHIP
from newdawn.autoplay.war.shores import Shore, shores_from, shores_in_reach
from newdawn.core.totals import ceil_div
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.movement.transport import Board, spare_hold
from newdawn.military.rules.organisation import Split
from newdawn.military.rules.state import Batch
from newdawn.research.rules.stats import DesignStat

_SETTLERS = 3
_MOST_TRANSPORTS = 6
_HUNTING_RANGE = 6


class Navy:
    def __init__(self, war: War, troops: Deployment, army_is_busy: bool) -> None:
        self._war, self._now, self._troops = war, war.now, troops
        self._may_invade = not army_is_busy
        self._enemy_ships = war.intelligence.positions(war.now.enemies, "naval")
        self._convoy: Batch | None = None
        self._chosen: set[str] = set()
        """The islands that a transport is already making for."""

    def sail(self) -> None:
        war, now = self._war, self._now
        ships = merge_alike(war, war.batches("naval", armed=False))
        for ship in (each for each in ships if now.catalogue[each.design][DesignStat.TRANSPORT]):
            if cargo := cargo_of(now.nation, ship):
                self._deliver(ship, cargo)
            else:
                self._fetch(ship)
        for ship in merge_alike(war, war.batches("naval")):
            self._patrol(ship)
        self._ask_for_ships()

    def _navigator(self, ship: Batch) -> Navigator:
        return navigator_for(ship, self._now, self._now.rules)

    def _open(self, shores: list[Shore]) -> list[Shore]:
        """Returns the shores that it may land on, the best first. An enemy's comes before empty land."""
        war, foes = self._war, self._war.foes
        shut = {each.owner for each in shores} - {None, *self._now.enemies}
        # Where a rival is already seen, the rest of the island is unlikely to be free.
        crowded = {war.landmass[each.hex] for each in shores if each.owner in shut}
        return sorted(
            (
                each
                for each in shores
                if each.owner not in shut
                and (each.hex in self._now.nation.chart or war.landmass[each.hex] not in crowded)
            ),
            key=lambda each: (each.owner not in foes, each.hex in war.opposition, -each.worth),
        )

    def _deliver(self, ship: Batch, cargo: list[Batch]) -> None:
        war, now, force = self._war, self._now, self._war.force(cargo)
        shores = self._open(list(shores_from(war, self._navigator(ship), [ship.hex])))
        walker = navigator_for(cargo[0], now, now.rules)
        winnable = (each for each in shores if walker[each.hex] is not None and self._can_land(force, each))
        if shore := next(winnable, None):
            landing, berth, self._convoy = shore.hex, shore.berth, self._convoy or ship
            self._chosen.add(war.landmass[landing])
        elif port := self._port(ship):
            landing, berth = port
        else:
            return
        name = now.hex_name(landing)
        if berth != ship.hex:
            send(war, ship, berth, f"Have {ship.id} carry its troops to the shore at {name}.")
            return
        with now.because(f"Land the troops aboard {ship.id} at {name}."):
            send(war, ship, berth, "")
            for batch in cargo:
                now.order(Move(batch=batch.id, hex=landing))

    def _can_land(self, force: Force, shore: Shore) -> bool:
        war = self._war
        safe = war.odds(force, war.opposition.get(shore.hex, {})) >= self._now.skill.attack_odds
        return safe and (shore.berth not in self._enemy_ships or bool(war.batches("naval")))

    def _port(self, ship: Batch, near: str | None = None) -> tuple[str, str] | None:
        """Returns a coastal hex of its own and the water beside it: the nearest to `near`, or to the ship."""
        mass, home, ports = self._war.landmass, set(self._now.nation.territory), []
        for berth, _ in nearest_first(self._navigator(ship), [ship.hex]):
            ports += [(label, berth) for label in neighbours(berth) if label in home]
            if ports and near is None:
                return ports[0]
        ports = [each for each in ports if near and mass.get(each[0]) == mass.get(near)]
        return min(ports, key=lambda port: distance(port[0], near or ""), default=None)

    def _fetch(self, ship: Batch) -> None:
        war, now = self._war, self._now
        shores = [
            each for each in self._open(shores_in_reach(war)) if war.landmass[each.hex] not in self._chosen
        ]
        fighting = bool(war.victim and war.victim not in war.borders) or any(
            each.owner or each.hex in war.opposition for each in shores[:1]
        )
        passengers = self._passengers(ship, fighting) if shores or fighting else []
        if not (port := self._port(ship, passengers[0].hex if passengers else None)):
            return
        if shores and not fighting and not passengers:
            war.wanted[PIONEER] += _SETTLERS
            war.sites[PIONEER] = port[0]
        ready = [each for each in passengers if distance(each.hex, ship.hex) <= 1]
        force = self._troops.force(ready)
        if ready and any(self._can_land(force, each) for each in shores):
            self._embark(ship, ready, None if fighting else _SETTLERS)
            return
        send(war, ship, port[1], f"Have {ship.id} wait for troops off {now.hex_name(port[0])}.")
        for batch in passengers:
            self._troops.assign(batch, port[0], f"go to {now.hex_name(port[0])} to take ship")

    def _passengers(self, ship: Batch, fighting: bool) -> list[Batch]:
        """Returns for a fight the strongest idle troops in one hex, and otherwise the nearest cheap ones."""
        now, troops = self._now, self._troops
        idle = [each for each in troops.idle() if not troops.has_task(each)]
        if not fighting:
            cheap = filter(self._war.is_cheap, idle)
            return sorted(cheap, key=lambda each: distance(each.hex, ship.hex))[:1]
        idle.sort(key=lambda each: -each.units * now.price(each.design))
        return [each for each in idle if each.hex == idle[0].hex] if self._may_invade else []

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
                self._troops.release(batch)

    def _patrol(self, ship: Batch) -> None:
        """Hunts the enemy ships that it can beat. Otherwise it keeps with the convoy, or in home waters."""
        war, now, force = self._war, self._now, self._war.force([ship])
        if convoy := self._convoy:
            goal = convoy.destination or convoy.hex
            if send(war, ship, goal, f"Have {ship.id} escort {convoy.id}."):
                return
        prey = [
            each.hex
            for each in war.intelligence.sightings
            if not each.age and each.contact.faction in now.enemies and each.hex not in war.landmass
            if distance(each.hex, ship.hex) <= _HUNTING_RANGE
            if war.odds(force, self._enemy_ships.get(each.hex, {})) >= now.skill.attack_odds
        ]
        for label in sorted(prey, key=lambda label: distance(label, ship.hex))[:1]:
            if send(war, ship, label, f"Have {ship.id} attack the ships at {now.hex_name(label)}."):
                return
        if port := self._port(ship):
            send(war, ship, port[1], f"Bring {ship.id} back into supply off {now.hex_name(port[0])}.")

    def _ask_for_ships(self) -> None:
        war, now = self._war, self._now
        transport, warship = war.appraiser.best(TRANSPORT), war.appraiser.best(WARSHIP)
        shores = shores_in_reach(war) if now.skill.sails_from <= now.month else []
        invading = any(each.owner and each.owner in (war.victim, *war.foes) for each in shores)
        if transport and invading and self._may_invade:
            bulk = sum(
                each.units * now.catalogue[each.design].template.bulk for each in war.batches("ground")
            )
            hold = now.catalogue[transport.id][DesignStat.TRANSPORT]
            war.wanted[TRANSPORT] = min(_MOST_TRANSPORTS, ceil_div(bulk * 2 // 3, hold))
        elif self._open(shores):
            war.wanted[TRANSPORT] = 1
        if shores:
            war.sites[TRANSPORT] = war.sites[WARSHIP] = shores[0].berth
        if warship:
            fleets = joined(force for key, force in war.intelligence.seen("naval").items() if key in war.foes)
            war.wanted[WARSHIP] = ceil_div(price_of(fleets) * 3 // 2, now.price(warship.id)) + invading

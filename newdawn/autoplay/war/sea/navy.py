"""Warships, which escort the transports, hunt the enemy's ships and harry its coast."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import Deployment, merge_alike, send
from newdawn.autoplay.war.odds import EVEN, joined, price_of
from newdawn.autoplay.war.roles import TRANSPORT, WARSHIP
from newdawn.autoplay.war.sea.blockades import enemy_coast, harry, ships_to_blockade
from newdawn.autoplay.war.sea.sea_lanes import keep_lanes
from newdawn.autoplay.war.sea.shores import port_for
from newdawn.autoplay.war.sea.transports import Transports
from newdawn.core.totals import ceil_div
from newdawn.military.rules.state import Batch

_HUNTING_RANGE = 6
# Its fleet's price, in percent of the enemy's.
_SUPERIORITY = 130


def sail(war: War, troops: Deployment) -> None:
    """Gives every ship its orders, and says how many warships it wants."""
    lanes, transports, coast = keep_lanes(war), Transports(war, troops), enemy_coast(war)
    transports.sail()
    war.wanted[TRANSPORT] += lanes
    for ship in merge_alike(war, war.batches("naval")):
        busy = _escort(war, ship, transports.convoy) or _hunt(war, ship) or _guard_lane(war, ship)
        if not (busy or harry(war, ship, coast)) and (port := port_for(war, ship)):
            send(war, ship, port.berth, f"Bring {ship.id} back into supply off {war.now.hex_name(port.hex)}.")
    ships = [
        each
        for each in war.intelligence.sightings
        if each.contact.faction in war.foes and _is_afloat(war, each.hex)
    ]
    if (ships or transports.invades or coast) and (design := war.appraiser.best(WARSHIP)):
        fleets = joined(force for key, force in war.intelligence.seen("naval").items() if key in war.foes)
        war.wanted[WARSHIP] = max(
            int(bool(ships) or transports.invades),
            ceil_div(price_of(fleets) * _SUPERIORITY // 100, war.now.price(design.id)),
            ships_to_blockade(war, war.now.catalogue[design.id], coast),
        )
        war.sites[WARSHIP] = war.sites.get(TRANSPORT) or war.now.nation.capital


def _is_afloat(war: War, label: str) -> bool:
    return label not in war.landmass


def _escort(war: War, ship: Batch, convoy: Batch | None) -> bool:
    if convoy is None:
        return False
    return send(war, ship, convoy.destination or convoy.hex, f"Have {ship.id} escort {convoy.id}.")


def _guard_lane(war: War, ship: Batch) -> bool:
    """Sends it to a transport whose lane is barred, if it is a match for the enemy's fleets."""
    now, forces = war.now, war.now.nation.forces
    raided = [forces.batches.get(lane.batch) for lane in forces.lanes if lane.state == "raided"]
    transport = next(filter(None, raided), None)
    if transport is None:
        return False
    fleets = joined(war.intelligence.positions(now.enemies, "naval").values())
    return war.odds(war.force([ship]), fleets) >= EVEN and send(
        war, ship, transport.hex, f"Have {ship.id} guard the sea lane of {transport.id}."
    )


def _hunt(war: War, ship: Batch) -> bool:
    """Sends it against the nearest enemy ships that it can beat, if they are near or blockade it."""
    blockade = war.now.nation.forces.blockade
    now, fleets = war.now, war.intelligence.positions(war.now.enemies, "naval")
    prey = [
        each.hex
        for each in war.intelligence.sightings
        if not each.age and each.contact.faction in now.enemies and _is_afloat(war, each.hex)
        if distance(each.hex, ship.hex) <= _HUNTING_RANGE or (blockade and each.hex in blockade.waters)
        if war.odds(war.force([ship]), fleets.get(each.hex, {})) >= now.skill.attack_odds
    ]
    label = min(prey, key=lambda each: distance(each, ship.hex), default=None)
    return label is not None and send(
        war, ship, label, f"Have {ship.id} attack the ships at {now.hex_name(label)}."
    )

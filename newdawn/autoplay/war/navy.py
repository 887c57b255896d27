"""Warships, which escort the transports and hunt the enemy's ships."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.deployment import Deployment, merge_alike, send
from newdawn.autoplay.war.odds import joined, price_of
from newdawn.autoplay.war.roles import TRANSPORT, WARSHIP
from newdawn.autoplay.war.shores import port_for
from newdawn.autoplay.war.transports import Transports
from newdawn.core.totals import ceil_div
from newdawn.military.rules.state import Batch

_HUNTING_RANGE = 6
# Its fleet's price, in percent of the enemy's.
_SUPERIORITY = 130


def sail(war: War, troops: Deployment) -> None:
    """Gives every ship its orders, and says how many warships it wants."""
    transports = Transports(war, troops)
    transports.sail()
    for ship in merge_alike(war, war.batches("naval")):
        if not (_escort(war, ship, transports.convoy) or _hunt(war, ship)) and (port := port_for(war, ship)):
            send(war, ship, port.berth, f"Bring {ship.id} back into supply off {war.now.hex_name(port.hex)}.")
    ships = [
        each
        for each in war.intelligence.sightings
        if each.contact.faction in war.foes and _is_afloat(war, each.hex)
    ]
    if (ships or transports.invades) and (design := war.appraiser.best(WARSHIP)):
        fleets = joined(force for key, force in war.intelligence.seen("naval").items() if key in war.foes)
        war.wanted[WARSHIP] = max(
            1, ceil_div(price_of(fleets) * _SUPERIORITY // 100, war.now.price(design.id))
        )
        war.sites[WARSHIP] = war.sites.get(TRANSPORT) or war.now.nation.capital


def _is_afloat(war: War, label: str) -> bool:
    return label not in war.landmass


def _escort(war: War, ship: Batch, convoy: Batch | None) -> bool:
    if convoy is None:
        return False
    return send(war, ship, convoy.destination or convoy.hex, f"Have {ship.id} escort {convoy.id}.")


def _hunt(war: War, ship: Batch) -> bool:
    """Sends it against the nearest enemy ships in sight that it can beat."""
    now, fleets = war.now, war.intelligence.positions(war.now.enemies, "naval")
    prey = [
        each.hex
        for each in war.intelligence.sightings
        if not each.age and each.contact.faction in now.enemies and _is_afloat(war, each.hex)
        if distance(each.hex, ship.hex) <= _HUNTING_RANGE
        if war.odds(war.force([ship]), fleets.get(each.hex, {})) >= now.skill.attack_odds
    ]
    label = min(prey, key=lambda each: distance(each, ship.hex), default=None)
    return label is not None and send(
        war, ship, label, f"Have {ship.id} attack the ships at {now.hex_name(label)}."
    )

"""Transports that keep its beachheads in supply."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.bombardment import give_duty
from newdawn.autoplay.war.sea.shores import port_for
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.duties.orders import Supply
from newdawn.military.rules.duties.stations import waters_beside
from newdawn.military.rules.movement.routes import Halt
from newdawn.military.rules.organisation import Split
from newdawn.military.rules.state import Batch

_TRIES = 2


def keep_lanes(war: War) -> int:
    """Gives one transport to each island where its troops need a lane. Returns how many such there are."""
    now, mass, forces = war.now, war.landmass, war.now.nation.forces
    ships = [each for each in war.batches("naval", armed=False) if not cargo_of(now.nation, each)]
    if not forces.cut_off and not any(each.duty for each in ships):
        return 0
    foes = war.foes
    fronts = {mass.get(at) for at, seen in now.nation.chart.items() if seen.owner in foes}
    manned = {mass.get(each.hex) for each in forces.batches.values() if not each.carrier} - {None}
    served = set[str | None]()
    for ship in ships:
        if ship.duty and (island := mass.get(ship.duty.hex)) in (fronts & manned) - served:
            served.add(island)
        elif ship.duty:
            now.order(Halt(batch=ship.id), f"End the sea lane of {ship.id}, which no troops need.")
    lacking = ({mass.get(at) for at in forces.cut_off} & manned) - served
    for island in sorted(filter(None, lacking)):
        shores = [
            at for at in forces.cut_off if mass.get(at) == island and waters_beside(at, now.nation, now.rules)
        ]
        free = [
            each for each in ships if not each.duty and Supply.suits(now.catalogue[each.design], now.rules)
        ]
        pairs = [(ship, shore) for ship in free for shore in shores if shore not in war.enemy_troops]
        pairs.sort(key=lambda pair: distance(pair[0].hex, pair[1]))
        any(_open_lane(war, *pair) for pair in pairs[:_TRIES])
    return len(served | lacking)


def _open_lane(war: War, ship: Batch, shore: str) -> bool:
    """Puts one ship of a batch on a lane, and sends the rest home."""
    now = war.now
    with now.because(f"Have {ship.id} supply the troops at {now.hex_name(shore)}, who are cut off overseas."):
        if (opened := give_duty(war, ship, Supply(batch=ship.id, hex=shore), "")) and ship.units > 1:
            port = port_for(war, ship)
            if port and now.order(Split(batch=ship.id, units=ship.units - 1, hex=port.berth)):
                ship.units = 1
    return opened

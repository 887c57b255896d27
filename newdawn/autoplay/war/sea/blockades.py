"""Warships off an enemy's coast, which shell it or blockade it, whichever would cost the enemy more."""

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.bombardment import bombard, can_face, give_duty, harm_of, works_to_bombard
from newdawn.core.goods import INDUSTRY
from newdawn.core.totals import ceil_div
from newdawn.military.rules.duties.blockade import bulk_of
from newdawn.military.rules.duties.orders import Blockade
from newdawn.military.rules.duties.stations import waters_beside
from newdawn.military.rules.state import Batch
from newdawn.military.rules.upkeep import in_supply
from newdawn.research.rules.specs import Specs

_TRIES = 2
_FURTHEST = 12
# Out of supply a ship's morale falls, so it sets out above one figure and turns home below another.
_SETS_OUT, _TURNS_HOME = 48, 30
# The most that it spends on a blockade, in percent of its army's might.
_SHARE_OF_MIGHT = 40


def enemy_coast(war: War) -> list[str]:
    """Returns its foes' hexes that touch water, as far as it knows them."""
    now, foes = war.now, war.foes
    chart = now.nation.chart.items() if foes else ()
    return [at for at, seen in chart if seen.owner in foes and waters_beside(at, now.nation, now.rules)]


def harry(war: War, ship: Batch, coast: list[str]) -> bool:
    """Gives a warship a duty off the enemy's coast. Returns False if it is unfit, or there is none for it."""
    now = war.now
    supplied = in_supply(ship.hex, now.nation, now.rules)
    if ship.morale < (_TURNS_HOME if ship.duty else _SETS_OUT):
        return False
    if ship.rounds_fired >= now.rules.logistics.rounds_carried and not supplied:
        return False
    near = sorted((at for at in coast if distance(at, ship.hex) <= _FURTHEST), key=lambda at: _way(ship, at))
    for label in (at for at in war.attacks if at in near and distance(at, ship.hex) <= 2):
        if bombard(war, ship, label, "to support the attack on it"):
            return True
    if not near:
        return False
    shelling = harm_of(war, ship) // max(1, len(now.nation.economy.structures))
    if shelling > _harm_of_blockade(war, ship, now.nation.chart[near[0]].owner) and any(
        bombard(war, ship, label) for label in works_to_bombard(war, ship, near)[:_TRIES]
    ):
        return True
    safe = [at for at in near[: 3 * _TRIES] if can_face(war, ship, at)]
    return any(
        give_duty(
            war,
            ship,
            Blockade(batch=ship.id, hex=label),
            f"Have {ship.id} blockade the coast at {now.hex_name(label)}, to cut the enemy's trade.",
        )
        for label in safe[:_TRIES]
    )


def _way(ship: Batch, label: str) -> tuple[bool, int, str]:
    """Ranks the hex of a ship's duty first, so that it is not ordered about for nothing."""
    return not (ship.duty and ship.duty.hex == label), distance(label, ship.hex), label


def _harm_of_blockade(war: War, ship: Batch, foe: str | None) -> int:
    """Returns the percent of a foe's earnings that a ship would stop, if the foe earns as it does itself."""
    now, rules, chart = war.now, war.now.rules, war.now.nation.chart
    if not Blockade.is_allowed(rules) or not now.briefing.report:
        return 0
    land = {at for at, seen in chart.items() if seen.owner == foe}
    edge = sum(not land.issuperset(neighbours(at)) for at in land)
    closed = min(edge, bulk_of(ship, now.catalogue) // rules.blockade.bulk_per_hex)
    trade = now.briefing.report.figures["trade"].value
    earnings = trade + now.capacity(INDUSTRY) * (rules.industry.idle_wealth + rules.treasury.industry_price)
    return rules.blockade.trade * closed * trade // max(1, edge * earnings)


def ships_to_blockade(war: War, specs: Specs, coast: list[str]) -> int:
    """Returns how many of a design would shut the ports of its foes overseas, if it can spare them."""
    now, rules = war.now, war.now.rules.blockade
    home = war.landmass.get(now.nation.capital)
    overseas = sum(war.landmass.get(at) != home for at in coast) if now.temperament.reach else 0
    needed = ceil_div(overseas * rules.shuts_ports * rules.bulk_per_hex, 100 * max(1, specs.template.bulk))
    return min(needed, war.own_might * _SHARE_OF_MIGHT // 100 // specs.price[INDUSTRY]) if needed else 0

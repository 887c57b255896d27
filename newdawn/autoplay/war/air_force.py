"""Aircraft: they join the army's attacks, strike by themselves with the odds, and hunt other aircraft."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.deployment import merge_alike, send
from newdawn.autoplay.war.odds import price_of
from newdawn.autoplay.war.roles import LINE
from newdawn.military.rules.combat.fighter import reaches
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.movement.sorties import layer_of
from newdawn.military.rules.organisation import TakeStance
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import SURFACE

_TRIES = 4


def fly(war: War) -> None:
    for wing in merge_alike(war, war.batches("flight")):
        if not any(_sortie(war, wing, *mission) for mission in _missions(war, wing)[:_TRIES]):
            _stand_down(war, wing)


def _missions(war: War, wing: Batch) -> list[tuple[str, str]]:
    """Returns the hexes that it could fly against this month, each with its purpose, the best first."""
    now, troop, force = war.now, war.troop(wing), war.force([wing])
    navigator = navigator_for(wing, now, now.rules)
    odds = now.skill.attack_odds
    aircraft = war.intelligence.positions(now.enemies, "flight")
    missions = [
        (label, "attack the aircraft at")
        for label, enemies in aircraft.items()
        if any(reaches(weapon, troop.layer, each.layer) for weapon in troop.specs.weapons for each in enemies)
        if war.odds(force, enemies) >= odds
    ]
    if any(reaches(weapon, troop.layer, SURFACE) for weapon in troop.specs.weapons):
        missions += [(label, "support the attack on") for label in war.attacks]
        targets = war.enemy_troops | war.intelligence.positions(now.enemies, "naval")
        missions += [
            (label, "bomb the enemy at")
            for label in sorted(targets, key=lambda label: -price_of(targets[label]))
            if now.temperament.reach and war.odds(force, targets[label]) >= odds
        ]
    return [each for each in missions if distance(wing.hex, each[0]) * navigator.least <= navigator.speed]


def _sortie(war: War, wing: Batch, label: str, purpose: str) -> bool:
    now, troop = war.now, war.troop(wing)
    with now.because(f"Have {wing.id} {purpose} {now.hex_name(label)}."):
        sent = send(war, wing, label, "")
        if sent and layer_of(wing, troop.specs, now.rules) != LAYERS[troop.layer]:
            now.order(TakeStance(batch=wing.id, stance=wing.stance, layer=LAYERS[troop.layer]))
    return sent


def _stand_down(war: War, wing: Batch) -> None:
    """Keeps it on its runway, or if it needs none, in supply near the army."""
    now = war.now
    if navigator_for(wing, now, now.rules).mobility.runway:
        send(war, wing, wing.hex, f"Ground {wing.id}, which has nothing to attack.")
    elif base := war.home_near(war.sites.get(LINE, wing.hex)):
        send(war, wing, base, f"Bring {wing.id} to {now.hex_name(base)}, in supply and near the army.")

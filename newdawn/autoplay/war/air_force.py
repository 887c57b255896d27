"""Aircraft: they join the army's attacks, strike with the odds, hunt other aircraft and bomb structures."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.bombardment import bombard, bombarded, harm_of, is_shelled, works_to_bombard
from newdawn.autoplay.war.land.deployment import merge_alike, send
from newdawn.autoplay.war.odds import price_of
from newdawn.autoplay.war.roles import LINE
from newdawn.military.rules.combat.fighter import reaches
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.movement.sorties import layer_of
from newdawn.military.rules.organisation import TakeStance
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import SURFACE
from newdawn.research.rules.stats import PartStat

_TRIES = 4


def fly(war: War) -> None:
    for wing in merge_alike(war, war.batches("flight")):
        flown = any(_sortie(war, wing, *mission) for mission in _missions(war, wing)[:_TRIES])
        if not (flown or _bomb_structures(war, wing)):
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
    if any(weapon[PartStat.ANTI_AIR] for weapon in troop.specs.weapons):
        missions += [(at, "wait for the bombers over") for at in bombarded(war) if not is_shelled(war, at)]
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
    with war.now.because(f"Have {wing.id} {purpose} {war.now.hex_name(label)}."):
        if sent := send(war, wing, label, ""):
            _take_layer(war, wing)
    return sent


def _bomb_structures(war: War, wing: Batch) -> bool:
    """Sends it against the best of a foe's structures in range, if it would outdo their repairs."""
    now = war.now
    if not (war.foes and now.temperament.reach and harm_of(war, wing)):
        return False
    navigator = navigator_for(wing, now, now.rules)
    reach = navigator.speed // navigator.least
    if navigator.mobility.runway and navigator.reach is not None:
        reach = min(reach, navigator.reach // 2)
    near = [label for label in war.rival_works if distance(wing.hex, label) <= reach]
    if sent := any(bombard(war, wing, label) for label in works_to_bombard(war, wing, near)[:_TRIES]):
        _take_layer(war, wing)
    return sent


def _take_layer(war: War, wing: Batch) -> None:
    troop = war.troop(wing)
    if layer_of(wing, troop.specs, war.now.rules) != (layer := LAYERS[troop.layer]):
        reason = f"Have {wing.id} fly {layer}, from where it can hit the ground."
        war.now.order(TakeStance(batch=wing.id, stance=wing.stance, layer=layer), reason)


def _stand_down(war: War, wing: Batch) -> None:
    """Keeps it on its runway, or if it needs none, in supply near the army."""
    now = war.now
    if navigator_for(wing, now, now.rules).mobility.runway:
        send(war, wing, wing.hex, f"Ground {wing.id}, which has nothing to attack.")
    elif base := war.home_near(war.sites.get(LINE, wing.hex)):
        send(war, wing, base, f"Bring {wing.id} to {now.hex_name(base)}, in supply and near the army.")

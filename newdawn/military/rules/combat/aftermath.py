"""What a battle does to one side's morale and veterancy."""

from collections.abc import Sequence

from newdawn.factions.rules.population import RATE
from newdawn.factions.rules.support import add_support_change
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.fighter import Fighter
from newdawn.military.rules.theatre import Military
from newdawn.military.rules.training import roll_for_veterancy


def _strength(fighters: Sequence[Fighter]) -> int:
    return sum(each.engaged * each.strength for each in fighters)


def _quality(fighters: Sequence[Fighter]) -> int:
    """The worth of an average unit, which each level of experience raises by a quarter."""
    worth = sum(each.engaged * each.strength * (100 + 25 * each.experience) for each in fighters)
    return worth // max(1, sum(each.engaged for each in fighters))


def apply_aftermath(military: Military, battle: Battle, victors: Sequence[str]) -> None:
    context, faction = military.context, military.nation.id
    rules = context.rules.morale
    ours = [each for each in battle.fighters if each.faction == faction]
    theirs = [
        each
        for each in battle.fighters
        if each.faction in battle.field.enemies[faction] and faction in each.seen_by
    ]
    won, lost = faction in victors, all(each.fate != "held" for each in ours)
    # Beating a token force is nothing to be proud of, and teaches nothing.
    risked = (
        _strength([each for each in theirs if each.reach]) * 100
        >= _strength(ours) * context.rules.experience.real_risk
    )
    edge = risked and _quality(ours) * 100 >= _quality(theirs) * rules.edge_ratio
    outclassed = _quality(theirs) * 100 >= _quality(ours) * rules.edge_ratio

    casualties = (
        sum((each.disabled + each.destroyed) * each.strength for each in ours) * 100 // _strength(ours)
    )
    support = context.rules.support
    if _strength(ours) * RATE >= support.least_battle * military.nation.citizens:
        add_support_change(context, "Victory", support.victory * (won and risked))
        add_support_change(context, "Defeat", support.defeat * lost)
        add_support_change(
            context, "Heavy losses", support.heavy_losses * (casualties >= rules.heavy_losses_from)
        )
    exposed = {layer for each in theirs for layer in each.reach}
    for fighter in (each for each in ours if each.specs.propulsion):
        for reason, amount, felt in (
            ("Victory", rules.victory, won and risked),
            ("Defeat", rules.defeat, lost or fighter.fate == "routed"),
            ("Light losses", rules.light_losses, risked and fighter.losses < rules.light_losses_below),
            ("Heavy losses", rules.heavy_losses, fighter.losses >= rules.heavy_losses_from),
            ("An edge over the enemy", rules.edge, edge),
            ("Outclassed", rules.outclassed, outclassed),
        ):
            military.change_morale(fighter.id, reason, amount * felt)
        if risked and fighter.units and fighter.layer in exposed:
            roll_for_veterancy(context, military.nation.forces.batches[fighter.id])

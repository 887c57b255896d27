"""Ships that join a battle ashore, and what they and aircraft then do to a hex's unarmed structures."""

from collections import Counter
from collections.abc import Mapping

from newdawn.core.goods import INDUSTRY
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import condition
from newdawn.military.rules.combat.fighter import reaches
from newdawn.military.rules.combat.losses import damage_in_words
from newdawn.military.rules.combat.targeting import penetration
from newdawn.military.rules.duties.stations import doing
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import SURFACE, landscape_of, layer_at, signature
from newdawn.military.rules.theatre import Military, Post, Theatre
from newdawn.research.rules.specs import PartSpecs, Specs
from newdawn.research.rules.stats import DesignStat, PartStat

# By weapon, the rounds fired by all the units that have it.
Barrage = Mapping[PartSpecs, int]

# Rates of fire are in tenths of a shot, and the share of shots that hit is a percentage.
_WHOLE_HIT = 10 * 100
_WHOLE_BARRAGE = 10**6


def damage_to(target: Specs, barrage: Barrage, rules: MilitaryRules) -> int:
    """Returns the damage that a whole barrage would do to structures of one design."""
    fired = sum(
        rounds * weapon[PartStat.RATE_OF_FIRE] * penetration(weapon, target, rules.combat.graze)
        for weapon, rounds in barrage.items()
    )
    return fired * rules.bombardment.hits // _WHOLE_HIT


def with_ships_ashore(theatre: Theatre, posts: Mapping[str, list[Post]]) -> dict[str, list[Post]]:
    """Returns the posts with each bombarding ship in the hex that it fires on, and notes who bombards.

    A ship that has a battle in its own hex fights that one, and bombards nothing this month.
    """
    moved, at_sea = dict(posts), dict[str, bool]()
    for military in theatre.militaries.values():
        for batch, label in doing("bombard", military.nation, military.catalogue):
            place = theatre.hexes.get(label)
            if (
                batch.id not in military.requisitions
                or not place
                or place.owner not in military.nation.enemies
            ):
                continue
            if batch.hex != label:
                if batch.hex not in at_sea:
                    field = theatre.field(batch.hex, posts[batch.hex])
                    at_sea[batch.hex] = field is not None and theatre.would_fight(posts[batch.hex], field)
                if at_sea[batch.hex]:
                    continue
                moved[batch.hex] = [post for post in moved[batch.hex] if post.force is not batch]
                moved[label] = [*moved.get(label, ()), Post(military, batch)]
            military.bombarding.add(batch.id)
    return moved


def bombard_structures(theatre: Theatre) -> None:
    """Has the batches that are still in place after the battles fire on the structures there."""
    for military in theatre.militaries.values():
        groups: dict[str, list[Batch]] = {}
        for batch, label in doing("bombard", military.nation, military.catalogue):
            if batch.id in military.bombarding:
                groups.setdefault(label, []).append(batch)
        for label, batches in sorted(groups.items()):
            barrage = Counter[PartSpecs]()
            for batch in batches:
                barrage.update(_fire(theatre, military, batch, label))
            # A forecast has no rivals.
            if barrage and (owner := theatre.militaries.get(theatre.hexes[label].owner or "")):
                detection = max(military.catalogue[each.design][DesignStat.DETECTION] for each in batches)
                _land(military, owner, label, _targets(theatre, owner, label, detection), barrage)


def _fire(theatre: Theatre, military: Military, batch: Batch, label: str) -> Barrage:
    """Spends a batch's ammunition. No hidden flaw counts, since only a battle would reveal it."""
    context, rules, specs = military.context, theatre.rules, military.catalogue[batch.design]
    layer = layer_at(specs, batch.layer, landscape_of(theatre.hexes[label], rules), rules)
    weapons = Counter(each for each in specs.weapons if reaches(each, layer, SURFACE))
    rounds = min(rules.bombardment.rounds, rules.logistics.rounds_carried - batch.rounds_fired)
    name = context.hex_name(label)
    if not weapons or rounds <= 0:
        why = "it has no ammunition left" if weapons else "it is too high to hit the ground"
        context.warn(
            "bombardment_missed",
            f"{batch.id} could not bombard {name}, as {why}.",
            batch.id,
            batches=[batch.id],
        )
        return {}
    batch.rounds_fired += rounds
    batch.fought = True
    military.visited.add(label)
    context.tell(
        "bombardment",
        f"{batch.id} bombarded {name} for {counted(rounds, 'round')}.",
        batch.id,
        batches=[batch.id],
    )
    return {weapon: count * batch.units * rounds for weapon, count in weapons.items()}


def _targets(theatre: Theatre, owner: Military, label: str, detection: int) -> list[Structure]:
    """Returns the unarmed structures that still work and that the attacker can spot, the dearest first."""
    rules, catalogue = theatre.rules, owner.catalogue
    landscape = landscape_of(theatre.hexes[label], rules)
    targets = [
        each
        for each in owner.nation.economy.structures.values()
        if each.hex == label and not (specs := catalogue[each.design]).weapons and condition(each, specs)
        if signature(owner.actual[each.design], 1, SURFACE, landscape, rules) + detection
        >= rules.sight.threshold
    ]
    return sorted(targets, key=lambda each: (-catalogue[each.design].price[INDUSTRY], len(each.id), each.id))


def _land(
    attacker: Military, owner: Military, label: str, targets: list[Structure], barrage: Barrage
) -> None:
    """Fires on one structure until it is out of action, and then on the next."""
    context, left, hit, stopped = owner.context, _WHOLE_BARRAGE, 0, 0
    context.warn(
        "bombarded",
        f"{attacker.nation.name} bombarded {context.hex_name(label, near=True)}.",
        label,
        hex=label,
    )
    for structure in targets:
        specs = owner.catalogue[structure.design]
        whole = damage_to(specs, barrage, context.rules)
        if damage := min(specs[DesignStat.HEALTH] - structure.damage, whole * left // _WHOLE_BARRAGE):
            structure.damage += damage
            left = max(0, left - ceil_div(damage * _WHOLE_BARRAGE, whole))
            hit, stopped = hit + 1, stopped + (structure.damage == specs[DesignStat.HEALTH])
            context.warn(
                "structure_damaged",
                damage_in_words(owner, structure, "by the bombardment"),
                hex=structure.hex,
            )
            if structure.damage < specs[DesignStat.HEALTH]:
                break
    result = f"hit {counted(hit, 'structure')}, and put {stopped or 'none'} out of action"
    if not hit:
        result = "hit no structure that was still working"
    attacker.context.tell(
        "bombardment_result",
        f"The bombardment of {attacker.context.hex_name(label)} {result}.",
        label,
        hex=label,
    )

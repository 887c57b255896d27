"""Nuclear, chemical and biological strikes, and troops on poisoned ground."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from newdawn.atlas.hexes import around, distance
from newdawn.atlas.orders import HexName
from newdawn.core.calendar import Step
from newdawn.core.checks import Result
from newdawn.core.goods import multiplied
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Choices, Objection, error
from newdawn.core.totals import Total, scaled
from newdawn.core.wording import counted
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import condition
from newdawn.factions.rules.contamination import harm
from newdawn.factions.rules.population import RATE, change_citizens
from newdawn.factions.rules.support import add_support_change
from newdawn.military.rules.batches import BatchOrder, batch_options, specs_of
from newdawn.military.rules.combat.losses import leave_wrecks, raze, sink_excess_cargo
from newdawn.military.rules.conquest import civilians_by_hex
from newdawn.military.rules.headcount import tell_casualties
from newdawn.military.rules.schema import MilitaryRules, Warhead
from newdawn.military.rules.state import Batch, MilitaryView
from newdawn.military.rules.terrain import landscape_of
from newdawn.military.rules.theatre import Military, Post, Theatre, fighter_for
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.discoveries import try_stats
from newdawn.research.rules.history import Toll
from newdawn.research.rules.inventions import can_use_cap
from newdawn.research.rules.specs import PartSpecs, Specs
from newdawn.research.rules.stats import DesignStat, PartStat


class Armament(NamedTuple):
    key: str
    level: int
    weapon: PartSpecs

    def reach(self, rules: MilitaryRules) -> int:
        """How many hexes away it can strike."""
        return self.weapon[PartStat.RANGE] // rules.strikes.range_per_hex

    def strength(self, rules: MilitaryRules) -> int:
        """The warhead's strength, in hundredths of a level.

        Only flaws change it, unlike a weapon's damage.
        """
        flaws = Effects(each for key in self.weapon.flaws for each in rules.flaws[key].modifiers)
        return (
            self.level * flaws.total(PartStat.DAMAGE, ("Yield", 100), tags=self.weapon.tags).within(0).value
        )


class _Blast(NamedTuple):
    by: Military
    key: str
    hex: str
    strength: int
    """Hundredths of a level."""


def armament(specs: Specs, rules: MilitaryRules) -> Armament | None:
    fitted = (
        Armament(key, level, weapon)
        for weapon in specs.weapons
        for key, level in weapon.caps
        if key in rules.warheads
    )
    return next(fitted, None)


def _unprotected(specs: Specs, amount: int) -> int:
    return amount * max(0, 100 - specs[DesignStat.PROTECTION]) // 100


class Strike(BatchOrder):
    """Fire one warhead at a hex, after movement. It harms all who are there, and costs Domestic Support."""

    type: Literal["strike"] = "strike"
    hex: HexName
    """A charted hex within range of where the batch ends its move."""

    syntax = "strike {batch} at {hex}"
    example = "strike B1 at K12"
    step = Step.STRIKES

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        batches = view.nation.forces.batches
        armed = {key for key, batch in batches.items() if armament(specs_of(batch, view, rules), rules)}
        return {"batch": [option for option in batch_options(view) if option[0] in armed]}

    def subject(self, view: MilitaryView) -> str:
        return f"the strike by {self.batch}"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        nation, fitted = view.nation, armament(specs_of(batch, view, rules), rules)
        if fitted is None:
            yield error(
                f"{batch.id} has no warhead, and a strike only fires warheads. "
                "To attack with its own weapons, move it to the hex."
            )
        elif not batch.units or batch.carrier:
            yield error(f"{batch.id} has no warhead that it can fire.")
        elif distance(batch.hex, self.hex) > (reach := fitted.reach(rules)):
            yield error(
                f"From {view.hex_name(batch.hex)}, {batch.id} reaches {counted(reach, 'hex')}, "
                f"which falls short of {view.hex_name(self.hex)}."
            )
        if (seen := nation.chart.get(self.hex)) is None:
            yield error(f"{view.hex_name(self.hex)} is not on your chart.")
        elif seen.owner and seen.owner != nation.id and seen.owner not in nation.enemies:
            yield error(f"You are not at war with {view.factions[seen.owner].name}.")


def launch_strikes(theatre: Theatre) -> None:
    """Carries out the month's strikes. All are launched before any lands."""
    blasts = [
        blast
        for military in theatre.militaries.values()
        for order in military.context.orders(Strike)
        for blast in _launch(military, order)
    ]
    for blast in sorted(blasts, key=lambda each: each[1:]):
        if blast.hex in theatre.hexes:
            _land(theatre, blast)
    for military in theatre.militaries.values():
        military.note_flaws_found()


def _launch(military: Military, order: Strike) -> Iterator[_Blast]:
    context, rules, batch = military.context, military.context.rules, order.its_batch(military.context)
    specs = military.actual[batch.design]
    fitted = armament(specs, rules)
    assert fitted is not None
    warhead, name = rules.warheads[fitted.key], rules.caps[fitted.key].name
    payload = multiplied(warhead.payload, fitted.level)
    if lacks := context.ledger.lacks(payload):
        wanting = " and ".join(rules.goods[good].name for good in lacks)
        context.warn(
            "order_skipped",
            f"{batch.id} could not strike for lack of {wanting}.",
            batches=[batch.id],
        )
        return
    context.ledger.pay(payload, "Warheads")
    add_support_change(context, "Use of warheads", warhead.support)
    launcher = military.nation.research.designs[batch.design].metacaps[specs.parts.index(fitted.weapon)]

    def try_launcher(stat: PartStat, *, wasted: bool) -> None:
        try_stats(context, "strike", batch.design, order.hex, {stat}, Toll(warheads=int(wasted)), launcher)

    if distance(batch.hex, order.hex) > fitted.reach(rules):
        context.warn(
            "strike",
            f"The {name} that {batch.id} fired at {context.hex_name(order.hex)} fell short, and was lost.",
            hex=order.hex,
            batches=[batch.id],
        )
        try_launcher(PartStat.RANGE, wasted=True)
        return
    target = Total.of(
        [
            ("Skill", rules.combat.skill),
            ("Accuracy", fitted.weapon[PartStat.ACCURACY]),
            ("Experience", batch.experience),
        ]
    )
    check = context.open_dice.check(f"strike/{batch.id}", f"Strike on {context.hex_name(order.hex)}", target)
    try_launcher(PartStat.ACCURACY, wasted=check.result is Result.CRITICAL_FAILURE)
    if check.result is Result.CRITICAL_FAILURE:
        context.warn(
            "strike",
            f"The {name} that {batch.id} fired at {context.hex_name(order.hex)} was a dud.",
            hex=order.hex,
            batches=[batch.id],
        )
        return
    context.tell(
        "strike",
        f"{batch.id} fired a {name} at {context.hex_name(order.hex)}"
        f"{', and was wide of the mark' if check.failed else ''}.",
        hex=order.hex,
        batches=[batch.id],
    )
    try_launcher(PartStat.DAMAGE, wasted=False)
    strength = scaled(fitted.strength(rules), rules.strikes.near_miss if check.failed else 100)
    for label in around(order.hex, warhead.radius):
        away = distance(label, order.hex)
        yield _Blast(military, fitted.key, label, strength * rules.strikes.fringe**away // 100**away)


def _land(theatre: Theatre, blast: _Blast) -> None:
    rules, place = theatre.rules, theatre.hexes[blast.hex]
    warhead = rules.warheads[blast.key]
    if left := warhead.contamination * blast.strength // 100:
        place.contamination[warhead.contaminant] = place.contamination.get(warhead.contaminant, 0) + left
    for military in theatre.militaries.values():
        there = [
            each for each in military.serving() if each.hex == blast.hex and each.units and not each.carrier
        ]
        if there or place.owner == military.nation.id:
            is_known = can_use_cap(military.nation, blast.key, rules)
            name = rules.caps[blast.key].name if is_known else "warhead of an unknown kind"
            military.context.warn(
                "struck",
                f"{military.context.hex_name(blast.hex, near=True)} "
                f"was hit by a {name} from {blast.by.nation.name}.",
                hex=blast.hex,
            )
        if place.owner == military.nation.id:
            _devastate(theatre, military, blast, warhead)
        for batch in there:
            batch.fought = True
            military.change_morale(batch.id, "Warheads", rules.morale.struck)
            damage = _blast_damage(military, batch.design, warhead, blast)
            _wound(
                theatre,
                military,
                batch,
                military.actual,
                batch.units,
                damage,
                f"in the strike on {military.context.hex_name(blast.hex)}",
            )


def _blast_damage(military: Military, design: str, warhead: Warhead, blast: _Blast) -> int:
    """What gets through to one unit or structure. A blast that can hurt it reveals how it is flawed."""
    if damage := _unprotected(military.actual[design], warhead.damage * blast.strength // 100):
        stats = {DesignStat.HEALTH, DesignStat.PROTECTION}
        try_stats(military.context, "blast", design, blast.hex, stats, Toll(damage=damage))
    return damage


def _devastate(theatre: Theatre, military: Military, blast: _Blast, warhead: Warhead) -> None:
    dead = civilians_by_hex(military)[blast.hex] * min(RATE, warhead.deaths * blast.strength) // RATE
    change_citizens(military.context, "Warheads", -dead)
    for structure in in_order(military.nation.economy.structures) if warhead.wrecks_structures else ():
        if structure.hex == blast.hex:
            _batter(theatre, military, structure, _blast_damage(military, structure.design, warhead, blast))


def _batter(theatre: Theatre, military: Military, structure: Structure, damage: int) -> None:
    if not damage:
        return
    specs = military.actual[structure.design]
    structure.damage += damage
    if structure.damage >= 2 * specs[DesignStat.HEALTH]:
        raze(theatre, military, structure)
        return
    name, left = military.nation.research.designs[structure.design].name, condition(structure, specs)
    military.context.warn(
        "structure_damaged",
        f"The {name} at {military.context.hex_name(structure.hex)} was damaged by the strike, "
        f"and works at {left}%.",
        hex=structure.hex,
    )


def _wound(
    theatre: Theatre,
    military: Military,
    batch: Batch,
    catalogue: Catalogue,
    hits: int,
    damage: int,
    where: str,
) -> None:
    if not hits or not damage:
        return
    fighter = fighter_for(
        Post(military, batch), landscape_of(theatre.hexes[batch.hex], theatre.rules), catalogue
    )
    fighter.take_hits(hits, damage)
    batch.units, batch.disabled, batch.damage = (
        fighter.units,
        batch.disabled + fighter.disabled,
        fighter.damage,
    )
    tell_casualties(military.context, batch, fighter.disabled, fighter.destroyed, where)
    leave_wrecks(theatre, military, batch, 0, fighter.destroyed)
    sink_excess_cargo(theatre, military, batch)


def suffer_contamination(theatre: Theatre) -> None:
    for military in theatre.militaries.values():
        _suffer_contamination(theatre, military)


def _suffer_contamination(theatre: Theatre, military: Military) -> None:
    for batch in military.serving():
        place = theatre.hexes[batch.hex]
        if place.contamination and batch.units and not batch.carrier:
            specs = military.catalogue[batch.design]
            rate = _unprotected(specs, harm(place, theatre.rules) * theatre.rules.logistics.attrition // 100)
            if damage := batch.units * specs[DesignStat.HEALTH] * min(RATE, rate) // RATE:
                military.context.warn(
                    "contaminated",
                    f"{batch.id} took {damage} damage "
                    f"from the contamination at {military.context.hex_name(batch.hex)}.",
                    hex=batch.hex,
                    batches=[batch.id],
                )
                _wound(
                    theatre,
                    military,
                    batch,
                    military.catalogue,
                    damage,
                    1,
                    f"by the contamination at {military.context.hex_name(batch.hex)}",
                )

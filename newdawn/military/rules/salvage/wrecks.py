"""Stripping wrecks, and mending one's own disabled units."""

from newdawn.core.dice import SEALED
from newdawn.core.goods import INDUSTRY, SUPPLIES
from newdawn.core.totals import Total, ceil_div
from newdawn.core.wording import counted
from newdawn.economy.rules.building import materials
from newdawn.military.rules.schema import MilitaryStat
from newdawn.military.rules.state import Wreck
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.captures import copy_metacap
from newdawn.research.rules.stats import DesignStat


def salvage(theatre: Theatre) -> None:
    """Has each hex's wrecks stripped by whoever is there with no enemy, or by its owner if nobody is."""
    posts = theatre.posts(theatre.wrecks) if theatre.wrecks else {}
    for label in sorted(theatre.wrecks):
        there = [
            post
            for post in posts.get(label, ())
            if not post.evading and "flight" not in post.military.catalogue[post.force.design].tags
        ]
        present = {post.military.nation.id for post in there} or {
            theatre.hexes[label].owner or ""
        } & theatre.militaries.keys()
        if finders := sorted(key for key in present if not theatre.militaries[key].nation.enemies & present):
            finder = theatre.militaries[
                theatre.dice.cup(SEALED, label).choose("salvage", f"Who salvages {label}", finders)
            ]
            _strip(theatre, finder, label, theatre.wrecks.pop(label))


def _strip(theatre: Theatre, finder: Military, label: str, wrecks: list[Wreck]) -> None:
    context, rules = finder.context, theatre.rules.salvage
    skill = context.effects.total(MilitaryStat.SALVAGE, ("Usual", 100)).within(0).value
    # Wrecks of one design are one heap, so that many small batches yield what one large one would.
    heaps: dict[tuple[str, str], tuple[int, int]] = {}
    for wreck in wrecks:
        disabled, destroyed = heaps.get((wreck.faction, wreck.design), (0, 0))
        heaps[wreck.faction, wreck.design] = disabled + wreck.disabled, destroyed + wreck.destroyed
    industry = 0
    for (faction, design), (disabled, destroyed) in sorted(
        heaps.items(), key=lambda heap: context.secrets.tag(*heap[0])
    ):
        specs, hulks = theatre.militaries[faction].catalogue[design], disabled + destroyed
        industry += specs.price[INDUSTRY] * hulks * min(100, rules.industry * skill // 100) // 100
        share = min(100, rules.resources * skill // 100)
        context.ledger.receive(
            {good: amount * hulks * share // 100 for good, amount in materials(specs).items()}, "Salvage"
        )
        if disabled:
            _recover_systems(finder, theatre.militaries[faction], design, disabled, label)
    finder.nation.economy.scrap += industry
    count = sum(sum(heap) for heap in heaps.values())
    scrap = f" and {industry} Industry next month" if industry else ""
    context.tell(
        "salvaged",
        f"You salvaged {counted(count, 'wreck')} at {finder.context.hex_name(label)}, for resources{scrap}.",
        hex=label,
    )


def _recover_systems(finder: Military, maker: Military, design: str, disabled: int, label: str) -> None:
    context, systems = finder.context, finder.nation.forces.systems
    target, heap = (
        Total.of([("Intact", context.rules.salvage.intact)]),
        context.secrets.tag(maker.nation.id, design),
    )
    for number, key in enumerate(maker.nation.research.designs[design].metacaps, 1):
        check = context.open_dice.check(
            f"salvage/{label}/{heap}/{number}", f"Intact systems at {context.hex_name(label)}", target
        )
        if check.passed:
            metacap = copy_metacap(maker.nation, key, finder.nation, context.secrets)
            count = min(disabled, ceil_div(disabled * (5 + max(0, check.margin)), 10))
            systems[metacap.id] = systems.get(metacap.id, 0) + count
            context.tell(
                "systems_recovered",
                f"You recovered {count} × {metacap.name} intact at {context.hex_name(label)}.",
                hex=label,
            )


def repair(military: Military) -> None:
    context, rules = military.context, military.context.rules
    for batch in military.serving():
        if not (batch.disabled or batch.damage) or batch.fought or not military.requisitions[batch.id].met:
            continue
        health, per_supply = (
            military.catalogue[batch.design][DesignStat.HEALTH],
            rules.structures.health_per_supply,
        )
        affordable = context.ledger.available(SUPPLIES) * per_supply - batch.damage
        if affordable < 0:
            continue
        mended = min(
            batch.disabled, ceil_div(batch.heads * rules.logistics.repair, 100), affordable // health
        )
        context.ledger.post(SUPPLIES, -ceil_div(mended * health + batch.damage, per_supply), "Repairs")
        batch.units, batch.disabled, batch.damage = batch.units + mended, batch.disabled - mended, 0
        if mended:
            context.tell(
                "repaired", f"{batch.id} has {counted(mended, 'unit')} back in service.", batches=[batch.id]
            )

"""Civil war: its outbreak at 0 Domestic Support, and its end."""

from msgspec.structs import replace

from newdawn.atlas.hexes import distance
from newdawn.core import lookup
from newdawn.core.cloning import clone
from newdawn.core.names import namesake
from newdawn.core.schema import MAX_NAME
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.cession import cede
from newdawn.economy.rules.state import Economy
from newdawn.engine.month.faction_month import FactionMonth
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.new_nations import beset_by_scavengers
from newdawn.factions.rules.population import change_citizens
from newdawn.factions.rules.state import CivilWar, Rival
from newdawn.factions.rules.support import shift_support
from newdawn.military.rules.batches import muster, remove_batch
from newdawn.military.rules.conquest import civilians_by_hex
from newdawn.military.rules.desertion import defect
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.state import Forces


def break_out(world: World, faction_months: dict[str, FactionMonth]) -> None:
    """Starts a civil war in each major faction at 0 support. One too small to divide stays in anarchy."""
    for loyal in list(faction_months.values()):
        nation, least = loyal.nation, loyal.context.rules.civil_war.least_citizens
        divisible = len(nation.territory) > 1 and nation.citizens >= least and nation.civil_war is None
        if nation.support == 0 and divisible and world.factions[nation.id].role == "major":
            rebels = FactionMonth(
                world, _found_rebels(world, loyal), (), loyal.context.rules, loyal.context.dice
            )
            faction_months[rebels.nation.id] = rebels
            _secede(loyal, rebels)
            _take_arms(loyal, rebels)


def _rebel_name(world: World, of: str) -> str:
    names = (
        f"{of[: MAX_NAME - 12]} Rebels{f' {number}' if number > 1 else ''}"
        for number in range(1, len(world.factions) + 2)
    )
    return next(name for name in names if namesake(name, lookup.names(world.factions)) is None)


def _found_rebels(world: World, loyal: FactionMonth) -> Nation:
    """They know what the nation knew, and are as blind to its flaws."""
    old, rival = (
        loyal.nation,
        Rival(f"f{len(world.factions) + 1}", _rebel_name(world, loyal.nation.name), "rebels"),
    )
    research = clone(old.research)
    research.projects, research.commitment, research.commitment_floor, research.point_months = [], 0, 0, 0
    research.fixes = {}
    research.metacaps = {
        key: each for key, each in research.metacaps.items() if each.researched or each.origin
    }
    for metacap in research.metacaps.values():
        metacap.origin = metacap.origin or world.secrets.tag(old.id, metacap.id)
    research.designs = {
        key: replace(each, origin=each.origin or world.secrets.tag(old.id, key))
        for key, each in research.designs.items()
    }
    if old.id in world.secrets.flaws:
        world.secrets.flaws[rival.id] = dict(world.secrets.flaws[old.id])
    opening = loyal.context.rules.opening
    world.factions[rival.id] = rival
    world.nations[rival.id] = nation = Nation(
        id=rival.id,
        name=rival.name,
        capital=old.capital,
        citizens=0,
        support=loyal.context.rules.civil_war.rebel_support,
        traits=list(old.traits),
        chart=dict(old.chart),
        places_seen=dict(old.places_seen),
        counters={prefix: old.counters[prefix] for prefix in ("M", "D")},
        research=research,
        economy=Economy(
            {}, dict(opening.mobilised), limits=dict(opening.limits), burn_limits=dict(opening.burn_limits)
        ),
        forces=Forces(),
    )
    beset_by_scavengers(world, nation)
    return nation


def _secede(loyal: FactionMonth, rebels: FactionMonth) -> None:
    """The rising starts as far from the capital as can be, and takes the land nearest to it."""
    old, rules = loyal.nation, loyal.context.rules.civil_war
    provinces = [label for label in old.territory if label != old.capital]
    heartland = max(provinces, key=lambda label: distance(label, old.capital))
    size, people = max(1, len(old.territory) * rules.land // 100), civilians_by_hex(loyal.military)
    for label in sorted(provinces, key=lambda label: distance(label, heartland))[:size]:
        cede(loyal.context, rebels.context, label, people[label])
    share = {good: max(0, held) * rules.land // 100 for good, held in sorted(old.economy.stocks.items())}
    loyal.context.ledger.pay(share, "Civil war")
    rebels.context.ledger.receive(share, "Civil war")


def _take_arms(loyal: FactionMonth, rebels: FactionMonth) -> None:
    context, rules, risen = loyal.context, loyal.context.rules, rebels.nation
    batches = sorted(
        (each for each in loyal.military.serving() if not each.carrier), key=lambda each: each.morale
    )
    for batch in batches[: len(batches) * rules.civil_war.batches // 100]:
        defect(loyal.military, rebels.military, batch)
    for name in list(rules.opening.batches)[:1]:
        if units := ceil_div(risen.citizens, rules.civil_war.citizens_per_unit):
            count_units(rebels.context, "gathered", units)
            muster(
                risen, lookup.get(risen.research.designs, name).id, risen.capital, units, context.month, rules
            )
    for side, other in ((loyal, rebels), (rebels, loyal)):
        side.nation.civil_war = CivilWar(other.nation.id, context.month)
        side.nation.revise(other.nation.id, war=True)
        held = ", ".join(map(side.context.hex_name, risen.territory))
        side.context.warn("civil_war", f"Civil war has broken out. {risen.name} hold {held}.")
    context.tell_gm("civil_war", f"civil war has broken out against {risen.name}.")
    shift_support(context, "The discontented have left", rules.civil_war.support)


def conclude(world: World, faction_months: dict[str, FactionMonth]) -> None:
    """Ends the civil wars that are over.

    A side with no land has lost. Peace, or too long a war, leaves two nations.
    """
    for side in faction_months.values():
        nation, war = side.nation, side.nation.civil_war
        if war is None or (other := faction_months.get(war.against)) is None:
            continue
        if not nation.territory:
            _end(world, side, other, f"The civil war is over: {other.nation.name} won.")
            shift_support(other.context, "Civil war won", side.context.rules.civil_war.victory)
            for batch in list(nation.forces.batches.values()):
                count_units(side.context, "surrendered", -batch.heads)
                remove_batch(side.context, batch)
            change_citizens(
                other.context, "Surrender", -change_citizens(side.context, "Surrender", -nation.citizens)
            )
        elif other.nation.territory and (
            war.against not in nation.enemies
            or world.month - war.since >= side.context.rules.civil_war.armistice_months
        ):
            _end(
                world,
                side,
                other,
                f"The civil war is settled: {nation.name} and {other.nation.name} go their own ways.",
            )


def _end(world: World, one: FactionMonth, other: FactionMonth, news: str) -> None:
    for side, foe in ((one, other), (other, one)):
        side.nation.civil_war = None
        side.nation.revise(
            foe.nation.id, war=False, truce_until=world.month + side.context.rules.diplomacy.truce_months
        )
        side.context.tell("civil_war_over", news)
        if (rival := world.factions[side.nation.id]).role == "rebels":
            world.factions[rival.id] = replace(rival, role="minor")
    one.context.tell_gm("civil_war_over", news)

"""Who holds each hex when the fighting is over, and who takes it."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from newdawn.atlas.hexes import distance
from newdawn.core.dice import SEALED
from newdawn.core.lookup import in_order
from newdawn.core.shares import pro_rata
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted
from newdawn.economy.rules.cession import cede, claim, residents
from newdawn.factions.rules.state import BaseNation
from newdawn.factions.rules.support import add_support_change
from newdawn.military.rules.batches import crews
from newdawn.military.rules.combat.losses import abandon
from newdawn.military.rules.movement.airfields import landing_place, runways
from newdawn.military.rules.movement.marching import bring_cargo
from newdawn.military.rules.movement.retreat import occupiers_of, refuge_for
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.movement.stranding import unload_excess
from newdawn.military.rules.scavenging import is_scavenger, plunder, would_settle
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import entry_cost, fuel_range, mobility_of
from newdawn.military.rules.theatre import Military, Post, Theatre


def _stands_firm(post: Post) -> bool:
    military, force = post
    return not post.evading and (
        not isinstance(force, Batch) or military.catalogue[force.design].holds_ground
    )


def holders(theatre: Theatre) -> dict[str, list[str]]:
    """Returns, by hex, the factions with armed ground forces or working defences there and no such enemy."""
    held = {}
    for label, posts in theatre.posts().items():
        present = {post.military.nation.id for post in posts if _stands_firm(post)}
        held[label] = sorted(key for key in present if not theatre.militaries[key].nation.enemies & present)
    return held


def civilians_by_hex(military: Military) -> dict[str, int]:
    nation = military.nation
    return residents(
        nation, max(0, nation.citizens - crews(nation, military.catalogue)), military.context.rules
    )


def most_claims(nation: BaseNation, rules: MilitaryRules) -> int | None:
    """Returns how many empty hexes a nation can claim this month, or None if there is no limit."""
    percent = rules.logistics.claim_percent
    return max(1, ceil_div(len(nation.territory) * percent, 100)) if percent else None


def _claims_that_wait(theatre: Theatre, takers: Mapping[str, Military]) -> list[str]:
    """Returns the empty hexes that must wait for another month, and tells those who hold them."""
    empty: dict[str, list[str]] = {}
    for label, taker in takers.items():
        if not theatre.hexes[label].owner and not is_scavenger(taker):
            empty.setdefault(taker.nation.id, []).append(label)
    waiting = []
    for key, labels in empty.items():
        context = theatre.militaries[key].context
        most = most_claims(context.nation, theatre.rules) or len(labels)
        if left := sorted(labels, key=partial(distance, context.nation.capital))[most:]:
            limit = counted(most, "empty hex", "empty hexes")
            text = f"You could claim only {limit} this month, so {counted(len(left), 'other')} must wait."
            context.tell("claims_wait", text, hex=left[0])
            waiting += left
    return waiting


def take_ground(theatre: Theatre) -> None:
    held = holders(theatre)
    takers = {label: taker for label in sorted(held) if (taker := _taker(theatre, label, held[label]))}
    for label in _claims_that_wait(theatre, takers):
        del takers[label]
    # People are counted before any hex falls, so that the order in which they fall decides nothing.
    losers = {owner for label in takers if (owner := theatre.hexes[label].owner)}
    people = {key: civilians_by_hex(theatre.militaries[key]) for key in losers & theatre.militaries.keys()}
    taken = Counter[tuple[str, str]]()
    for label, taker in takers.items():
        owner = theatre.hexes[label].owner
        if owner in people:
            loser = theatre.militaries[owner].context
            citizens = people[owner][label]
            toll = f", and {counted(citizens, 'citizen')} with it" if citizens else ""
            loser.warn(
                "hex_lost", f"{loser.hex_name(label)} has fallen to {taker.nation.name}{toll}.", hex=label
            )
            taken[owner, taker.nation.id] += citizens
            cede(loser, taker.context, label, citizens)
            add_support_change(loser, "Land lost", theatre.rules.support.land_lost)
        else:
            claim(taker.context, label)
        taker.context.tell(
            "captured" if owner else "claimed", f"{taker.context.hex_name(label)} is now yours.", hex=label
        )
    if theatre.rules.support.settling:
        _count_the_conquered(theatre, taken)
    plunder(theatre, held)
    _take_the_helpless(theatre, held)
    _drive_out_the_newly_raised(theatre, held)


def _count_the_conquered(theatre: Theatre, taken: Counter[tuple[str, str]]) -> None:
    """Updates who is conquered, from the citizens that changed hands, by loser and taker.

    A loser's conquered people are the first to go. They are freed if they go to the faction that they were
    taken from, and nobody is conquered in a civil war.
    """
    nations, gained = {key: each.nation for key, each in theatre.militaries.items()}, taken.copy()
    for loser, taker in taken:
        gained[loser, taker] -= (freed := min(taken[loser, taker], nations[loser].conquered.get(taker, 0)))
        if freed:
            nations[loser].conquered[taker] -= freed
    for loser in {loser for loser, _ in taken}:
        held = +Counter(nations[loser].conquered)
        lost = sum(people for pair, people in gained.items() if pair[0] == loser)
        nations[loser].conquered = pro_rata(max(0, held.total() - lost), held) if held else {}
    for (loser, taker), people in sorted((+gained).items()):
        factions = theatre.militaries[taker].context.factions
        if {factions[loser].role, factions[taker].role} <= {"major", "minor"}:
            nations[taker].conquered[loser] = nations[taker].conquered.get(loser, 0) + people


def _taker(theatre: Theatre, label: str, present: list[str]) -> Military | None:
    place = theatre.hexes[label]
    if present == [place.owner] or theatre.rules.terrain[place.terrain].water:
        return None
    militaries = [theatre.militaries[key] for key in present]
    militaries = [each for each in militaries if not is_scavenger(each) or would_settle(theatre, label)]
    if place.owner:
        militaries = [each for each in militaries if place.owner in each.nation.enemies]
    elif any(not each.nation.friends.issuperset(present) for each in militaries):
        return None
    return (
        theatre.dice.cup(SEALED, label).choose("claim", f"Who takes {label}", militaries)
        if militaries
        else None
    )


def _take_the_helpless(theatre: Theatre, held: Mapping[str, list[str]]) -> None:
    for military in theatre.militaries.values():
        for batch in military.serving():
            if (
                not batch.units
                and not batch.carrier
                and military.nation.enemies.intersection(held.get(batch.hex, ()))
            ):
                abandon(theatre, military, batch)


def _drive_out_the_newly_raised(theatre: Theatre, held: Mapping[str, list[str]]) -> None:
    """A batch that was raised this month cannot fight yet, so it leaves a hex that the enemy holds."""
    caught = [
        (military, batch)
        for military in theatre.militaries.values()
        for batch in in_order(military.nation.forces.batches)
        if batch.id not in military.requisitions
        and not batch.carrier
        and military.nation.enemies.intersection(held.get(batch.hex, ()))
    ]
    occupiers = occupiers_of(theatre.posts()) if caught else {}
    for military, batch in caught:
        context, name = military.context, military.nation.research.designs[batch.design].name
        news = (
            f"{batch.id} ({batch.heads} × {name}) was raised at {context.hex_name(batch.hex)} "
            "this month, too late to fight."
        )
        if refuge := refuge_for(theatre, military, batch, occupiers):
            stop(batch)
            batch.hex = refuge
            context.warn(
                "retreated",
                f"{news} It fell back to {context.hex_name(refuge)}.",
                hex=refuge,
                batches=[batch.id],
            )
        else:
            context.warn(
                "cut_off",
                f"{news} It had nowhere to fall back to, and surrendered.",
                hex=batch.hex,
                batches=[batch.id],
            )
            abandon(theatre, military, batch, "surrendered")


def land_aircraft(theatre: Theatre) -> None:
    for military in theatre.militaries.values():
        _land_aircraft(theatre, military)


def _land_aircraft(theatre: Theatre, military: Military) -> None:
    rules = theatre.rules
    flying = [
        each for each in military.serving() if mobility_of(military.catalogue[each.design], rules).runway
    ]
    fields = runways(military.nation, military.catalogue) if flying else []
    for batch in flying:
        base, reach = military.posts[batch.id], fuel_range(military.catalogue[batch.design], rules)
        left = (
            rules.logistics.longest_route
            if reach is None
            else max(reach - batch.hexes_run, distance(batch.hex, base))
        )
        if (label := landing_place(batch.hex, base, left, fields)) is not None:
            batch.hex, batch.route, batch.progress = label, (), 0
            if batch.destination == label:
                stop(batch)
        elif batch.moved or batch.hex not in military.nation.territory:
            military.context.warn(
                "no_runway", f"{batch.id} found no runway within range.", batches=[batch.id]
            )
            abandon(theatre, military, batch)
    bring_cargo(military)


def send_guests_home(theatre: Theatre) -> None:
    """Sends home the batches on land that is closed to them, and unloads overfull carriers."""
    unload_excess(theatre)
    for military in theatre.militaries.values():
        _send_guests_home(theatre, military)


def _send_guests_home(theatre: Theatre, military: Military) -> None:
    """For batches left on ground that a treaty no longer opens to them."""
    nation, rules = military.nation, theatre.rules
    for batch in in_order(nation.forces.batches):
        if batch.carrier or nation.may_enter(theatre.hexes[batch.hex].owner):
            continue
        mobility = mobility_of(military.catalogue[batch.design], rules)
        homes = [label for label in nation.territory if entry_cost(theatre.hexes[label], mobility, rules)]
        if homes:
            stop(batch)
            batch.hex = min(homes, key=lambda label: distance(label, batch.hex))
            military.context.tell(
                "sent_home",
                f"{batch.id} was escorted home to {military.context.hex_name(batch.hex)}.",
                hex=batch.hex,
                batches=[batch.id],
            )
    bring_cargo(military)

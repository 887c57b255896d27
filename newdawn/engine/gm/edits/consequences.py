"""What is drastic about a change to the world, so that a GM can be asked first."""

from collections.abc import Iterator

from newdawn.atlas.places import Places, place_name
from newdawn.core.lookup import in_order
from newdawn.core.wording import counted, series
from newdawn.engine.schema import Ruleset
from newdawn.engine.victory import judge
from newdawn.engine.world import Nation, World
from newdawn.military.rules.terrain import entry_cost, mobility_of
from newdawn.research.rules.catalogue import Catalogue


def consequences_of(before: World, old: Ruleset, after: World, new: Ruleset) -> Iterator[str]:
    """Yields the drastic results of a change. A danger that was there already is not named again."""
    for nation in in_order(after.nations):
        if (was := before.nations.get(nation.id)) is None or after.factions[nation.id].fallen:
            continue
        yield from _of_land(was, nation, after.places)
        if after.factions[nation.id].role != "scavengers":
            yield from _of_people(was, old, nation, new)
        for label in sorted(_flooded(nation, after, new) - _flooded(was, before, old)):
            yield _of_flooding(nation, label, new.terrain[after.hexes[label].terrain].name, after.places)
        if stranded := sorted(_stranded(nation, after, new) - _stranded(was, before, old)):
            yield f"This leaves {series(stranded)} of {nation.name} on terrain that the design cannot enter."
    if (verdict := judge(after, new)) and not (before.verdict or judge(before, old)):
        date = after.calendar.date_name(after.month)
        yield f"As things then stand, the game ends with {date}. {verdict.why}"


def _of_land(was: Nation, nation: Nation, places: Places) -> Iterator[str]:
    if was.territory and not nation.territory:
        yield f"This leaves {nation.name} with no land. A faction with neither land nor forces falls."
    elif was.capital in was.territory and was.capital not in nation.territory:
        lost, new = place_name(was.capital, places), place_name(nation.capital, places)
        yield f"This takes the capital, {lost}, from {nation.name}. It moves to {new}."


def _of_people(was: Nation, old: Ruleset, nation: Nation, new: Ruleset) -> Iterator[str]:
    fewest = new.civil_war.fewest_citizens
    if nation.citizens < fewest and was.citizens >= old.civil_war.fewest_citizens:
        yield (
            f"This leaves {nation.name} with {counted(nation.citizens, 'citizen')}. "
            f"A faction with fewer than {fewest:,} at the month's end breaks up, and loses everything."
        )
    if was.support and not nation.support:
        yield f"This takes the Domestic Support of {nation.name} to 0, which is anarchy."


def _flooded(nation: Nation, world: World, rules: Ruleset) -> set[str]:
    settled = {nation.capital, *(each.hex for each in nation.economy.structures.values())}
    return {
        label for label in settled & {*nation.territory} if rules.terrain[world.hexes[label].terrain].water
    }


def _of_flooding(nation: Nation, label: str, terrain: str, places: Places) -> str:
    standing = sum(each.hex == label for each in nation.economy.structures.values())
    lost = ["the capital"] if label == nation.capital else []
    lost += [counted(standing, "structure")] if standing else []
    return f"This puts {series(lost)} of {nation.name} in {terrain.lower()}, at {place_name(label, places)}."


def _stranded(nation: Nation, world: World, rules: Ruleset) -> set[str]:
    catalogue = Catalogue(nation.research, rules)
    return {
        batch.id
        for batch in nation.forces.batches.values()
        if batch.carrier is None
        and (specs := catalogue[batch.design]).propulsion
        and entry_cost(world.hexes[batch.hex], mobility_of(specs, rules), rules) is None
    }

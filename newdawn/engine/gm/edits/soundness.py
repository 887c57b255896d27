"""What must be true of an edited world before a game may use it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from newdawn.atlas.hexes import is_label
from newdawn.core.dice import Dice
from newdawn.core.goods import WEALTH
from newdawn.core.orders import unknown
from newdawn.core.schema import MAX_NAME
from newdawn.diplomacy.rules.deals.wares import without_ids
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.gm.edits.courts import court_faults
from newdawn.engine.gm.edits.custom_figures import figure_faults
from newdawn.engine.gm.edits.relics import relic_faults
from newdawn.engine.month.month import resolve
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.research.rules.schema import MAX_TECH_LEVEL

# Far above any that play reaches. Past them an id would not fit an order, or a month would not end.
MAX_COUNTER = 100_000_000
MAX_DOUBLINGS = 30
MAX_GROWTH_ROLLS = 1000


def faults_of(world: World, rules: Ruleset) -> list[str]:
    """What is wrong with a world, each as `place: cause`.

    A trial month with no orders follows the named checks.
    """
    return named_faults(world, rules) or list(_of_trial(world, rules))


def named_faults(world: World, rules: Ruleset) -> list[str]:
    faults = [
        *_of_factions(world),
        *_of_map(world, rules),
        *_of_secrets(world, rules),
        *figure_faults(world, rules),
        *relic_faults(world, rules),
    ]
    for key, nation in world.nations.items():
        found = (
            *_of_people(nation, world, rules),
            *_of_research(nation, rules),
            *_of_assets(nation, world, rules),
            *_of_deals(nation, world, rules),
            *court_faults(nation, world, rules),
        )
        faults += [f"nations/{key}/{fault}" for fault in found]
    return faults


def _refer(place: str, what: str, keys: Iterable[str | None], known: Collection[str]) -> Iterator[str]:
    for key in keys:
        if key is not None and key not in known:
            yield f"{place}: {unknown(what, key, known).message}"


def _within(place: str, value: int, low: int, high: int | None = None) -> Iterator[str]:
    if value < low or (high is not None and value > high):
        bounds = f"{low} or more" if high is None else f"from {low} to {high:,}"
        yield f"{place}: it would be {value:,}, and must be {bounds}."


def _of_factions(world: World) -> Iterator[str]:
    names = Counter(rival.name.casefold() for rival in world.factions.values())
    yield from _refer("nations", "faction", world.nations, world.factions)
    for key, rival in world.factions.items():
        nation = world.nations.get(key)
        if nation is None or (rival.id, nation.id, nation.name) != (key, key, rival.name):
            yield f"factions/{key}: it needs a nation with the same id and name."
        if names[rival.name.casefold()] > 1 or not 0 < len(rival.name) <= MAX_NAME:
            yield f"factions/{key}/name: it needs a name of its own, of at most {MAX_NAME} characters."
        if rival.team and (rival.role != "major" or len(rival.team) > MAX_NAME):
            yield f"factions/{key}/team: it is for a major faction, and has at most {MAX_NAME} characters."


def _of_map(world: World, rules: Ruleset) -> Iterator[str]:
    for label, place in world.hexes.items():
        at = f"hexes/{label}"
        yield from _refer(f"{at}/terrain", "terrain", [place.terrain], rules.terrain)
        yield from _refer(f"{at}/features", "feature", place.features, rules.features)
        yield from _refer(f"{at}/owner", "faction", [place.owner], world.factions)
        yield from _refer(f"{at}/reserves", "deposit", place.reserves, rules.deposits)
        yield from _refer(f"{at}/contamination", "contaminant", place.contamination, rules.contaminants)
        for key, reserve in place.reserves.items():
            yield from _within(f"{at}/reserves/{key}/left", reserve.left, 0)
    for ground in world.old_world.map.grounds:
        yield from _refer("old_world", "terrain", [ground.terrain], rules.terrain)
        yield from _refer("old_world", "feature", ground.features, rules.features)
    yield from _refer("places", "hex", world.places, world.hexes)
    names = Counter(place.name.casefold() for place in world.places.values())
    for label, name in ((label, place.name) for label, place in world.places.items()):
        if names[name.casefold()] > 1 or not 0 < len(name) <= MAX_NAME or is_label(name.upper()):
            yield f"places/{label}: a name is unique, is no label, and has 1 to {MAX_NAME} characters."
    yield from _refer("wrecks", "hex", world.wrecks, world.hexes)


def _of_secrets(world: World, rules: Ruleset) -> Iterator[str]:
    for label, hidden in world.secrets.undiscovered.items():
        yield from _refer("secrets/undiscovered", "hex", [label], world.hexes)
        yield from _refer(f"secrets/undiscovered/{label}", "deposit", hidden, rules.deposits)
    yield from _refer("secrets/flaws", "faction", world.secrets.flaws, world.nations)
    for key, nation in world.nations.items():
        flawed = world.secrets.flaws.get(key, {})
        yield from _refer(f"secrets/flaws/{key}", "Meta-Cap", flawed, nation.research.metacaps)
        for metacap, defects in flawed.items():
            yield from _refer(
                f"secrets/flaws/{key}/{metacap}", "flaw", (d.flaw for d in defects), rules.flaws
            )


def _of_people(nation: Nation, world: World, rules: Ruleset) -> Iterator[str]:
    yield from _within("citizens", nation.citizens, 0)
    yield from _within("conquered", min(nation.conquered.values(), default=0), 0)
    yield from _within("support", nation.support, 0, 100)
    yield from _refer("traits", "trait", nation.traits, rules.traits)
    yield from _refer("incidents", "event", (each.event for each in nation.incidents), rules.events)
    yield from _refer("relations", "faction", nation.relations, world.nations)
    yield from _refer("grievances", "faction", (each.by for each in nation.grievances), world.nations)
    speakers = (key for each in nation.remarks for key in (each.by, each.to))
    yield from _refer("remarks", "faction", speakers, world.nations)
    for other, relation in nation.relations.items():
        if other in world.nations and world.nations[other].relation(nation.id) != relation:
            yield f"relations/{other}: both sides must have the same relation."


def _of_research(nation: Nation, rules: Ruleset) -> Iterator[str]:
    research = nation.research
    yield from _refer("research/levels", "subcategory", research.levels, rules.technology)
    yield from _refer("research/levels", "level for", rules.technology, research.levels)
    for key, level in research.levels.items():
        yield from _within(f"research/levels/{key}", level, 1, MAX_TECH_LEVEL)
    yield from _refer("research/templates", "template", research.templates, rules.templates)
    for key, metacap in research.metacaps.items():
        at = f"research/metacaps/{key}"
        yield from _refer(f"{at}/type", "type of Meta-Cap", [metacap.type], rules.metacap_types)
        yield from _refer(f"{at}/caps", "cap", metacap.caps, rules.caps)
        yield from _refer(f"{at}/frame_of", "template", filter(None, [metacap.frame_of]), rules.templates)
        yield from _refer(f"{at}/flaws", "flaw", (each.flaw for each in metacap.flaws), rules.flaws)
        for cap, level in metacap.caps.items():
            yield from _within(f"{at}/caps/{cap}", level, 1)
    for place, project in enumerate(research.projects):
        at = f"research/projects/{place}"
        yield from _within(f"{at}/doublings", project.doublings, 0, MAX_DOUBLINGS)
        yield from _within(f"{at}/growth_rolls", project.growth_rolls, 0, MAX_GROWTH_ROLLS)
    for key, design in research.designs.items():
        at = f"research/designs/{key}"
        yield from _refer(f"{at}/template", "template", [design.template], rules.templates)
        yield from _refer(f"{at}/parts", "Meta-Cap", design.flaw_bearers, research.metacaps)
        yield from _refer(f"{at}/materials", "material", design.materials, rules.materials)


def _of_assets(nation: Nation, world: World, rules: Ruleset) -> Iterator[str]:
    economy, designs, batches = nation.economy, nation.research.designs, nation.forces.batches
    yield from _refer("economy/stocks", "good", economy.stocks, rules.goods)
    for good, held in economy.stocks.items():
        yield from _within(f"economy/stocks/{good}", held, held if good == WEALTH else 0)
    land = {label for label, place in world.hexes.items() if place.owner == nation.id}
    yield from _refer("capital", "hex of its own", [nation.capital] if land else [], land)
    sited = [(f"economy/structures/{key}", each.design, each.hex) for key, each in economy.structures.items()]
    sited += [(f"economy/queue/{place}", job.design, job.hex) for place, job in enumerate(economy.queue)]
    for at, design, label in sited:
        yield from _refer(f"{at}/design", "design", [design], designs)
        yield from _refer(f"{at}/hex", "hex of its own", [label], land)
    for key, batch in batches.items():
        at = f"forces/batches/{key}"
        yield from _refer(f"{at}/design", "design", [batch.design, batch.refit], designs)
        yield from _refer(f"{at}/hex", "hex", [batch.hex], world.hexes)
        yield from _refer(f"{at}/duty", "hex", [batch.duty.hex if batch.duty else None], world.hexes)
        yield from _refer(f"{at}/waypoints", "hex", batch.waypoints, world.hexes)
        yield from _refer(f"{at}/carrier", "batch", [batch.carrier], batches.keys() - {key})
        yield from _within(f"{at}/units", batch.units, 0 if batch.disabled else 1)
        yield from _within(f"{at}/disabled", batch.disabled, 0)
        yield from _within(f"{at}/morale", batch.morale, 0, 100)
    for point in nation.forces.rally_points:
        yield from _refer("forces/rally_points", "design", [point.design], designs)
        yield from _refer("forces/rally_points", "hex", [point.hex], world.hexes)
    yield from _refer("forces/systems", "Meta-Cap", nation.forces.systems, nation.research.metacaps)
    for key, held in nation.forces.systems.items():
        yield from _within(f"forces/systems/{key}", held, 1)
    yield from _of_special_projects(nation, rules)
    yield from _of_ids(nation)


def _of_special_projects(nation: Nation, rules: Ruleset) -> Iterator[str]:
    for key, project in nation.economy.special_projects.items():
        at = f"economy/special_projects/{key}"
        yield from _within(f"{at}/months", project.months, 1)
        yield from _within(f"{at}/progress", project.progress, 0, project.work)
        yield from _refer(f"{at}/cost", "good", project.cost, rules.goods)
        if min(project.cost.values(), default=0) < 1:
            yield f"{at}/cost: it needs at least one good, and 1 or more of each."


def _of_deals(nation: Nation, world: World, rules: Ruleset) -> Iterator[str]:
    """Each side delivers by its own record, so two that differed would make or lose goods."""
    for key, deal in nation.deals.items():
        partner = world.nations.get(deal.partner)
        twins = [each for each in partner.deals.values() if each.ref == deal.ref] if partner else []
        mirror = replace(
            deal, partner=nation.id, ours=not deal.ours, give=deal.get, get=without_ids(deal.give)
        )
        if [replace(each, id=key, give=without_ids(each.give)) for each in twins] != [mirror]:
            yield f"deals/{key}: both sides must have the same deal."
        yield from _within(f"deals/{key}/months", deal.months, 1)
        yield from _refer(f"deals/{key}/give/goods", "good", deal.give.goods, rules.goods)
        for good, amount in deal.give.goods.items():
            yield from _within(f"deals/{key}/give/goods/{good}", amount, 1)


def _of_ids(nation: Nation) -> Iterator[str]:
    """An id beyond its counter would be given again, and the thing that had it lost."""
    tables = {
        "research/metacaps": {key: each.id for key, each in nation.research.metacaps.items()},
        "research/designs": {key: each.id for key, each in nation.research.designs.items()},
        "economy/structures": {key: each.id for key, each in nation.economy.structures.items()},
        "economy/special_projects": {key: each.id for key, each in nation.economy.special_projects.items()},
        "forces/batches": {key: each.id for key, each in nation.forces.batches.items()},
    }
    for prefix, counter in nation.counters.items():
        yield from _within(f"counters/{prefix}", counter, 0, MAX_COUNTER)
    for place, ids in tables.items():
        for key, own in ids.items():
            if own != key or not key[1:].isdecimal() or int(key[1:]) > nation.counters.get(key[0], 0):
                yield f"{place}/{key}: its id must be its key, and no higher than the faction's counter."


def _of_trial(world: World, rules: Ruleset) -> Iterator[str]:
    try:
        for key in world.nations:
            brief(world, key, rules, None)
        resolve(world, {}, rules, Dice.throwaway("trial"))
    except Exception as error:
        yield f"A trial month fails with {type(error).__name__}: {error}."

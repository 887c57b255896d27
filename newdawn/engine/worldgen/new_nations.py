"""New nations, at the start of a game or when they join it late."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice, product

from newdawn.atlas.generation import make_room
from newdawn.atlas.provinces import province_at
from newdawn.core import lookup
from newdawn.core.calendar import MONTHS
from newdawn.core.goods import FLOWS, multiplied
from newdawn.core.names import name_fault
from newdawn.economy.rules.building import raise_structure
from newdawn.economy.rules.state import Economy
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen import collapse
from newdawn.factions.rules.conditions import impose
from newdawn.factions.rules.state import Rival
from newdawn.leaders.rules.recruiting import add_first_applicants
from newdawn.military.rules.batches import muster
from newdawn.military.rules.state import Forces
from newdawn.research.rules import metacaps
from newdawn.research.rules.metacaps import months_to_prove
from newdawn.research.rules.state import MetaCap, Research
from newdawn.research.rules.trials import provenance

_PLACES = (  # noqa: SIM905
    "Ashford Brine Cinder Dunmere Ember Fallow Granite Harrow Ironwood Juniper Kestrel Lantern Marrow "
    "Northgate Orchard Pylon Quarry Redwater Saltmarsh Tinder Upland Viaduct Winterbourne Yarrow Zenith"
).split()
_POLITIES = (  # noqa: SIM905
    "Compact League Union Republic Dominion Freehold Commune Directorate Covenant Assembly Syndicate "
    "Protectorate Charter Concord March Cantons Collective Authority Federation Remnant Accord"
).split()

MAX_FACTIONS = 500


def faction_names(count: int) -> list[str]:
    pairs = product(range(len(_POLITIES)), range(len(_PLACES)))
    return [
        f"{_PLACES[place]} {_POLITIES[(lap + place) % len(_POLITIES)]}" for lap, place in islice(pairs, count)
    ]


def town_names(count: int) -> list[str]:
    return [f"Free Town of {place}" for place in _PLACES[::-1][:count]]


def found_nation(world: World, rival: Rival, home: Sequence[str], rules: Ruleset) -> Nation:
    """A nation with what the ruleset opens with. `home` is its capital and home ground, or its camps."""
    return (_found_scavengers if rival.role == "scavengers" else _found)(world, rival, home, rules)


def join_late(world: World, name: str, rules: Ruleset, *, take_land: bool = False) -> Nation:
    """Between months, founds a faction on the emptiest ground, or raises ValueError and changes nothing.

    Where there is no free ground, `take_land` lets it have hexes that others hold but do not use.
    """
    if fault := name_fault(name, lookup.names(world.factions)):
        raise ValueError(fault)
    if sum(rival.role == "major" for rival in world.factions.values()) >= MAX_FACTIONS:
        raise ValueError(f"A game has at most {MAX_FACTIONS} factions.")
    rival = Rival(f"f{len(world.factions) + 1}", name)
    in_use = {label for nation in world.nations.values() for label in _hexes_in_use(nation)}
    owned = {label for label, place in world.hexes.items() if place.owner}
    lay_home = partial(make_room, rules, world.hexes, world.secrets, world.extent, rival.id)
    home = lay_home(in_use | owned) or (lay_home(in_use) if take_land else None)
    if home is None:
        verb = "uses" if take_land else "holds"
        raise ValueError(
            f"There is no room for another faction: it needs seven hexes of land that nobody {verb}."
        )
    nation = _found(world, rival, home, rules)
    nation.province = province_at(nation.capital, world.hexes, rules)
    truce = world.month + rules.diplomacy.truce_months
    for other in world.nations.values():
        if not world.factions[other.id].fallen:
            other.revise(nation.id, truce_until=truce)
            nation.revise(other.id, truce_until=truce)
    world.factions[rival.id], world.nations[rival.id] = rival, nation
    beset_by_scavengers(world, nation)
    update_map_knowledge(world, rules)
    return nation


def _hexes_in_use(nation: Nation) -> Iterator[str]:
    yield from [nation.capital] if nation.territory else []
    yield from (batch.hex for batch in nation.forces.batches.values())
    yield from (structure.hex for structure in nation.economy.structures.values())
    yield from (job.hex for job in nation.economy.queue)


def beset_by_scavengers(world: World, nation: Nation) -> None:
    for rival in world.factions.values():
        if rival.role == "scavengers" and not rival.fallen and rival.id != nation.id:
            nation.revise(rival.id, war=True, truce_until=0)
            # A forecast has no nation but its own.
            if rival.id in world.nations:
                world.nations[rival.id].revise(nation.id, war=True, truce_until=0)


def _stock_research(rival: Rival, capital: str, tech_level: int, rules: Ruleset) -> Nation:
    opening = rules.opening
    nation = Nation(
        id=rival.id,
        name=rival.name,
        capital=capital,
        citizens=0,
        support=opening.support,
        research=Research(dict.fromkeys(rules.technology, tech_level), templates=sorted(opening.templates)),
        economy=Economy({}, limits=dict(opening.limits), burn_limits=dict(opening.burn_limits)),
        forces=Forces(),
    )
    for name, stock in opening.metacaps.items():
        key, caps = nation.next_id("M"), dict(sorted(stock.caps.items()))
        proven = MetaCap(key, name, stock.type, caps, researched=True, service=months_to_prove(caps, rules))
        proven.provenance = provenance("given", rules)
        nation.research.metacaps[key] = proven
    return nation


def _with_designs(world: World, rival: Rival, capital: str, rules: Ruleset) -> Nation:
    nation = _stock_research(rival, capital, world.tech_level, rules)
    for order in rules.opening.designs:
        design = order.drawn(nation.next_id("D"), nation.research)
        nation.research.designs[design.id] = design
    return nation


def _found(world: World, rival: Rival, home: Sequence[str], rules: Ruleset) -> Nation:
    nation, opening = _with_designs(world, rival, home[0], rules), rules.opening
    nation.citizens = collapse.starting_citizens(rules)
    nation.economy.stocks, nation.economy.mobilised = dict(opening.stocks), dict(opening.mobilised)
    designs = nation.research.designs
    for label, names in zip(cycle(home), opening.structures[: len(rules.map.home)]):
        for name in names:
            raise_structure(nation, lookup.get(designs, name).id, label)
    for name, units in opening.batches.items():
        muster(nation, lookup.get(designs, name).id, nation.capital, units, 0, rules)
    if (disease := collapse.lingering_disease(rules)).amount and world.month <= rules.collapse.disease_months:
        impose(nation, "Diseases of the collapse", [disease], rules.collapse.disease_months)
    nation.court.system = world.characters
    add_first_applicants(nation, world.month, world.factions, world.secrets, rules)
    if rival.role == "minor":
        nation.traits = sorted(opening.minor_traits)
    else:
        missed = (world.month - 1) * rules.creation.points_per_year_missed // len(MONTHS)
        nation.creation_points = rules.creation.points + missed
    return nation


def _found_scavengers(world: World, rival: Rival, camps: Sequence[str], rules: Ruleset) -> Nation:
    nation, bands = _with_designs(world, rival, camps[0], rules), rules.scavengers
    nation.citizens = bands.citizens * len(camps)
    stores = multiplied(bands.forage, len(camps))
    nation.economy.stocks = {good: amount for good, amount in stores.items() if good not in FLOWS}
    for label in camps:
        muster(nation, lookup.get(nation.research.designs, bands.design).id, label, bands.band, 0, rules)
    return nation


def opening_faults(rules: Ruleset) -> Iterator[str]:
    """Yields what is illegal in the Meta-Caps and designs that every faction starts with.

    Parts that do nothing are allowed, because saved house rules may have them.
    """
    faults = [
        f"{name}: {objection.message}"
        for name, stock in rules.opening.metacaps.items()
        for objection in metacaps.illegalities(stock.type, stock.caps, rules)
    ]
    yield from faults
    if not faults:
        research = _stock_research(Rival("", ""), "", rules.opening.tech_level, rules).research
        for order in rules.opening.designs:
            yield from (
                f"{order.name}: {objection.message}" for objection in order.illegalities(research, rules)
            )

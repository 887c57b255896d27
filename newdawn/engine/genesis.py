"""The world at the start of a game."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from newdawn.atlas.generation import NewMap, generate
from newdawn.core import lookup
from newdawn.core.storage import digest
from newdawn.economy.rules.building import raise_structure
from newdawn.economy.rules.state import Economy
from newdawn.engine.schema import Ruleset
from newdawn.engine.survey import survey
from newdawn.engine.world import Nation, Secrets, World
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.batches import muster
from newdawn.military.rules.state import Forces
from newdawn.research.rules import metacaps
from newdawn.research.rules.state import MetaCap, Research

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


def new_world(rules: Ruleset, seed: int, names: Sequence[str]) -> World:
    if not 1 <= len(names) <= MAX_FACTIONS:
        raise ValueError(f"A game has 1 to {MAX_FACTIONS} factions, not {len(names)}.")
    if len({name.casefold() for name in names}) < len(names):
        raise ValueError("Each faction needs a name of its own.")
    factions = {f"f{number}": Rival(f"f{number}", name) for number, name in enumerate(names, 1)}
    return settle(generate(rules, seed, list(factions)), factions, digest(["salt", seed]), rules)


def settle(atlas: NewMap, factions: dict[str, Rival], salt: str, rules: Ruleset) -> World:
    nations = [_found(rival, home, rules) for rival, home in zip(factions.values(), atlas.homes, strict=True)]
    world = World(
        month=1,
        factions=factions,
        nations={nation.id: nation for nation in nations},
        extent=atlas.extent,
        hexes=atlas.hexes,
        secrets=Secrets(salt=salt, undiscovered=atlas.undiscovered),
    )
    survey(world, rules)
    return world


def _stock_research(rival: Rival, capital: str, rules: Ruleset) -> Nation:
    opening = rules.opening
    nation = Nation(
        id=rival.id,
        name=rival.name,
        capital=capital,
        citizens=opening.citizens,
        support=opening.support,
        research=Research(
            dict.fromkeys(rules.technology, opening.tech_level), templates=sorted(opening.templates)
        ),
        economy=Economy(
            dict(opening.stocks),
            mobilised=dict(opening.mobilised),
            limits=dict(opening.limits),
            burn_limits=dict(opening.burn_limits),
        ),
        forces=Forces(),
    )
    for name, stock in opening.metacaps.items():
        key, caps = nation.next_id("M"), dict(sorted(stock.caps.items()))
        proven = MetaCap(key, name, stock.type, caps, researched=True, service=rules.projects.proving_months)
        nation.research.metacaps[key] = proven
    return nation


def _found(rival: Rival, home: Sequence[str], rules: Ruleset) -> Nation:
    nation = _stock_research(rival, home[0], rules)
    designs = nation.research.designs
    for order in rules.opening.designs:
        design = order.drawn(nation.next_id("D"), nation.research)
        designs[design.id] = design
    for label, names in zip(home, rules.opening.structures, strict=False):
        for name in names:
            raise_structure(nation, lookup.get(designs, name).id, label)
    for name, units in rules.opening.batches.items():
        muster(nation, lookup.get(designs, name).id, nation.capital, units, 0, rules)
    return nation


def opening_faults(rules: Ruleset) -> Iterator[str]:
    """The stock Meta-Caps and designs must be as legal as a player's."""
    faults = [
        f"{name}: {objection.message}"
        for name, stock in rules.opening.metacaps.items()
        for objection in metacaps.illegalities(stock.type, stock.caps, rules)
    ]
    yield from faults
    if not faults:
        research = _stock_research(Rival("", ""), "", rules).research
        for order in rules.opening.designs:
            yield from (f"{order.name}: {objection.message}" for objection in order.faults(research, rules))

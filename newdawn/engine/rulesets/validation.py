"""Faults in a ruleset that no single table shows: unknown names, and loops that make goods from nothing."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol, get_args

from newdawn.atlas.state import FALLOUT
from newdawn.core import goods
from newdawn.core.modifiers import Effects, Modifier
from newdawn.core.orders import unknown
from newdawn.economy.rules import schema as economy
from newdawn.economy.rules.power import energy_yield
from newdawn.economy.rules.works import recipe
from newdawn.engine.known_rules import public_rules
from newdawn.engine.schema import Ruleset
from newdawn.engine.stats import capacities, modifier_faults, national_stats
from newdawn.engine.worldgen.new_nations import opening_faults
from newdawn.engine.worldgen.point_buy import Found, quote
from newdawn.research.rules.metacaps import type_tags
from newdawn.research.rules.schema import MAX_TECH_LEVEL, Fitment, Kind
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.research.rules.technology import technology_modifiers

_NAMED_GOODS = (goods.WEALTH, goods.FOOD, goods.WATER, goods.FUEL, goods.SUPPLIES, *goods.FLOWS)


class _Modifying(Protocol):
    @property
    def modifiers(self) -> tuple[Modifier, ...]: ...


def ruleset_faults(rules: Ruleset) -> list[str]:
    dangling = [
        *_map(rules),
        *_economy(rules),
        *_research(rules),
        *_military(rules),
        *_modifiers(rules),
        *_opening(rules),
        *_creation(rules),
        *_events(rules),
        *_leaders(rules),
        *_audiences(rules),
    ]
    return dangling or [
        *_loops(rules),
        *_presets(rules),
        *(f"opening: {fault}" for fault in opening_faults(rules)),
        *_private_dependencies(rules),
    ]


def useless_entries(rules: Ruleset) -> list[str]:
    """Lists the entries that could never have an effect.

    They stop no game, so a saved ruleset may keep them.
    """
    on_structures = [cap for cap in rules.caps.values() if cap.host != "unit"]
    extracted = {
        each.when
        for entry in (*on_structures, *rules.metacap_types.values())
        for each in entry.modifiers
        if each.stat == economy.EconomyStat.EXTRACTION and each.op == "add" and each.amount > 0
    }
    faults = []
    for key in rules.deposits:
        if key not in rules.mines:
            faults.append(f"deposits.{key}: nothing can extract it. Give it an entry under mines.")
        if (key,) not in extracted:
            modifier = f'{{ stat = "extraction", amount = 1, when = ["{key}"] }}'
            faults.append(f"deposits.{key}: no cap can extract it. Add one with the modifier {modifier}.")
    for key, cap in rules.caps.items():
        national = [each for each in cap.modifiers if each.stat not in {*DesignStat, *PartStat}]
        faults += [f"caps.{key}.modifiers: {fault}" for fault in modifier_faults(national, rules)]
    for key, kind in rules.relics.kinds.items() if rules.relics else ():
        faults += _refer(f"relics.kinds.{key}.type", "type of Meta-Cap", [kind.type], rules.metacap_types)
        faults += _refer(f"relics.kinds.{key}.caps", "cap", kind.caps, rules.caps)
    return faults


def _refer(place: str, what: str, keys: Iterable[str | None], known: Collection[str]) -> Iterator[str]:
    for key in keys:
        if key is not None and key not in known:
            yield f"{place}: {unknown(what, key, known).message}"


def _map(rules: Ruleset) -> Iterator[str]:
    atlas = rules.map
    plans = (*atlas.home, atlas.camp)
    terrains = [atlas.shore, atlas.sea, *(home.terrain for home in plans)]
    yield from _refer("map", "terrain", terrains, rules.terrain)
    yield from _refer(
        "map",
        "feature",
        [atlas.road, atlas.ruins, *(key for home in plans for key in home.features)],
        rules.features,
    )
    reserves = [
        *atlas.frontier,
        *(sorted(province.resources) for province in atlas.provinces),
        *(sizes for home in plans for sizes in (home.reserves, home.undiscovered)),
    ]
    yield from _refer("map", "deposit", (key for sizes in reserves for key in sizes), rules.deposits)
    yield from _refer("deposits", "good", rules.deposits, rules.goods)
    yield from _refer(
        "deposits", "feature", (each.feature for each in rules.deposits.values()), rules.features
    )
    if not 0 < sum(terrain.share for terrain in rules.terrain.values()) <= 10_000:
        yield "terrain: the shares must add up to between 1 and 10,000."


def _economy(rules: Ruleset) -> Iterator[str]:
    yield from _refer("goods", "good", _NAMED_GOODS, rules.goods)
    yield from _refer("sectors", "sector", economy.NAMED_SECTORS, rules.sectors)
    yield from _refer("mines", "deposit", rules.mines, rules.deposits)
    yield from _refer("mines", "sector", (mine.sector for mine in rules.mines.values()), rules.sectors)
    for key, process in rules.processes.items():
        yield from _refer(f"processes.{key}", "good", [process.makes, *process.inputs], rules.goods)
        yield from _refer(f"processes.{key}", "sector", [process.sector], rules.sectors)
        if key in rules.mines or key in goods.FLOWS:
            yield f"processes.{key}: a process cannot share its key with a resource or a flow."
    yield from _refer(
        "power.sources", "good", (each.burns for each in rules.power.sources.values()), rules.goods
    )


def _fitments(rules: Ruleset) -> Mapping[str, Mapping[str, Fitment]]:
    return {"caps": rules.caps, "metacap_types": rules.metacap_types, "materials": rules.materials}


def _tags(rules: Ruleset) -> set[str]:
    tags = {tag for key in rules.metacap_types for tag in type_tags(key, rules)}
    return tags | {tag for cap in rules.caps.values() for tag in cap.tags}


def _research(rules: Ruleset) -> Iterator[str]:
    yield from _refer("advancement.multiplier", "subcategory", rules.advancement.multiplier, rules.technology)
    for table, entries in _fitments(rules).items():
        for key, entry in entries.items():
            yield from _refer(f"{table}.{key}.requires", "subcategory", entry.requires, rules.technology)
            yield from _refer(f"{table}.{key}.needs", "good", entry.needs, rules.goods)
    for key, entry in rules.metacap_types.items():
        yield from _refer(f"metacap_types.{key}.ratings", "word", entry.ratings.values(), rules.words)
        yield from _refer(f"metacap_types.{key}.ratings", "stat", entry.ratings, [*DesignStat, *PartStat])
        yield from _refer(f"metacap_types.{key}.templates", "template", entry.templates, rules.templates)
    tags = _tags(rules)
    for key, cap in rules.caps.items():
        yield from _refer(f"caps.{key}.fits", "tag", cap.fits, tags)
    for key, flaw in rules.flaws.items():
        yield from _refer(f"flaws.{key}.fits", "tag", flaw.fits, tags)
    for key, material in rules.materials.items():
        yield from _refer(f"materials.{key}", "good", [material.good, material.replaces], rules.goods)
        yield from _refer(f"materials.{key}.fits", "tag", material.fits, tags)
    for bill in (rules.designs.needs, *rules.designs.upkeep.values()):
        yield from _refer("designs", "good", bill, rules.goods)


def _military(rules: Ruleset) -> Iterator[str]:
    propulsions = [key for key, each in rules.metacap_types.items() if each.kind == "propulsion"]
    yield from _refer("mobility", "entry for the propulsion", propulsions, rules.mobility)
    for key, mobility in rules.mobility.items():
        yield from _refer(f"mobility.{key}.costs", "terrain", mobility.costs, rules.terrain)
        yield from _refer(f"mobility.{key}.hindrances", "feature", mobility.hindrances, rules.features)
    yield from _refer("ground", "entry for the terrain", rules.terrain, rules.ground)
    yield from _refer("ground", "terrain or feature", rules.ground, [*rules.terrain, *rules.features])
    yield from _refer("logistics.wartime", "good", rules.logistics.wartime, rules.goods)
    yield from _refer("salvage.teaches", "entry for the kind", get_args(Kind), rules.salvage.teaches)
    yield from _refer("salvage.teaches", "subcategory", rules.salvage.teaches.values(), rules.technology)
    yield from _refer("contaminants", "contaminant", [FALLOUT], rules.contaminants)
    for key, warhead in rules.warheads.items():
        yield from _refer("warheads", "cap", [key], rules.caps)
        yield from _refer(f"warheads.{key}", "contaminant", [warhead.contaminant], rules.contaminants)
        yield from _refer(f"warheads.{key}.payload", "good", warhead.payload, rules.goods)


def _modifiers(rules: Ruleset) -> Iterator[str]:
    stats = {*national_stats(rules), *DesignStat, *PartStat}
    tags = {*_tags(rules), *capacities(rules), *rules.goods, *rules.templates, "unit", "structure"}
    tables: dict[str, Mapping[str, _Modifying]] = {**_fitments(rules)}
    tables |= {"flaws": rules.flaws, "technology": rules.technology}
    for table, entries in tables.items():
        for key, entry in entries.items():
            for modifier in entry.modifiers:
                yield from _refer(f"{table}.{key}.modifiers", "stat", [modifier.stat], stats)
                yield from _refer(f"{table}.{key}.modifiers", "tag", modifier.when, tags)
    for key, kind in rules.metacap_types.items():
        for modifier in kind.refinement:
            place = f"metacap_types.{key}.refinement"
            yield from _refer(place, "stat", [modifier.stat], [*DesignStat, *PartStat])
            yield from _refer(place, "tag", modifier.when, tags)


def _stored(rules: Ruleset) -> list[str]:
    return [key for key in rules.goods if key not in goods.FLOWS]


def _creation(rules: Ruleset) -> Iterator[str]:
    yield from _refer("creation.default", "preset", [rules.creation.default], rules.presets)
    yield from _refer("opening.minor_traits", "trait", rules.opening.minor_traits, rules.traits)
    for key, trait in rules.traits.items():
        yield from (f"traits.{key}.modifiers: {fault}" for fault in modifier_faults(trait.modifiers, rules))
        yield from _refer(f"traits.{key}.goods", "stored good", trait.goods, _stored(rules))
        yield from _refer(f"traits.{key}.excludes", "trait", trait.excludes, rules.traits)
    for key, preset in rules.presets.items():
        yield from _refer(f"presets.{key}.raises", "subcategory", preset.raises, rules.technology)
        yield from _refer(f"presets.{key}.traits", "trait", preset.traits, rules.traits)


def _presets(rules: Ruleset) -> Iterator[str]:
    for key in rules.presets:
        yield from (f"presets.{key}: {fault}" for fault in quote(Found(preset=key), rules).faults)


def _leaders(rules: Ruleset) -> Iterator[str]:
    court, missions = rules.leaders, rules.leaders.missions
    yield from _refer("leaders.first_applicants", "post", court.first_applicants, court.posts)
    loot = [good for bill in (missions.plunder, *missions.finds) for good in bill]
    yield from _refer("leaders.missions", "stored good", loot, _stored(rules))
    for key, post in court.posts.items():
        yield from (
            f"leaders.posts.{key}.modifiers: {each}" for each in modifier_faults(post.modifiers, rules)
        )
        if key in ("none", "combat"):
            yield f'leaders.posts.{key}: the word "{key}" is taken. Give the post another key.'


def _events(rules: Ruleset) -> Iterator[str]:
    for key, event in rules.events.items():
        place = f"events.{key}"
        yield from (f"{place}.modifiers: {fault}" for fault in modifier_faults(event.modifiers, rules))
        yield from _refer(place, "stored good", [*event.goods, *event.spoils], _stored(rules))
        yield from _refer(f"{place}.technology", "subcategory", event.technology, rules.technology)
        yield from _refer(f"{place}.contamination", "contaminant", event.contamination, rules.contaminants)
        yield from _refer(f"{place}.reserves", "deposit", event.reserves, rules.deposits)
        yield from _refer(f"{place}.sequel", "event", [event.sequel], rules.events)


def _audiences(rules: Ruleset) -> Iterator[str]:
    for table, entries in rules.audiences.items():
        yield from _refer(f"audiences.{table}", table.removesuffix("s"), entries, getattr(rules, table))
    yield from _refer("hidden_flaws", "cap", rules.hidden_flaws, rules.caps)
    yield from _refer("hidden_flaws", "flaw", rules.hidden_flaws.values(), rules.flaws)


def _private_dependencies(rules: Ruleset) -> Iterator[str]:
    """The public rules are all that some factions have, so they must be whole by themselves."""
    if any(rules.private.values()):
        for fault in ruleset_faults(public_rules(rules)):
            yield f"{fault} A public rule cannot depend on a private one."


def _opening(rules: Ruleset) -> Iterator[str]:
    opening = rules.opening
    stored = _stored(rules)
    yield from _refer("opening", "stored good", [*opening.stocks, *opening.burn_limits], stored)
    yield from _refer("opening.mobilised", "flow", opening.mobilised, [goods.INDUSTRY, goods.RESEARCH])
    yield from _refer(
        "opening.limits", "resource or process", opening.limits, [*rules.mines, *rules.processes]
    )
    yield from _refer("opening.templates", "template", opening.templates, rules.templates)
    hosts = {
        design.name: each.host for design in opening.designs if (each := rules.templates.get(design.template))
    }
    units = [name for name in hosts if hosts[name] == "unit"]
    yield from _refer("scavengers.design", "unit design", [rules.scavengers.design], units)
    arms = rules.scavengers.growth.arms if rules.scavengers.growth else ()
    yield from _refer("scavengers.growth.arms", "unit design", (each.design for each in arms), units)
    yield from _refer("scavengers.forage", "good", rules.scavengers.forage, rules.goods)
    yield from _refer("scavengers.loot", "stored good", rules.scavengers.loot, stored)
    for host, names in (
        ("structure", [name for there in opening.structures for name in there]),
        ("unit", opening.batches),
    ):
        yield from _refer("opening", f"{host} design", names, [name for name in hosts if hosts[name] == host])
    if len(opening.structures) > len(rules.map.home):
        yield f"opening.structures: there are only {len(rules.map.home)} home hexes."


def _loops(rules: Ruleset) -> Iterator[str]:
    """Water is all but free, so a fuel made from it alone must take more Energy than it gives."""
    best = Effects(technology_modifiers(dict.fromkeys(rules.technology, MAX_TECH_LEVEL), rules))
    for key, process in rules.processes.items():
        if not set(process.inputs) <= {goods.WATER, goods.ENERGY}:
            continue
        spent = recipe(process, best).get(goods.ENERGY, 0)
        for name, source in rules.power.sources.items():
            if source.burns == process.makes and energy_yield(name, rules, best).value * 1000 >= spent:
                yield f"processes.{key}: at TL{MAX_TECH_LEVEL}, its product gives all its Energy back."

"""What is wrong with a plot however the game goes.

Whether an edit can be made also depends on the world that it meets, so that is only known as it fires.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from newdawn.atlas.places import find_hex
from newdawn.core import lookup
from newdawn.core.goods import FLOWS
from newdawn.core.orders import unknown
from newdawn.core.storage import to_json
from newdawn.core.wording import series
from newdawn.engine.gm.edits import Edit
from newdawn.engine.plot.conditions import Facts, ItemFired
from newdawn.engine.plot.items import MAX_BYTES, MAX_ITEMS, Item, items_of
from newdawn.engine.plot.references import CAPITAL, factions_in
from newdawn.engine.plot_state import Document
from newdawn.engine.stats import national_stats


def size_fault(documents: Mapping[str, Document]) -> str | None:
    if len(documents) > MAX_ITEMS:
        return f"A plot has at most {MAX_ITEMS} items."
    if len(to_json(documents)) > MAX_BYTES:
        return f"A plot's items can come to at most {MAX_BYTES // 2**20} MiB."
    return None


def earlier_items(item: Item) -> list[str]:
    return [each.item for each in item.all_conditions() if isinstance(each, ItemFired)]


def plot_faults(facts: Facts) -> Iterator[tuple[str, str]]:
    """Yields each item's id with whatever it names that the game does not have."""
    factions, items = facts.world.factions, items_of(facts.world.secrets.plot)
    for key, item in items.items():
        for called in sorted({*factions_in(item), *item.to} - factions.keys()):
            yield key, unknown("faction", called, lookup.names(factions)).message
        for edit in chain.from_iterable(item.edit_lists()):
            yield from ((key, fault) for fault in _edit_faults(edit, facts))
        for condition in item.all_conditions():
            yield from ((key, fault) for fault in condition.faults(facts))
            if isinstance(condition, ItemFired):
                yield from ((key, fault) for fault in _sequel_faults(condition, items))


def _sequel_faults(condition: ItemFired, items: Mapping[str, Item]) -> Iterator[str]:
    if (earlier := items.get(condition.item)) is None:
        yield unknown("plot item", condition.item, items).message
    elif condition.answer and condition.answer.casefold() not in map(str.casefold, earlier.answers):
        offered = series((f'"{each}"' for each in earlier.answers), "and")
        has = f"Its answers are {offered}." if offered else "It is neither a dilemma nor an objective."
        yield f'A condition waits for "{condition.answer}", which is no answer of {earlier.title}. {has}'


def _edit_faults(edit: Edit, facts: Facts) -> Iterator[str]:
    world, label = facts.world, getattr(edit, "hex", None)
    if label and label.casefold() != CAPITAL and find_hex(label, world.places) not in world.hexes:
        yield unknown("place", label, lookup.names(world.places)).message
    for field, (what, known) in _keys_of_the_rules(facts).get(edit.type, {}).items():
        given = getattr(edit, field) or ()
        for key in [given] if isinstance(given, str) else given:
            if key not in known:
                yield unknown(what, key, known).message


def _keys_of_the_rules(facts: Facts) -> dict[str, dict[str, tuple[str, Collection[str]]]]:
    """By type of edit and then by field, what the field names and all that it could."""
    rules = facts.rules
    stats = [*map(str, national_stats(rules)), *facts.world.secrets.custom_figures]
    return {
        "stocks": {"goods": ("stored good", rules.goods.keys() - FLOWS)},
        "technology": {"levels": ("subcategory", rules.technology)},
        "metacap": {"kind": ("type of Meta-Cap", rules.metacap_types), "caps": ("cap", rules.caps)},
        "design": {"template": ("template", rules.templates), "materials": ("material", rules.materials)},
        "event": {"event": ("event", rules.events)},
        "relic": {"relic": ("kind of relic", rules.relics.kinds if rules.relics else ())},
        "modifier": {"stat": ("stat", stats)},
        "hex": {
            "terrain": ("terrain", rules.terrain),
            "features": ("feature", rules.features),
            "reserves": ("deposit", rules.deposits),
            "undiscovered": ("deposit", rules.deposits),
            "contamination": ("contaminant", rules.contaminants),
        },
    }

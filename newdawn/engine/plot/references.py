"""The factions and places that an item names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel

from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex, Places
from newdawn.core import lookup
from newdawn.core.orders import Named
from newdawn.engine.gm.edits import Edit, many
from newdawn.engine.gm.edits.base import FACTION_FIELDS
from newdawn.engine.gm.edits.land import NOBODY
from newdawn.engine.plot.conditions import ANYONE, RECIPIENT, Conditions, ItemFired
from newdawn.engine.plot.items import Item, items_of
from newdawn.engine.plot_state import Document, Plot
from newdawn.engine.world import World

CAPITAL = "capital"
"""In place of a hex: the capital of the edit's faction, or else of the recipient."""

_FIELDS = {*FACTION_FIELDS, "to"}
_WORDS = {RECIPIENT, ANYONE, NOBODY, "none"}

ModelT = TypeVar("ModelT", bound=BaseModel)
ConditionsT = TypeVar("ConditionsT", bound=Conditions)


def named_in(model: BaseModel) -> Iterator[str]:
    """Yields what the model and its parts have in the fields that are for factions."""
    for field, value in model:
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, BaseModel):
                yield from named_in(each)
            elif field in _FIELDS and isinstance(each, str):
                yield each


def factions_in(model: BaseModel) -> set[str]:
    return set(named_in(model)) - _WORDS


def with_ids(item: Item, factions: Mapping[str, Named], places: Places) -> Item:
    """Returns the item with ids and labels for names, so that no renaming can change its meaning.

    A name that is not found is left as it is.
    """
    index = PlaceIndex(places)

    def faction_id(called: str) -> str:
        if called.casefold() in _WORDS:
            return called.casefold()
        found = lookup.find(factions, called)
        return next((key for key, each in factions.items() if each is found), called)

    return _mapped(item, faction_id, index)


def for_recipient(edit: Edit, recipient: str, world: World) -> Edit:
    """Returns the edit with a faction in place of `*`, and a label in place of `capital`."""
    edit = many.for_faction(edit, recipient)
    if str(getattr(edit, "hex", "")).casefold() != CAPITAL:
        return edit
    nation = world.nations.get(getattr(edit, "faction", ""), world.nations[recipient])
    return edit.model_copy(update={"hex": nation.capital})


def is_for_each(edit: Edit) -> bool:
    """Returns whether the edit is made for each recipient, and not just once."""
    at_capital = str(getattr(edit, "hex", "")).casefold() == CAPITAL and not hasattr(edit, "faction")
    return at_capital or many.is_for_each(edit)


def renumbered(documents: Mapping[str, Document], ids: Mapping[str, str]) -> dict[str, Document]:
    """Returns a plot for the factions that are left. `ids` gives each one's new id.

    An edit that names a faction that has gone is left out. So is an item that could no longer fire or be
    achieved, with its sequels.
    """
    items = items_of(Plot(dict(documents)))
    while True:
        kept = {key: left for key, item in items.items() if (left := _pruned(item, ids, items))}
        if len(kept) == len(items):
            return {
                key: _mapped(item, lambda old: ids.get(old, old)).document() for key, item in kept.items()
            }
        items = kept


def _pruned(item: Item, ids: Mapping[str, str], items: Mapping[str, Item]) -> Item | None:
    def is_left(model: BaseModel) -> bool:
        return factions_in(model) <= ids.keys() and (not isinstance(model, ItemFired) or model.item in items)

    def possible(part: ConditionsT) -> ConditionsT | None:
        left = tuple(filter(is_left, part.conditions))
        gone = [each for each in part.conditions if not is_left(each)]
        # What is said of a faction that has gone is never so, and its negation always is.
        if part.match == "any" and gone and not any(each.negate for each in gone):
            return part.model_copy(update={"conditions": left}) if left else None
        if part.match == "all" and not all(each.negate for each in gone):
            return None
        return part.model_copy(update={"conditions": () if gone and part.match == "any" else left})

    def with_edits_left(part: ModelT, edits: Sequence[Edit]) -> ModelT:
        return part.model_copy(update={"edits": tuple(filter(is_left, edits))})

    to, when = tuple(key for key in item.to if key in ids), possible(item.when)
    objective, dilemma = item.objective and possible(item.objective), item.dilemma
    if when is None or (item.to and not to) or (item.objective and not (objective and objective.conditions)):
        return None
    if dilemma:
        choices = tuple(with_edits_left(each, each.edits) for each in dilemma.choices)
        dilemma = dilemma.model_copy(update={"choices": choices})
    objective = objective and with_edits_left(objective, objective.edits)
    changed = {"to": to, "when": when, "dilemma": dilemma, "objective": objective}
    return with_edits_left(item, item.edits).model_copy(update=changed)


def _mapped(model: ModelT, change: Callable[[str], str], index: PlaceIndex | None = None) -> ModelT:
    def mapped(field: str, value: object) -> object:
        if isinstance(value, tuple):
            return tuple(mapped(field, each) for each in value)
        if isinstance(value, BaseModel):
            return _mapped(value, change, index)
        return change(value) if field in _FIELDS and isinstance(value, str) else value

    changes = {field: new for field, value in model if (new := mapped(field, value)) != value}
    model = model.model_copy(update=changes)
    return with_labels(model, index) if index else model

"""One edit for many factions."""

from collections.abc import Iterable, Sequence

from newdawn.engine.gm.edits.base import FACTION_FIELDS, Edit

EACH = "*"
"""In a faction's place in an edit, it stands for each of the factions that the edit is made for."""


def is_for_each(edit: Edit) -> bool:
    return for_faction(edit, "") != edit


def for_faction(edit: Edit, faction: str) -> Edit:
    """Returns the edit with this faction wherever it has EACH."""
    update: dict[str, object] = {}
    for field in FACTION_FIELDS & type(edit).model_fields.keys():
        if (named := getattr(edit, field)) == EACH:
            update[field] = faction
        elif isinstance(named, tuple):
            update[field] = tuple(faction if each == EACH else each for each in named)
    return edit.model_copy(update=update)


def for_each(edits: Iterable[Edit], factions: Sequence[str]) -> list[Edit]:
    """Returns the edits in order. One that has EACH is repeated for every faction, and any other is not."""
    return [
        made
        for edit in edits
        for made in ([for_faction(edit, each) for each in factions] if is_for_each(edit) else [edit])
    ]

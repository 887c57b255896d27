"""One edit for many factions."""

from collections.abc import Iterable, Mapping, Sequence

from newdawn.core.orders import Named
from newdawn.core.wording import series
from newdawn.engine.gm.edits.base import FACTION_FIELDS, Edit, EditRefusedError, Workspace, found
from newdawn.engine.world import World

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


def chosen_factions(world: World, edits: Sequence[Edit], called: Sequence[str]) -> list[str]:
    """Returns the ids of the factions that the edits are to be made for, each once."""
    if bool(called) != any(map(is_for_each, edits)):
        problem = f'Name the factions, and write "{EACH}" in the edit where each of them belongs.'
        raise EditRefusedError(problem, field="factions")
    return list(dict.fromkeys(found("faction", each, world.nations, "factions").id for each in called))


def apply_for_each(workspace: Workspace, edit: Edit, factions: Sequence[str]) -> None:
    """Makes an edit for each faction. A refusal says which faction it does not fit."""
    for faction in factions:
        try:
            workspace.apply(for_faction(edit, faction))
        except EditRefusedError as refusal:
            name = workspace.world.factions[faction].name
            problems = (f"For {name}: {problem}" for problem in refusal.problems)
            raise EditRefusedError(*problems, field=refusal.field) from None


def describe_edits(edits: Iterable[Edit], chosen: Sequence[str], factions: Mapping[str, Named]) -> str:
    names = series(factions[each].name for each in chosen)
    return "; ".join(for_faction(edit, names).describe(factions) for edit in edits)

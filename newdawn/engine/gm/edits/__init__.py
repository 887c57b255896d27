"""What a GM may change between months."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, get_args

from pydantic import Field

from newdawn.atlas.sight import territories
from newdawn.core.cloning import clone
from newdawn.core.events import Event
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, Workspace
from newdawn.engine.gm.edits.custom_figures import ChangeFigure, DefineFigure, RemoveFigure, ShowFigure
from newdawn.engine.gm.edits.document import Change, as_document, changes, reverted
from newdawn.engine.gm.edits.fate import (
    AddModifier,
    NewFaction,
    SetPublicScores,
    SetRelation,
    SetVictory,
    TriggerEvent,
)
from newdawn.engine.gm.edits.flaws import AddFlaw, RemoveFlaw, RevealFlaw, WaiveFlaw
from newdawn.engine.gm.edits.forces import ChangeBatch, DirectBatch, RaiseBatch
from newdawn.engine.gm.edits.general import Replace
from newdawn.engine.gm.edits.land import ChangeHex, ChangeStructure, RaiseStructure
from newdawn.engine.gm.edits.leaders import ChangeLeader, HealLeader, RollUpLeader, StageSkirmish, WoundLeader
from newdawn.engine.gm.edits.limits import require_room
from newdawn.engine.gm.edits.many import apply_for_each, is_for_each
from newdawn.engine.gm.edits.naming import new_name_faults
from newdawn.engine.gm.edits.nations import ChangePeople, ChangeStocks, Ruling
from newdawn.engine.gm.edits.painting import PaintMap
from newdawn.engine.gm.edits.relics import HideRelic, RemoveRelic
from newdawn.engine.gm.edits.research import GrantDesign, GrantMetaCap, SetTechnology
from newdawn.engine.gm.edits.soundness import faults_of, named_faults
from newdawn.engine.gm.edits.special_projects import ChangeSpecialProject, GrantSpecialProject
from newdawn.engine.gm.edits.teams import SetTeam
from newdawn.engine.gm.path_names import place_in_words
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World

__all__ = [
    "EDITS",
    "AddFlaw",
    "AnyEdit",
    "Edit",
    "EditRefusedError",
    "Edited",
    "Ruling",
    "WaiveFlaw",
    "adopt_rules",
    "apply_edit",
    "apply_edits",
    "undo",
]

_Kinds = (
    Ruling
    | ChangeStocks
    | ChangePeople
    | SetTechnology
    | GrantMetaCap
    | GrantDesign
    | GrantSpecialProject
    | ChangeSpecialProject
    | AddFlaw
    | WaiveFlaw
    | RevealFlaw
    | RemoveFlaw
    | RaiseBatch
    | ChangeBatch
    | RaiseStructure
    | ChangeStructure
    | ChangeHex
    | PaintMap
    | HideRelic
    | RemoveRelic
    | RollUpLeader
    | ChangeLeader
    | WoundLeader
    | HealLeader
    | StageSkirmish
    | DirectBatch
    | TriggerEvent
    | AddModifier
    | SetRelation
    | NewFaction
    | SetVictory
    | SetPublicScores
    | SetTeam
    | DefineFigure
    | ShowFigure
    | RemoveFigure
    | ChangeFigure
    | Replace
)
AnyEdit = Annotated[_Kinds, Field(discriminator="type")]

EDITS: dict[str, type[Edit]] = {kind.model_fields["type"].default: kind for kind in get_args(_Kinds)}

MAX_FAULTS = 20


class Edited(NamedTuple):
    world: World
    changes: list[Change]
    events: list[Event]
    """What the rules told anyone along the way."""


def apply_edits(
    world: World,
    edits: Sequence[Edit],
    rules: Ruleset,
    *,
    held: bool = False,
    each: Sequence[str] = (),
    trial: bool = True,
) -> Edited:
    """Applies all the edits to a copy of the world, or none. `held` says that the world is a held result.

    An edit that has `many.EACH` in a faction's place is made for `each` of these factions. With
    `trial`, the edited world must be able to play a month.
    """
    workspace = Workspace(clone(world), rules, held=held)
    for edit in edits:
        if each and is_for_each(edit):
            apply_for_each(workspace, edit, each)
        else:
            workspace.apply(edit)
    require_room(world, workspace.world, rules)
    if faults := list(new_name_faults(world, workspace.world)):
        raise EditRefusedError(*faults[:MAX_FAULTS], field="name")
    look, by_path = (edit.changes_sight for edit in edits), (isinstance(edit, Replace) for edit in edits)
    return _settled(world, rules, workspace, look=any(look), by_path=any(by_path), trial=trial)


def apply_edit(world: World, edit: Edit, rules: Ruleset) -> World:
    return apply_edits(world, [edit], rules).world


def undo(world: World, made: Sequence[Change], rules: Ruleset) -> Edited:
    workspace = Workspace(reverted(world, made, rules), rules)
    return _settled(world, rules, workspace, look=any(change.path[0] != "secrets" for change in made))


def adopt_rules(world: World, old: Ruleset, new: Ruleset) -> Edited:
    """Puts a copy of the world under new rules. Existing designs and projects are not checked again."""
    workspace = Workspace(clone(world), new)
    for nation in workspace.world.nations.values():
        levels = nation.research.levels
        nation.research.levels = {key: levels.get(key, 1) for key in sorted(new.technology)}
    return _settled(world, old, workspace, look=True)


def _settled(
    before: World,
    old_rules: Ruleset,
    workspace: Workspace,
    *,
    look: bool,
    by_path: bool = False,
    trial: bool = True,
) -> Edited:
    """A fault that was there before is let pass, or a broken world could not be mended step by step.

    Faults are placed in words, unless the GM is working `by_path`.
    """
    held = territories(workspace.world.hexes)
    for key, nation in workspace.world.nations.items():
        nation.territory = held.get(key, [])
    find_faults = faults_of if trial else named_faults
    if faults := find_faults(workspace.world, workspace.rules):
        known = find_faults(before, old_rules)
        if fresh := [fault for fault in faults if fault not in known]:
            shown = fresh[:MAX_FAULTS]
            raise EditRefusedError(*(shown if by_path else _in_words(shown, before, old_rules, workspace)))
    elif look:
        update_map_knowledge(workspace.world, workspace.rules)
    # The copy puts whatever was added in key order, as it will be when it is read back.
    world = clone(workspace.world)
    return Edited(world, list(changes(as_document(before), as_document(world))), workspace.events)


def _in_words(
    faults: Sequence[str], before: World, old_rules: Ruleset, workspace: Workspace
) -> Iterator[str]:
    """Each fault is `place: cause`, or a sentence about the whole world."""
    documents = as_document(workspace.world), as_document(before)
    for fault in faults:
        place, _, cause = fault.partition(": ")
        yield fault if " " in place else f"{place_in_words(place.split('/'), old_rules, *documents)}: {cause}"

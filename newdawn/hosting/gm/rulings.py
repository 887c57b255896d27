"""The GM's answer to a free-text action: a ruling, its rolls, its edits and any new cap, all or none."""

from collections.abc import Sequence

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.engine.gm.edits import Edit, Ruling
from newdawn.engine.gm.edits.base import found
from newdawn.engine.rulesets.new_caps import NewCap
from newdawn.engine.world import World
from newdawn.games.models import Turn, WorldEdit
from newdawn.hosting.gm.edits import At, PreparedEdit, prepare_edit, save_edit
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand
from newdawn.hosting.gm.house_rules import PreparedRules, prepare_rules, save_rules
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.retrying import locked_unchanged, reread, retried


@retried
def rule(
    turn: Turn,
    ruling: Ruling,
    rolls: Sequence[Throw],
    edits: Sequence[Edit],
    *,
    by: User,
    at: At = At.START,
    silent: bool = False,
    cap: NewCap | None = None,
) -> Turn:
    seen = reread(turn)
    entry = WorldEdit(reason=f"Ruling on {ruling.action}", author=by, at=at)
    prepared = prepare_edit(seen, [ruling, *edits], entry, silent=silent)
    new_rules = cap and _prepare_cap(seen, cap, ruling, prepared)
    with locked_unchanged(seen) as turn:
        for throw in rolls:
            roll_by_hand(turn, throw, by=by)
        save_edit(turn, prepared)
        if new_rules:
            save_rules(turn, new_rules)
    return turn


def _prepare_cap(seen: Turn, cap: NewCap, ruling: Ruling, ruled: PreparedEdit) -> PreparedRules:
    """Rules change only at a turn's start, so a held result is played again, with the ruling kept."""
    at_start = ruled.entry.at == At.START
    world = storage.unpack(ruled.packed.world, World) if at_start else revisions.world_of(seen.start_id)
    new = cap.added_to(ruled.rules, found("faction", ruling.faction, world.factions, "faction").id)
    entry = WorldEdit(reason=ruled.entry.reason, author=ruled.entry.author)
    return prepare_rules(seen, world, ruled.rules, new, entry)

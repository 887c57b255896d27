from newdawn.accounts.models import User
from newdawn.engine.edits import Edit, apply_edit
from newdawn.games.locking import locked
from newdawn.games.models import Turn
from newdawn.hosting import revisions
from newdawn.hosting.briefings import briefings_of
from newdawn.hosting.errors import require_state
from newdawn.hosting.turns import begin_attempt


def edit_world(turn: Turn, edit: Edit, reason: str, author: User) -> Turn:
    """Change the world that the current turn starts from. A result in the making, or held, is made again.

    Raises the engine's EditRefusedError if the edit does not fit the world.
    """
    # Edits are rare, and holding the lock throughout means that two GMs cannot undo each other's.
    with locked(turn) as turn:
        current = (Turn.State.OPEN, Turn.State.RESOLVING, Turn.State.REVIEW, Turn.State.FAILED)
        require_state(turn, *current, otherwise="only the current turn can be edited")
        rules = revisions.rules_of(turn.start_id)
        world = apply_edit(revisions.world_of(turn.start_id), edit, rules)
        reports = {faction: briefing.report for faction, briefing in briefings_of(turn.start_id).items()}
        turn.start = revisions.save_child(
            turn.start_id, revisions.pack(world, rules, reports), reason, author
        )
        if turn.state in (Turn.State.RESOLVING, Turn.State.REVIEW):
            begin_attempt(turn)
        else:
            turn.attempt += 1
            turn.save()
    return turn

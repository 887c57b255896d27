"""Changing a game's rules while it runs."""

from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.engine.amendments import effects, rule_changes
from newdawn.engine.briefing import brief
from newdawn.engine.edits import EditRefusedError, adopt_rules
from newdawn.engine.orders import load_orders
from newdawn.engine.ruleset import Ruleset, RulesetError, house_rules
from newdawn.games.locking import locked
from newdawn.games.models import Game, Turn, WorldEdit
from newdawn.hosting import revisions
from newdawn.hosting.edits import revise_start, standing_edits
from newdawn.hosting.errors import RefusedError, require_current
from newdawn.hosting.notices import announce


class RulesPreview(Struct):
    changes: list[str]
    effects: dict[str, list[str]]
    """By faction's name."""


def preview(turn: Turn, toml: str) -> RulesPreview:
    """Raises EditRefusedError, as the change itself would."""
    old, world = revisions.rules_of(turn.start_id), revisions.world_of(turn.start_id)
    new = _amended(old, toml)
    changed = adopt_rules(world, old, new).world
    sent = turn.sheets.exclude(orders=None).values_list("seat__faction", "orders")
    orders = {faction: load_orders(data) for faction, data in sent if data is not None}
    return RulesPreview(
        rule_changes(old, new),
        {
            rival.name: effects(
                brief(world, key, old, None), old, brief(changed, key, new, None), new, orders.get(key, [])
            )
            for key, rival in world.factions.items()
            if not rival.fallen
        },
    )


def change_rules(turn: Turn, toml: str, reason: str, author: User) -> Turn:
    """The TOML is laid over the rules in force. Every player is told the reason and each change."""
    with locked(turn) as turn:
        require_current(turn, otherwise="only the current turn's rules can be changed")
        old = revisions.rules_of(turn.start_id)
        _adopt(turn, old, _amended(old, toml), WorldEdit(reason=reason, author=author))
    return turn


def restore_rules(turn: Turn, entry: WorldEdit, reason: str, author: User) -> Turn:
    """Undo a change of rules, if it is the last and nothing has come to depend on it."""
    with locked(turn) as turn:
        require_current(turn, otherwise="only the current turn's rules can be changed")
        made = entry.revision
        standing = standing_edits(turn.game).filter(pk=entry.pk).exists()
        if not (standing and made and made.parent_id and made.ruleset_id == turn.start.ruleset_id):
            raise RefusedError("The rules have changed again since. Undo that first, or make a new change.")
        undoing = WorldEdit(reason=reason, author=author, undoes=entry)
        _adopt(turn, revisions.rules_of(turn.start_id), revisions.rules_of(made.parent_id), undoing)
    return turn


def tell_rule_changes(game: Game, old: Ruleset, new: Ruleset, reason: str) -> None:
    if lines := rule_changes(old, new):
        announce(game, "\n".join([f"Reason: {reason}", *lines]), title="The rules have changed")


def _amended(old: Ruleset, toml: str) -> Ruleset:
    try:
        return house_rules(toml, base=old)
    except RulesetError as faults:
        raise EditRefusedError(*faults.problems, field="toml") from None


def _adopt(turn: Turn, old: Ruleset, new: Ruleset, entry: WorldEdit) -> None:
    if not (lines := rule_changes(old, new)):
        raise EditRefusedError("That would change no rule.")
    entry.of_rules, entry.summary = True, f"House rules ({'; '.join(lines)})"
    revise_start(turn, entry, adopt_rules(revisions.world_of(turn.start_id), old, new), new)
    tell_rule_changes(turn.game, old, new, entry.reason)

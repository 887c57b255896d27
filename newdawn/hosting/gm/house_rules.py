"""Changing a game's rules while it runs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.gm.edits import EditRefusedError, adopt_rules
from newdawn.engine.gm.edits.base import found
from newdawn.engine.gm.edits.consequences import consequences_of
from newdawn.engine.gm.rule_changes import effects, rule_changes, secret_changes
from newdawn.engine.known_rules import known_rules, public_rules
from newdawn.engine.orders.registry import load_orders
from newdawn.engine.rulesets.loading import Ruleset, RulesetError, house_rules
from newdawn.engine.world import Nation, World
from newdawn.games.models import Game, Turn, WorldEdit
from newdawn.hosting.errors import RefusedError, require_current
from newdawn.hosting.gm.edits import At, PreparedEdit, pack_edit, save_edit, standing_edits, warn_of_edit
from newdawn.hosting.notify.notices import announce, announce_to_each
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.retrying import locked_unchanged, reread, retried


class RulesPreview(Struct):
    changes: list[str]
    effects: dict[str, list[str]]
    """By faction's name."""


class RuleNews(NamedTuple):
    """A change of rules as the players are told of it."""

    public: list[str]
    private: dict[str, list[str]]
    """By faction, what it is told besides."""


class PreparedRules(NamedTuple):
    edit: PreparedEdit
    news: RuleNews


def preview(turn: Turn, toml: str, only_for: Sequence[str] = ()) -> RulesPreview:
    """Show what house rules would change, or raise EditRefusedError as the change itself would."""
    old, world = revisions.rules_of(turn.start_id), revisions.world_of(turn.start_id)
    new = _amended(old, toml, world, only_for)
    changed = adopt_rules(world, old, new).world
    sent = turn.sheets.exclude(orders=None).values_list("seat__faction", "orders")
    orders = {faction: load_orders(data) for faction, data in sent if data is not None}
    return RulesPreview(
        [*rule_changes(old, new), *secret_changes(old, new, world.factions)],
        {
            rival.name: effects(
                brief(world, key, old, None),
                known_rules(old, world.nations[key]),
                brief(changed, key, new, None),
                known_rules(new, changed.nations[key]),
                orders.get(key, []),
            )
            for key, rival in world.factions.items()
            if not rival.fallen
        },
    )


@retried
def change_rules(turn: Turn, toml: str, reason: str, author: User, only_for: Sequence[str] = ()) -> Turn:
    """Lay the TOML over the rules in force, and tell players the reason and each change that they may know.

    What it adds is private to the factions in `only_for`, which are given by id or by name.
    """
    seen = reread(turn)
    require_current(seen, otherwise="only the current turn's rules can be changed")
    old, world = revisions.rules_of(seen.start_id), revisions.world_of(seen.start_id)
    new = _amended(old, toml, world, only_for)
    return _adopt(seen, world, old, new, WorldEdit(reason=reason, author=author))


@retried
def restore_rules(turn: Turn, entry: WorldEdit, reason: str, author: User) -> Turn:
    """Undo a change of rules, if it is the last and nothing has come to depend on it."""
    seen, made = reread(turn), entry.revision
    require_current(seen, otherwise="only the current turn's rules can be changed")
    standing = standing_edits(seen.game).filter(pk=entry.pk).exists()
    if not (standing and made and made.parent_id and made.ruleset_id == seen.start.ruleset_id):
        raise RefusedError("The rules have changed again since. Undo that first, or make a new change.")
    undoing = WorldEdit(reason=reason, author=author, undoes=entry)
    old, world = revisions.rules_of(seen.start_id), revisions.world_of(seen.start_id)
    return _adopt(seen, world, old, revisions.rules_of(made.parent_id), undoing)


def rule_news(old: Ruleset, new: Ruleset, nations: Mapping[str, Nation]) -> RuleNews:
    """Compare the rules as everybody knows them, and then as each faction does."""
    shared = public_rules(old), public_rules(new)
    news = RuleNews(rule_changes(*shared), {})
    for key, nation in nations.items():
        known = known_rules(old, nation), known_rules(new, nation)
        if any(each.audiences for each in known):
            news.private[key] = [line for line in rule_changes(*known) if line not in news.public]
    return news


def tell_rule_changes(game: Game, news: RuleNews, reason: str) -> None:
    def text(lines: list[str]) -> str:
        return "\n".join([f"Reason: {reason}", *lines])

    if news.public:
        announce(game, text(news.public), title="The rules have changed")
    told = {key: text(lines) for key, lines in news.private.items() if lines}
    seats = game.seats.filter(faction__in=told)
    announce_to_each(
        game, {seat: told[seat.faction] for seat in seats}, title="Your secret rules have changed"
    )


def _amended(old: Ruleset, toml: str, world: World, only_for: Sequence[str] = ()) -> Ruleset:
    """Return the rules with the TOML laid over them, or raise EditRefusedError."""
    audience = [found("faction", each, world.factions, "only_for").id for each in only_for]
    try:
        new = house_rules(toml, base=old, only_for=audience)
    except RulesetError as faults:
        raise EditRefusedError(*faults.problems, field="toml") from None
    if audience and (shared := rule_changes(public_rules(old), public_rules(new))):
        raise EditRefusedError(
            "Only new caps, flaws, materials, traits and events can be for some factions alone. "
            f"Make these changes for everyone, or use a timed modifier: {'; '.join(shared)}",
            field="only_for",
        )
    return new


def _adopt(seen: Turn, world: World, old: Ruleset, new: Ruleset, entry: WorldEdit) -> Turn:
    prepared = prepare_rules(seen, world, old, new, entry)
    with locked_unchanged(seen) as turn:
        save_rules(turn, prepared)
    return turn


def prepare_rules(seen: Turn, world: World, old: Ruleset, new: Ruleset, entry: WorldEdit) -> PreparedRules:
    """Work out a change of rules at the turn's start without saving it."""
    if not (lines := [*rule_changes(old, new), *secret_changes(old, new, world.factions)]):
        raise EditRefusedError("That would change no rule.")
    entry.at, entry.of_rules, entry.summary = At.START, True, f"House rules ({'; '.join(lines)})"
    edited = adopt_rules(world, old, new)
    warn_of_edit(seen, At.START, consequences_of(world, old, edited.world, new), edited.world)
    return PreparedRules(pack_edit(seen, entry, edited, new), rule_news(old, new, world.nations))


def save_rules(turn: Turn, prepared: PreparedRules) -> None:
    """Save a prepared change, and tell the players. The turn must be locked."""
    save_edit(turn, prepared.edit)
    tell_rule_changes(turn.game, prepared.news, prepared.edit.entry.reason)

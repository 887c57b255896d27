"""Going back to an earlier turn. Nothing is deleted, and each player is told what it does to them."""

from collections.abc import Iterator, Mapping

from django.db.models import F, Q
from django.utils import timezone

from newdawn.accounts.models import User
from newdawn.core.storage import DamagedError
from newdawn.core.wording import counted
from newdawn.engine.briefing.differences import differences
from newdawn.games.models import Game, Narrative, Turn, WorldEdit
from newdawn.hosting.errors import TurnStateError, require_sealed
from newdawn.hosting.gazette.lead_stories import withhold_stories
from newdawn.hosting.gm.edits import standing_edits
from newdawn.hosting.gm.house_rules import RuleNews, rule_news, tell_rule_changes
from newdawn.hosting.notify import notices
from newdawn.hosting.player.kept_orders import copy_orders
from newdawn.hosting.store import damage, revisions
from newdawn.hosting.store.briefings import briefings_of, require_standing
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.consequences import of_removing_factions, warn
from newdawn.hosting.turns.deadlines import no_sooner_than
from newdawn.hosting.turns.lifecycle import begin_attempt, open_turn
from newdawn.hosting.turns.retrying import locked_unchanged, reread, retried
from newdawn.hosting.turns.seat_sync import follow_factions


@retried
def roll_back(turn: Turn, reason: str, *, reopen: bool, by: User | None = None) -> Turn:
    """Go back to the start of a turn, and return the turn that is now current.

    Reopened, it is a new turn with new dice, since players may have seen the old seeds. Otherwise it is
    resolved again with the same orders and dice, and held, so that the GM can edit before publishing.
    """
    # The current turn is read first: if it is unchanged under the lock, so is the one to go back to.
    left = reread(turn.game.current_turn())
    turn = reread(turn)
    require_standing(turn)
    require_sealed(turn.game)
    if not reopen and turn.state in (Turn.State.OPEN, Turn.State.FINISHED):
        raise TurnStateError(turn, "there is nothing to run again")
    damage.require_sound_start(turn)
    warn(_consequences(left, turn, reopen=reopen))
    changed_rules = _rule_changes(left.start_id, turn.start_id)
    changed_factions = differences_by_faction(left.start_id, turn.start_id)
    with locked_unchanged(left):
        turn = reread(turn)
        damage.drop_damaged_orders(turn)
        turn = open_again(turn) if reopen else _run_again(turn)
        how = "reopened, with new dice" if reopen else "locked, with the same dice"
        text = f"Went back to {turn.date}, orders {how}. Reason: {reason}"
        record(turn.game, by, Kind.TURN, text)
        tell_rule_changes(turn.game, changed_rules, reason)
        tell_differences(turn.game, changed_factions, "What the rollback changes for you")
        notices.tell_rolled_back(turn, reason)
        withhold_stories(turn.game, first=turn.number)
    return turn


def open_again(old: Turn) -> Turn:
    """Replace a locked turn with one that has a new id and new dice, the same orders and no less time."""
    _supersede(old, first=old.number)
    turn = open_turn(old.game, old.number, old.start_id)
    turn.lifted_deadline = old.deadline or old.lifted_deadline
    if turn.state == Turn.State.OPEN:
        turn.deadline = no_sooner_than(turn.game, turn.lifted_deadline, timezone.now())
    turn.save()
    copy_orders(old, turn)
    Narrative.objects.bulk_create(
        Narrative(turn=turn, seat_id=each.seat_id, text=each.text, markdown=each.markdown)
        for each in old.narratives.all()
    )
    return turn


def differences_by_faction(seen_id: int, head_id: int) -> dict[str, str]:
    """Describe, for each faction, how the head differs from a revision that it has seen. It is slow."""
    if seen_id == head_id:
        return {}
    try:
        seen = briefings_of(seen_id)
    except DamagedError:
        # Damage may be the very reason for going back.
        return {}
    head, rules = briefings_of(head_id), revisions.rules_of(head_id)
    return {
        key: "\n".join(differences(seen[key], head[key], rules)) or "Nothing that you hold differs."
        for key in seen.keys() & head.keys()
        # The id of a faction that was rolled back may since have gone to another.
        if seen[key].nation.name == head[key].nation.name
    }


def tell_differences(game: Game, by_faction: Mapping[str, str], title: str) -> None:
    seats = game.seats.filter(faction__in=by_faction)
    notices.announce_to_each(game, {seat: by_faction[seat.faction] for seat in seats}, title=title)


def _consequences(left: Turn, turn: Turn, *, reopen: bool) -> Iterator[str]:
    """Going back one month is what a rollback is for, so that alone is not asked about."""
    game = turn.game
    yield from of_removing_factions(game, revisions.outline_of(turn.start_id).factions)
    if (months := left.number - turn.number) > 1:
        yield f"This abandons {counted(months, 'published month')}, from {turn.date} on."
    if left.state == Turn.State.REVIEW and (reopen or left != turn):
        yield f"The held result of {left.date} is thrown away, with its dice."
    # A turn that is run again makes the edits of its result again.
    kept = Q(revision__in=revisions.ancestry(game, turn.start_id))
    kept |= Q() if reopen else Q(turn=turn, at=WorldEdit.At.END)
    # They are counted and not quoted, since a GM who also plays may roll back without reading secrets.
    if lost := standing_edits(game).exclude(kept).count():
        yield f"This takes back {counted(lost, 'edit or ruling', 'edits and rulings')} that a GM made."


def _run_again(turn: Turn) -> Turn:
    _supersede(turn, first=turn.number + 1)
    turn.hold = True
    begin_attempt(turn)
    follow_factions(turn.game, revisions.outline_of(turn.start_id).factions)
    return turn


def _rule_changes(seen_id: int, head_id: int) -> RuleNews:
    try:
        seen, head = revisions.rules_of(seen_id), revisions.rules_of(head_id)
        nations = revisions.world_of(head_id).nations if seen.audiences or head.audiences else {}
        return rule_news(seen, head, nations)
    except DamagedError:
        return RuleNews([], {})


def _supersede(turn: Turn, first: int) -> None:
    abandoned = turn.game.turns.standing().filter(number__gte=first)
    abandoned.update(state=Turn.State.SUPERSEDED, attempt=F("attempt") + 1)

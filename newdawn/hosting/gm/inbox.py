"""The GM's one inbox: actions, mail to the GM and the GM's powers, and disputes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Left
from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.core.lookup import in_order
from newdawn.engine.orders.registry import load_orders
from newdawn.factions.models import Message, SavedAction
from newdawn.games.access import seats_in_play
from newdawn.games.locking import locked_game
from newdawn.games.models import Dispute, Game, Seat, Turn
from newdawn.hosting.gm import mail
from newdawn.hosting.gm.secrets import world_after, world_before
from newdawn.hosting.player.actions import TrackedAction, discussion_of, pick, tracked
from newdawn.hosting.player.messages import GM, THE_GM, Reply
from newdawn.writing.markdown import excerpt, from_plain

EXCERPT = 280
_READ_FOR_AN_EXCERPT = 2000


class InboxItem(Struct, kw_only=True):
    """One thing in the inbox.

    `key` is an action's key, a conversation's id or a dispute's number. `state` is an action's state, or
    `open` or `done`. `opening` is the start of its text, as Markdown.
    """

    kind: Literal["action", "mail", "dispute"]
    key: str
    faction: str
    name: str
    month: int
    title: str
    opening: str
    state: str
    awaits: bool
    """Whether it needs the GM."""
    unread: int = 0
    """How many of its messages the GM has not dealt with."""
    action: str | None = None
    """The action's id in the world, once its month is played."""

    @property
    def excerpt(self) -> str:
        return excerpt(self.opening, EXCERPT)

    @property
    def page(self) -> str:
        """Its address within the console."""
        if self.kind == "dispute":
            return f"disputes/{self.key}/"
        return (
            f"inbox/mail/{self.key}/" if self.kind == "mail" else f"inbox/actions/{self.faction}/{self.key}/"
        )


def items(game: Game, *, at_start: bool = False) -> list[InboxItem]:
    """Return the whole inbox. What awaits the GM comes first, and then the latest."""
    found = [*_of_actions(game, at_start), *_of_mail(game), *of_disputes(game)]
    return sorted(found, key=lambda item: (not item.awaits, -item.month))


def awaiting(game: Game) -> list[InboxItem]:
    return [item for item in items(game) if item.awaits]


def actions(game: Game, *, at_start: bool = False) -> dict[Seat, list[TrackedAction]]:
    """Return every faction's actions. Those of a held month are read from its result, unless `at_start`."""
    turn = game.current_turn()
    world = world_after(turn) if turn.state == Turn.State.REVIEW and not at_start else world_before(turn)
    sheets = dict(turn.sheets.exclude(orders=None).filter(by_computer=False).values_list("seat", "orders"))
    rows = defaultdict(list)
    # The rest are older than any action that the world still holds, and were never discussed.
    oldest = min((a.month for n in world.nations.values() for a in n.actions.values()), default=turn.number)
    for row in SavedAction.objects.filter(seat__game=game).exclude(month__lt=oldest, conversation=None):
        rows[row.seat_id].append(row)
    return {
        seat: tracked(
            seat.faction,
            turn.number,
            load_orders(stored) if (stored := sheets.get(seat.pk)) else [],
            in_order(nation.actions),
            rows[seat.pk],
        )
        for seat in seats_in_play(game)
        if (nation := world.nations.get(seat.faction))
    }


def action_of(game: Game, seat: Seat, key: str) -> TrackedAction:
    return pick(actions(game).get(seat, []), key)


def discuss(game: Game, seat: Seat, key: str, said: Reply, *, by: User) -> str:
    """Write to a faction about one of its actions, and return the id of the conversation."""
    action = action_of(game, seat, key)
    with locked_game(game.pk) as game:
        thread = discussion_of(game, seat, action)
        mail.send(game, thread, None, said.text, by=by)
    return thread.pk


def of_disputes(game: Game) -> Iterator[InboxItem]:
    for each in Dispute.objects.filter(turn__game=game).select_related("turn", "seat"):
        yield InboxItem(
            kind="dispute",
            key=str(each.pk),
            faction=each.seat.faction,
            name=each.seat.name,
            month=each.turn.number,
            title="Dispute",
            opening=from_plain(each.complaint[:EXCERPT]),
            state="done" if each.finding else "open",
            awaits=not each.finding,
        )


def _of_actions(game: Game, at_start: bool) -> Iterator[InboxItem]:
    discussions = mail.conversations(game).exclude(action=None).prefetch_related(None)
    unread_in = {each.pk: each.length - (each.gm_read or 0) for each in discussions}
    for seat, theirs in actions(game, at_start=at_start).items():
        for each in theirs:
            unread, start = unread_in.get(each.conversation or "", 0), each.text[:_READ_FOR_AN_EXCERPT]
            # One that is only saved cannot be ruled on yet, so it rests once the GM has answered this text.
            unanswered = each.state == "saved" and (each.conversation is None or each.discussed is not None)
            yield InboxItem(
                kind="action",
                key=each.key,
                faction=seat.faction,
                name=seat.name,
                month=each.month,
                title=each.proposal or "Action",
                opening=start if each.markdown else from_plain(start),
                state=each.state,
                awaits=each.state == "sent" or unanswered or unread > 0,
                unread=unread,
                action=each.id,
            )


def _of_mail(game: Game) -> Iterator[InboxItem]:
    last = Message.objects.filter(conversation=OuterRef("pk"), number=OuterRef("length"))
    threads = mail.conversations(game).filter(action=None).order_by("-updated")
    for thread in threads.annotate(
        opening=Left(Subquery(last.values("text")), _READ_FOR_AN_EXCERPT),
        month=Subquery(last.values("month")),
        sender=Subquery(last.values("sender__faction")),
    ):
        summary, faction = mail.summarise(thread), thread.sender or GM
        names = {each.faction: each.name for each in (*summary.members, THE_GM)}
        others = [name for key, name in names.items() if key not in (faction, GM)]
        others += ["the GM"] if thread.with_gm and faction != GM else []
        yield InboxItem(
            kind="mail",
            key=thread.pk,
            faction=faction,
            name=names.get(faction, "A faction that is gone"),
            month=thread.month,
            title=f"{thread.title or 'Mail'} to {', '.join(others) or 'nobody'}",
            opening=thread.opening,
            state="open" if summary.unread else "done",
            awaits=summary.unread > 0,
            unread=summary.unread,
        )

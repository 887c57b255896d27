"""Checking and saving a seat's orders, whether they come from a form, JSON or text."""

import hashlib
from collections.abc import Collection, Sequence

from newdawn.accounts.models import User
from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.checking import Checked, check
from newdawn.engine.orders.parsing import ParsedOrders, write_text
from newdawn.engine.orders.registry import dump_orders, load_orders
from newdawn.games.locking import locked
from newdawn.games.models import Seat, Turn
from newdawn.hosting.errors import OrdersChangedError, OrdersRefusedError, RefusedError, require_state
from newdawn.hosting.models import EarlierOrders, OrderSheet
from newdawn.hosting.player.actions import follow_actions
from newdawn.hosting.player.interventions import changes_between, note_changes
from newdawn.hosting.store.briefings import briefing_for, require_standing, rules_for
from newdawn.hosting.turns.audit_log import is_outsider
from newdawn.hosting.turns.lifecycle import run_if_ready

UNDO_STEPS = 20

_NONE = dump_orders([])
_CLOSED = "it takes no more orders"


def saved_orders(turn: Turn, seat: Seat) -> list[Order]:
    require_standing(turn)
    data = turn.sheets.filter(seat=seat).values_list("orders", flat=True).first()
    return [] if data is None else load_orders(data)


def check_orders(turn: Turn, seat: Seat, parsed: ParsedOrders) -> Checked:
    return check(parsed, briefing_for(turn, seat), rules_for(turn, seat))


def submit_orders(
    turn: Turn,
    seat: Seat,
    parsed: ParsedOrders,
    if_match: Collection[str] | None = None,
    *,
    by: User | None = None,
) -> Checked:
    """Replace the seat's whole list, or raise and change nothing.

    With `if_match`, the list that is replaced must have one of those versions.
    """
    require_state(turn, Turn.State.OPEN, otherwise=_CLOSED)
    checked = check_orders(turn, seat, parsed)
    if not checked.ok:
        raise OrdersRefusedError(checked)
    # Closing takes the same lock, so these orders are either in the turn or refused.
    with locked(turn) as turn:
        require_state(turn, Turn.State.OPEN, otherwise=_CLOSED)
        if if_match is not None and _versions(saved_orders(turn, seat)).isdisjoint(if_match):
            raise OrdersChangedError
        if by and is_outsider(by, seat):
            note_changes(turn.game, seat, by, changes_between(saved_orders(turn, seat), checked.orders))
        sheet, _ = turn.sheets.get_or_create(seat=seat)
        follow_actions(turn, seat, sheet.orders, checked.orders)
        _replace(sheet, dump_orders(checked.orders))
    return checked


def _replace(sheet: OrderSheet, orders: bytes) -> None:
    before = _NONE if sheet.orders is None else bytes(sheet.orders)
    if before != orders:
        sheet.earlier.create(orders=before)
        if forgotten := list(sheet.earlier.values_list("pk", flat=True)[UNDO_STEPS:]):
            sheet.earlier.filter(pk__in=forgotten).delete()
    sheet.orders = orders
    sheet.save(update_fields=["orders"])


def can_undo(turn: Turn, seat: Seat) -> bool:
    return EarlierOrders.objects.filter(sheet__turn=turn, sheet__seat=seat).exists()


def undo_orders(
    turn: Turn, seat: Seat, if_match: Collection[str] | None = None, *, by: User | None = None
) -> list[Order]:
    """Put back the list as it was before its last change, whoever made that."""
    with locked(turn) as turn:
        require_state(turn, Turn.State.OPEN, otherwise=_CLOSED)
        if if_match is not None and _versions(saved_orders(turn, seat)).isdisjoint(if_match):
            raise OrdersChangedError
        earlier = EarlierOrders.objects.filter(sheet__turn=turn, sheet__seat=seat).first()
        if earlier is None:
            raise RefusedError("There is nothing to undo.")
        restored = load_orders(earlier.orders)
        if by and is_outsider(by, seat):
            note_changes(turn.game, seat, by, changes_between(saved_orders(turn, seat), restored))
        follow_actions(turn, seat, earlier.sheet.orders, restored)
        turn.sheets.filter(seat=seat).update(orders=earlier.orders)
        earlier.delete()
    return restored


def overruled(saved: Sequence[Order], new: Sequence[Order], briefing: Briefing) -> list[Order]:
    """Return the saved orders that decide the same thing as a new one, and so must make way for it."""
    index = PlaceIndex(briefing.places)
    new = [with_labels(order, index) for order in new]
    subjects = {subject.casefold() for order in new if (subject := order.subject(briefing))}
    return [order for order in saved if (order.subject(briefing) or "").casefold() in subjects]


def set_ready(turn: Turn, seat: Seat, ready: bool, *, by: User | None = None) -> Turn:
    with locked(turn) as turn:
        require_state(turn, Turn.State.OPEN, otherwise=_CLOSED)
        if by and is_outsider(by, seat) and turn.sheets.filter(seat=seat, ready=True).exists() != ready:
            note_changes(turn.game, seat, by, [f"marked you as {'ready' if ready else 'not ready'}."])
        turn.sheets.update_or_create(seat=seat, defaults={"ready": ready})
        if ready:
            run_if_ready(turn)
    return turn


def version_of(orders: Sequence[Order]) -> str:
    return etag(dump_orders(orders))


def etag(served: bytes) -> str:
    """Make an ETag from a hash of the bytes alone, so that it gives away no more than they do."""
    return f'"{hashlib.sha256(served).hexdigest()[:32]}"'


def _versions(orders: Sequence[Order]) -> set[str]:
    """A client may have read the list as JSON or as text."""
    return {version_of(orders), etag(write_text(orders).encode())}

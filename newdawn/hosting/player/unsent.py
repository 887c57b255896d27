"""Orders that have been typed and not saved. Each tab's text is kept apart, with the month it was for."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from newdawn.accounts.models import User
from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.decoding import decode
from newdawn.core.orders import Order
from newdawn.core.syntax import write_order
from newdawn.engine.orders.parsing import read_text, write_text
from newdawn.games.models import Seat, Turn
from newdawn.hosting.models import UnsentText
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for

MAX_UNSENT = 20


def unsent_texts(seat: Seat, user: User) -> QuerySet[UnsentText]:
    """Return the texts that the user has typed for this seat and not saved, newest first."""
    return UnsentText.objects.filter(seat=seat, user=user)


@transaction.atomic
def keep_unsent(seat: Seat, user: User, editor: str, month: int | None, text: str) -> UnsentText:
    """Replaces that editor's text with a new row, which is then the newest."""
    # PostgreSQL would otherwise let two requests from one editor each add a row.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    mine = unsent_texts(seat, user)
    mine.filter(editor=editor).delete()
    mine.filter(pk__in=list(mine.values_list("pk", flat=True)[MAX_UNSENT - 1 :])).delete()
    # PostgreSQL refuses NUL.
    return mine.create(seat=seat, user=user, editor=editor, month=month, text=text.replace("\0", ""))


def resumed(unsent: UnsentText, turn: Turn, saved: Sequence[Order]) -> str:
    """Return the text to go on editing in this turn, which has these saved orders.

    Text from another month brings only its unsaved lines, after the saved orders, so nothing is done twice.
    """
    if unsent.month == turn.number:
        return unsent.text
    added = unsaved_lines(unsent, turn, saved)
    return "\n".join([*write_text(saved).splitlines(), *added])


def unsaved_lines(unsent: UnsentText, turn: Turn, saved: Sequence[Order]) -> list[str]:
    """Return the text's lines, less those carried out in its month or, if that is still to come, saved."""
    # With no month recorded, the one just played is the likeliest to have been carried out.
    month = turn.number - 1 if unsent.month is None else unsent.month
    played = turn.game.turns.standing().filter(number=month, number__lt=turn.number).first()
    given = Counter(map(_wording, saved_orders(played, unsent.seat) if played else saved))
    parsed, lines = read_text(unsent.text), dict(enumerate(decode(unsent.text).split("\n"), 1))
    # An order is saved with a hex's label, though it was typed with a place's name.
    places = PlaceIndex(briefing_for(played or turn, unsent.seat).places)
    typed = (_wording(with_labels(each, places)) for each in parsed.orders)
    for number, order in zip(parsed.lines, typed, strict=True):
        if given[order]:
            given[order] -= 1
            lines.pop(number, None)
    return [line for line in lines.values() if line.strip()]


def _wording(order: Order) -> str:
    """Names are found whatever their letter case."""
    return write_order(order).casefold()

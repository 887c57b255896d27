"""What a GM can take down of the words that are part of the world: actions, rulings, remarks and terms.

Each key is a few values from a briefing, joined by hyphens. The first is a faction's id.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.http import Http404

from newdawn.engine.world import Nation
from newdawn.factions.models import Conversation, Message
from newdawn.games.access import seats_in_play
from newdawn.games.models import Game, Seat
from newdawn.hosting.gm.take_downs.base import TAKEN_DOWN, Target, is_note
from newdawn.hosting.gm.take_downs.erasing import (
    ActionWords,
    RemarkWords,
    RulingWords,
    TermsWords,
    Words,
    erase_from_history,
)
from newdawn.hosting.player.actions import TrackedAction, tracked
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for, held_briefing


def find_action(game: Game, key: str) -> Target | None:
    """Find an action or a proposal by its faction and its key. Its discussion goes with it."""
    seat = _seat_in(game, key)
    action = next(_tracked(seat, key), None) if seat else None
    if seat is None or action is None or is_note(action.text):
        return None

    def erase() -> None:
        erase_from_history(game, words := ActionWords(seat.faction, action.text))
        # The row keeps the action's key, which would otherwise follow its text.
        defaults = {"month": action.month, "text": action.text, "markdown": action.markdown}
        seat.saved_actions.get_or_create(key=action.key, defaults=defaults)
        rows = seat.saved_actions.filter(text=action.text)
        discussions = Conversation.objects.filter(action__in=rows)
        Message.objects.filter(conversation__in=discussions).update(text="", taken_down=True)
        discussions.update(title=TAKEN_DOWN)
        rows.update(text=words.note, discussed="")

    return Target(seat, "an action", erase)


def find_ruling(game: Game, key: str) -> Target | None:
    """Find a ruling by its action's faction and key. If it was changed, every version of it goes."""
    if (seat := _seat_in(game, key)) is None:
        return None
    texts = {action.ruling for action in _tracked(seat, key) if action.ruling}
    return _target(game, None, "a ruling", (RulingWords(seat.faction, text) for text in texts))


def find_remark(game: Game, key: str) -> Target | None:
    """Find a remark by its `by`, `to` and `month`."""
    if (seat := _seat_in(game, key)) is None:
        return None
    said = (each for nation in _nations(seat) for each in nation.remarks)
    found = next((each for each in said if f"{each.by}-{each.to}-{each.month}" == key), None)
    return _target(game, seat, "a remark", [RemarkWords(seat.faction, found.text)]) if found else None


def find_offer(game: Game, key: str) -> Target | None:
    """Find an offer's terms by its `by`, `to`, `treaty` and `until`."""
    if (seat := _seat_in(game, key)) is None:
        return None
    made = (each for nation in _nations(seat) for each in nation.offers if each.terms)
    found = next((each for each in made if f"{each.by}-{each.to}-{each.treaty}-{each.until}" == key), None)
    return _target(game, seat, "an offer's terms", [TermsWords(seat.faction, found.terms)]) if found else None


def find_terms(game: Game, key: str) -> Target | None:
    """Find a treaty's terms by one of its factions, and their `partner`, `treaty` and `signed`."""
    if (seat := _seat_in(game, key)) is None:
        return None
    signed = (each for nation in _nations(seat) for each in nation.treaty_terms)
    found = next((t for t in signed if f"{seat.faction}-{t.partner}-{t.treaty}-{t.signed}" == key), None)
    return _target(game, seat, "a treaty's terms", [TermsWords(seat.faction, found.text)]) if found else None


def _target(game: Game, owner: Seat | None, what: str, found: Iterable[Words]) -> Target | None:
    standing = [each for each in found if not is_note(each.text)]

    def erase() -> None:
        for words in standing:
            erase_from_history(game, words)

    return Target(owner, what, erase) if standing else None


def _seat_in(game: Game, key: str) -> Seat | None:
    return seats_in_play(game).filter(faction=key.partition("-")[0]).first() if game.started else None


def _nations(seat: Seat) -> Iterator[Nation]:
    """Yield the seat's nation in a held result and then in each month, the latest first."""
    with suppress(Http404):
        yield held_briefing(seat.game.current_turn(), seat).nation
    # A faction may have joined the game after it began.
    with suppress(Http404):
        for turn in seat.game.turns.standing().reverse():
            yield briefing_for(turn, seat).nation


def _tracked(seat: Seat, key: str) -> Iterator[TrackedAction]:
    """Yield the action as each month has it, the latest first. The world forgets it once it is old."""
    turn, rows = seat.game.current_turn(), list(seat.saved_actions.all())
    saved = saved_orders(turn, seat)
    for nation in _nations(seat):
        for action in tracked(seat.faction, turn.number, saved, nation.actions.values(), rows):
            if f"{seat.faction}-{action.key}" == key:
                yield action

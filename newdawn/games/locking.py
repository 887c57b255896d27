from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from newdawn.games.models import Game, Turn


@contextmanager
def locked(turn: Turn) -> Iterator[Turn]:
    """A transaction that excludes every other change to the game, and the turn as it now stands.

    The lock is the game's and not the turn's, because publishing and rollback each touch several turns.
    """
    with transaction.atomic():
        game = Game.objects.select_for_update(no_key=True).get(pk=turn.game_id)
        yield game.turns.get(pk=turn.pk)

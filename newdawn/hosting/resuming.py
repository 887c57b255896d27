"""Carrying on from a copy: an imported archive or a restored backup."""

from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Turn
from newdawn.hosting.audit import Kind, proclaim
from newdawn.hosting.rollback import open_again


def resume(game: Game, news: str) -> None:
    """The original may have been played on and its seeds revealed, so an open turn gets new ones."""
    with locked_game(game.pk) as game:
        game.turns.update(busy_until=None, tries=0)
        if turn := game.turns.filter(state=Turn.State.OPEN).first():
            open_again(turn)
            news += " The open turn keeps its orders, and has new dice and a new deadline."
        proclaim(game, None, Kind.ARCHIVE, news)

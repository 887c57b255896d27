"""Private notes. Every function takes the user whose notes they are, so no route can ask for another's."""

from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from newdawn.hosting.models import Notebook
from newdawn.hosting.versions import require_unchanged, text_version


class Notes(Struct):
    """Your private notes on a game, in Markdown. `version` changes whenever the text does."""

    text: str
    version: str


def notes_of(user: User, game: Game, *, as_gm: bool) -> Notes:
    text = user.notebooks.filter(game=game, as_gm=as_gm).values_list("text", flat=True).first() or ""
    return Notes(text, text_version(text))


def write_notes(user: User, game: Game, text: str, version: str | None, *, as_gm: bool) -> Notes:
    """Saves the notes. Raises TextChangedError if the saved ones are no longer of that version."""
    with locked_game(game.pk):
        require_unchanged(notes_of(user, game, as_gm=as_gm).text, text, version)
        Notebook.objects.update_or_create(game=game, user=user, as_gm=as_gm, defaults={"text": text})
    return Notes(text, text_version(text))

"""Who may see the pictures of lead stories and headlines, and those that a public page shows."""

from django.http import Http404

from newdawn.games.access import Access
from newdawn.hosting.gazette.lead_stories import printed
from newdawn.hosting.gazette.public_page import public_game
from newdawn.hosting.gazette.public_views import view_at
from newdawn.hosting.nations.profiles import is_on_show
from newdawn.hosting.player.proclamations import shows_as_of
from newdawn.writing.models import Picture


def shows_edition(picture: Picture, reader: Access | None) -> bool:
    return bool(reader and reader.game.started and _is_printed(picture, reader.turn().number))


def shows_public_page(picture: Picture, reader: Access | None) -> bool:
    try:
        month = public_game(picture.game_id).month
    except Http404:
        return False
    return month is not None and (
        _is_printed(picture, month) or is_on_show(picture, month) or shows_as_of(picture, month)
    )


def _is_printed(picture: Picture, now: int) -> bool:
    if printed(picture.game, now=now).filter(picture.shown_by("text", author=None)).exists():
        return True
    return any(picture.is_shown_in(each.text, author=None) for each in view_at(picture.game, now).news)

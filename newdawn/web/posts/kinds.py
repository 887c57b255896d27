"""Every kind of post: who may see its pictures, and how a GM takes it down. A new kind is listed here."""

from collections.abc import Callable

from django.http import Http404

from newdawn.games.access import Access
from newdawn.hosting.gazette.pictures import shows_edition, shows_public_page
from newdawn.hosting.gm.take_downs import posts, profiles, world_words
from newdawn.hosting.gm.take_downs.base import Finder
from newdawn.hosting.nations.portraits import shows_prisoner
from newdawn.hosting.nations.profiles import shows_profile
from newdawn.hosting.player import gazette, messages, own_actions, proclamations
from newdawn.hosting.setup.plots import plot_shows
from newdawn.writing.models import Picture

Shows = Callable[[Picture, Access | None], bool]
"""Whether a post of one kind shows the picture to a reader. The reader is None if not in the game."""

SHOWS: list[Shows] = [
    # A GM can open every seat, and so every post.
    lambda picture, reader: bool(reader and reader.is_gm),
    lambda picture, reader: bool(reader and reader.seat and reader.seat.pk == picture.seat_id),
    proclamations.shows,
    messages.shows,
    gazette.shows,
    shows_profile,
    shows_edition,
    shows_public_page,
    shows_prisoner,
    plot_shows,
    own_actions.shows,
]

TAKE_DOWNS: dict[str, Finder] = {
    "picture": posts.find_picture,
    "message": posts.find_message,
    "proclamation": posts.find_proclamation,
    "answer": posts.find_answer,
    "announcement": posts.find_announcement,
    "colour": profiles.find_colour,
    "flag": profiles.find_flag,
    "factbook": profiles.find_factbook,
    "subject": posts.find_subject,
    "dispute": posts.find_complaint,
    "action": world_words.find_action,
    "ruling": world_words.find_ruling,
    "remark": world_words.find_remark,
    "offer": world_words.find_offer,
    "terms": world_words.find_terms,
}


def visible_picture(game_id: str, key: str, reader: Access | None) -> Picture:
    """Return a picture that the reader may see. Any other gives the same 404 as one that does not exist."""
    picture = Picture.objects.defer("data").filter(game=game_id, key=key).first()
    if picture and any(shows(picture, reader) for shows in SHOWS):
        return picture
    raise Http404("There is no such picture.")


def finder_of(kind: str) -> Finder:
    if kind not in TAKE_DOWNS:
        raise Http404(f"What can be taken down: {', '.join(TAKE_DOWNS)}.")
    return TAKE_DOWNS[kind]

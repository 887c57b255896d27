"""The public pages. They ask for no sign-in, and read a game only as a PublicGame."""

from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from newdawn.core.storage import DamagedError
from newdawn.core.wording import series
from newdawn.hosting.gazette.public_nations import public_nations
from newdawn.hosting.gazette.public_page import PublicGame, public_game
from newdawn.web.gazette.drawing import drawn_map
from newdawn.web.gazette.reading import Reading, reading_asked
from newdawn.web.ui.access import View
from newdawn.web.ui.flags import Flags
from newdawn.writing.markdown import excerpt

DESCRIPTION_LENGTH = 200


class LinkPreview(NamedTuple):
    """What a forum or a chat shows of a link to the page."""

    title: str
    description: str
    url: str
    image: str


def public_page_view(view: View) -> View:
    """Decorate a view to be given a PublicGame. A cache must ask each time, since the GM may turn it off."""

    @require_safe
    @cache_control(no_cache=True)
    @conditional_page
    @wraps(view)
    def wrapper(request: HttpRequest, game: str, **path: Any) -> HttpResponse:
        try:
            return view(request, public_game(game), **path)
        except DamagedError:
            return render(
                request, "503.html", {"message": "This part of the game cannot be read."}, status=503
            )

    return wrapper


@public_page_view
def gazette(request: HttpRequest, public: PublicGame) -> HttpResponse:
    reading = reading_asked(request, public.game, public.month)
    query = f"?edition={reading.edition.month}" if reading.edition and "edition" in request.GET else ""
    return _render(request, public, "gazette", *_summary(reading), query=query, reading=reading)


@public_page_view
def nations(request: HttpRequest, public: PublicGame) -> HttpResponse:
    profiles = public_nations(public)
    names = Truncator(series(each.name for each in profiles.values())).chars(DESCRIPTION_LENGTH)
    return _render(request, public, "nations", "The nations", names, profiles=profiles)


@public_page_view
def factbook(request: HttpRequest, public: PublicGame, faction: str) -> HttpResponse:
    if (profile := public_nations(public).get(faction)) is None:
        raise Http404("There is nothing here.")
    about = excerpt(profile.factbook, DESCRIPTION_LENGTH) or f"The factbook of {profile.name}."
    return _render(request, public, "factbook", profile.name, about, profile=profile)


@public_page_view
def map_page(request: HttpRequest, public: PublicGame) -> HttpResponse:
    if not (public.has_map and public.month):
        raise Http404("There is nothing here.")
    title = f"The map as {public.game.calendar.date_name(public.month)} began"
    about = f"The world of {public.game.name}."
    return _render(request, public, "map", title, about, drawing=drawn_map(public, public.month))


def _summary(reading: Reading) -> tuple[str, str]:
    """Return the title and the description of an edition."""
    if (edition := reading.edition) is None:
        return "The Dawn Gazette", "The first edition is not out yet."
    if edition.lead:
        return edition.lead.title, f"{edition.date}. {excerpt(edition.lead.text, DESCRIPTION_LENGTH)}"
    first, *others = edition.headlines
    text = excerpt(first.text, DESCRIPTION_LENGTH) if first.kind == "story" else first.text
    more = " ".join([text, *(f"{each.title}." for each in others)])
    return first.title, f"{edition.date}. {Truncator(more).chars(DESCRIPTION_LENGTH)}"


def _render(
    request: HttpRequest,
    public: PublicGame,
    page: str,
    title: str,
    about: str,
    query: str = "",
    **context: Any,
) -> HttpResponse:
    pages = {"Gazette": "gazette", "Nations": "nations"} | ({"Map": "map"} if public.has_map else {})
    url, image = map(request.build_absolute_uri, (request.path + query, static("gazette/preview.png")))
    frame = {
        "public": public,
        "flags": Flags(public.game.pk, public.month or 0),
        "pages": [(name, reverse(f"watch:{key}", args=[public.game.pk])) for name, key in pages.items()],
        "preview": LinkPreview(title, about, url, image),
    }
    return render(request, f"gazette/watch/{page}.html", frame | context)

"""A picture, for those who may see it, and the page on which its owner can delete it."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from newdawn.games.access import Access, access_to
from newdawn.games.models import Seat
from newdawn.hosting.gm import read_log
from newdawn.hosting.player import pictures
from newdawn.web.posts.kinds import visible_picture
from newdawn.web.ui.access import game_view, reads_and_writes, user_of
from newdawn.writing import images
from newdawn.writing.models import Picture

PAGE = 24


def owner_asked(request: HttpRequest, access: Access) -> Seat | None:
    """Return the seat that `?faction=` names, or None for the GMs' own pictures."""
    if faction := request.GET.get("faction"):
        return access.seat_of(faction)
    access.require_gm()
    return None


def uploaded(request: HttpRequest) -> bytes:
    """Return the file that was sent as `picture`, or enough of it to show that it is too large."""
    file = request.FILES.get("picture")
    return file.read(images.MAX_UPLOAD_BYTES + 1) if file else b""


def picture_response(request: HttpRequest, picture: Picture) -> HttpResponse:
    """Return the picture, or a 304. A browser must ask each time, since it may have been taken down."""
    etag = f'"{picture.digest}"'
    response = get_conditional_response(request, etag) or HttpResponse(picture.data, images.MEDIA_TYPE)
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response


@require_safe
def picture(request: HttpRequest, game: str, key: str) -> HttpResponse:
    """Serve a picture. It asks for no sign-in, since a game's public page may show it."""
    reader = None
    if request.user.is_authenticated:
        with suppress(Http404):
            reader = access_to(game, request.user, onlookers=True)
    return picture_response(request, visible_picture(game, key, reader))


@game_view
@reads_and_writes
def library(request: HttpRequest, access: Access) -> HttpResponse:
    game, owner = access.game, owner_asked(request, access)
    access.require_messages()
    if owner:
        read_log.note_seat(access, user_of(request), owner)
    else:
        read_log.note_route(access, user_of(request), "pictures")
    # A GM takes a player's picture down instead, which is logged.
    is_own = owner is None or owner == access.seat
    if request.method == "POST" and is_own:
        with suppress(Http404):
            pictures.delete_picture(game, owner, request.POST.get("key", "").replace("\0", ""))
        messages.success(request, "The picture is deleted.")
        return redirect(request.get_full_path())
    context = {
        "access": access,
        "owner": owner,
        "is_own": is_own,
        "page": Paginator(pictures.pictures_of(game, owner), PAGE).get_page(request.GET.get("page")),
        "used": pictures.bytes_used(game, owner) / 10**6,
        "quota": pictures.quota_of(owner) // 10**6,
    }
    return render(request, "posts/library.html", context)

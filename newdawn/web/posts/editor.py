"""What the editor's script asks of the server: a preview, a picture's upload, and its draft."""

from collections.abc import Callable
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from newdawn.core.decoding import tidy
from newdawn.core.schema import MAX_MARKDOWN, describe
from newdawn.games.access import Access
from newdawn.games.models import Game
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import post_drafts
from newdawn.hosting.player.pictures import store_picture
from newdawn.web.posts.pictures import owner_asked, uploaded
from newdawn.web.posts.templatetags.posts import post_html
from newdawn.web.ui.access import game_view, reads_and_writes, user_of

POSTED = "posted_draft"


@game_view
@require_POST
def preview(request: HttpRequest, access: Access) -> HttpResponse:
    text = tidy(request.POST.get("text", "")).strip()
    if len(text) > MAX_MARKDOWN:
        return _refused(f"A post can have {MAX_MARKDOWN:,} characters, and this has {len(text):,}.")
    return JsonResponse({"html": post_html(text, access.game.pk)})


@game_view
@require_POST
def upload(request: HttpRequest, access: Access) -> HttpResponse:
    owner = owner_asked(request, access)
    try:
        picture = store_picture(access.game, owner, uploaded(request))
    except RefusedError as refusal:
        return _refused(str(refusal))
    return JsonResponse({"address": picture.address})


@game_view
@reads_and_writes
def draft(request: HttpRequest, access: Access) -> HttpResponse:
    user = user_of(request)
    if request.method != "POST":
        place = request.GET.get("place", "").replace("\0", "")
        kept = post_drafts.drafts_of(access.game, user).filter(place=place).first()
        return JsonResponse({"text": kept.text if kept else ""}, headers={"Cache-Control": "no-store"})
    sent = request.POST
    # An old tab must not file one user's words under whoever has signed in since.
    if sent.get("user") != str(user.pk):
        raise Http404("That draft is somebody else's.")
    try:
        typed = post_drafts.DraftText(place=sent.get("place", ""), text=tidy(sent.get("text", "")))
    except ValidationError as faults:
        return _refused(describe(faults.errors()[0]))
    post_drafts.keep_draft(access.game, user, typed, sent.get("run", ""))
    return JsonResponse({})


def discard_posted_drafts(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that discards the drafts of a form that was accepted, so that no view has to."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        match = request.resolver_match
        if request.method != "POST" or not match or match.app_name == "api" or POSTED not in request.POST:
            return response
        # A page that is drawn again still holds the text, and has not posted it.
        accepted = response.status_code == 302 or (
            "HX-Request" in request.headers and response.status_code < 300
        )
        game = Game.objects.filter(pk=match.kwargs.get("game")).first()
        if accepted and game and request.user.is_authenticated:
            for each in request.POST.getlist(POSTED)[: post_drafts.MAX_DRAFTS]:
                with suppress(ValidationError):
                    post_drafts.mark_posted(
                        game.pk, request.user, post_drafts.Typing.model_validate_json(each)
                    )
        return response

    return middleware


def _refused(message: str) -> HttpResponse:
    return JsonResponse({"message": message}, status=400)

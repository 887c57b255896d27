"""A player's or a GM's private notes. The address names no seat, so it can only mean the reader's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from newdawn.games.access import Access
from newdawn.hosting.nations.notes import notes_of, write_notes
from newdawn.hosting.versions import TextChangedError
from newdawn.web.nations.forms import TextForm
from newdawn.web.nations.frame import render_page
from newdawn.web.ui.access import game_view, reads_and_writes, sent_by, user_of


@never_cache
@reads_and_writes
@game_view
def notes(request: HttpRequest, access: Access, as_gm: bool) -> HttpResponse:
    if not (access.is_gm if as_gm else access.seat):
        raise Http404("There is nothing here.")
    user, game = user_of(request), access.game
    saved = notes_of(user, game, as_gm=as_gm).text
    # A GM can open every picture of a game, so notes have none.
    form = TextForm(saved, sent_by(request), label="Notes", pictures=False)
    if form.is_valid():
        try:
            write_notes(user, game, form.cleaned_data["text"], form.cleaned_data["version"], as_gm=as_gm)
            messages.success(request, "Your notes are saved.")
            return redirect(request.path)
        except TextChangedError as conflict:
            form.overtake(conflict)
    title = "Your notes as GM" if as_gm else "Your notes"
    return render_page(
        request, access, "notes", title, status=form.status, form=form, saved=saved, as_gm=as_gm
    )

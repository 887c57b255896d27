"""The month's orders as text. Whatever is typed is kept until it is saved or given up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import replace_url

from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.decoding import decode
from newdawn.core.orders import Problem
from newdawn.engine.orders.parsing import MAX_BYTES, read_text, write_text
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.hosting.models import UnsentText
from newdawn.hosting.player.orders import check_orders
from newdawn.hosting.player.unsent import MAX_UNSENT, keep_unsent, resumed, unsaved_lines, unsent_texts
from newdawn.web.play.economy.stocks import stocks
from newdawn.web.play.orders.saving import NotSavedError, confirm, require_fresh, save
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes


@dataclass(frozen=True)
class TextEditor:
    """One tab's editor."""

    id: str
    text: str
    source: UnsentText | None = None
    """The kept text that it was opened with, which its first change replaces."""


@reads_and_writes
@seat_view
def as_text(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method != "POST":
        asked = _plain(request.GET.get("editor", "")) if visit.is_pending else ""
        return _show(visit, _opened(visit, unsent_texts(visit.seat, visit.user).filter(editor=asked).first()))
    if "forget" in request.POST:
        _forget(visit, request.POST["forget"])
        return redirect(visit.url("text"))
    editor = TextEditor(_plain(request.POST.get("editor", "")) or new_id(), request.POST.get("text", ""))
    if "discard" in request.POST:
        _forget_editor(visit, editor)
        return redirect(visit.url("text"))
    kept = _keep(visit, editor)
    if visit.wanted == "verdict":
        return _as_typed(visit, editor)
    try:
        require_fresh(visit)
        return _act(visit, editor, is_changed=kept is not None)
    except NotSavedError as refusal:
        if request.POST.get("turn") != visit.turn.pk:
            editor = _opened(visit, kept)
        problems = _beside_lines(refusal.problems, editor.text)
        return _show(visit, editor, status=refusal.status, problems=problems, refusal=refusal)


def left_unsaved(visit: Visit) -> list[tuple[UnsentText, list[str]]]:
    """Return each kept text that would change the saved list, with its lines that are not saved."""
    if not visit.is_pending:
        return []
    return [
        (each, unsaved_lines(each, visit.turn, visit.saved))
        for each in unsent_texts(visit.seat, visit.user).select_related("seat")
        if not _is_saved(visit, resumed(each, visit.turn, visit.saved))
    ]


def _opened(visit: Visit, source: UnsentText | None) -> TextEditor:
    """It has a new id, since the tab that typed the source may still be open."""
    text = resumed(source, visit.turn, visit.saved) if source else write_text(visit.saved)
    return TextEditor(new_id(), text, source)


def _keep(visit: Visit, editor: TextEditor) -> UnsentText | None:
    """None if there is nothing to keep."""
    turn = visit.access.game.turns.filter(pk=_plain(visit.request.POST.get("turn", ""))).first()
    is_saved = turn == visit.turn and (_is_saved(visit, editor.text) or _was_overtaken(visit, editor.text))
    if is_saved or not editor.text.strip():
        _forget_editor(visit, editor)
        return None
    kept = keep_unsent(visit.seat, visit.user, editor.id, turn.number if turn else None, editor.text)
    _forget(visit, visit.request.POST.get("source", ""))
    return kept


def _forget_editor(visit: Visit, editor: TextEditor) -> None:
    unsent_texts(visit.seat, visit.user).filter(editor=editor.id).delete()
    _forget(visit, visit.request.POST.get("source", ""))


def _forget(visit: Visit, key: str) -> None:
    for each in unsent_texts(visit.seat, visit.user) if key else ():
        if each.key == key:
            each.delete()


def _as_typed(visit: Visit, editor: TextEditor) -> HttpResponse:
    try:
        require_fresh(visit)
    except NotSavedError as refusal:
        response = visit.fragment("orders/verdict", status=refusal.status, outdated=True)
    else:
        response = visit.fragment("orders/verdict", **_verdict(visit, editor.text))
    # A reload then comes back to this tab's text.
    return replace_url(response, visit.link("text", editor=editor.id))


def _act(visit: Visit, editor: TextEditor, *, is_changed: bool) -> HttpResponse:
    sent, upload = visit.request.POST, visit.request.FILES.get("file")
    # With nothing typed, Save can only mean the file, which is shown before it is saved.
    if upload and ("load" in sent or not is_changed):
        return _load(visit, upload.read(MAX_BYTES + 1))
    if "load" in sent:
        raise NotSavedError("Choose a file to load.", 400)
    if upload:
        messages.warning(visit.request, f"The file {upload.name} was not used, as you did not press Load.")
    if "check" in sent:
        return _show(visit, editor, **_verdict(visit, editor.text))
    save(visit, read_text(editor.text))
    _forget_editor(visit, editor)
    confirm(visit, "Your orders are saved.")
    return redirect(visit.url("orders"))


def _load(visit: Visit, data: bytes) -> HttpResponse:
    """The file opens in a new editor, so the text that was typed stays kept."""
    if unreadable := [problem.message for problem in read_text(data).problems if not problem.line]:
        raise NotSavedError(" ".join(unreadable), 400)
    editor = TextEditor(new_id(), decode(data))
    return _show(visit, editor, **_verdict(visit, editor.text))


def _show(visit: Visit, editor: TextEditor, **context: Any) -> HttpResponse:
    others = [
        pair for pair in left_unsaved(visit) if pair[0] != editor.source and pair[0].editor != editor.id
    ]
    # The browser keeps a copy of what is typed, and must not offer one that this page already does.
    kept = [each.text for each in (editor.source, *(other for other, _ in others)) if each]
    return visit.render(
        "orders/text", tab="orders", editor=editor, others=others, kept=kept, most=MAX_UNSENT, **context
    )


def _verdict(visit: Visit, text: str) -> dict[str, Any]:
    # The forecast on this page is then of the text, and not of the saved list.
    visit.checked = check_orders(visit.turn, visit.seat, read_text(text))
    return {"problems": _beside_lines(visit.checked.problems, text), "stocks": stocks(visit)}


def _beside_lines(problems: Sequence[Problem], text: str) -> list[tuple[Problem, str]]:
    lines = ["", *decode(text).split("\n")]
    return [(problem, lines[problem.line]) for problem in problems]


def _is_saved(visit: Visit, text: str) -> bool:
    return decode(text).strip() == write_text(visit.saved).strip()


def _was_overtaken(visit: Visit, text: str) -> bool:
    """Whether this is the check of a text as it was typed, arriving after that text has been saved."""
    if visit.wanted != "verdict" or visit.request.POST.get("version") == visit.version:
        return False
    parsed, places = read_text(text), PlaceIndex(visit.briefing.places)
    return not parsed.problems and [with_labels(each, places) for each in parsed.orders] == visit.saved


def _plain(sent: str) -> str:
    """An id as a page would send it, or else nothing."""
    return sent if sent.isascii() and sent.isalnum() and len(sent) <= ID_LENGTH else ""

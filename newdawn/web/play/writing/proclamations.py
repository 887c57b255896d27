"""Making a proclamation, editing it, and answering one."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from newdawn.core.schema import MAX_NAME
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import proclamations
from newdawn.hosting.player.messages import Reply
from newdawn.hosting.player.proclamations import Proclamation
from newdawn.hosting.turns.audit_log import note_proclamation
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.forms import Form
from newdawn.writing.markdown import from_plain


class ProclamationForm(Form):
    title = forms.CharField(label="Headline", max_length=MAX_NAME)
    text = MarkdownField(rows=10)


class AnswerForm(Form):
    text = MarkdownField(rows=4, label="Your answer")


@reads_and_writes
@seat_view
def proclaim(visit: Visit) -> HttpResponse:
    form = ProclamationForm(visit.sent)
    if made := form.built(Proclamation):
        try:
            proclamations.proclaim(visit.seat, made)
            note_proclamation(visit.seat, visit.user, made.title)
            return redirect(visit.url("gazette"))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return visit.render("proclamations/new", tab="gazette", status=400 if form.errors else 200, form=form)


@reads_and_writes
@seat_view
def proclamation(visit: Visit, proclamation: str) -> HttpResponse:
    seat, piece = visit.seat, proclamations.by_key(visit.access.game, proclamation)
    is_edit = visit.request.POST.get("do") == "edit"
    written = {"title": piece.title, "text": piece.text if piece.markdown else from_plain(piece.text)}
    editing = ProclamationForm(visit.sent if is_edit else None, initial=written, prefix="edit")
    answering = AnswerForm(None if is_edit else visit.sent)
    form = editing if is_edit else answering
    try:
        if changed := editing.built(Proclamation):
            proclamations.edit(seat, piece.key, changed)
            note_proclamation(seat, visit.user, f"{changed.title} (edited)")
        elif said := answering.built(Reply):
            proclamations.answer(seat, piece.key, said.text)
            note_proclamation(seat, visit.user, f"An answer to {piece.title}")
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    if form.is_valid():
        return redirect(visit.request.path)
    return visit.render(
        "proclamations/one",
        tab="gazette",
        status=400 if form.errors else 200,
        piece=piece,
        editing=editing if piece.faction == seat.faction else None,
        answering=answering,
    )

"""Messages between factions, and the gazette."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from newdawn.core.schema import MAX_NAME
from newdawn.games.access import Access
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import gazette, messages, proclamations
from newdawn.hosting.turns.audit_log import note_message, note_proclamation
from newdawn.web.play.proclamations import ProclamationForm
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import number_asked, reads_and_writes
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form

# What the gazette reprints from the reader's own report.
_HEADLINES = (
    "verdict",
    "world_event",
    "war",
    "treaty",
    "treaty_ended",
    "civil_war",
    "civil_war_over",
    "fallen",
)


class ReplyForm(Form):
    text = MarkdownField(rows=3, label="Your reply")


class OpeningForm(Form):
    title = forms.CharField(
        max_length=MAX_NAME, required=False, empty_value=None, help_text="Only if you want a thread apart."
    )
    text = MarkdownField(label="Message")

    def __init__(self, visit: Visit, data: QueryDict | None) -> None:
        super().__init__(data, initial={"to": visit.request.GET.getlist("to")})
        seats = messages.correspondents(visit.seat)
        named = [(seat.faction, seat.name if seat.user_id else f"{seat.name} (no player)") for seat in seats]
        named.insert(0, (messages.GM, messages.THE_GM.name))
        self.fields = {
            "to": ListField(
                named, help_text="Tick several for a group. The GM answers for a faction with no player."
            ),
            **self.fields,
        }


@reads_and_writes
@seat_view
def inbox(visit: Visit) -> HttpResponse:
    if not visit.access.reads_messages:
        return visit.render("messages_withheld", tab="messages", status=404 if visit.sent else 200)
    form = OpeningForm(visit, visit.sent)
    if opening := form.built(messages.Opening):
        try:
            key = messages.start(visit.seat, opening)
            note_message(visit.seat, visit.user)
            return redirect(visit.url("conversation", key))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return _show(visit, form)


@reads_and_writes
@seat_view
def conversation(visit: Visit, key: str) -> HttpResponse:
    visit.access.require_messages()
    thread = messages.thread_of(visit.seat, key, number_asked(visit.request, "before"))
    form = ReplyForm(visit.sent)
    if said := form.built(messages.Reply):
        try:
            messages.reply(visit.seat, key, said)
            note_message(visit.seat, visit.user)
            return redirect(visit.url("conversation", key) + "#latest")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    if visit.is_own and thread.messages:
        messages.mark_read(visit.seat, key, thread.messages[-1].number)
    return _show(visit, form, thread=thread, action=messages.action_discussed(key))


def _show(visit: Visit, form: Form, **context: Any) -> HttpResponse:
    conversations = messages.conversations_of(visit.seat)
    return visit.render(
        "messages", status=400 if form.errors else 200, form=form, conversations=conversations, **context
    )


@reads_and_writes
@seat_view
def gazette_page(visit: Visit) -> HttpResponse:
    form = ProclamationForm(visit.sent)
    if proclamation := form.built(proclamations.Proclamation):
        try:
            proclamations.proclaim(visit.seat, proclamation)
            note_proclamation(visit.seat, visit.user, proclamation.title)
            return redirect(visit.url("gazette"))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    number = number_asked(visit.request, "page") or 1
    edition = gazette.edition(Access(visit.access.game, is_gm=False, seat=visit.seat), number)
    report = visit.briefing.report
    events = [each for each in report.events if each.kind in _HEADLINES] if report and number == 1 else []
    return visit.render(
        "gazette",
        events=events,
        status=400 if form.errors else 200,
        form=form,
        edition=edition,
        number=number,
    )

"""Messages between factions."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from newdawn.core.schema import MAX_NAME
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import messages
from newdawn.hosting.turns.audit_log import note_message
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import number_asked, reads_and_writes
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form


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

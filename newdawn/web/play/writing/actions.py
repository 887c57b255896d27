"""A faction's free-text actions, and its discussion of each with the GM."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from newdawn.engine.forecast.plan import Planned
from newdawn.factions.rules.actions import Action
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import messages, own_actions
from newdawn.hosting.player.actions import TrackedAction, pick, tracked
from newdawn.hosting.turns.audit_log import note_message
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.play.writing.messages import ReplyForm
from newdawn.web.ui.access import number_asked, reads_and_writes


@require_safe
@seat_view
def actions(visit: Visit) -> HttpResponse:
    listed = [(each, _orders_of(each, visit)) for each in _tracked(visit)]
    return visit.render("diplomacy/actions", tab="diplomacy", actions=listed, form=visit.form(Action.verb()))


@reads_and_writes
@seat_view
def action(visit: Visit, action: str) -> HttpResponse:
    visit.access.require_messages()
    found, form, thread = pick(_tracked(visit), action), ReplyForm(visit.sent), None
    form.fields["text"].label = "To the GM"
    if said := form.built(messages.Reply):
        try:
            own_actions.discuss(visit.seat, action, said)
            note_message(visit.seat, visit.user)
            return redirect(f"{visit.request.path}#latest")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    if found.conversation:
        thread = messages.thread_of(visit.seat, found.conversation, number_asked(visit.request, "before"))
        if visit.is_own and thread.messages:
            messages.mark_read(visit.seat, found.conversation, thread.messages[-1].number)
    return visit.render(
        "diplomacy/action",
        tab="diplomacy",
        status=400 if form.errors else 200,
        action=found,
        thread=thread,
        form=form,
    )


def _tracked(visit: Visit) -> list[TrackedAction]:
    month, rows = visit.briefing.month, visit.seat.saved_actions.all()
    orders, sent = visit.saved if visit.is_pending else [], visit.briefing.nation.actions.values()
    found = tracked(visit.seat.faction, month, orders, sent, list(rows))
    # A past month's page lists what had been sent by then.
    return [each for each in found if each.id] if visit.is_past else found


def _orders_of(action: TrackedAction, visit: Visit) -> list[Planned]:
    listed = visit.plan.listed if action.state == "saved" else []
    return [each for each in listed if isinstance(each.order, Action) and each.order.text == action.text]

"""The computer's suggestions, for a player to pick from. They only ever add to what is saved."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from newdawn.autoplay.players import ADVISER, STRATEGIES
from newdawn.core.wording import counted
from newdawn.hosting.errors import OrdersChangedError, OrdersRefusedError, RefusedError, TurnStateError
from newdawn.hosting.player.suggestions import Taken, suggestions_for, take_suggestions
from newdawn.web.play.orders.saving import NotSavedError, confirm, require_same_turn
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.order_reference import TOPICS


@reads_and_writes
@seat_view
def suggest(visit: Visit) -> HttpResponse:
    asked = visit.request.GET.get("adviser", "")
    adviser = asked if asked in STRATEGIES else ADVISER
    picked = visit.request.POST.getlist("suggestion") if visit.request.method == "POST" else None
    if picked is not None and _take(visit, adviser, picked):
        return redirect(visit.url("orders"))
    offered = suggestions_for(visit.turn, visit.seat, adviser) if visit.is_open else []
    reasons = {each.id: each.reason for each in offered}
    # After a refusal the player's ticks are kept, unless the suggestions themselves have changed.
    kept = picked is not None and reasons.keys() >= set(picked)
    rows = [
        (each, each.id in (picked or ()) if kept else not each.caution, [reasons[key] for key in each.needs])
        for each in offered
    ]
    return visit.render(
        "orders/suggest",
        tab="orders",
        advisers=STRATEGIES,
        adviser=adviser,
        topics=[
            (title, chosen)
            for topic, title in TOPICS.items()
            if (chosen := [row for row in rows if row[0].topic == topic])
        ],
    )


def _take(visit: Visit, adviser: str, picked: list[str]) -> bool:
    try:
        require_same_turn(visit)
        taken = take_suggestions(visit.turn, visit.seat, adviser, picked, by=visit.user)
    except OrdersRefusedError as refusal:
        causes = [each.message for each in refusal.checked.problems if each.severity == "error"]
        messages.error(visit.request, " ".join([str(refusal), *causes]))
    except (NotSavedError, OrdersChangedError, RefusedError, TurnStateError) as refusal:
        messages.error(visit.request, str(refusal))
    else:
        _report(visit, taken, picked)
        return True
    return False


def _report(visit: Visit, taken: Taken, picked: list[str]) -> None:
    if taken.added:
        confirm(visit, f"Added {counted(sum(len(each.orders) for each in taken.added), 'order')}.")
    elif not taken.skipped:
        messages.info(visit.request, "Nothing was ticked, so nothing was added.")
    for each in taken.added:
        if each.id not in picked:
            messages.info(visit.request, f"Also added, because one that you ticked needs it: {each.reason}")
    for left in taken.skipped:
        if left.refusal:
            messages.warning(visit.request, f"Left out: {left.reason} {left.refusal}")
    if decided := sum(not each.refusal for each in taken.skipped):
        skipped = counted(decided, "suggestion was", "suggestions were")
        messages.info(visit.request, f"{skipped} left out, because your saved orders already decide that.")

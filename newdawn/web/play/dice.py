"""The seat's dice record, checked on the page and ready for `newdawn verify`."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from newdawn.core.dice_record import faults_in
from newdawn.core.storage import to_json
from newdawn.hosting.dice import dice_record
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def dice(visit: Visit) -> HttpResponse:
    """An open turn has only commitments, so the month before is shown with it."""
    turns = visit.access.game.turns.standing().filter(number__lte=visit.turn.number).order_by("-number")
    records = [(turn, dice_record(turn, visit.seat)) for turn in turns[:2]]
    return visit.render("dice", records=[(turn, record, faults_in(record)) for turn, record in records])


@require_safe
@seat_view
def download(visit: Visit) -> HttpResponse:
    response = HttpResponse(to_json(dice_record(visit.turn, visit.seat)), "application/json")
    name = f"dice-{visit.seat.faction}-{visit.turn.number}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response

"""The roster, a character's sheet, and the mission log."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from newdawn.hosting.errors import RefusedError
from newdawn.hosting.nations import portraits
from newdawn.hosting.player.pictures import store_picture
from newdawn.hosting.store.history import missions_of
from newdawn.leaders.rules.mission_orders import MissionOrder
from newdawn.leaders.rules.posts import has_vacancy, system_of
from newdawn.leaders.rules.state import Leader
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.posts.pictures import uploaded
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.leaders import LeaderCard, card_of, sheet_of
from newdawn.web.ui.order_reference import entries_of


def _card(leader: Leader, visit: Visit) -> LeaderCard:
    return card_of(leader, visit.planned.leaders[leader.id], visit.rules)


@require_safe
@seat_view
def roster(visit: Visit) -> HttpResponse:
    court, rules = visit.planned.nation.court, visit.rules
    entries = [each for each in entries_of("leaders") if not issubclass(each.kind, MissionOrder)]
    return visit.render(
        "leaders",
        court=court,
        leaders=[_card(each, visit) for each in court.leaders],
        applicants=[_card(each, visit) for each in court.applicants],
        portraits=portraits.portraits_of(visit.seat.game_id, visit.seat.faction),
        prisoners_portraits=portraits.prisoners_portraits(visit.seat) if court.prisoners else {},
        vacancies={key: post for key, post in rules.leaders.posts.items() if has_vacancy(court, key, rules)},
        entries=entries if court.system else [],
    )


@reads_and_writes
@seat_view
def sheet(visit: Visit, key: str) -> HttpResponse:
    court = visit.planned.nation.court
    if (leader := court.people.get(key)) is None:
        raise Http404("You have no such leader.")
    refusal = None
    if visit.sent is not None:
        try:
            _change_portrait(visit, key)
            return redirect(visit.url("leader", key))
        except RefusedError as error:
            refusal = error
    return visit.render(
        "leaders/sheet",
        tab="leaders",
        status=400 if refusal else 200,
        refusal=refusal,
        portrait=portraits.portraits_of(visit.seat.game_id, visit.seat.faction).get(key),
        each=_card(leader, visit),
        system=system_of(court, visit.rules),
        sections=sheet_of(leader, court, visit.rules),
    )


def _change_portrait(visit: Visit, leader: str) -> None:
    seat = visit.seat
    if "remove" in visit.request.POST:
        portraits.remove_portrait(seat, leader, by=visit.user)
    else:
        picture = store_picture(seat.game, seat, uploaded(visit.request), max_side=portraits.PORTRAIT_SIDE)
        portraits.set_portrait(seat, leader, picture.key, by=visit.user)


@require_safe
@seat_view
def missions(visit: Visit) -> HttpResponse:
    briefing = visit.briefing
    entries = [each for each in entries_of("leaders") if issubclass(each.kind, MissionOrder)]
    return visit.render(
        "leaders/missions",
        tab="leaders",
        stories=briefing.report.stories if briefing.report else [],
        earlier=missions_of(visit.seat, before=briefing.month - 1),
        entries=entries if briefing.nation.court.system else [],
    )

"""The situation room: what needs the player, what last month brought, and who is awaited."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.goods import WEALTH
from newdawn.engine.debrief.debrief import debrief
from newdawn.engine.forecast.warnings import Concern, Place, look_ahead
from newdawn.engine.month.world_events import news
from newdawn.engine.standings.standings import standings
from newdawn.engine.teams import Side, teams_of
from newdawn.games.access import Access
from newdawn.hosting.player.actions import tracked_sent
from newdawn.hosting.player.advice import needs
from newdawn.hosting.player.gazette import bulletins, narratives
from newdawn.hosting.store.briefings import first_month
from newdawn.web.play.economy.stocks import accounts
from newdawn.web.play.frame import change_in
from newdawn.web.play.guide import first_steps
from newdawn.web.play.map.charting import inset_of
from newdawn.web.play.solo.lessons import lessons
from newdawn.web.play.solo.opening import without_opening
from newdawn.web.play.solo.running import running
from newdawn.web.play.visit import Visit, seat_view

# The page that mends each, the place on it, and the words of the link.
_REMEDIES: dict[Place, tuple[str, str, str]] = {
    "production": ("economy", "#chain", "Production"),
    "mobilisation": ("economy", "#plan", "Mobilise"),
    "building": ("economy", "#queue", "Build"),
    "research": ("research", "", "Research"),
    "forces": ("forces", "", "Forces"),
    "leaders": ("leaders", "", "Leaders"),
    "map": ("map", "", "Map"),
    "offers": ("diplomacy", "#offers", "Answer"),
    "dilemmas": ("nation", "", "Answer"),
    "orders": ("orders", "", "Orders"),
    "messages": ("messages", "", "Read"),
}


@require_safe
@seat_view
def situation(visit: Visit) -> HttpResponse:
    briefing, nation = visit.briefing, visit.briefing.nation
    concerns = []
    if visit.is_pending:
        ahead = look_ahead(briefing, visit.saved, visit.rules)
        visit.forecast = ahead[0]
        concerns = needs(briefing, visit.saved, ahead, visit.unread, visit.rules)
    chart = inset_of(visit.planned, visit.rules, () if visit.is_past else visit.saved)
    ruled = [each for each in nation.actions.values() if (each.ruled or 0) >= max(1, briefing.month - 1)]
    told = bulletins(Access(visit.access.game, is_gm=False, seat=visit.seat), briefing.month)
    return visit.render(
        "situation",
        tab="nation",
        concerns=[(concern, _remedy(visit, concern), _REMEDIES[concern.place][2]) for concern in concerns],
        steps=first_steps(visit),
        lessons=lessons(visit),
        running=running(visit),
        bulletins=without_opening(visit, told),
        narratives=narratives(visit.seat, briefing.month - 1, held=visit.held),
        rulings=tracked_sent(visit.access.game, nation.id, ruled),
        # The plot has a card of its own.
        debrief=debrief(briefing, visit.rules, without=["plot"]),
        standings=standings(briefing, visit.rules),
        takings=change_in(accounts(briefing.report).get(WEALTH)),
        first_month=first_month(visit.seat),
        incidents=[news(incident, visit.rules, visit.briefing.places) for incident in nation.incidents],
        progress=_progress(visit),
        team=_team(visit),
        fallen=briefing.factions[nation.id].fallen,
        chart=chart,
    )


def _team(visit: Visit) -> Side:
    factions = visit.briefing.factions
    return teams_of(factions).get(factions[visit.seat.faction].team, ())


def _progress(visit: Visit) -> tuple[int, int, str] | None:
    """How far the game, or the faction, has come toward the victory."""
    briefing, victory = visit.briefing, visit.briefing.victory
    if victory.kind == "score":
        return min(briefing.month - 1, victory.last_month), victory.last_month, "months played"
    if victory.kind == "objectives":
        return briefing.nation.objectives_achieved, victory.objectives, "objectives achieved by you"
    if victory.kind == "last_standing":
        rivals = [
            each
            for each in briefing.factions.values()
            if each.role == "major" and each.id != briefing.nation.id and each not in _team(visit)
        ]
        return sum(each.fallen for each in rivals), len(rivals), "rivals fallen"
    return None


def _remedy(visit: Visit, concern: Concern) -> str:
    page, anchor, _ = _REMEDIES[concern.place]
    if concern.subject and page == "map":
        return visit.link(page, hex=concern.subject)
    return visit.link(page) + (f"#{concern.subject}" if concern.subject else anchor)

"""Where the nation stands against its rivals, and the page of a finished game."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.charts import LineChart, line_chart, round_steps, years_along
from newdawn.engine.debrief.debrief import debrief
from newdawn.engine.standings.standings import NationStanding, Standings, standings
from newdawn.engine.teams import teams_of
from newdawn.hosting.gazette.ending import Ending, ending_for, finished_turn, true_map
from newdawn.hosting.store.briefings import briefing_for, first_month
from newdawn.web.gazette.drawing import public_chart
from newdawn.web.play.map.charting import chart_of
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import turn_of_month

_CHARTS = {"score": "Score", "hexes": "Hexes", "citizens": "Citizens", "support": "Domestic Support"}
# A little short of the whole width, so that the mark at the end of the longest bar shows.
_LONGEST_BAR = 99


class Bar(NamedTuple):
    """Lengths, as percents of the row."""

    low: int
    spread: int
    score: int
    own: int


@require_safe
@seat_view
def standings_page(visit: Visit) -> HttpResponse:
    table = standings(visit.briefing, visit.rules)
    teams = []
    for name, members in teams_of(visit.briefing.factions).items():
        rows = [each for each in table.nations if visit.briefing.factions[each.faction] in members]
        teams.append((name, sum(each.low for each in rows), sum(each.high for each in rows)))
    return visit.render(
        "standings",
        tab="nation",
        standings=table,
        rows=_with_bars(table),
        teams=teams,
        largest_part=max((each.amount for each in table.own.parts), default=1),
    )


@require_safe
@seat_view
def ending_page(visit: Visit) -> HttpResponse:
    """Show the end of the game, whichever month the visitor came from. `?at=` is the month of its map."""
    visit = Visit(visit.request, visit.access, visit.seat, finished_turn(visit.access.game))
    if visit.wanted == "map-history":
        return visit.fragment("standings/map", **_map_history(visit))
    ending = ending_for(visit.turn, visit.seat)
    return visit.render(
        "ending",
        tab="nation",
        ending=ending,
        standings=ending.standings,
        rows=_with_bars(ending.standings),
        fallen=[each.name for each in visit.briefing.factions.values() if each.fallen],
        charts=[(title, *_chart(key, ending, visit)) for key, title in _CHARTS.items() if ending.months[1:]],
        **_map_history(visit),
    )


def _with_bars(table: Standings) -> list[tuple[NationStanding, Bar]]:
    longest = max(1, table.own.value, *(each.high for each in table.nations))

    def length(score: int) -> int:
        return max(0, score) * _LONGEST_BAR // longest

    return [
        (
            each,
            Bar(
                length(each.low),
                length(each.high) - length(each.low),
                length(each.score),
                length(table.own.value),
            ),
        )
        for each in table.nations
    ]


def _chart(key: str, ending: Ending, visit: Visit) -> tuple[LineChart, dict[str, int]]:
    """Returns a chart of one figure with a line for each faction, and the last value of each."""
    # The last line is drawn on top.
    histories = sorted(ending.histories, key=lambda each: each.faction == visit.seat.faction)
    series = {each.faction: each.figures[key] for each in histories}
    chart = line_chart(
        ending.months,
        series,
        across=years_along(ending.months, visit.briefing.calendar),
        up=round_steps(value for values in series.values() for value in values),
        size=(320, 150),
    )
    return chart, {faction: values[-1] for faction, values in series.items()}


def _map_history(visit: Visit) -> dict[str, Any]:
    game, first, last = visit.access.game, first_month(visit.seat), visit.turn.number
    turn = turn_of_month(visit.access, asked) if (asked := visit.request.GET.get("at")) else visit.turn
    briefing = briefing_for(turn, visit.seat)
    if shown := true_map(game, turn.number):
        chart = public_chart(shown, briefing.factions, visit.rules)
    else:
        chart = chart_of(briefing, visit.rules)
    return {
        "chart": chart,
        "unsealed": game.unsealed is not None,
        "highlights": debrief(briefing, visit.rules).highlights,
        "at": turn.number,
        "first": first,
        "last": last,
        "before": max(first, turn.number - 1),
        "after": min(last, turn.number + 1),
    }

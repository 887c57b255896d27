"""The game on the console's first page: the map, the factions' figures, and what needs the GM."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from newdawn.core.wording import series
from newdawn.engine.plot.timeline import timeline
from newdawn.games.models import Seat, Turn
from newdawn.hosting.gm import read_log
from newdawn.hosting.gm.standings import Trend, compare_factions
from newdawn.web.gm.console import Console
from newdawn.web.gm.edits.map_page import true_chart

SPARK_WIDTH, SPARK_HEIGHT = 60, 16

_IN_THE_INBOX = {"action": "Actions that await you", "mail": "Mail to answer", "dispute": "Open disputes"}


class Duty(NamedTuple):
    text: str
    url: str


def overview_of(console: Console) -> dict[str, Any]:
    """Return the context that shows the map and the figures.

    A GM who plays has to ask for it, so that they can run turns without seeing their rivals' secrets.
    """
    if console.access.gm_plays and not console.game.unsealed and "secrets" not in console.request.GET:
        return {"withheld": True}
    read_log.note_route(console.access, console.user, "standings")
    read_log.note_route(console.access, console.user, "map")
    comparison = compare_factions(console.game, console.world, console.rules)
    rows = [
        (row, [(*cell, sparkline(cell[1])) for cell in zip(comparison.figures, row.trends, strict=True)])
        for row in comparison.factions
    ]
    return {
        "chart": true_chart(console.world, console.rules, source=console.url("map")),
        "link": f"{console.url('map')}?hex=",
        "figures": comparison.figures,
        "rows": rows,
    }


def sparkline(trend: Trend) -> str:
    """Return the points of a line that fills its box, or nothing if there is no past to draw."""
    if not trend.earlier:
        return ""
    values = [*trend.earlier, trend.now]
    low, span = min(values), max(values) - min(values)
    heights = (SPARK_HEIGHT * (each - low) // span if span else SPARK_HEIGHT // 2 for each in values)
    return " ".join(
        f"{SPARK_WIDTH * place // len(trend.earlier)},{SPARK_HEIGHT - height}"
        for place, height in enumerate(heights)
    )


def duties_of(console: Console, seats: Sequence[Seat], ready: set[int]) -> Iterator[Duty]:
    """Yield what waits for the GM, each with its page."""
    world = console.world
    awaited = [seat.name for seat in seats if seat.is_awaited and seat.pk not in ready]
    if awaited and console.turn.state == Turn.State.OPEN:
        yield Duty(f"Not ready yet: {series(awaited)}", "#factions")
    for kind, title in _IN_THE_INBOX.items():
        if waiting := sum(each.kind == kind for each in console.awaiting):
            yield Duty(f"{title}: {waiting}", f"{console.url('inbox')}?kind={kind}")
    if console.turn.state != Turn.State.FINISHED:
        yield from _plot_duties(console)
    if applications := console.game.applications.filter(state="pending").count():
        yield Duty(f"Applications for a seat: {applications}", console.url("seats"))
    for key, nation in world.nations.items():
        directed = world.secrets.directions.get(key, {})
        batches = nation.forces.batches.values()
        if broken := [each.id for each in batches if each.broken and each.id not in directed]:
            text = f"Broken batches of {nation.name} that you could direct: {', '.join(broken)}"
            yield Duty(text, f"{console.url('edit')}?faction={key}")


def _plot_duties(console: Console) -> Iterator[Duty]:
    world = console.world
    for entry in timeline(world, console.rules):
        page = console.url("plot_item", entry.id)
        if entry.faults:
            yield Duty(f"Plot item that needs mending: {entry.item.title}", page)
        elif entry.due:
            yield Duty(f"Plot item due in {world.calendar.date_name(world.month)}: {entry.item.title}", page)
        if any(
            each.skipped and (each.answered or each.month) == world.month - 1 for each in entry.fired.values()
        ):
            yield Duty(f"Plot item with an edit that could not be made: {entry.item.title}", page)

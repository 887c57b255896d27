"""A short walk through a player's first turn. Each step is ticked off by the order that it asks for."""

from typing import NamedTuple

from newdawn.web.play.visit import Visit


class Step(NamedTuple):
    title: str
    text: str
    url: str
    done: bool


_STEPS = (
    ("Create your faction", "Take a preset, or spend the points yourself.", "founding", "", {"found"}),
    ("Build something", "More Housing or a Farm is a safe start.", "economy", "#queue", {"build"}),
    (
        "Set your mobilisation",
        "Drag a slider and watch the forecast answer.",
        "economy",
        "#plan",
        {"mobilise"},
    ),
    (
        "Start some research",
        "Compose a Meta-Cap, or commit points to technology.",
        "designer",
        "",
        {"metacap", "commit", "template"},
    ),
    (
        "Send out a batch",
        "Pick one on the map, then a hex. Armed troops claim empty land, a little each month.",
        "map",
        "",
        {"move"},
    ),
)


def first_steps(visit: Visit) -> list[Step]:
    """Return the guide's steps. There are none except in the month that the player took the seat."""
    if not visit.is_open or visit.turn.number > max(1, visit.seat.since):
        return []
    given = {order.verb() for order in visit.saved}
    if visit.briefing.nation.creation_points is None:
        given.add("found")
    return [
        Step(title, text, visit.url(page) + anchor, bool(verbs & given))
        for title, text, page, anchor, verbs in _STEPS
    ]

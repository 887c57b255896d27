"""The frame of the set-up wizard, which every step shares."""

from typing import Any

from django.http import HttpResponse

from newdawn.hosting.setup.choices import opening_rules
from newdawn.hosting.setup.openings import opening_scenario
from newdawn.web.gm.console import Console
from newdawn.web.gm.edits.map_page import scenario_chart

STEPS = {
    "factions": "Factions",
    "world": "World",
    "starts": "Starts",
    "setting": "Setting",
    "technology": "Technology",
    "victory": "Victory",
    "schedule": "Schedule",
    "start": "Invite and start",
}
# The pages of the World step.
SOURCES = {
    "world": "A scenario",
    "earth": "The Earth",
    "map": "A generated world",
    "azgaar": "Azgaar's generator",
    "sheets": "Spreadsheets",
}


def show_step(console: Console, page: str, template: str = "", **context: Any) -> HttpResponse:
    step = "world" if page in SOURCES else page
    frame = {"step": step, "page": page, "heading": SOURCES.get(page) or STEPS[page]}
    links = {"steps": _links(console, STEPS), "sources": _links(console, SOURCES) if page in SOURCES else []}
    return console.render(f"setup/{template or page}", tab="setup", **frame | links | context)


def onward(console: Console, page: str) -> HttpResponse:
    """Go to the following step if Next was pressed, and otherwise stay."""
    following = list(STEPS)[list(STEPS).index("world" if page in SOURCES else page) + 1]
    return console.done("", console.url("step", following) if console.pressed == "next" else "")


def opening_map(console: Console) -> dict[str, Any]:
    """Return the context that shows the game's scenario. It is empty if there is none that can be read."""
    with console.attempt():
        scenario, rules = opening_scenario(console.game), opening_rules(console.game)
        chart = scenario_chart(scenario, rules, source=console.url("map_editor"))
        return {"scenario": scenario, "rules": rules, "chart": chart}
    return {}


def _links(console: Console, pages: dict[str, str]) -> list[tuple[str, str, str]]:
    return [
        (key, title, console.url("sheets") if key == "sheets" else console.url("step", key))
        for key, title in pages.items()
    ]

"""The plots of the scenarios that come with the game. Each is a file of TOML in `plots/`."""

import tomllib
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from newdawn.atlas.places import find_hex
from newdawn.engine.plot.conditions import HoldsPlace
from newdawn.engine.plot.items import Item
from newdawn.engine.plot.references import renumbered, with_ids
from newdawn.engine.scenario.document import Scenario
from newdawn.factions.rules.custom_figures import CustomFigure


def with_shipped_plot(scenario: Scenario, name: str) -> Scenario:
    """Returns the scenario with a plot and its custom figures, fitted to its seats and its map."""
    written = tomllib.loads((files(__package__) / "plots" / f"{name}.toml").read_text(encoding="utf-8"))
    items = {key: Item.model_validate(each) for key, each in written["items"].items()}
    # Which towns a map names depends on its size, and so on the number of seats.
    documents = {
        key: with_ids(item, scenario.factions, scenario.places).document()
        for key, item in items.items()
        if all(
            find_hex(each.place, scenario.places)
            for each in item.all_conditions()
            if isinstance(each, HoldsPlace)
        )
    }
    return replace(
        scenario,
        plot=renumbered(documents, {key: key for key in scenario.majors}),
        custom_figures=msgspec.convert(written["figures"], dict[str, CustomFigure]),
    )

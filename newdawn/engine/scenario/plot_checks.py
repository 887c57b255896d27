"""The part of a scenario's check that is for its plot."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from newdawn.atlas.state import Extent
from newdawn.core.schema import describe
from newdawn.engine.plot.checking import plot_faults, size_fault
from newdawn.engine.plot.conditions import Facts
from newdawn.engine.plot.items import Item
from newdawn.engine.plot_state import Plot
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Secrets, World
from newdawn.factions.rules.state import Rival

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")


def item_faults(scenario: Scenario, rules: Ruleset, *, stored: bool) -> Iterator[str]:
    """Yields what is wrong with a scenario's plot, each as `place: cause`."""
    if too_large := size_fault(scenario.plot):
        yield f"plot: {too_large}"
        return
    if scenario.state and scenario.state.secrets.plot.items:
        yield "state/secrets/plot: The items belong in the scenario's own `plot`."
    for key, document in scenario.plot.items():
        if not _ID.fullmatch(key):
            yield f"plot: {key[:40]!r} is no id. An id is up to 40 letters, digits, hyphens and underscores."
            continue
        try:
            Item.model_validate(document)
        except ValidationError as error:
            yield from (f"plot/{key}: {describe(fault)}" for fault in error.errors())
    # A GM may have removed a place or a figure that an item names. The timeline shows that, and play goes on.
    if scenario.plot and not (stored or scenario.state):
        yield from (f"plot/{key}: {fault}" for key, fault in plot_faults(Facts(_named(scenario), rules, 0)))


def _named(scenario: Scenario) -> World:
    """Returns a world with all that an item can name, and no nations."""
    return World(
        month=scenario.month,
        factions={key: Rival(key, each.name, each.role) for key, each in scenario.factions.items()},
        nations={},
        extent=Extent("A1", 0),
        hexes=scenario.hexes,
        places=scenario.places,
        secrets=Secrets(custom_figures=scenario.custom_figures, plot=Plot(scenario.plot)),
    )

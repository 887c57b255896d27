"""What a solo game adds to its scenario: a story for a generated map, and the lessons of its first year."""

import tomllib
from importlib.resources import files
from string import Template

from msgspec.structs import replace

from newdawn.engine.plot.items import Item
from newdawn.engine.scenario.document import Scenario

MONTHS = 12
"""How long the lessons last."""
GIVEN_DESIGN = "Vault Guard"
"""The design that the lessons give, which has the flaw."""

_STORY = """\
The generator in the town hall has run for a whole week without stopping, and people have begun to make \
plans.

Nobody here is old enough to explain the war. What is left of it is a ring of dead cities, a few \
machines that somebody's grandmother kept greased, and the books that say how to make more. You have \
fields, workshops and a militia. Last night the council gave you the keys to all three.

There are other lights on the horizon. Their owners have read the same books, and they will build in a \
hurry, as you will. Whatever is built in a hurry has something wrong with it.

You will not know what until you need it to work."""


def with_story(scenario: Scenario) -> Scenario:
    return replace(scenario, title="A New Dawn", opening=_STORY)


def with_lessons(scenario: Scenario, player: str) -> Scenario:
    """Returns a new game's scenario with the lessons added to its plot, for this faction alone.

    It needs scavengers, and the standard ruleset's opening.
    """
    home = next(each for each in scenario.starts if each.hex == scenario.factions[player].start)
    written = Template(
        (files(__package__) / "plots" / "lessons.toml").read_text(encoding="utf-8")
    ).substitute(
        raiders=next(key for key, each in scenario.factions.items() if each.role == "scavengers"),
        design=GIVEN_DESIGN,
        capital=home.hex,
        # The last hex of a home has no structures to lose.
        outskirts=home.hexes[-1],
    )
    items = {
        f"lesson_{key}": Item.model_validate(each | {"to": [player]}).document()
        for key, each in tomllib.loads(written).items()
    }
    return replace(scenario, plot=scenario.plot | items)

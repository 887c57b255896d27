"""A GM's choices in the set-up, as a scenario holds them."""

from typing import Any

from msgspec.structs import replace

from newdawn.core.calendar import Calendar
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.worldgen.setup import Setup


def with_setup(scenario: Scenario, setup: Setup) -> Scenario:
    """Lays over it the choices that hold on any map. The others are only the generator's."""
    return replace(
        scenario,
        victory=setup.chosen_victory(),
        public_scores=setup.public_scores,
        tech_level=setup.tech_level,
        characters=setup.characters,
        events=setup.events,
        known_geography=setup.known_geography,
        calendar=Calendar(setup.first_month, setup.first_year),
    )


def setup_in(scenario: Scenario) -> dict[str, Any]:
    """The fields of a `Setup` that `with_setup` would lay over it with no change."""
    victory = scenario.victory
    return {
        "victory": victory.kind,
        "land_share": victory.land_share,
        "objectives": victory.objectives,
        # A victory that is not by score may have no last month.
        **({"last_month": victory.last_month} if victory.last_month or victory.kind == "score" else {}),
        "public_scores": scenario.public_scores,
        "tech_level": scenario.tech_level,
        "characters": scenario.characters,
        "events": scenario.events,
        "known_geography": scenario.known_geography,
        "first_month": scenario.calendar.month,
        "first_year": scenario.calendar.year,
    }

"""Spreadsheets are reviewed and mended as any other map is."""

import pytest

from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.playable.review import mend_all, review
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.openings import opening_scenario
from newdawn.hosting.setup.sheet_import import take_sheets
from tests.hosted import gm
from tests.hosting.setup.test_scenarios import lobby, started
from tests.scenarios import rectangle, valley

pytestmark = pytest.mark.django_db

CAPITALS = {"C3": "Red,Kraków", "N3": "Blue,Lviv"}


@pytest.mark.parametrize(
    "factions",
    ["Faction,Capital\nRed,C3\nBlue,N3\n", "Faction,Capital,Citizens\nRed,C3,9000\nBlue,N3,9000\n"],
    ids=["only a map", "with nations"],
)
def test_sheets_with_no_reserves_would_starve_until_they_are_mended(factions):
    game, rules = lobby(valley()), standard_ruleset()
    rows = "".join(f"{label},Open,{CAPITALS.get(label, ',')}\n" for label in rectangle(16, 5))
    files = {"factions.csv": factions.encode(), "hexes.csv": f"Hex,Terrain,Owner,Name\n{rows}".encode()}
    take_sheets(game, files, 1, by=gm(game))
    game.refresh_from_db()
    starves = review(opening_scenario(game), rules).findings[0]
    assert (starves.key, starves.hexes) == ("starves", ("C3", "N3"))

    change_scenario(game, lambda scenario, rules: mend_all(scenario, rules, 1), by=gm(game), note="Mended.")
    game.refresh_from_db()
    assert review(opening_scenario(game), rules).findings == []
    world = world_before(started(game).current_turn())
    assert [world.places[nation.capital].name for nation in world.nations.values()] == ["Kraków", "Lviv"]

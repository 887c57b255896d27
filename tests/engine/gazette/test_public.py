"""What the public may know of the map and the standings."""

import pytest

from newdawn.atlas.state import Place
from newdawn.core.storage import to_json
from newdawn.engine.gazette.public import PublicStanding, public_view
from newdawn.factions.rules.custom_figures import CustomFigure
from tests.builders import Table
from tests.hosted import deploy


def seen(table, **shown):
    return to_json(public_view(table.world, table.rules, **shown))


def test_the_fullest_map_has_no_forces_reserves_or_contamination():
    plain, other = Table(), Table()
    deploy(other.world, "f1", 4, "Militia", other.nation.capital)
    for place in other.world.hexes.values():
        place.reserves, place.contamination = {}, {"fallout": 9}
    other.world.secrets.undiscovered.clear()
    assert seen(plain, map="borders") == seen(other, map="borders")


def test_the_terrain_alone_does_not_show_where_anybody_lives():
    plain, other = Table(), Table()
    for label in other.nation.territory:
        place = other.world.hexes[label]
        place.owner, place.features = None, (*place.features, other.rules.map.road, other.rules.map.ruins)
    other.nation.capital = other.nation.territory[0]
    assert seen(plain, map="terrain") == seen(other, map="terrain")
    assert seen(plain, map="borders") != seen(other, map="borders")


def test_a_known_geography_is_shown_as_the_old_map_has_it():
    table = Table()
    table.world.known_geography = True
    before = seen(table.play(), map="terrain")
    table.world.places = {table.nation.capital: Place("Redtown")}
    assert seen(table, map="terrain") == before
    assert b"Redtown" in seen(table, map="borders")


@pytest.mark.parametrize("detail", ["ranks", "scores", "figures"])
def test_standings_hold_only_what_is_chosen(detail):
    table = Table()
    table.world.nations["f3"].economy.stocks["wealth"] = 1_000_000
    briefing = table.briefing("f3")
    figures = [briefing.outlook.score.value, len(briefing.nation.territory), briefing.nation.citizens]
    shown = figures[: {"ranks": 0, "scores": 1, "figures": 3}[detail]]
    assert public_view(table.world, table.rules, standings=detail).standings[0] == PublicStanding(
        "f3", 1, *shown
    )


def test_nothing_of_the_map_or_standings_is_given_unasked():
    table = Table()
    view = public_view(table.world, table.rules)
    assert (view.map, view.standings) == (None, ())


def test_standings_have_only_the_custom_figures_that_are_shown_to_all():
    table = Table()
    table.world.secrets.custom_figures = {
        shown: CustomFigure(f"Seen by {shown}", shown, start=7) for shown in ("hidden", "owner", "all")
    }
    view = public_view(table.world, table.rules, standings="figures")
    assert [each.custom_figures for each in view.standings] == [{"Seen by all": 7}] * 3

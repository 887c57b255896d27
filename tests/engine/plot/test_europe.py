"""The plot of the Europe scenario, played through."""

import pytest

from newdawn.engine.plot.items import items_of
from newdawn.engine.plot.trying import try_item
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.seats import resized
from newdawn.engine.scenario.shipped import shipped_scenario
from tests.builders import Table

# Red takes all that is offered, Blue does the decent thing, and Green never answers.
ANSWERS = {
    "f1": {"Answer truthfully", "Accept both", "Sell your silence", "Connect on her terms"},
    "f2": {"Send false figures", "Take them in", "Send them home", "Publish it", "Pay for the commission"},
}


@pytest.fixture(scope="module")
def scenario():
    return shipped_scenario("europe", 1)


def table_of(scenario):
    table = Table()
    table.world = world_from(scenario, table.rules, 1)
    table.world.eventful = False
    return table


def answers(nation):
    wanted = ANSWERS[nation.id]
    offered = ((each.id, option.name) for each in nation.dilemmas.values() for option in each.options)
    return "\n".join(f'answer {key} "{name}"' for key, name in offered if name in wanted)


@pytest.mark.slow
def test_two_years_of_it_give_each_nation_what_its_choices_earned(scenario):
    table = table_of(resized(scenario, 3))
    riga = next(label for label, place in table.world.places.items() if place.name == "Riga")
    table.world.hexes[riga].owner = "f2"
    read = {key: [] for key in ("f1", "f2", "f3")}
    for _ in range(24):
        table.play(answers(table.nation), f2=answers(table.world.nations["f2"]))
        assert [each.text for each in table.outcome.events if each.kind == "plot_skipped"] == []
        for key, titles in read.items():
            titles += [each.title for each in table.outcome.reports[key].plot]
    red, blue, green = (set(titles) for titles in read.values())
    assert red - blue - green >= {"The Receipt", "Her Current", "The Bill", "A Place by the Door"}
    assert blue - red - green >= {"A Correction", "The Linesman", "No Weather for You"}
    assert blue - red - green >= {"The Commission's Current", "A Place at the Head of the Table"}
    assert red & blue & green >= {"A Voice on the Long Wave", "The Logbook", "The Lights Come On"}
    assert table.world.nations["f2"].objectives["O1"].state == "achieved"
    assert table.world.nations["f3"].objectives["O1"].state == "failed"
    assert [each.month for each in table.world.public_news] == [1, 7, 9, 13, 19, 23]
    assert not any(nation.dilemmas for nation in table.world.nations.values())


@pytest.mark.slow
def test_every_edit_of_every_item_and_choice_can_be_made(scenario):
    table = table_of(resized(scenario, 1))
    for key, item in items_of(table.world.secrets.plot).items():
        assert [
            each.skipped for each in try_item(table.world, key, item, None, table.rules) if each.skipped
        ] == []


@pytest.mark.parametrize("seats", [1, 5, 8])
def test_each_nation_in_play_has_its_ambition_and_no_scavenger_has_one(scenario, seats):
    fitted = resized(scenario, seats)
    assert check_scenario(fitted) == []
    assert [each["to"] for each in fitted.plot.values() if each["to"]] == [[key] for key in fitted.majors]

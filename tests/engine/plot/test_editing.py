"""Adding, changing, removing and trying items, and carrying them in a scenario."""

import pytest
from msgspec.structs import replace
from pydantic import ValidationError

from newdawn.engine.gm.edits import EditRefusedError, apply_edits
from newdawn.engine.plot.editing import RemovePlotItem
from newdawn.engine.plot.items import MAX_ITEMS, Item, items_of
from newdawn.engine.plot.references import renumbered
from newdawn.engine.plot.timeline import timeline
from newdawn.engine.plot.trying import try_item
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.files import read_scenario, write_scenario
from newdawn.engine.scenario.generated import generated_scenario
from newdawn.engine.scenario.saving import scenario_from
from newdawn.engine.scenario.seats import resized
from tests.builders import NAMES, PLAIN, Table, rules_with
from tests.plots import add, after, dilemma, event, figure, gold, objective, plotted


def remove(table, key):
    table.world = apply_edits(table.world, [RemovePlotItem(id=key)], table.rules, trial=False).world
    return table


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (event(to=["Redd"]), 'no faction "Redd". Did you mean "Red"'),
        (event(to=["*"]), 'no faction "*"'),
        (event(edits=[gold(1, "f9")]), 'no faction "f9"'),
        (event(edits=[{"type": "stocks", "faction": "*", "goods": {"irn": 1}}]), 'Did you mean "iron"'),
        (event(edits=[{"type": "hex", "hex": "Atlantis"}]), 'no place "Atlantis"'),
        (event(when={"conditions": [figure("Glory", 1)]}), 'no figure "Glory"'),
        (event(when={"conditions": [{"type": "holds", "place": "ZZ99"}]}), 'no place "ZZ99"'),
        (event(when=after("P7")), 'no plot item "P7"'),
        (event(when=after("P1", "Ajar")), 'Its answers are "Open" and "Shut"'),
        (event(when={"turn": 1}), "Month 1 is over"),
    ],
)
def test_an_item_that_names_what_the_game_lacks_is_refused(item, message):
    table = plotted(dilemma())
    table.world.month = 2
    with pytest.raises(EditRefusedError) as refusal:
        add(table, item)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "item",
    [
        event(public=True),
        dilemma() | objective(figure("gold", 1)),
        event(dilemma={"choices": [{"name": "A"}, {"name": "a"}], "default": "A"}),
        event(dilemma={"choices": [{"name": "A"}, {"name": "B"}], "default": "C"}),
        objective(),
    ],
)
def test_an_item_that_contradicts_itself_is_refused(item):
    with pytest.raises(ValidationError):
        Item.model_validate(item)


def test_names_are_stored_as_ids_so_that_a_renaming_changes_nothing():
    [item] = items_of(plotted(event(to=["blue"], edits=[gold(1, "Green")])).world.secrets.plot).values()
    assert (item.to, item.edits[0].faction) == (("f2",), "f3")


def test_an_item_that_has_a_sequel_keeps_what_the_sequel_waits_for():
    table = plotted(dilemma(), event("Guests", when=after("P1", "Open")))
    with pytest.raises(EditRefusedError, match=r"sequels first: Guests \(P2\)"):
        remove(table, "P1")
    with pytest.raises(EditRefusedError, match='P2: A condition waits for "Open"'):
        add(table, event(), key="P1")


def test_an_open_dilemma_is_corrected_or_withdrawn_at_once_and_does_not_fire_again():
    table = add(plotted(dilemma(months=3)).play(), dilemma("The Gates", months=3), key="P1")
    assert table.nation.dilemmas["Q1"].name == "The Gates"
    assert table.play().report.plot == []
    with pytest.raises(EditRefusedError, match="kind cannot be changed"):
        add(table, event(), key="P1")
    assert remove(table, "P1").nation.dilemmas == {}


def test_the_timeline_puts_a_sequel_after_its_item():
    table = plotted(
        dilemma(when={"turn": 4}), event(when=after("P1", "Open", after=2)), event(), event(when={"turn": 2})
    )
    entries = timeline(table.play().world, table.rules)
    assert [(each.id, each.month, each.state, each.due) for each in entries] == [
        ("P3", 1, "done", []),
        ("P4", 2, "scheduled", ["f1"]),
        ("P1", 4, "scheduled", []),
        ("P2", 7, "waiting", []),
    ]


def test_a_tryout_gives_each_answer_and_changes_nothing():
    table = plotted(dilemma(price=6, when={"turn": 30}), objective(figure("gold", 999)))
    gates, hoard = (
        try_item(table.world, key, item, None, table.rules)
        for key, item in items_of(table.world.secrets.plot).items()
    )
    assert [(each.answer, len(each.skipped)) for each in gates] == [(None, 0), ("Open", 1), ("Shut", 0)]
    assert "105" in hoard[1].told[0].effects[0]
    assert (table.world.secrets.plot.fired, table.stocks["gold"]) == ({}, 5)


def test_a_saved_game_goes_on_with_its_plot_where_it_was():
    long = dilemma(edits=[gold(-1)]) | {"text": "Long. " * 2000}
    table = plotted(long, objective(figure("wealth", -5, "below")), event("Next", when={"turn": 2})).play()
    copy = Table()
    copy.world = world_from(read_scenario(write_scenario(scenario_from(table.world))), table.rules, 5)
    assert [each.title for each in copy.play("answer Q1 Open").report.plot] == ["Gates", "Next"]
    assert copy.stocks["gold"] == 2


@pytest.fixture(scope="module")
def scenario():
    return generated_scenario(rules_with(""), 1, NAMES, PLAIN)


@pytest.mark.parametrize(
    ("plot", "fault"),
    [
        ({"a b": event()}, "plot: 'a b' is no id"),
        ({"omen": {"text": "No title."}}, "plot/omen: title: Field required."),
        ({"omen": event(to=["f4"])}, 'plot/omen: There is no faction "f4"'),
        ({"omen": event(when=after("sign"))}, 'plot/omen: There is no plot item "sign"'),
        ({f"P{n}": event() for n in range(MAX_ITEMS + 1)}, "plot: A plot has at most 300 items."),
        (
            {f"P{n}": event(text="x" * 50_000) for n in range(42)},
            "plot: A plot's items can come to at most 2 MiB.",
        ),
    ],
)
def test_a_scenarios_plot_is_checked(scenario, plot, fault):
    assert str(check_scenario(replace(scenario, plot=plot))[0]).startswith(fault)


def test_with_fewer_seats_a_plot_loses_only_what_needs_the_factions_that_went(scenario):
    rich = figure("gold", 9, faction="f3")
    plot = {
        "theirs": event(to=["f3"]),
        "sequel": event(when=after("theirs", faction="anyone")),
        "shared": event(to=["f1", "f3"], edits=[gold(1), gold(1, "f3")]),
        "needs": event(when={"conditions": [rich]}),
        "either": event(when={"conditions": [rich, figure("gold", 1)], "match": "any"}),
        "unless": event(when={"conditions": [rich | {"negate": True}]}),
        "goal": objective(rich),
    }
    smaller = resized(replace(scenario, plot=plot), 2)
    assert check_scenario(smaller) == []
    assert sorted(smaller.plot) == ["either", "shared", "unless"]
    assert (smaller.plot["shared"]["to"], len(smaller.plot["shared"]["edits"])) == (["f1"], 1)


def test_a_faction_that_is_renumbered_keeps_its_items():
    moved = renumbered({"P1": event(to=["f4"], edits=[gold(1, "f4")])}, {"f1": "f1", "f4": "f2"})["P1"]
    assert (moved["to"], moved["edits"][0]["faction"]) == (["f2"], "f2")

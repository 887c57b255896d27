import pytest
from msgspec.structs import replace

from newdawn.core.storage import to_json
from newdawn.engine.forecast.forecast import forecast_from, rehearse
from newdawn.engine.gm.edits import EDITS, EditRefusedError, apply_edits, undo
from newdawn.engine.gm.edits.many import for_each
from newdawn.engine.gm.edits.news import news_of
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.saving import scenario_from
from newdawn.factions.rules.custom_figures import MAX_FIGURES, CustomFigure
from tests.builders import Table
from tests.scenarios import valley


def typed(*edits):
    return [EDITS[each["type"]].model_validate(each) for each in edits]


def edit(table, *edits):
    edited = apply_edits(table.world, typed(*edits), table.rules)
    table.news, table.world = news_of(table.world, edited, table.rules), edited.world
    return edited


def define(shown="owner", **more):
    return {"type": "define_figure", "name": "Legitimacy", "shown": shown, "start": 50, **more}


def change(amount, faction="f1", **more):
    return {"type": "figure", "figure": "legitimacy", "faction": faction, "amount": amount, **more}


def modifier(amount, op="add", months=2):
    named = {"faction": "f1", "label": "Pretender", "stat": "legitimacy"}
    return {"type": "modifier", **named, "amount": amount, "op": op, "months": months}


def with_figure(shown="owner", **more):
    table = Table()
    edit(table, define(shown, **more))
    return table


def shown(table, faction="f1"):
    [figure] = table.briefing(faction).custom_figures
    return figure


def items(total):
    return {part.label: part.amount for part in total.parts}


def test_edits_events_and_modifiers_move_a_figure_and_each_is_itemised():
    table = with_figure(monthly=1, events={"drought": -7})
    drought = {"type": "event", "event": "drought", "factions": ["f1"]}
    edit(table, change(10, label="Coronation"), modifier(-3), drought)
    assert "Legitimacy: 50 \N{RIGHTWARDS ARROW} 60" in table.news["f1"]
    coming = {"Drought": -7, "Each month": 1, "Pretender": -3}
    assert (items(shown(table).since), items(shown(table).expected)) == ({"Coronation": 10}, coming)
    table.play()
    assert (shown(table).value, items(shown(table).last_month)) == (51, {"Coronation": 10, **coming})
    assert shown(table, "f2").value == 51
    assert [shown(table.play()).value for _ in range(2)] == [49, 50]


def test_a_percentage_is_of_the_value():
    table = with_figure()
    edit(table, modifier(-10, "percent"))
    assert [shown(table.play()).value for _ in range(3)] == [45, 41, 41]


def test_a_figure_stops_at_its_limits():
    table = with_figure(lowest=-20)
    edit(table, change(-500), change(900, "f2", how="set"))
    assert (shown(table).value, shown(table, "f2").value) == (-20, 100)
    edit(table, define(replaces="Legitimacy", highest=60))
    assert (shown(table).value, shown(table, "f2").value) == (0, 60)


def seen_through(table, faction):
    briefing = table.briefing(faction)
    return to_json([briefing, forecast_from(rehearse(briefing, [], table.rules), faction, table.rules)])


def test_a_hidden_figure_leaves_no_trace():
    plain, table = Table(), Table()
    drought = {"type": "event", "event": "drought"}
    edited = edit(table, define("hidden", monthly=2, events={"drought": 5}), change(9), modifier(4))
    assert (table.news, edited.events) == ({}, [])
    for each in (plain, table):
        edit(each, drought)
    for _ in range(3):
        assert seen_through(table, "f1") == seen_through(plain, "f1")
        assert table.errors("give Blue 5 legitimacy") == plain.errors("give Blue 5 legitimacy")
        table.play(), plain.play()
    assert table.world.secrets.figure_values["legitimacy"]["f1"].value == 50 + 9 + 5 + 2 * 4 + 3 * 2


def test_a_faction_learns_a_rivals_value_only_if_the_figure_is_shown_to_all():
    plain, table = with_figure(), with_figure()
    edit(table, change(9), modifier(4))
    assert list(table.news) == ["f1"]
    assert seen_through(table.play(), "f2") == seen_through(plain.play(), "f2")
    edit(table, {"type": "show_figure", "figure": "Legitimacy", "shown": "all"})
    assert shown(table, "f2").rivals == {"f1": 63, "f3": 50}
    assert b"Pretender" not in seen_through(table, "f2")


@pytest.mark.parametrize("by_undo", [False, True])
def test_what_was_done_while_it_was_hidden_stays_secret(by_undo):
    table = with_figure()
    hiding = edit(table, {"type": "show_figure", "figure": "Legitimacy", "shown": "hidden"})
    edit(table, change(9, label="Bribe"))
    edit(table.play(), change(1, label="Bribe"))
    if by_undo:
        table.world = undo(table.world, hiding.changes, table.rules).world
    else:
        edit(table, {"type": "show_figure", "figure": "Legitimacy", "shown": "owner"})
    assert shown(table).value == 60
    assert b"Bribe" not in seen_through(table, "f1")


def test_a_shown_figure_cannot_be_given_away():
    assert with_figure("all").errors("give Blue 5 legitimacy")


def test_an_undo_takes_back_the_difference_and_a_definition_can_be_undone_later():
    table = Table()
    defined = edit(table, define(monthly=1))
    raised = edit(table, change(10))
    edit(table.play(), change(5))
    table.world = undo(table.world, raised.changes, table.rules).world
    assert (shown(table).value, shown(table).since.value) == (56, -5)
    secrets = undo(table.world, defined.changes, table.rules).world.secrets
    assert (secrets.custom_figures, secrets.figure_values) == ({}, {})


@pytest.mark.parametrize(
    ("faulty", "says"),
    [
        (define(name="LEGITIMACY"), "already a figure"),
        (define(name="Wealth"), "rules already have"),
        (define(name="Piety", events={"drouth": 1}), 'Did you mean "drought"'),
        (change(1, figure="Legitimcy"), 'Did you mean "Legitimacy"'),
        (
            {"type": "replace", "path": "secrets/figure_values/legitimacy/f1/value", "value": "101"},
            "0 to 100",
        ),
    ],
)
def test_a_faulty_edit_is_refused(faulty, says):
    with pytest.raises(EditRefusedError, match=says):
        edit(with_figure(), faulty)


def test_there_is_a_limit_and_any_name_will_do():
    table = Table()
    edit(table, *(define(name=f"Власть {number}") for number in range(MAX_FIGURES)))
    assert len(table.briefing().custom_figures) == MAX_FIGURES
    with pytest.raises(EditRefusedError, match="at most"):
        edit(table, define())


def test_a_scenario_defines_figures_and_a_saved_game_keeps_them():
    table, scenario = with_figure(lowest=-9), valley(custom_figures={"piety": CustomFigure("Piety", start=5)})
    scenario.factions["f2"] = replace(scenario.factions["f2"], figures={"piety": 80})
    assert check_scenario(scenario) == []
    values = world_from(scenario, table.rules, 1).secrets.figure_values["piety"]
    assert (values["f1"].value, values["f2"].value) == (5, 80)
    scenario.factions["f2"] = replace(scenario.factions["f2"], figures={"piety": 101})
    assert [fault.place for fault in check_scenario(scenario)] == ["factions/f2/figures/piety"]
    edit(table, change(-55))
    table.world = world_from(scenario_from(table.world), table.rules, 1)
    assert shown(table).value == -5


def test_an_edit_for_each_faction_is_repeated_and_any_other_is_made_once():
    made = for_each(typed(change(1, "*"), change(2, "f3")), ["f1", "f2"])
    assert made == typed(change(1, "f1"), change(1, "f2"), change(2, "f3"))

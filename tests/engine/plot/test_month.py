"""The plot's step at the end of a month."""

import pytest
from pydantic import TypeAdapter

from newdawn.core import storage
from newdawn.engine.gm.edits import AnyEdit, apply_edits
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.engine.month import world_events
from newdawn.engine.world import Victory, World
from tests.builders import Table
from tests.plots import add, after, dilemma, event, figure, gold, objective, plotted


def edit(table, **fields):
    made = TypeAdapter(AnyEdit).validate_python(fields)
    table.world = apply_edits(table.world, [made], table.rules, trial=False).world
    return table


def golds(table):
    return [nation.economy.stocks["gold"] for nation in table.world.nations.values()]


def titles(table, faction="f1"):
    return [each.title for each in table.outcome.reports[faction].plot]


def told_the_gm(table, kind):
    return [each.text for each in table.outcome.events if each.kind == kind]


def test_an_item_fires_once_as_its_month_ends_and_is_in_that_months_report():
    table = plotted(event(when={"turn": 2}, edits=[gold(7, "Red")])).play()
    assert (titles(table), golds(table)) == ([], [5, 5, 5])
    table.play()
    [episode] = table.report.plot
    assert (table.report.month, episode.text, golds(table)) == (2, "The text of Omen.", [12, 5, 5])
    assert "12" in episode.effects[0]
    assert "The text of Omen." in table.told("plot")[0]
    assert table.lines("gold") == {"Omen": 7}
    assert titles(table, "f2") == []
    assert (titles(table.play()), golds(table)) == ([], [12, 5, 5])


def test_an_edit_of_the_recipient_is_made_for_each_and_any_other_once():
    table = plotted(event(to=["f1", "f2"], edits=[gold(1), gold(10, "f3")])).play()
    assert golds(table) == [6, 6, 15]
    assert titles(table, "f3") == []
    assert "Omen" not in storage.to_json(table.briefing("f3")).decode()
    assert b'"plot"' not in storage.to_json(
        [table.outcome.reports["f3"].ledger, table.outcome.reports["f3"].events]
    )
    assert table.told("gm_edit", "f3")


def test_capital_stands_for_each_recipients_own():
    guard = {"type": "raise_batch", "faction": "*", "design": "Militia", "hex": "Capital", "units": 77}
    for nation in plotted(event(to="all", edits=[guard])).play().world.nations.values():
        assert [each.hex for each in nation.forces.batches.values() if each.units == 77] == [nation.capital]


def test_a_condition_is_tested_for_each_faction_until_it_is_met():
    table = plotted(event(to=[], when={"conditions": [figure("Gold", 10)]}))
    edit(table, **gold(5, "f2")).play()
    assert [titles(table, key) for key in ("f1", "f2")] == [[], ["Omen"]]
    edit(table, **gold(5, "f1")).play()
    assert [titles(table, key) for key in ("f1", "f2")] == [["Omen"], []]


def test_public_news_fires_for_all_as_soon_as_it_does_for_one():
    table = plotted(event(to=[], public=True, when={"conditions": [figure("gold", 10)]})).play()
    assert table.world.public_news == []
    edit(table, **gold(5, "f2")).play()
    assert [titles(table, key) for key in table.world.nations] == [["Omen"]] * 3
    assert [(each.month, each.title) for each in table.play().world.public_news] == [(2, "Omen")]


@pytest.mark.parametrize(
    ("condition", "is_so"),
    [
        ({"type": "month", "turn": 1}, True),
        ({"type": "month", "turn": 2}, False),
        (figure("gold", 5), True),
        (figure("gold", 5, "above"), False),
        (figure("gold", 5, "at_most"), True),
        (figure("gold", 5, "below"), False),
        (figure("land", 7, faction="Blue"), True),
        (figure("Legitimacy", 30), True),
        (figure("legitimacy", 31, faction="anyone"), False),
        ({"type": "holds", "place": "RED"}, True),
        ({"type": "holds", "place": "RED", "faction": "Blue"}, False),
        ({"type": "holds", "place": "RED", "faction": "anyone"}, True),
        ({"type": "war"}, False),
        ({"type": "war", "faction": "Blue"}, True),
        ({"type": "war", "faction": "Blue", "other": "Green"}, True),
        ({"type": "war", "faction": "Blue", "other": "*"}, False),
    ],
)
def test_each_condition_and_its_negation(condition, is_so):
    table = edit(Table(), type="define_figure", name="Legitimacy", start=30)
    edit(table, type="relation", faction="f2", other="f3", state="war")
    condition = condition | ({"place": table.nation.capital} if "place" in condition else {})
    both = [condition, condition | {"negate": True}]
    add(
        table,
        event("So", when={"conditions": both[:1]}),
        event("Not so", when={"conditions": both[1:]}),
        event("All", when={"conditions": both}),
        event("Any", when={"conditions": both, "match": "any"}),
    )
    assert titles(table.play()) == ["So" if is_so else "Not so", "Any"]


def test_a_sequel_waits_for_its_months_and_its_answer():
    table = plotted(
        dilemma(),
        event("Later", when=after("P1", after=3)),
        event("Guests", when=after("P1", "open", after=1)),
        event("Ghosts", when=after("P1", "Shut")),
    )
    told = [titles(table.play(orders)) for orders in ("", "answer Q1 Open", "", "", "")]
    assert told == [["Gates"], ["Gates"], ["Guests"], ["Later"], []]


def test_an_answer_is_carried_out_in_the_month_that_it_is_given():
    table = plotted(dilemma(months=5)).play()
    assert "They come in." not in storage.to_json(table.briefing()).decode()
    table.play('answer "gates" open')
    assert (golds(table)[0], table.report.plot[0].text, table.nation.dilemmas) == (3, "They come in.", {})


def test_the_default_is_taken_as_the_deadline_ends():
    table = plotted(dilemma(months=2)).play(months=2)
    assert (golds(table)[0], table.nation.dilemmas["Q1"].deadline) == (5, 3)
    table.play()
    assert (golds(table)[0], table.report.plot[0].text) == (6, "They go away.")
    assert table.world.secrets.plot.fired["P1"]["f1"].by_default


def test_a_choice_that_cannot_be_paid_for_gives_way_to_the_default():
    table = plotted(dilemma(price=6)).play().play("answer Q1 Open")
    assert (golds(table)[0], table.report.plot[0].text) == (6, "They go away.")
    assert "could not be done" in table.report.plot[0].remark
    assert "The stock of Gold is 5" in told_the_gm(table, "plot_skipped")[0]


def test_an_answer_is_checked_and_an_unsent_dilemma_is_as_one_that_does_not_exist():
    assert plotted(dilemma()).errors("answer Q1 Open") == Table().errors("answer Q1 Open") != []
    table = plotted(dilemma()).play()
    assert table.errors("answer Q1 Ajar") == ['"Ajar" is not a choice of Q1. Choose "Open" or "Shut".']
    assert len(table.errors("answer Q1 Open\nanswer Gates Shut")) == 2


def test_each_faction_numbers_its_own_dilemmas():
    table = plotted(dilemma(to=["f2"]), dilemma(to=["f2"]), dilemma()).play()
    assert list(table.nation.dilemmas) == ["Q1"]


def test_an_edit_that_cannot_be_made_is_left_out_alone_and_only_the_gm_is_told():
    gone = {"type": "batch", "faction": "*", "batch": "B99", "remove": True}
    table = plotted(event(to=["f1", "f2"], edits=[gold(-6), gone, gold(1)]))
    edit(table, **gold(1, "f2")).play()
    assert golds(table) == [6, 1, 5]
    assert len(told_the_gm(table, "plot_skipped")) == 3
    assert "B99" not in storage.to_json(table.briefing()).decode()


def test_an_edit_that_raises_does_not_stop_the_month(monkeypatch):
    table = plotted(event(edits=[gold(1)]))
    monkeypatch.setattr(ChangeStocks, "apply_to", lambda *args: 1 // 0)
    assert titles(table.play()) == ["Omen"]
    assert "ZeroDivisionError" in told_the_gm(table, "plot_skipped")[0]


def test_an_edit_that_would_stop_the_next_month_is_left_out(monkeypatch):
    monkeypatch.setattr(world_events, "_strike_nation", lambda *args: 1 // 0)
    table = plotted(event(edits=[{"type": "event", "event": "rats"}, gold(1)])).play()
    assert "trial month" in told_the_gm(table, "plot_skipped")[0]
    assert golds(table.play())[0] == 6


def test_an_item_that_cannot_be_read_does_not_stop_the_month():
    table = plotted(event(), event("Sound"))
    table.world.secrets.plot.items["P1"] = {"title": 7}
    assert titles(table.play()) == ["Sound"]
    assert told_the_gm(table, "plot_skipped") == ["Item P1 cannot be read, so it cannot fire."]


def test_an_objective_tracks_itself_and_pays_once():
    table = plotted(objective(figure("gold", 8))).play()
    [step] = table.nation.objectives["O1"].progress
    assert (step.met, step.value, step.target) == (False, 5, 8)
    edit(table, **gold(3, "f1")).play(months=2)
    held = table.nation.objectives["O1"]
    assert (held.state, held.progress[0].value, golds(table)[0]) == ("achieved", 8, 108)
    assert table.world.nations["f2"].objectives == {}


def test_an_objective_fails_as_its_deadline_ends():
    table = plotted(objective(figure("gold", 8), months=2), event("Shame", when=after("P1", "failed")))
    assert table.play(months=2).nation.objectives["O1"].state == "open"
    assert titles(table.play()) == ["Hoard", "Shame"]
    assert golds(edit(table, **gold(3, "f1")).play())[0] == 8


def test_progress_shows_nothing_that_its_owner_could_not_know():
    def briefing(name, start, blues_gold, title):
        table = edit(Table(), type="define_figure", name=name, start=start)
        edit(table, **gold(blues_gold, "f2"))
        unseen = [figure(name, 40), figure("gold", 9, faction="f2"), *after("P1", faction="f2")["conditions"]]
        add(table, event(title, to=["f2"], when={"turn": start}), objective(figure("gold", 99), *unseen))
        return table.play(months=2).briefing()

    one, other = briefing("Menace", 1, 1, "Omen"), briefing("Doom", 50, 20, "Portent")
    assert storage.to_json(one) == storage.to_json(other)
    assert [each.met for each in one.nation.objectives["O1"].progress] == [False, None, None, None]


def test_the_first_to_achieve_enough_objectives_wins_in_that_month():
    table = plotted(objective(figure("gold", 5), to=["f1", "f2"]), objective(figure("gold", 100)))
    table.world.victory = Victory("objectives", objectives=2)
    assert table.play(months=2).world.verdict is None
    assert (table.play().world.verdict.winners, table.world.verdict.month) == (("f1",), 3)
    assert table.told("verdict", "f3") == ["Victory for Red: 2 secret objectives achieved."]


def test_a_teams_objectives_count_together():
    table = plotted(objective(figure("gold", 5), to=["f1", "f2"]))
    edit(table, type="team", factions=["f1", "f2"], team="West")
    table.world.victory = Victory("objectives", objectives=2)
    assert table.play(months=2).world.verdict.winners == ("f1", "f2")


def test_what_fires_in_the_last_month_counts_for_the_score():
    rich = {"type": "stocks", "faction": "f3", "goods": {"wealth": 10**8}}
    table = plotted(event(to=["f3"], edits=[rich]))
    table.world.victory = Victory("score", last_month=1)
    assert table.play().world.verdict.winners == ("f3",)
    assert len(table.told("verdict")) == 1


def test_a_month_with_a_plot_is_pure_and_rolls_no_more_dice():
    table = plotted(dilemma(edits=[gold(1)]), objective(figure("gold", 6))).play()
    start, packed = table.world, storage.pack(table.world)
    first = storage.pack(table.play("answer Q1 Open").outcome)
    assert storage.pack(start) == packed
    table.world = storage.unpack(packed, World)
    assert storage.pack(table.play("answer Q1 Open").outcome) == first
    assert table.outcome.rolls == Table().play(months=2).outcome.rolls


def test_what_the_plot_changes_is_in_that_months_totals():
    glory = {"type": "figure", "faction": "*", "figure": "Glory", "amount": 4}
    table = edit(Table(), type="define_figure", name="Glory", shown="owner", monthly=1)
    support = table.nation.support
    add(table, event(edits=[glory, {"type": "people", "faction": "*", "add_support": -3}])).play()
    assert table.parts("support")["Omen"] == -3
    assert table.report.figures["support"].value == table.nation.support - support
    [shown] = table.briefing().custom_figures
    assert (shown.value, shown.last_month.value, shown.since.value) == (5, 5, 0)


def test_an_edit_of_the_plot_itself_does_not_stop_the_month():
    forget = {"type": "replace", "path": "secrets/plot/fired", "value": "{}"}
    table = plotted(event(edits=[forget])).play()
    assert (titles(table), titles(table.play())) == (["Omen"], [])

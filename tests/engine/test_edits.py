import pytest

from newdawn.engine.edits import AddFlaw, EditRefusedError, Ruling, WaiveFlaw, apply_edit
from tests.builders import Table


def edit(table, change):
    table.world = apply_edit(table.world, change, table.rules)
    return table


def test_an_action_goes_to_the_gm_and_the_ruling_to_its_author_alone():
    table = Table().play('action "Parley."')
    assert [event.text for event in table.outcome.events] == ["Red: action A1 awaits a ruling."]
    edit(table, Ruling(faction="f1", action="A1", text="They listen."))
    assert table.briefing().nation.actions["A1"].ruling == "They listen."
    assert table.briefing("f2").nation.actions == {}


def test_an_action_waits_for_its_ruling_which_is_then_kept_for_a_year():
    table = Table().play('action "Parley."', months=14)
    edit(table, Ruling(faction="f1", action="A1", text="No."))
    assert list(table.play(months=12).nation.actions) == ["A1"]
    assert table.play().nation.actions == {}


def test_the_gm_adds_and_waives_flaws():
    table = Table()
    target = {"faction": "f1", "metacap": table.metacap("Rifles").id, "flaw": "jamming"}
    assert edit(table, AddFlaw(**target)).hidden("Rifles") == ["jamming"]
    assert edit(table, WaiveFlaw(**target)).world == Table().world


@pytest.mark.parametrize(
    "change",
    [
        Ruling(faction="f9", action="A1", text="No."),
        Ruling(faction="f1", action="A1", text="No."),
        AddFlaw(faction="f1", metacap="M1", flaw="jamming"),
        AddFlaw(faction="f1", metacap="M999", flaw="jamming"),
        WaiveFlaw(faction="f1", metacap="M1", flaw="toxic_leak"),
    ],
)
def test_an_edit_of_what_is_not_there_is_refused(change):
    with pytest.raises(EditRefusedError):
        edit(Table(), change)

"""Renaming a leader changes the name, and no roll."""

from newdawn.engine.gm.edits import apply_edit
from newdawn.engine.gm.edits.leaders import RollUpLeader
from newdawn.leaders.rules.recruiting import roll_up
from newdawn.leaders.rules.systems.character import Calibre
from newdawn.leaders.rules.systems.scene import Scene
from tests.leaders.court import court, engage, person, roll


def with_leaders(count=2, position=""):
    table = court(position)
    for _ in range(count):
        engage(table, "agent")
    return table


def test_a_leader_is_renamed_after_the_orders_that_use_the_old_name():
    table = with_leaders(1, "war Red Blue; Red stock wealth 900")
    old = person(table).name
    table.play(f'call L1 "Ada Stone"\nvet "{old}"')
    assert (person(table).name, person(table).vetted) == ("Ada Stone", True)


def test_two_leaders_cannot_have_one_name():
    table = with_leaders()
    assert len(table.errors(f'call L1 "{person(table, "L2").name}"')) == 1
    assert len(table.errors("call L1 Ada\ncall L2 ADA")) == 1


def test_a_prisoner_cannot_be_renamed():
    table = with_leaders(1)
    person(table).captor = "f2"
    assert len(table.errors("call L1 Ada")) == 1


def test_taking_the_next_applicants_name_does_not_change_the_applicant():
    def next_applicant(name):
        table = with_leaders(1)
        person(table).character.name = name
        return roll_up(
            table.nation, "agent", Calibre.ORDINARY, table.rules, Scene.unrecorded("next")
        ).character

    first = next_applicant("Ada")
    second = next_applicant(first.name)
    assert second.name != first.name
    second.name = first.name
    assert second == first


def test_names_do_not_decide_which_mission_comes_first():
    def rolls(blue, green):
        table = with_leaders(2, "war Red Blue; war Red Green; Red stock wealth 900")
        table.play(f2=f"name {blue}", f3=f"name {green}")
        roll(table, f"raid {blue} with L1\nraid {green} with L2", 1)
        assert table.rolls("missions/*")
        return [(each.key, each.dice) for each in table.outcome.rolls]

    assert rolls("Aa", "Zz") == rolls("Zz", "Aa")


def test_a_name_does_not_shift_the_gms_dice():
    def rolled_up(name):
        table = with_leaders(1)
        person(table).character.name = name
        edit = RollUpLeader(faction="f1", calling="agent", seed=1)
        return apply_edit(table.world, edit, table.rules).nations["f1"].court.people["L2"]

    assert rolled_up("Ada") == rolled_up("Bea")

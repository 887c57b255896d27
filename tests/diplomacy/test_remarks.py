"""Remarks between factions, and the record of wrongs."""

import pytest

from newdawn.core.storage import to_json
from newdawn.engine.scenario.saving import scenario_from
from tests.builders import Table
from tests.cases.referee import laid_out


def wrongs(table, faction):
    return [(each.by, each.wrong) for each in table.world.nations[faction].grievances]


def test_a_remark_reaches_its_listener_and_nobody_else():
    table = Table().play('tell Blue "Mind the ferry."')
    assert table.told("remark", "f2") == ["Word from Red: “Mind the ferry.”"]
    assert [each.text for each in table.briefing("f2").nation.remarks] == ["Mind the ferry."]
    assert b"ferry" not in to_json([table.briefing("f3"), scenario_from(table.world)])


def test_the_last_three_remarks_in_each_direction_are_kept():
    table = Table().play(f2="tell Red hello")
    for word in ("one", "two", "three", "four"):
        table.play(f"tell Blue {word}")
    assert [each.text for each in table.nation.remarks] == ["hello", "two", "three", "four"]


def test_a_faction_gets_one_short_remark_a_month():
    assert Table().errors("tell Blue one\ntell Blue two")
    assert Table().errors(f"tell Blue {'a' * 401}")
    assert not Table().errors(f"tell Blue {'a' * 400}")


@pytest.mark.parametrize(("position", "wrong"), [("", "attack"), ("trade Red Blue", "treachery")])
def test_a_war_is_recorded_by_its_victim_and_the_victims_ally(position, wrong):
    table = laid_out(f"alliance Blue Green\n{position}").play("war Blue")
    assert [wrongs(table, key) for key in ("f1", "f2", "f3")] == [
        [],
        [("f1", wrong)],
        [("f1", "attack_on_ally")],
    ]


def test_an_ally_learns_nothing_of_a_war_that_the_rules_keep_private():
    table = Table("[diplomacy]\npublic = []").play(f2="propose Green alliance", f3="propose Blue alliance")
    assert table.world.nations["f2"].relation("f3").alliance
    assert wrongs(table.play("war Blue"), "f3") == []


@pytest.mark.parametrize(
    ("months", "breach", "expected"), [(1, "withdraw T1", []), (3, "withdraw T1", [("f1", "broken_deal")])]
)
def test_only_a_deal_in_force_can_be_broken(months, breach, expected):
    table = Table().play(f"offer Blue give 1 iron for 1 wealth months {months}")
    table.play(f2="accept T1" if months > 1 else "").play(breach)
    assert wrongs(table, "f2") == expected


@pytest.mark.parametrize(("kept", "after", "count"), [(0, 1, 0), (2, 2, 1), (2, 3, 0)])
def test_a_grievance_lasts_as_long_as_the_rules_say(kept, after, count):
    """A ruleset from before grievances has 0, so its games replay unchanged."""
    table = Table(f"[diplomacy]\ngrievance_months = {kept}").play("war Blue", months=after)
    assert len(wrongs(table, "f2")) == count

import pytest

from newdawn.engine.gm.edits import EditRefusedError, apply_edit
from newdawn.engine.gm.edits.teams import SetTeam
from newdawn.engine.victory import play_on
from newdawn.engine.world import Verdict, Victory
from newdawn.factions.rules.state import Rival
from tests.cases.referee import laid_out


def game(position="", **victory):
    table = laid_out(position)
    play_on(table.world, Victory(**victory))
    return table


def wipe_out(table, *factions):
    for nation in (table.world.nations[key] for key in factions):
        nation.economy.structures.clear()
        for label in nation.territory:
            table.world.hexes[label].owner = None
    return table.resurvey()


def test_a_share_of_the_land_wins_in_the_month_that_it_is_reached():
    # The board has 127 hexes, of which 6% is 7.62.
    table = game(kind="land", land_share=6)
    assert table.briefing().goal == "Hold 6% of the land: 8 hexes."
    assert table.play().world.verdict is None
    table = game("Blue batch 1 Militia at G7", kind="land", land_share=6).play()
    why = "Victory for Blue: 8 hexes are 6% of the land or more."
    assert table.briefing().verdict == Verdict(("f2",), 1, why)
    assert table.told("verdict") == table.told("verdict", "f3") == [why]


def test_the_best_score_wins_at_the_date_and_the_verdict_stands():
    table = game("Green stock wealth 9000", kind="score", last_month=2)
    assert table.briefing().goal == "Have the best score at the end of February, year 1."
    assert table.play().world.verdict is None
    verdict = table.play().world.verdict
    assert (verdict.winners, verdict.month) == (("f3",), 2)
    table.stocks["wealth"] = 10**6
    assert table.play().world.verdict == verdict
    assert not table.told("verdict")


def test_a_tie_is_shared_but_not_with_a_minor_faction():
    table = game(kind="score", last_month=1)
    table.world.factions["f2"] = Rival("f2", "Blue", "minor")
    assert table.play().world.verdict.winners == ("f1", "f3")


@pytest.mark.parametrize("kind", ["last_standing", "land", "score"])
def test_the_last_faction_standing_wins(kind):
    table = game(kind=kind, last_month=99)
    assert wipe_out(table, "f1").play().world.verdict is None
    assert wipe_out(table, "f2").play().world.verdict.winners == ("f3",)


def test_a_lone_player_has_to_outlast_the_seatless():
    table = game("Green is scavengers", kind="last_standing")
    table.world.factions["f2"] = Rival("f2", "Blue", "minor")
    assert wipe_out(table, "f2").play().world.verdict is None
    assert wipe_out(table, "f3").play().world.verdict.winners == ("f1",)


def test_if_all_fall_nobody_wins_and_with_no_condition_nobody_ever_does():
    assert wipe_out(game(kind="last_standing"), "f1", "f2", "f3").play().world.verdict.winners == ()
    assert wipe_out(game(kind="none"), "f1", "f2").play().world.verdict is None


def in_team(table, *factions, **more):
    table.world = apply_edit(table.world, SetTeam(team="North", factions=factions, **more), table.rules)
    return table


def test_a_teams_land_is_counted_together():
    # Each faction has 7 hexes, and 11% of the board's 127 is 13.97.
    table = in_team(game(kind="land", land_share=11), "Red", "Green").play()
    why = "Victory for North (Red and Green): 14 hexes are 11% of the land or more."
    assert table.world.verdict == Verdict(("f1", "f3"), 1, why)
    assert in_team(game(kind="land", land_share=12), "Red", "Green").play().world.verdict is None


def test_a_teams_scores_are_added_up():
    position = "Blue stock wealth 900"
    assert game(position, kind="score", last_month=1).play().world.verdict.winners == ("f2",)
    table = in_team(game(position, kind="score", last_month=1), "Red", "Green")
    assert table.play().world.verdict.winners == ("f1", "f3")


@pytest.mark.parametrize("kind", ["last_standing", "land", "score"])
def test_the_last_team_standing_wins_with_its_fallen(kind):
    table = in_team(game(kind=kind, last_month=99), "Red", "Green")
    assert wipe_out(table, "f1").play().world.verdict is None
    assert wipe_out(table, "f2").play().world.verdict.winners == ("f1", "f3")


def test_a_team_of_all_the_players_has_to_outlast_the_seatless():
    table = in_team(game("Green is scavengers", kind="last_standing"), "Red", "Blue")
    assert table.play().world.verdict is None
    assert wipe_out(table, "f3").play().world.verdict.winners == ("f1", "f2")


def test_a_team_is_made_of_majors_who_become_allies_and_it_can_be_broken_up():
    assert in_team(game(), "Red", "Blue").nation.friends == {"f1", "f2"}
    table = in_team(game(), "Red", "Blue", allied=False)
    assert table.nation.friends == {"f1"}
    assert [each.team for each in table.briefing("f3").factions.values()] == ["North", "North", ""]
    assert {each.team for each in in_team(table).world.factions.values()} == {""}
    with pytest.raises(EditRefusedError, match="cannot win"):
        in_team(game("Green is scavengers"), "Red", "Green")


def test_a_forecast_gives_no_verdict():
    events = game(kind="score", last_month=1).check("").forecast.report.events
    assert "verdict" not in [event.kind for event in events]


def test_a_gm_can_play_on():
    table = game(kind="score", last_month=1).play()
    play_on(table.world, Victory("score", last_month=3))
    assert table.play().world.verdict is None
    assert table.play().world.verdict.month == 3


def test_a_fallen_faction_can_only_write_to_the_gm():
    table = wipe_out(game(), "f1").play()
    assert len(table.errors('give Blue 5 iron\nwar Blue\nspy Blue\naction "We go into exile."')) == 3
    assert not table.play("give Blue 5 iron").told("gift_received", "f2")

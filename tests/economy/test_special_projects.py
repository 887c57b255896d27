"""Special projects. With 40 Industry mobilised, more than 20 is left after production."""

from random import Random

import pytest

from newdawn.core.storage import to_json
from newdawn.engine.forecast.warnings import concerns, look_ahead
from newdawn.engine.gm.edits import EditRefusedError, apply_edit
from newdawn.engine.gm.edits.special_projects import ChangeSpecialProject, GrantSpecialProject
from newdawn.factions.rules.state import Proposal
from tests.builders import Table

TUNNEL = {"faction": "f1", "name": "Channel Tunnel", "cost": {"industry": 20, "gold": 8}, "months": 3}


def granted(**terms):
    table = Table()
    table.stocks.update(wealth=5000, gold=100)
    table.world = apply_edit(table.world, GrantSpecialProject(**TUNNEL | terms), table.rules)
    return table


def tunnel(table):
    return table.nation.economy.special_projects["P1"]


def paid(table):
    return tuple(-table.lines(good).get("Channel Tunnel", 0) for good in ("industry", "gold"))


def test_a_proposal_waits_for_the_gm_as_an_action():
    table = Table().play('invent project "Channel Tunnel" "Under the sea." months 6: 40 Industry')
    action = table.nation.actions["A1"]
    assert (action.text, action.ruling) == ("Under the sea.", None)
    assert action.proposal == Proposal("project", "Channel Tunnel", 6, {"industry": 40})
    assert str(action.proposal) == "Proposed project: Channel Tunnel, at 40 Industry a month, for 6 months"
    assert table.nation.economy.special_projects == {}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("invent cap Railgun Magnets months 2", "Only a project"),
        ("invent project Dam Big: 5 indsutry", 'Did you mean "industry"'),
        ("invent project Dam Big: 5 energy", "no good to pay with"),
        ("invent project Dam Big months 0", "greater than or equal to 1"),
        ("invent project Dam Big: -5 iron", "greater than or equal to 1"),
        ("project Dam pause", 'no special project "Dam"'),
        ("project P1 resume", "already running"),
    ],
)
def test_what_is_refused(text, why):
    assert why in granted().errors(text)[0]


def test_it_is_paid_for_month_by_month_as_forecast_and_then_stops():
    table = granted()
    for month in range(3):
        assert tunnel(table).status == "running"
        forecast = table.check("mobilise industry 40").forecast
        table.play("mobilise industry 40")
        assert (paid(table), tunnel(table).progress) == ((20, 8), 1000 * (month + 1))
        assert (forecast.special_projects["P1"], forecast.report.ledger) == (
            tunnel(table),
            table.report.ledger,
        )
    assert table.told("special_project_finished") == ["Channel Tunnel is finished."]
    assert paid(table.play()) == (0, 0)


def test_a_short_month_pays_every_good_in_proportion_and_says_why():
    table = granted()
    table.stocks["gold"] = 2
    table.play("mobilise industry 40")
    assert (paid(table), tunnel(table).progress) == ((5, 2), 250)
    assert table.told("special_project_short") == [
        "Channel Tunnel goes at 25% of its pace: it needs 8 Gold, and has 2."
    ]


def test_a_lack_of_industry_points_the_player_to_mobilisation():
    table = granted()
    orders = table.check("mobilise industry 10").orders
    ahead = look_ahead(table.briefing(), orders, table.rules)
    found = {each.kind: each for each in concerns(table.briefing(), orders, ahead, table.rules)}
    assert found["special_project_short"].place == "mobilisation"
    assert "idle_factories" not in found


def test_the_whole_cost_is_the_same_however_it_is_paid():
    random, table, totals = Random(1), granted(cost={"industry": 37, "gold": 7}), [0, 0]
    while tunnel(table).is_open:
        table.play(f"mobilise industry {random.randrange(40)}")
        totals = [so_far + now for so_far, now in zip(totals, paid(table), strict=True)]
    assert totals == [3 * 37, 3 * 7]


def test_a_pause_keeps_the_progress_and_cancelling_is_final():
    table = granted().play("mobilise industry 40").play('project "channel tunnel" pause', months=2)
    assert (paid(table), tunnel(table).progress) == ((0, 0), 1000)
    assert tunnel(table.play("project P1 resume")).progress == 2000
    table.play("project P1 cancel")
    assert (paid(table), tunnel(table).status) == ((0, 0), "cancelled")
    assert table.errors("project P1 resume") == ["Channel Tunnel is already cancelled."]


def test_a_spy_who_reports_on_projects_sees_it():
    table, topic = granted(paused=True), "Projects, in months to go"
    spy = table.world.nations["f2"]
    while "f1" not in spy.dossiers or topic not in spy.dossiers["f1"].findings:
        spy.economy.stocks["wealth"] = 900
        spy = table.play(f2="spy f1", dice={"*/covert/*": 3}).world.nations["f2"]
    assert spy.dossiers["f1"].findings[topic] == {"Channel Tunnel (special project)": 3}


def test_a_hidden_flaw_shows_in_nothing_until_the_work_should_be_over():
    sound, flawed = granted(months=2), granted(months=2, flaw="The chalk is wet.", overrun=1)
    for table in (sound, flawed):
        table.play("mobilise industry 40")
    assert to_json([flawed.briefing(), flawed.check("").forecast]) == to_json(
        [sound.briefing(), sound.check("").forecast]
    )

    flawed.play()
    assert flawed.told("special_project_flaw") == [
        "A flaw has come to light in Channel Tunnel. The chalk is wet. It needs 1 more month."
    ]
    assert (tunnel(flawed).status, flawed.world.secrets.project_flaws) == ("running", {})
    assert (paid(flawed.play()), tunnel(flawed).status) == ((20, 8), "finished")


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (GrantSpecialProject(**TUNNEL), "is taken"),
        (GrantSpecialProject(**TUNNEL | {"name": "Dam", "cost": {"energy": 1}}), "no good to pay with"),
        (GrantSpecialProject(**TUNNEL | {"name": "Dam", "overrun": 2}), "Say what the flaw is"),
        (ChangeSpecialProject(faction="f1", special_project="P1", months=1), "More work than that"),
    ],
)
def test_what_a_gm_is_refused(edit, why):
    table = granted().play("mobilise industry 40", months=2)
    with pytest.raises(EditRefusedError, match=why):
        apply_edit(table.world, edit, table.rules)

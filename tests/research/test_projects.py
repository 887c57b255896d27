import pytest

from newdawn.core.storage import to_json
from newdawn.research.rules.state import Defect
from tests.builders import Table

GUN = 'metacap "Gun" projectile {}: range 3, firepower 2, autoloader 1'
ROLL_PER_THREE_MONTHS = "[projects]\nwork_per_rush_roll = 3"
ALL_FAIL = {"*/flaw/*": 18}


def months_until_researched(table, text, name="Gun"):
    table.play(text)
    while not table.metacap(name).researched:
        table.play()
    return table.world.month - 1


@pytest.mark.parametrize(("rush", "months"), [("", 6), ("rush 1", 3), ("rush 2", 2)])
def test_a_metacap_takes_its_cost_in_months(rush, months):
    assert months_until_researched(Table(), GUN.format(rush)) == months


def test_a_short_team_advances_pro_rata():
    assert months_until_researched(Table(), "mobilise research 1\n" + GUN.format("")) == 12


def test_more_points_run_more_projects_but_none_faster():
    table = Table().play("\n".join(f"metacap Plate{n} armor: armor 3" for n in range(3)))
    assert [project.progress for project in table.nation.research.projects] == [4, 4, 0]
    assert months_until_researched(Table(), "mobilise research 16\n" + GUN.format("")) == 6


def test_two_doublings_cost_four_times_the_teams_funds():
    # A team of 4 is 2 points mobilised at a multiplier of 2, which cost 6 Wealth.
    assert Table().play(GUN.format("rush 2")).lines("wealth")["Rushed research"] == -3 * 6


def test_haste_that_cannot_be_paid_for_does_not_happen():
    table = Table(
        "[treasury]\ncitizens_per_trade = 1000000\n[industry]\nidle_wealth = 0\n[labs]\nidle_wealth = 0"
    )
    table.stocks["wealth"] = -915
    table.play("mobilise industry 0\n" + GUN.format("rush 2"))
    assert table.told("rush_unfunded")
    assert table.nation.research.projects[0].progress < 16


def test_a_template_takes_its_cost_in_months():
    table = Table().play("template structure L", months=3)
    assert "structure_l" not in table.nation.research.templates
    assert "structure_l" in table.play().nation.research.templates


def test_a_metacap_cannot_be_used_before_it_is_whole():
    table = Table().play("metacap Plate armor: armor 2")
    assert table.errors("design Wall structure S: Plate, Rifles") == ["Plate is not researched yet."]
    assert table.play().errors("design Wall structure S: Plate, Rifles") == []


def test_an_abandoned_project_is_gone():
    table = Table().play(GUN.format("")).play("abandon gun")
    assert table.nation.research.projects == []
    assert table.errors(GUN.format("")) == []


def test_technology_gates_a_project():
    assert "High Energy Physics at TL4" in Table().errors("metacap Ray energy")[0]
    assert Table().at_tech(high_energy_physics=4).errors("metacap Ray energy") == []


def test_a_rushed_leap_rolls_in_secret_and_its_owner_cannot_tell():
    lucky = Table(ROLL_PER_THREE_MONTHS).play(GUN.format("rush 2"), months=2)
    unlucky = Table(ROLL_PER_THREE_MONTHS).play(GUN.format("rush 2"), months=2, dice={"*/haste/1": 13})
    assert len(lucky.rolls("*/growth/*")) == 3
    assert len(lucky.rolls("*/haste/*")) == 4
    assert {roll.stream for roll in unlucky.rolls("*/flaw/*")} == {"sealed"}
    assert (lucky.hidden("Gun"), unlucky.hidden("Gun")) == ([], ["jamming"])
    assert [event.text for event in unlucky.outcome.events] == ["Red: Gun has a hidden flaw: Jamming."]
    assert to_json(lucky.briefing()) == to_json(unlucky.briefing())


def test_slowing_down_at_the_end_does_not_undo_the_risk():
    table = Table(ROLL_PER_THREE_MONTHS).play(GUN.format("rush 2")).play("rush Gun 0", months=2)
    assert len(table.rolls("*/haste/*")) == 4


def test_a_dummy_order_or_another_name_does_not_shift_a_roll():
    plain = Table().play(GUN.format("rush 2"), months=2)
    padded = Table().play(
        "metacap Dummy armor: armor 2\n" + GUN.format("rush 2").replace("Gun", "Other"), months=2
    )
    assert [roll.key for roll in plain.rolls("*/flaw/*")] == [roll.key for roll in padded.rolls("*/flaw/*")]


def test_an_heir_inherits_flaws_known_or_not_and_a_fix_takes_a_month():
    table = Table().know("metacap Old projectile: range 3").hide("Old", "jamming")
    table.metacap("Old").flaws = (Defect("weak_charge", "M0"), Defect("falls_short", "M0"))
    assert months_until_researched(table, "metacap Gun projectile from Old fix weak charge: range 4") == 2
    assert table.hidden("Gun") == ["jamming"]
    assert [defect.flaw for defect in table.metacap("Gun").flaws] == ["falls_short"]
    assert table.briefing().metacaps[table.metacap("Gun").id].cost == 4


def test_a_hidden_flaw_cannot_be_found_by_trying_to_fix_it():
    order = "metacap New projectile from Rifles fix jamming"
    assert Table().hide("Rifles", "jamming").errors(order) == Table().errors(order) != []


def test_growth_is_measured_from_the_latest_proven_ancestor():
    table = Table().know("metacap One armor: armor 3").play("metacap Two armor from One: armor 5", months=2)
    table.play("metacap Three armor from Two: armor 7")
    assert table.nation.research.projects[0].growth_rolls == 2


@pytest.mark.parametrize(("armor", "months"), [(1, 3), (2, 3), (3, 5), (4, 6)])
def test_a_metacap_is_proven_by_the_longer_of_a_set_time_and_a_time_for_its_rating(armor, months):
    table = Table("projects = { proving_months = 3, proving_per_rating = 150 }")
    table.know(f"metacap Plate armor: armor {armor}\ndesign Wall structure S: Plate").erect("Wall")
    table.metacap("Plate").service = 0
    key = table.metacap("Plate").id
    assert not table.play(months=months - 1).briefing().metacaps[key].proven
    assert table.play().briefing().metacaps[key].proven


def test_no_flaw_is_assigned_twice_and_every_type_has_some():
    for metacap_type in Table().rules.metacap_types:
        table = Table().at_tech(6).play(f"mobilise research 0\nmetacap New {metacap_type} rush 2")
        table.nation.research.projects[0].work = 4
        table.play("mobilise research 4", dice=ALL_FAIL)
        assert 0 < len(table.hidden("New")) == len(set(table.hidden("New")))


def test_a_civil_flaw_waits_unseen_then_strikes_and_is_known():
    table = Table().hide("Workshops", "runaway_wear").play()
    assert to_json(table.briefing()) == to_json(Table().play().briefing())
    table.play(dice={"*/accident/*": 13})
    assert table.parts("citizens")["Accidents"] == -5
    assert sum(each.damage > 0 for each in table.structures("Factory")) == 1
    assert "Runaway Wear" in table.told("flaw_found")[0]
    assert table.hidden("Workshops") == []
    assert table.play(months=3).rolls("*/accident/*") == []
    assert table.briefing().outlook.industry.value == 27


def test_a_flaw_found_in_one_heir_is_known_in_all():
    table = Table().hide("Workshops", "toxic_leak").play("metacap Mills systems from Workshops: factory 5")
    table.play(dice={"*/accident/*": 18})
    assert [defect.flaw for defect in table.metacap("Mills").flaws] == ["toxic_leak"]

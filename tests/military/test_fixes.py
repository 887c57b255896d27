"""The finding of a flaw as the report tells it, and the one order that fixes it."""

import pytest

from newdawn.engine.forecast.service_records import ServiceRecords
from newdawn.research.rules.history import Provenance, Risk, Shortcoming, Toll
from tests.cases.referee import laid_out


def found(position="", flaws="Red flaw Rifles wandering_aim"):
    """Red has found its flaws on exercise."""
    table = laid_out(f"{flaws}; Red batch 9 Militia at G3 drill exercise; {position}")
    return table.play("mobilise industry 99", dice={"*/field-test/*": 3})


def record(table, name):
    return ServiceRecords(table.briefing(), table.rules).record(table.design(name))


def design_of(table, batch):
    return table.nation.research.designs[table.nation.forces.batches[batch].design].name


def test_a_battle_tells_where_the_flaw_showed_and_what_the_designs_that_have_it_lost():
    table = laid_out(
        """war Red Blue; hex G5 open forest; place G5 Marlow; Red flaw Rifles wandering_aim
        Red batch 9 Militia at G5; Red batch 3 Truck at G5; Blue batch 40 Militia at G5 stance attack"""
    ).play(dice={"*/fire": 6})
    (discovery,), militia = table.report.discoveries, table.design("Militia").id
    (line,) = (each for each in table.report.battles[0].belligerents if each.id == "B1")
    assert (discovery.found_by, discovery.designs, discovery.hex) == ("battle", (militia,), "G5")
    assert discovery.toll == Toll(line.destroyed, line.disabled) != Toll()
    assert discovery.shortcomings == (Shortcoming(militia, "accuracy", 4, 4 - 2),)
    assert "Militia in battle at Marlow" in table.told("flaw_found")[0]
    assert [(each.trial.hex, each.found) for each in record(table, "Militia").trials] == [
        ("G5", ["wandering_aim"])
    ]
    assert table.play().report.discoveries == []


def test_an_accident_tells_its_damage_deaths_and_lost_output():
    table = laid_out("Red flaw Workshops weak_foundations").play(dice={"*/accident/*": 18})
    (discovery,), accident = table.report.discoveries, table.rules.flaws["weak_foundations"].accident
    (hit,) = (each for each in table.nation.economy.structures.values() if each.damage)
    assert (discovery.found_by, discovery.hex, discovery.designs) == ("accident", hit.hex, (hit.design,))
    assert (discovery.toll.damage, discovery.toll.deaths) == (hit.damage, accident.deaths)
    assert discovery.toll.output == pytest.approx(accident.damage, abs=2)
    assert discovery.shortcomings == (
        Shortcoming(hit.design, "output", 100, 80),
        Shortcoming(hit.design, "productivity", 100, 70),
    )


def test_a_fix_takes_the_time_and_the_price_that_were_shown():
    table = found("Red batch 2 Militia at G4", "Red flaw Rifles wandering_aim; Red flaw Rifles jamming")
    shown = record(table, "Militia").fix
    assert (shown.projects, shown.months, list(shown.refits)) == (["Rifles Mk 2"], 3, ["B1", "B2"])
    assert "Rifles Mk 2" in table.check("fix Militia").forecast.projects
    table.play("fix Militia", months=2)
    assert (design_of(table, "B1"), record(table, "Militia").fix.months) == ("Militia", 1)
    forecast = table.check("").forecast
    table.play()
    assert {design_of(table, key) for key in shown.refits} == {"Militia Mk 2"}
    assert {good: -table.lines(good)["Refits"] for good in shown.price} == shown.price
    assert forecast.batches["B1"].design == table.design("Militia Mk 2").id
    assert (table.metacap("Rifles Mk 2").flaws, table.nation.research.fixes) == ((), {})
    assert "nothing left to refit" in table.errors("fix Militia")[0]


def test_the_same_order_twice_acts_once():
    table = found(flaws="Red flaw Rifles wandering_aim; Red flaw Rifles jamming").play(
        "fix Militia\nfix Militia"
    )
    assert len(table.nation.research.projects) == 1
    assert "already being fixed" in table.errors("fix Militia")[0]


def test_the_fix_of_a_meta_cap_revises_every_design_and_refits_structures():
    table = laid_out("Red flaw Workshops toxic_leak; Red knows design Shed structure M: Workshops, Saws")
    table.erect("Shed", "G4").play(dice={"*/accident/*": 18})
    old = table.metacap("Workshops").id
    table.play(f"mobilise industry 99\nfix {old}", months=6)
    research = table.nation.research
    standing = {each.design for each in table.nation.economy.structures.values()}
    assert table.design("Shed Mk 2").id in standing
    assert not any(old in research.designs[key].metacaps for key in standing)


def test_a_refit_that_cannot_be_made_waits_and_says_why():
    table = found("Red batch 120 Militia at G4").play("fix Militia", months=2)
    assert (design_of(table, "B1"), design_of(table, "B2")) == ("Militia Mk 2", "Militia")
    assert "B2 needs" in table.told("fix_waiting")[0]
    assert table.play("disband B2").told("fix_done")


def test_two_fixes_share_their_research_and_it_outlives_the_first():
    flaws = "Red flaw Rifles wandering_aim; Red flaw Rifles jamming; Red flaw Rifles weak_charge"
    table = found("Red knows design Riders unit S: Treads, Rifles; Red batch 1 Riders at G3", flaws)
    table.play("fix Militia\nfix Riders").play("drop fix Militia")
    assert [each.name for each in table.nation.research.projects] == ["Rifles Mk 2"]
    table.play(months=2)
    assert (design_of(table, "B1"), design_of(table, "B2")) == ("Militia", "Riders Mk 2")


@pytest.mark.parametrize("order", ["drop fix Militia", 'abandon "Rifles Mk 2"'])
def test_a_fix_can_be_cancelled(order):
    table = found(flaws="Red flaw Rifles wandering_aim; Red flaw Rifles jamming").play("fix Militia")
    research = table.play(order, months=2).nation.research
    assert (research.projects, research.fixes, design_of(table, "B1")) == ([], {}, "Militia")
    assert table.errors("fix Militia") == []


def test_the_fix_of_an_unproven_leap_warns_that_it_rolls_again():
    table = found(
        "Red knows metacap Gun projectile: range 3, firepower 2; Red knows design Guns unit S: Treads, Gun;"
        "Red batch 1 Guns at G3 drill exercise; Red flaw Gun jamming"
    )
    table.metacap("Gun").service = 0
    assert record(table, "Guns").fix.flaw_rolls == 5 - table.rules.projects.safe_rating
    assert any("not proven" in each.message for each in table.check("fix Guns").problems)


@pytest.mark.parametrize(
    ("order", "why"),
    [("fix Tank", "no known flaw"), ("fix Militai", '"Militia"?'), ("fix Militia rush 9", "at most")],
)
def test_a_fix_is_refused_with_the_reason(order, why):
    assert why in found().errors(order)[0]


def test_a_fixed_designs_record_still_says_what_its_forerunners_trial_found():
    table = found()
    rifles = table.metacap("Rifles")
    rifles.provenance = Provenance("researched", (Risk(0, 3, 8),))
    table.play("fix Militia", months=3)
    trials = record(table, "Militia Mk 2").trials
    assert [flaw for each in trials for flaw in each.found] == ["wandering_aim"]

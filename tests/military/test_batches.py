import pytest

from tests.builders import Table


def morale_parts(table, batch="B1"):
    return {part.label: part.amount for part in table.report.morale[batch].parts}


def test_a_first_batch_is_raised_in_a_month_green_and_drafts_its_crews():
    table = Table().play("mobilise industry 20\nbuild 5 Militia")
    batch = table.nation.forces.batches["B2"]
    assert (batch.units, batch.hex, batch.training, batch.veterancy) == (5, table.nation.capital, 0, 0)
    assert table.play().parts("spare_workers")["Crews"] == -150


def test_units_wait_for_crews():
    table = Table("[templates.unit_t]\ncrew = 590\n[industry]\ndraft = 0\n[power]\nby_hand = 99")
    assert "citizens for crews" in table.play("build 1 Militia").told("job_waiting")[0]


def test_upkeep_is_wealth_industry_supplies_and_fuel_and_soldiers_eat():
    table = Table().know("metacap Rollers wheels\ndesign Car unit S: Rollers").play("build 2 Car").play()
    assert all(
        table.lines(good)["Armed forces"] < 0 for good in ("wealth", "industry", "supplies", "fuel", "food")
    )


def test_morale_rises_with_upkeep_paid_and_falls_without():
    assert morale_parts(Table().play())["Upkeep paid in full"] == 2
    assert morale_parts(Table().play("mobilise industry 0"))["Upkeep short"] == -15


@pytest.mark.parametrize(
    ("support", "label", "amount"), [(90, "High Domestic Support", 2), (10, "Low Domestic Support", -4)]
)
def test_morale_follows_domestic_support(support, label, amount):
    table = Table()
    table.nation.support = support
    assert morale_parts(table.play())[label] == amount


def test_morale_stops_at_zero():
    table = Table().play("mobilise industry 0", months=12)
    assert table.nation.forces.batches["B1"].morale == 0

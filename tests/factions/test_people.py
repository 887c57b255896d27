import pytest

from tests.builders import Table


def starving(good, structure):
    table = Table().raze(structure)
    table.stocks[good] = 0
    return table.play()


def test_a_fed_people_grows_as_far_as_its_housing():
    table = Table().at_tech(1).play()
    assert table.parts("citizens") == {"Births": 100, "Disease": -30}
    assert table.play(months=30).nation.citizens == 4 * 2400 + 7 * 200


@pytest.mark.parametrize(
    ("good", "structure", "cause", "dead"),
    [("food", "Farm", "Hunger", 500), ("water", "Waterworks", "Thirst", 800)],
)
def test_want_kills_stops_births_and_costs_support(good, structure, cause, dead):
    table = starving(good, structure)
    assert (table.parts("citizens")[cause], table.parts("support")[cause]) == (-dead, -12)
    assert "Births" not in table.parts("citizens")


def test_the_homeless_leave():
    table = Table()
    table.nation.citizens = 12_000
    assert table.play().parts("citizens")["Homelessness"] == -100
    assert table.parts("support")["Homelessness"] < 0


def test_hospitals_prevent_disease():
    table = Table().at_tech(1).erect("Clinic").erect("Clinic").erect("Clinic").play()
    assert table.parts("citizens")["Disease"] == -30 * 40 // 100


def test_contaminated_land_kills():
    table = Table()
    table.world.hexes[table.nation.capital].contamination["fallout"] = 70
    assert table.play().parts("citizens")["Contamination"] == -70 * 6 // 7


@pytest.mark.parametrize(
    ("industry", "research", "expected"),
    [(3, 0, {"Too little mobilisation": -2}), (20, 6, {}), (36, 16, {"Too much mobilisation": -5})],
)
def test_too_much_or_too_little_mobilisation_costs_support(industry, research, expected):
    table = Table().play(f"mobilise industry {industry}\nmobilise research {research}")
    assert {
        label: amount for label, amount in table.parts("support").items() if "mobilisation" in label
    } == expected


def test_secret_police_raise_support():
    table = (
        Table()
        .know("metacap Spies systems: secret police 2\ndesign Bureau structure S: Spies")
        .erect("Bureau")
    )
    assert table.play().parts("support")["Secret Police"] == 2
    assert table.erect("Bureau").play().parts("support")["Secret Police"] == 3


def test_support_stops_at_100():
    table = Table("[support]\ndrift = 0\nexpectations = 0")
    table.nation.support = 100
    assert table.play().parts("support") == {"Bills paid in full": 1, "Limit": -1}


def test_an_idle_faction_is_fed_solvent_and_supported_after_two_years():
    table = Table().play(months=24)
    assert "Hunger" not in table.parts("citizens")
    assert table.stocks["wealth"] >= 0
    assert table.nation.support > 30


def test_full_mobilisation_cannot_be_kept_up():
    table = Table().play("mobilise industry 999\nmobilise research 999")
    months = 1
    while table.nation.support >= 20 and "wealth" not in table.work("research").short_of:
        months += 1
        assert months <= 18
        table.play()

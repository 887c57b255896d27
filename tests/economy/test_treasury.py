import pytest

from tests.builders import Table


def at_support(support, orders="mobilise industry 10"):
    table = Table()
    table.nation.support = support
    return table.play(orders)


def test_wealth_comes_from_idle_industry_idle_research_and_trade():
    assert at_support(50).parts("income") == {"Idle Industry": 26 * 3, "Trade": 66, "Idle Research": 12 * 3}


@pytest.mark.parametrize(("support", "swing"), [(100, 72), (0, -72)])
def test_support_scales_idle_industry_and_trade_only(support, swing):
    assert at_support(support).lines("wealth")["Income"] == 78 + 66 + 36 + swing


@pytest.mark.parametrize(("support", "price"), [(50, 30), (100, 15), (0, 45)])
def test_support_sets_the_price_of_mobilising_industry_alone(support, price):
    lines = at_support(support).lines("wealth")
    assert (lines["Mobilised Industry"], lines["Mobilised Research"]) == (-price, -12)


def test_a_setting_stays_in_force():
    assert Table().play("mobilise industry 20", months=3).lines("industry")["Mobilised"] == 20


@pytest.mark.parametrize(("good", "worth"), [("gold", 30), ("silver", 15), ("gems", 40)])
def test_precious_things_are_cashed_as_far_as_they_go(good, worth):
    table = Table()
    table.stocks[good] = 3
    assert table.play(f"cash 2 {good}\ncash 2 {good}").lines("wealth")[f"Cashed {good.title()}"] == 3 * worth


def test_nothing_else_can_be_cashed():
    assert "cannot be cashed" in Table().errors("cash 1 iron")[0]


def test_debt_bears_interest_and_lowers_support():
    table = Table()
    table.stocks["wealth"] = -500
    table.play()
    assert (table.lines("wealth")["Interest"], table.parts("support")["Debt"]) == (-10, -2)


def test_past_the_credit_limit_bills_go_unpaid_and_structures_wear():
    table = Table()
    table.stocks["wealth"] = -2000
    table.play()
    assert set(table.lines("wealth")) == {"Income"}
    assert table.parts("support")["Unpaid bills"] == -5
    assert all(structure.damage for structure in table.nation.economy.structures.values())
    assert table.briefing().outlook.industry.value < 36
    table.stocks["wealth"] = 500
    assert table.play().lines("supplies")["Repairs"] < 0
    assert table.briefing().outlook.industry.value == 36


def test_civilian_goods_raise_support_and_next_months_trade():
    table = Table().play("allocate 8 copper")
    assert (table.lines("copper"), table.parts("support")["Civilian goods"]) == ({"Civilian goods": -8}, 1)
    assert table.play().parts("trade")["Civilian goods"] == round(66 * 0.3)


def test_more_of_one_good_than_people_want_adds_nothing():
    assert Table().play("allocate 30 copper").parts("support")["Civilian goods"] == 1

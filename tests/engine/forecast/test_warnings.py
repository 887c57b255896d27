"""What needs a player, and the production chain, each held to what the months then do."""

import pytest

from newdawn.engine.debrief.lines import lines_of
from newdawn.engine.forecast.production_chain import production_chain
from newdawn.engine.forecast.warnings import concerns, look_ahead
from tests.builders import Table, orders_from
from tests.cases.referee import laid_out
from tests.leaders.court import court, engage


def found(table, text=""):
    briefing, orders = table.briefing(), orders_from(text)
    ahead = look_ahead(briefing, orders, table.rules)
    return {each.kind: each for each in concerns(briefing, orders, ahead, table.rules)}


def chain(table, text=""):
    return production_chain(table.check(text).forecast.report, table.rules)


def selling_gems(held):
    """Red has made the first of six deliveries of 4 Gems, and began with `held`."""
    table = laid_out(f"Red stock gems {held}").play("offer Blue give 4 gems months 6")
    return table.play(f2="accept T1")


@pytest.mark.parametrize(("held", "months", "name"), [(4, 1, "March"), (8, 2, "April"), (15, 3, "May")])
def test_a_monthly_deal_that_will_fall_short_is_told_with_its_cost(held, months, name):
    table = selling_gems(held)
    assert found(table)["deal_off"].text == (
        f"Forecast for {name}: The deal with Blue (T1) is off: you could not deliver 4 Gems. "
        "Breaking it costs 6 Domestic Support."
    )
    assert table.play(months=months).parts("support")["Broken deal"] == -6


def test_a_deal_that_can_be_met_or_is_withdrawn_and_an_offer_that_lapses_raise_no_alarm():
    assert "deal_off" not in found(selling_gems(16))
    assert "deal_off" not in found(selling_gems(4), "withdraw T1")
    assert "deal_off" not in found(laid_out("Red stock gems 4").play("offer Blue give 4 gems"))


def test_accepting_more_than_can_be_kept_up_is_told_at_once():
    table = laid_out("Red stock gems 4").play(f2="offer Red for 4 gems months 2")
    assert "deal_off" not in found(table)
    assert "Forecast for March" in found(table, "accept T1")["deal_off"].text


def test_the_homeless_are_foreseen():
    table = Table()
    table.nation.citizens = table.briefing().outlook.housing.value + 1000
    told = found(table)
    left = -table.play().parts("citizens")["Homelessness"]
    assert told["homelessness"].text == f"Housing runs short this month, and {left} citizens will leave."
    assert "housing" not in told


def test_deaths_from_contamination_are_foreseen():
    table = Table()
    table.world.hexes[table.nation.capital].contamination = {next(iter(table.rules.contaminants)): 3}
    told = found(table.resurvey())["contamination"]
    assert f"kill {-table.play().parts('citizens')['Contamination']} citizens this month" in told.text


@pytest.mark.parametrize(
    ("kind", "part", "industry", "research"),
    [
        ("under_mobilised", "Too little mobilisation", 0, 0),
        ("over_mobilised", "Too much mobilisation", 99, 4),
    ],
)
def test_the_support_that_mobilisation_costs_is_foreseen(kind, part, industry, research):
    table, orders = Table(), f"mobilise industry {industry}\nmobilise research {research}"
    assert kind not in found(table)
    told = found(table, orders)[kind]
    assert f"costs {-table.play(orders).parts('support')[part]} Domestic Support" in told.text


def test_a_gift_that_cannot_be_sent_in_full_is_foreseen():
    table, order = laid_out("Red stock gems 1"), "give Blue 5 gems"
    assert found(table, order)["gift_short"].text.endswith(table.play(order).told("gift_short")[0])


def test_hunger_is_told_once_and_not_again_as_a_bill():
    table = Table()
    table.stocks["food"] = 0
    told = found(table, "produce food 0")
    assert "hunger" in told
    assert not any("People got" in each.text for each in told.values())


def test_the_bottleneck_of_a_waiting_job_is_the_line_that_makes_what_it_lacks():
    table = Table()
    price = table.specs("Militia").price["industry"]
    bottleneck = chain(table, "mobilise industry 0\nbuild 1 Militia").bottleneck
    assert bottleneck.work == "industry"
    assert bottleneck.text == (
        f"The Militia at {table.nation.capital} must wait for Industry: "
        f"it needs {price}, and you have none left. "
        f"You have mobilised only 0 of your {table.briefing().outlook.industry.value} Industry."
    )


@pytest.mark.parametrize(
    ("flow", "orders", "kind", "use"),
    [
        ("industry", "build 30 Militia", "job_waiting", "Building"),
        ("research", "commit 60", "commitment_short", "Technology"),
    ],
)
def test_mobilising_more_is_offered_only_while_it_would_raise_the_output(flow, orders, kind, use):
    most = Table().briefing().capacity(flow)
    little, all_of_it = (f"mobilise {flow} {points}\n{orders}" for points in (5, most))
    cause = f"You have mobilised only 5 of your {most} {flow.title()}."

    concern = found(Table(), little)[kind]
    assert (concern.place, concern.text.endswith(cause)) == ("mobilisation", True)
    assert Table().play(little).told(kind)[0].endswith(cause)
    assert -Table().play(all_of_it).lines(flow)[use] > -Table().play(little).lines(flow)[use]

    concern = found(Table(), all_of_it)[kind]
    assert concern.place != "mobilisation"
    assert "mobilised only" not in concern.text


def test_mobilising_more_is_not_offered_to_a_job_that_also_lacks_materials():
    table = Table()
    table.stocks["copper"] = 0
    assert found(table, "mobilise industry 0\nbuild 1 Laboratory")["job_waiting"].place == "building"


def test_power_stations_of_every_kind_are_one_link_of_the_chain():
    table = Table().at_tech(1)
    drawn = chain(table, "burn fuel 1")
    assert next(link for link in drawn.links if link.makes == "energy").takes.keys() == {"fuel", "coal"}
    assert "People" in drawn.uses
    assert not drawn.uses.keys() & {"Unused", "Farming", "Generators on Fuel"}


def test_a_leader_who_will_leave_unpaid_is_foreseen():
    table = court()
    engage(table, "agent").salary = 10**6
    assert found(table)["leader_lost"].text.endswith(table.play().told("leader_lost")[0])


def test_training_that_cannot_be_done_is_foreseen():
    table = laid_out("Red batch 5 Militia at G3")
    orders = "train B1 exercise\nmove B1 to G4"
    foreseen = found(table, orders)["training_missed"].text
    [told] = [each.text for each in lines_of(table.play(orders).briefing()) if each.kind == "training_missed"]
    assert foreseen.endswith(told)


def test_labs_with_no_workers_are_said_to_cost_wealth_and_not_output():
    table = Table()
    table.nation.citizens = 6000
    told = found(table, "mobilise research 0\nmobilise industry 99")
    assert told["unstaffed"].text == "For lack of workers, 16 of your 16 Research will earn no Wealth."
    assert "Idle Research" not in table.play("mobilise research 0\nmobilise industry 99").parts("income")


def test_a_rally_point_that_works_needs_no_attention():
    table, orders = laid_out("Red stock iron 500"), 'rally at G4 join "North"\nbuild 1 Militia'
    assert "rally_point" not in found(table, orders)
    assert table.play(orders).told("rally_point")


def test_structures_that_are_out_of_action_need_the_player_and_damaged_ones_do_not():
    table = laid_out("Red structure Factory at G4; Red structure Factory at G4")
    factories = [
        each
        for each in table.nation.economy.structures.values()
        if (each.hex, each.design) == ("G4", table.design("Factory").id)
    ][-2:]
    for each in factories:
        each.damage = table.specs("Factory")["health"] - 1
    assert "out_of_action" not in found(table)
    for each in factories:
        each.damage += 1
    assert found(table)["out_of_action"].text.startswith("Out of action at G4: 2 structures.")


def test_a_fix_that_cannot_pay_for_its_refit_needs_the_player():
    table = laid_out("Red flaw Rifles wandering_aim; Red batch 120 Militia at G3 drill exercise")
    table.play("mobilise industry 99", dice={"*/field-test/*": 3}).play("fix Militia", months=2)
    assert "B1 needs" in found(table)["fix_waiting"].text

"""The computer's plan as suggestions for a person."""

from random import Random

import pytest

from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.suggestions import Adviser, orders_of, with_needs
from newdawn.engine.forecast.checking import check
from newdawn.engine.orders.parsing import ParsedOrders
from tests.builders import Table, orders_from
from tests.cases.referee import laid_out


def suggested(table, saved="", adviser="builder"):
    return Adviser(table.briefing(), orders_from(saved), table.rules, adviser).suggestions()


def verbs(suggestions):
    return {order.verb() for order in orders_of(suggestions)}


def on_the_brink():
    """Red could overrun Blue, which is next door."""
    table = laid_out("hex G5 owner Blue\nRed batch 90 Tank at G4\nRed stock fuel 999\nRed stock supplies 999")
    table.world.month = 20
    return table


def founding():
    table = Table()
    table.nation.creation_points = table.rules.creation.points
    return table


@pytest.mark.parametrize(("position", "adviser"), [(founding, "builder"), (on_the_brink, "conqueror")])
def test_each_is_legal_with_what_it_needs_and_so_is_what_is_kept_of_any_choice(position, adviser):
    table, random = position(), Random(1)
    advice = Adviser(table.briefing(), [], table.rules, adviser)
    offered = advice.suggestions()

    def passes(suggestions):
        return check(ParsedOrders.of(orders_of(suggestions)), table.briefing(), table.rules).ok

    ids = [each.id for each in offered]
    assert all(each.reason.endswith(".") for each in offered)
    assert "tell" not in verbs(offered)
    for choice in [ids, *([key] for key in ids)]:
        assert passes([each for each in offered if each.id in with_needs(choice, offered)])
    for _ in range(5):
        kept = advice.legal([each for each in offered if random.random() < 0.5])
        assert kept
        assert passes(kept)


def test_a_war_and_all_that_needs_it_carry_a_caution():
    offered = suggested(on_the_brink(), adviser="conqueror")
    [war] = (each for each in offered if "war" in verbs([each]))
    attacks = [each for each in offered if war.id in each.needs]
    assert war.caution == "This starts a war."
    assert attacks
    assert all(each.caution for each in attacks)


@pytest.mark.parametrize("adviser", sorted(set(STRATEGIES) - {"conqueror"}))
def test_no_other_adviser_looks_for_a_war(adviser):
    assert "war" not in verbs(suggested(on_the_brink(), adviser=adviser))


def test_a_batch_that_the_player_has_given_an_order_is_left_alone():
    def about_b1(saved):
        return [each for each in orders_of(suggested(Table(), saved)) if getattr(each, "batch", "") == "B1"]

    assert about_b1("")
    assert not about_b1("stance B1 evade")


def test_so_are_the_batches_of_an_army_that_has_one():
    table = Table().play("army North B1")

    def about_b1(saved):
        return [each for each in orders_of(suggested(table, saved)) if getattr(each, "batch", "") == "B1"]

    assert about_b1("")
    assert not about_b1("halt North")


def test_an_offer_with_written_terms_is_left_for_the_player_to_read():
    table = Table().play(f2='propose Red trade terms "Pay us for ever."')
    assert [
        each
        for each in orders_of(suggested(table))
        if getattr(each, "faction", "") == "f2" and each.topic == "diplomacy" and each.type != "offer"
    ] == []


def test_a_limit_that_could_be_forgotten_is_for_the_player_to_decide_and_undoing_one_is_not():
    def about_food(table):
        [found] = [
            (order.limit, each.caution)
            for each in suggested(table)
            for order in each.orders
            if order.verb() == "produce" and order.product == "food"
        ]
        return found

    table = Table()
    table.stocks["food"] = 100_000
    limit, caution = about_food(table)
    assert (limit, "run out" in caution) == (0, True)

    table.stocks["food"], table.nation.economy.limits["food"] = 0, 0
    limit, caution = about_food(table)
    assert (limit != 0, caution) == (True, None)

"""Written terms: what is signed is what both sides have read."""

from dataclasses import replace

import pytest

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import CARETAKER
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.diplomacy.treaties import negotiate
from newdawn.core.storage import to_json
from newdawn.engine.gm.edits import apply_edits
from newdawn.engine.gm.edits.general import Replace
from newdawn.engine.scenario.saving import scenario_from
from tests.builders import Table

TOLLS, FERRY = "No tolls on the river.", "Blue keeps the ferry."
OFFER = f'propose Blue trade terms "{TOLLS}"'


def signed(table):
    """The terms of Red and Blue's trade treaty, or None if they have none. Both must have the same."""
    red, blue = table.world.nations["f1"], table.world.nations["f2"]
    texts = [[each.text for each in nation.treaty_terms] for nation in (red, blue)]
    assert texts[0] == texts[1]
    return "".join(texts[0]) if red.relation("f2").trade else None


def offers(table):
    return {offer.by: offer.terms for offer in table.nation.offers}


@pytest.mark.parametrize("answer", ["propose Red trade", f'propose Red trade terms "{TOLLS}"'])
def test_an_offer_is_accepted_with_its_terms(answer):
    table = Table().play(OFFER)
    assert [offer.terms for offer in table.briefing("f2").nation.offers] == [TOLLS]
    assert signed(table.play(f2=answer)) == TOLLS
    assert offers(table) == {}


def test_accepting_without_repeating_the_terms_is_warned_of():
    table = Table().play(f2=f'propose Red trade terms "{TOLLS}"')
    assert [each.severity for each in table.check("propose Blue trade").problems] == ["warning"]
    assert table.check(OFFER).problems == []


@pytest.mark.parametrize("revised", [f'propose Blue trade terms "{FERRY}"', "propose Blue trade"])
def test_terms_that_are_changed_as_they_are_accepted_are_signed_as_they_were_read(revised):
    table = Table().play(OFFER).play(revised, f2="propose Red trade")
    assert (signed(table), offers(table)) == (TOLLS, {})


def test_terms_cannot_be_slipped_into_an_offer_that_had_none():
    assert signed(Table().play("propose Blue trade").play(OFFER, f2="propose Red trade")) == ""


def test_terms_that_nobody_has_read_yet_are_not_signed():
    table = Table().play(OFFER, f2="propose Red trade")
    assert (signed(table), offers(table)) == (None, {"f1": TOLLS, "f2": ""})


def test_other_terms_are_a_counter_offer():
    table = Table().play(OFFER).play(f2=f'propose Red trade terms "{FERRY}"')
    assert (signed(table), offers(table)) == (None, {"f1": TOLLS, "f2": FERRY})
    assert signed(table.play("propose Blue trade")) == FERRY


def test_two_who_accept_each_others_different_terms_sign_nothing():
    table = Table().play(OFFER, f2=f'propose Red trade terms "{FERRY}"')
    table.play("propose Blue trade", f2="propose Red trade")
    assert (signed(table), offers(table)) == (None, {"f1": TOLLS, "f2": FERRY})
    assert len(table.told("terms_crossed")) == len(table.told("terms_crossed", "f2")) == 1


@pytest.mark.parametrize("ending", ["renounce Blue trade", "war Blue"])
def test_terms_end_with_their_treaty(ending):
    table = Table().play(OFFER).play(f2="propose Red trade").play(ending)
    assert [nation.treaty_terms for nation in table.world.nations.values()] == [[], [], []]


def test_terms_reach_no_third_faction_and_no_scenario():
    table = Table().play(OFFER).play(f'propose Blue alliance terms "{FERRY}"', f2="propose Red trade")
    for text in (TOLLS, FERRY):
        assert text.encode() in to_json(table.briefing("f2"))
        assert text.encode() not in to_json([table.briefing("f3"), scenario_from(table.world)])


@pytest.mark.parametrize(("terms", "accepted"), [("", True), (f' terms "{TOLLS}"', False)])
def test_the_caretaker_signs_no_terms_for_an_absent_player(terms, accepted):
    table = Table().play("war Blue").play(f"propose Blue peace{terms}")
    now = Situation(table.briefing("f2"), table.rules, replace(CARETAKER, placable=100))
    negotiate(now, Speech(now))
    assert any(order.type == "propose" for order in now.orders) == accepted


def test_a_gm_can_strike_out_terms():
    table = Table().play(OFFER).play(f2="propose Red trade")
    edits = [Replace(path=f"nations/{key}/treaty_terms", value="[]") for key in ("f1", "f2")]
    table.world = apply_edits(table.world, edits, table.rules).world
    assert signed(table) == ""

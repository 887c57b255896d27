"""What a rival can tell of a force by looking at it."""

import pytest

from newdawn.autoplay.war.intelligence import Intelligence
from newdawn.military.rules.appearance import group_name, grouped, refinement_seen
from tests.autoplay.war.positions import situation
from tests.cases.referee import laid_out

# The ratings are 17 and 12, so the levels of Refinement are 8 and 3.
MODERN = """Blue tech 2; Red tech 2
Blue knows metacap Gun projectile: firepower 7, autoloader 5, compact 5
Blue knows metacap Slab armor: armor 8, compact 4
Blue knows design Ogre unit l: Treads, Gun, Slab
Blue batch 9 Ogre at G5; Blue batch 9 Tank at G5""".replace("\n", "; ")


def contacts(table):
    return table.briefing().nation.forces.observations["G5"].contacts


def test_a_contact_shows_the_average_refinement_of_its_weapon_and_armour():
    table = laid_out(MODERN)
    assert sorted(group_name(each, table.rules) for each in grouped(contacts(table))) == [
        "9 tracked heavy vehicles with Refinement 5",
        "9 tracked medium vehicles",
    ]


def test_a_hidden_flaw_does_not_show():
    flawed = laid_out(f"{MODERN}; Blue flaw Gun jamming; Blue flaw Slab spalling")
    assert contacts(flawed) == contacts(laid_out(MODERN))


def test_a_factory_does_not_show_its_refinement():
    works = "Blue knows metacap Mill systems: factory 15; Blue knows design Works structure m: Mill"
    table = laid_out(f"{works}; Blue structure Works at G10; Red batch 1 Militia at G10")
    assert {each.refinement for each in table.briefing().nation.forces.observations["G10"].contacts} == {0}


@pytest.mark.parametrize("reader_is_modern", [False, True])
def test_a_guess_at_a_contact_has_the_refinement_that_was_seen(reader_is_modern):
    own = """Red knows metacap Big projectile: firepower 7, autoloader 6, compact 7
Red knows design Mark unit m: Treads, Big""".replace("\n", "; ")
    table = laid_out(f"{MODERN}; {own}" if reader_is_modern else MODERN)
    intelligence = Intelligence(situation(table))
    guessed = {
        each.template: refinement_seen(intelligence.guess(each).specs, table.rules)
        for each in contacts(table)
    }
    assert guessed == {"unit_l": 5, "unit_m": 0}

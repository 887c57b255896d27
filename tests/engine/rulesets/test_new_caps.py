import pytest

from newdawn.core.modifiers import Modifier
from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.orders.parsing import read_text, write_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.rulesets.new_caps import NewCap

RAILGUN = {"name": "Railgun", "summary": "Magnets.", "fits": ["projectile"], "percents": {"damage": 20}}


def added(**fields):
    return NewCap(**RAILGUN | fields).added_to(standard_ruleset(), "f2")


def test_a_priced_cap_becomes_a_private_rule():
    rules = added(extra_cost=2, needs={"copper": 50}, hidden_flaw="jamming")
    cap = rules.caps["railgun"]
    assert cap.modifiers == (Modifier("damage", 20, "percent"), Modifier("cost", 2))
    assert (cap.needs, cap.max_level) == ({"copper": 50}, 3)
    assert (rules.audiences, rules.hidden_flaws) == ({"caps": {"railgun": ("f2",)}}, {"railgun": "jamming"})


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Tesla's Coil", "teslas_coil"),
        ("Fusée Mark 2", "fusee_mark2"),
        ("Shot from Orbit", "shotfrom_orbit"),
        ("88 Reactive Armour", "reactive_armor"),
    ],
)
def test_any_name_gives_a_key_that_survives_being_printed_in_an_order(name, key):
    assert NewCap(**RAILGUN | {"name": name}).key == key
    orders = read_text(f"metacap Gun projectile: {key} 1").orders
    assert read_text(write_text(orders)).orders == orders
    assert orders[0].caps == {key: 1}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": "range"}, "is taken"),
        ({"name": "Range!"}, "is taken"),
        ({"name": "Рельсотрон"}, "Latin letter"),
        ({"percents": {"damag": 5}}, 'Did you mean "damage"'),
        ({"hidden_flaw": "jaming"}, 'Did you mean "jamming"'),
        ({"percents": {"damage": -5}}, "improve no design"),
        ({"percents": {"accuracy": 10}}, "give that stat an amount"),
    ],
)
def test_what_is_refused(fields, why):
    with pytest.raises(EditRefusedError, match=why):
        added(**fields)


def test_a_cap_with_no_effects_is_left_to_the_gms_rulings():
    assert added(percents={}).caps["railgun"].modifiers == ()

from pathlib import Path

import pytest

from newdawn.engine.rulesets.loading import (
    RulesetError,
    dump_ruleset,
    house_rules,
    load_ruleset,
    standard_ruleset,
)
from tests.builders import Table

MARKET = """
[caps.market]
name = "Market"
summary = "Draws traders."
fits = ["systems"]
tags = ["civil"]
modifiers = [{ stat = "trade", amount = 7 }]
"""


def test_house_rules_can_be_laid_over_other_house_rules():
    first = house_rules("combat.rounds = 3")
    assert house_rules("", base=first) == first
    both = house_rules("combat.skill = 5", base=first)
    assert (both.combat.rounds, both.combat.skill) == (3, 5)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (
            'traits.hardy.modifiers = [{ stat = "armor", amount = 1 }]',
            "traits.hardy.modifiers: There is no national stat",
        ),
        ('events.drought.modifiers = [{ stat = "trade", amount = 1, when = ["oil"] }]', "no kind of trade"),
        ('events.rats.sequel = "rat"', 'events.rats.sequel: There is no event "rat". Did you mean "rats"'),
        ("events.rats.spoils.energy = 5", "events.rats: There is no stored good"),
        ("traits.industrious.cost = 99", "presets.builder: This costs"),
        ('creation.default = "nobody"', "creation.default: There is no preset"),
        ("collapse.causes.hunger.dead = 7000", "collapse: The causes must kill fewer"),
        ('scavengers.design = "Farm"', "scavengers.design: There is no unit design"),
    ],
)
def test_a_fault_in_the_worlds_tables_is_named(toml, cause):
    with pytest.raises(RulesetError, match=cause):
        house_rules(toml)


def test_a_cap_added_in_toml_alone_changes_an_outcome():
    table = Table(MARKET).play("metacap Stalls systems: market 2", months=2)
    table.play("mobilise industry 20\ndesign Bazaar structure T: Stalls\nbuild 1 Bazaar")
    before = table.report.figures["trade"].value
    assert table.play().parts("trade")["Bazaar"] == 14
    assert table.report.figures["trade"].value >= before + 14
    assert Table().errors("metacap Stalls systems: market 2") == ['There is no cap "market".']


def test_a_stored_ruleset_loads_as_it_was_and_in_the_same_order():
    loaded = load_ruleset(dump_ruleset(standard_ruleset()))
    assert loaded == standard_ruleset()
    assert list(loaded.power.sources) == ["renewable", "reactor", "fuel", "coal", "timber"]


CLEAN = """name = "It\u2019s \u201cours\u201d"
[opening]
citizens = 12000
batches = { "Scout Car" = 2 }
[caps.sails]
name = "Sails"
summary = "Free"
fits = ["naval"]
modifiers = [{ stat = "fuel_use", op = "percent", amount = -20 }]
[terrain.open]
water = false
"""


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (" = ", "\u00a0=\u00a0"),
        ('"Sails"', "\u201cSails\u201d"),
        ('"naval"', "\u2018naval\u2019"),
        ("12000", "12,000"),
        ("-20", "\u221220"),
        ("false", "FALSE"),
        ("[opening]\ncitizens", "[Opening]\nCitizens"),
        ("amount", "Amount"),
        ('"percent"', '"Percent"'),
        ('"fuel_use"', '"Fuel Use"'),
        (CLEAN, f"```toml\n{CLEAN}```"),
        (CLEAN, f"[code]\n{CLEAN}[/code]"),
    ],
)
def test_a_ruleset_as_people_type_it_reads_the_same(clean, typed):
    rules = house_rules(CLEAN.replace(clean, typed))
    assert rules == house_rules(CLEAN)
    assert (rules.name, rules.opening.batches["Scout Car"]) == ("It\u2019s \u201cours\u201d", 2)


def test_a_key_in_two_spellings_is_refused():
    with pytest.raises(RulesetError, match=r"people\.births is given twice"):
        house_rules("[people]\nbirths = 1\nBirths = 2")


def test_a_ruleset_from_notepad_reads_the_same():
    assert house_rules(MARKET.replace("\n", "\r\n").encode("utf-16")) == house_rules(MARKET)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[people\n", "line 1"),
        ("format = 2", "format: Input should be 1"),
        ("[people]\nbirths = -1", "people.births: Input should be greater than or equal to 0"),
        ("[people]\nbirthrate = 1", 'people.birthrate: There is no such key. Did you mean "births"'),
        ("[peple]\nbirths = 1", 'peple: There is no such key. Did you mean "people"'),
        ("[people]\nxyzzy = 1", r"people.xyzzy: There is no such key\.$"),
        (MARKET.replace("tags", "tag"), 'caps.market.tag: There is no such key. Did you mean "tags"'),
        (MARKET.replace("amount", "amout"), 'modifiers.0.amout: There is no such key. Did you mean "amount"'),
        (
            MARKET.replace('"trade"', '"trades"'),
            'caps.market.modifiers: There is no stat "trades". Did you mean "trade"',
        ),
        (MARKET.replace('["systems"]', '["system"]'), "caps.market.fits: There is no tag"),
        ("[processes.food.inputs]\nsoil = 1", 'processes.food: There is no good "soil"'),
        ("[processes.fuel_from_water.inputs]\nenergy = 60", "gives all its Energy back"),
        (
            "[opening.metacaps.Rifles]\ntype = 'armor'\ncaps = { armor = 9 }",
            "opening: Militia: The parts take 9 slots",
        ),
        ("[opening.batches]\nFarm = 1", 'There is no unit design "Farm"'),
    ],
)
def test_a_bad_ruleset_is_refused_with_the_place_and_the_cause(toml, message):
    with pytest.raises(RulesetError, match=message):
        house_rules(toml)


def test_the_manuals_house_rules_load():
    manual = Path(__file__).parents[3] / "docs" / "rulesets.md"
    rules = house_rules(manual.read_text().split("```toml")[1].split("```")[0])
    assert (rules.people.births, rules.caps["hydroponics"].name) == (60, "Hydroponics")
    assert rules.people.disease == standard_ruleset().people.disease

"""The point buy, and what each trait does."""

import pytest

from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.point_buy import Found, create, quote
from tests.builders import NAMES, PLAIN, Table, rules_with
from tests.cases.referee import laid_out

RULES = standard_ruleset()

PRICES = """
opening.tech_level = 2
creation = { points = 40, level_prices = [4, 7], most_traits = 6, most_refund = 10, wealth_per_point = 20 }
technology.pure_mathematics.cost = 200
technology.applied_mathematics.cost = 200
traits.martial.cost = 5
traits.insular.cost = -5
traits.rusting_plant.cost = -6
presets.test = { name = "Test", text = "For tests.", raises = { thermodynamics = 1 }, traits = ["martial"] }
"""


def unfounded(**setup):
    table = Table(PRICES)
    table.world = new_world(table.rules, 1, NAMES, PLAIN.model_copy(update=setup))
    return table


def test_a_draft_is_priced_line_by_line():
    draft = Found(preset="test", raises={"thermodynamics": 1, "pure_mathematics": 1}, traits=("insular",))
    priced = quote(draft, rules_with(PRICES))
    assert {part.label: part.amount for part in priced.cost.parts} == {
        "Pure Mathematics TL3": 8,
        "Thermodynamics TL4": 4 + 7,
        "Martial": 5,
        "Insular": -5,
    }
    assert (priced.left, priced.goods, priced.faults) == (21, {"wealth": 21 * 20}, ())


def test_a_purchase_counts_from_the_month_it_is_made_in_and_is_forecast():
    table, text = unfounded(), "found as test raise pure mathematics 1, applied mathematics 1"
    forecast = table.check(text).forecast
    assert table.play(text).report == forecast.report
    assert table.nation.traits == ["martial"]
    assert table.nation.research.levels["thermodynamics"] == 3
    assert "Mathematics (x3)" in table.lines("research")
    assert table.nation.forces.batches["B1"].training == 1
    assert table.errors("found as test") == ["Your faction has been created already."]


def test_a_faction_that_buys_nothing_gets_the_default():
    table = unfounded().play()
    assert table.nation.traits == sorted(RULES.presets[RULES.creation.default].traits)
    assert table.told("founded")


def test_the_default_gives_way_where_there_are_too_few_points_for_it():
    table = unfounded()
    table.nation.creation_points = 1
    assert table.play().lines("wealth")["Creation"] == 20


def test_a_preset_at_the_top_of_technology_is_refunded():
    table = unfounded(tech_level=6).play("found as test")
    assert table.nation.research.levels["thermodynamics"] == 6
    assert table.lines("wealth")["Creation"] == (40 - 5) * 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("found as bilder", 'Did you mean "builder"'),
        ("found traits marshal", 'no trait "marshal"'),
        ("found raise physics 1", 'no subcategory "physics"'),
        ("found as test raise thermodynamics 2", "raised by at most 2"),
        ("found raise pure mathematics 2, applied mathematics 2", "costs 44 points, and you have 40"),
        ("found traits insular, rusting plant", "at most 10 points, not 11"),
        ("found traits merchants, insular", "both Merchants and Insular"),
        ("found traits hardy, loyal, martial, zealous, wreckers, vigilant, communal", "at most 6 traits"),
        ("found as test\nfound as trader", "Keep only one"),
    ],
)
def test_a_bad_purchase_is_refused_with_its_cause(text, cause):
    assert cause in " ".join(unfounded().errors(text))


def test_a_purchase_can_be_made_before_the_game_begins_but_only_once():
    table = unfounded()
    wealth = table.stocks["wealth"]
    create(table.nation, Found(preset="test"), table.rules)
    assert table.stocks["wealth"] == wealth + (40 - 9) * 20
    assert table.play().nation.traits == ["martial"]
    with pytest.raises(ValueError, match="created already"):
        create(table.nation, Found(), table.rules)


def test_there_are_the_presets_and_enough_traits():
    assert {"builder", "conqueror", "scientist", "trader"} <= set(RULES.presets)
    assert len(RULES.traits) >= 20


def target(pattern):
    return lambda table: table.rolls(pattern)[0].target.value


def ledger(good, cause):
    return lambda table: table.lines(good)[cause]


def training(table):
    return table.nation.forces.batches["B1"].training


WRECKS = "war Red Blue; Red batch 60 Tank at G6 stance attack; Blue batch 30 Artillery at G6 retreat_at 100"

# For each stat: a position, orders and months, and an outcome of which more is better for Red.
EXPERIMENTS = {
    "industry": ("", "mobilise industry 999", 1, ledger("industry", "Mobilised")),
    "research": ("", "mobilise research 999", 1, ledger("research", "Mobilised")),
    "workforce": ("", "", 1, lambda table: table.report.figures["spare_workers"].value),
    "agriculture": ("", "", 1, ledger("food", "Farming")),
    "extraction": ("", "", 1, ledger("iron", "Extraction")),
    "energy_yield": ("", "", 1, lambda table: table.stocks["fuel"]),
    "trade": ("", "", 1, ledger("wealth", "Income")),
    "credit": ("", "", 1, lambda table: table.briefing().outlook.credit_limit.value),
    "industry_price": ("", "", 1, ledger("wealth", "Mobilised Industry")),
    "tech_check": ("", "commit 4", 12, target("f1/tech/1")),
    "design_check": (
        "rule projects.safe_rating = 0",
        "metacap Gun projectile: range 1",
        1,
        target("f1/*flaw*"),
    ),
    "starting_training": ("", "build 1 Militia", 1, training),
    "training_ceiling": ("Red batch 1 Militia at G3", "train B1 exercise", 5, training),
    "morale": ("Red batch 1 Militia at G3", "", 1, lambda table: table.nation.forces.batches["B1"].morale),
    "support": ("", "", 1, lambda table: table.nation.support),
    "disease": ("", "", 1, lambda table: table.parts("citizens")["Disease"]),
    "births": ("Red structure Township at G2", "", 1, lambda table: table.parts("citizens")["Births"]),
    "housing": ("rule opening.citizens = 30000", "", 1, lambda table: table.nation.citizens),
    "salvage": (WRECKS, "", 1, ledger("iron", "Salvage")),
    "prospecting": ("", "prospect G3", 1, target("f1/prospect/*")),
    "tradecraft": ("", "spy Blue", 1, target("f1/covert/spy/f2")),
    "security": ("", "", 1, lambda table: -target("f2/covert/spy/f1")(table)),
}


@pytest.mark.parametrize("key", [key for key, trait in RULES.traits.items() if trait.modifiers])
def test_an_advantage_helps_and_a_disadvantage_hurts(key):
    trait = RULES.traits[key]
    for modifier in trait.modifiers:
        position, orders, months, outcome = EXPERIMENTS[modifier.stat]
        plain, changed = (
            outcome(
                laid_out(f"{position}; {extra}").play(
                    orders, months, {"*/training/*": 3, "*fire": 5}, f2="spy Red"
                )
            )
            for extra in ("", f"Red trait {key}")
        )
        assert (changed - plain) * trait.cost > 0


@pytest.mark.parametrize("key", [key for key, trait in RULES.traits.items() if not trait.modifiers])
def test_any_other_trait_brings_goods(key):
    table, goods = unfounded().play(f"found traits {key}"), RULES.traits[key].goods
    assert goods
    assert all(table.lines(good)["Creation"] >= amount for good, amount in goods.items())

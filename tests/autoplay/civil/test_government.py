from dataclasses import replace

import pytest

from newdawn.autoplay.advisers.difficulty import SKILLS, Skill
from newdawn.autoplay.advisers.habits import searchable
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Output
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.civil.works import Works
from newdawn.autoplay.players import STRATEGIES, TEMPERAMENTS
from newdawn.engine.world import Victory
from newdawn.engine.worldgen.point_buy import Found
from newdawn.research.rules.state import Defect
from tests.autoplay.civil.ruling import HARD, HERMIT, advice, caps_standing, ordered, rule, went_short
from tests.builders import Table
from tests.cases.referee import laid_out


def unfounded(toml=""):
    table = Table(toml)
    table.nation.creation_points = table.rules.creation.points
    return table


def test_the_founding_buy_follows_what_traits_do():
    gift = 'name = "{}"\ntext = "So."\ncost = {}\n'
    gift += 'modifiers = [{{ stat = "trade", op = "percent", amount = {} }}]\n'
    toml = f"[traits.boon]\n{gift.format('Boon', 1, 200)}[traits.trap]\n{gift.format('Trap', -4, -90)}"
    (buy,) = ordered(unfounded(toml), "found")
    assert "boon" in buy.traits
    assert "trap" not in buy.traits


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_at_normal_each_strategy_takes_the_preset_that_suits_it(strategy):
    assert ordered(unfounded(), "found", TEMPERAMENTS[strategy], SKILLS["normal"]) == [Found(preset=strategy)]


def test_a_temperament_can_dictate_the_founding_buy():
    buy = Found(traits=("hardy",))
    assert ordered(unfounded(), "found", replace(HERMIT, founding=buy)) == [buy]


@pytest.mark.parametrize("lost", ["Farm", "Waterworks", "Power Station", "Cannery", "Refinery", "Iron Mine"])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_it_makes_good_the_loss_of_any_vital_works(lost, level):
    table = Table().raze(lost)
    rule(table, 10, skill=SKILLS[level])
    assert not went_short(table)
    assert table.told("unpaid") == []
    assert table.nation.citizens > table.rules.opening.citizens * 0.98


def test_with_no_iron_left_it_builds_with_timber():
    table = Table()
    table.world.hexes[table.site_of("iron")].reserves["iron"].left = 0
    table.stocks["iron"] = 0
    before = table.briefing().outlook.industry.value
    rule(table.resurvey(), 12)
    assert table.briefing().outlook.industry.value > before


def test_it_surveys_when_a_reserve_that_it_needs_runs_low():
    table, skill = Table(), replace(HARD, mines_treasure=False)
    assert ordered(table, "prospect", skill=skill) == []
    table.world.hexes[table.site_of("iron")].reserves["iron"].left = table.stocks["iron"] = 10
    assert ordered(table.resurvey(), "prospect", skill=skill)


def test_it_refits_when_it_has_no_plot_to_build_on():
    table = Table().know("metacap Mills systems: factory 7")
    for label in table.nation.territory:
        while (
            sum(each.hex == label for each in table.nation.economy.structures.values())
            < table.rules.structures.plots
        ):
            table.erect("Bunker", label)
    table.stocks.update(wealth=3000, supplies=500)
    table.erect("Factory").erect("Factory")
    before = table.briefing().outlook.industry.value
    assert "refit" in {order.type for order in rule(table, 3)}
    assert table.briefing().outlook.industry.value > before


def risked(table, temperament):
    civil = (order for order in ordered(table, "metacap", temperament) if order.metacap_type == "systems")
    projects = (order.project(table.nation.research, table.rules) for order in civil)
    return max((each.growth_rolls for each in projects), default=0)


def test_it_leaps_only_when_the_gain_is_worth_the_risk_and_it_has_the_nerve():
    bold = replace(HERMIT, leap=4, arms_share=0)
    assert 0 < risked(Table(), bold) <= 4
    assert risked(Table(), replace(bold, leap=0)) == 0
    assert risked(Table(), replace(bold, risks="none")) == 0
    assert risked(Table("metacap_types.systems.refinement = []"), bold) == 0


def test_one_that_takes_every_risk_leaps_to_the_top_at_the_greatest_pace():
    """From a proven level of 4, 6 is safe, and Refinement ends at 24."""
    table, reckless = Table(), replace(HERMIT, risks="all")
    assert risked(table, reckless) == 24 - 6
    leaps = [each for each in ordered(table, "metacap", reckless) if sum(each.caps.values()) > 6]
    assert {order.doublings for order in leaps} == {2}


def test_a_frozen_player_makes_nothing_new_though_it_has_a_better_part():
    def novelties(month):
        table = Table().know("metacap Mills systems: factory 10")
        table.stocks["wealth"], table.world.month = 2000, month
        return {order.type for order in rule(table, 1, replace(HERMIT, frozen_after=12))} & {
            "metacap",
            "design",
        }

    assert "design" in novelties(12)
    assert novelties(13) == set()


def test_it_replaces_factories_that_have_workers_with_more_productive_ones():
    table = Table().know("metacap Mills systems: factory 14")
    while table.play().work("industry").staffed == table.work("industry").capacity:
        table.erect("Factory")
    before, table.stocks["wealth"] = table.work("industry").staffed, 3000
    rule(table, 6, skill=replace(HARD, mines_treasure=False, effort=0))
    assert table.work("industry").staffed > before * 1.5


def test_it_tries_a_risky_part_in_one_structure_before_it_builds_more():
    def builds(service):
        table = Table("designs.refined_above = 6").know("metacap Mills systems: factory 7")
        table.metacap("Mills").service = service
        table.stocks["wealth"] = 2000
        table.erect("Factory").erect("Factory")
        return [order for order in ordered(table, "build") if order.design.startswith("Mills")]

    assert len(builds(service=0)) == 1 < len(builds(service=3))


def test_it_buys_no_technology_that_would_come_after_the_end():
    def commitment(last_month):
        table = Table()
        table.world.victory, table.stocks["wealth"] = Victory("score", last_month=last_month), 2000
        rule(table, 4)
        return table.nation.research.commitment

    assert commitment(last_month=11) == 0 < commitment(last_month=12)


def test_it_spends_its_savings_on_the_score_only_if_that_is_soon_to_be_counted():
    def after(victory):
        table, skill = (
            Table("[score]\nstructures = 70\noutput = 0").at_tech(6),
            replace(HARD, mines_treasure=False),
        )
        rule(table, 8, replace(HERMIT, pioneers=4), skill)
        table.world.victory, table.stocks["wealth"] = victory, 3000
        rule(table, 10, skill=skill)
        return table.briefing().outlook.score.value, table.stocks["wealth"]

    (score, wealth), (open_score, open_wealth) = (
        after(Victory("score", last_month=18)),
        after(Victory("none")),
    )
    assert score > open_score
    assert wealth < open_wealth


def test_it_raises_domestic_support_and_gets_out_of_debt():
    """Refinement would make it borrow for better factories, and expectations for what holds support up."""
    table = Table("designs.most_refinement = 0\nsupport.expectations = 0")
    table.nation.support, table.stocks["wealth"] = 25, -700
    rule(table, 24)
    assert table.nation.support > 70
    assert table.stocks["wealth"] > 0
    assert "secret_police" in caps_standing(table)


def test_under_the_standard_rules_it_pays_off_most_of_a_debt_and_wins_back_its_people():
    table = Table()
    table.nation.support, table.stocks["wealth"] = 25, -700
    rule(table, 24)
    assert table.nation.support > table.rules.support.expectations_above
    assert table.stocks["wealth"] > -700 / 2
    assert "secret_police" in caps_standing(table)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_nation_thrives_for_twenty_years(level):
    table, last = Table(), 0
    for _ in range(20):
        for _ in range(12):
            rule(table, 1, TEMPERAMENTS["builder"], SKILLS[level])
            assert not went_short(table)
        assert table.nation.citizens >= last
        assert table.nation.support >= 50
        last = table.nation.citizens
    assert table.stocks["wealth"] > 0
    assert last > 3 * table.rules.opening.citizens


def test_every_civil_order_comes_with_a_sentence_that_says_why():
    table = unfounded()
    for _ in range(14):
        for reason, orders in advice(table, replace(HERMIT, treaties=0, haggling=0)):
            assert reason[:1].isupper(), orders
            assert reason.endswith("."), orders
        rule(table, 1)


def test_a_new_design_and_its_first_building_are_one_piece_of_advice():
    groups = [[order.type for order in each.orders] for each in advice(Table())]
    assert ["design", "build"] in groups


@pytest.mark.parametrize(("kind", "tables"), [(Temperament, TEMPERAMENTS), (Skill, SKILLS)])
def test_every_named_habit_is_within_its_stated_range(kind, tables):
    ranges = dict(searchable(kind))
    assert len(ranges) > 10
    assert [
        (name, habit)
        for name, each in tables.items()
        for habit in ranges
        if getattr(each, habit) not in ranges[habit]
    ] == []


def test_one_that_never_leaps_takes_a_safe_step_for_the_sake_of_the_next():
    table = Table()
    started = [order for order in rule(table, 3, replace(HERMIT, risks="none")) if order.type == "metacap"]
    assert max(order.caps.get("factory", 0) for order in started) == 6


def with_a_leap(service):
    """Returns a rich nation whose Factory 11, five rolls beyond what was safe, has a known flaw."""
    table = Table().know("metacap Mills systems: factory 11")
    mills = table.metacap("Mills")
    mills.base = table.metacap("Workshops").id
    mills.service, mills.flaws = service, (Defect("toxic_leak", mills.id),)
    table.stocks["wealth"] = 3000
    return table


def test_it_bears_a_flaw_until_the_part_is_proven():
    def successors(service):
        table = with_a_leap(service)
        return [each for each in ordered(table, "metacap") if each.base == table.metacap("Mills").id]

    assert successors(service=12) == []
    [step] = successors(service=13)
    assert (step.caps["factory"] >= 17, step.fixes) == (True, ("toxic_leak",))


def test_it_puts_a_safe_step_into_service_so_that_it_is_proven():
    table = Table().know("metacap Acres systems: agriculture 6")
    table.metacap("Acres").base, table.metacap("Acres").service = table.metacap("Fields").id, 0
    rule(table, 4, replace(HERMIT, risks="none"))
    assert table.metacap("Acres").service > 0


def test_a_better_factory_is_built_however_much_the_army_wants():
    table = laid_out(
        "Red tech 2; war Red Blue; hex G5 owner Blue; Blue batch 60 Tank at G5; Red stock wealth 3000"
    )
    table.know("metacap Mills systems: factory 17")
    built = [order.design for order in ordered(table, "build", TEMPERAMENTS["conqueror"])]
    assert any(design.startswith("Mills") for design in built)


def test_it_meets_a_need_that_will_soon_pass():
    """A nation at the limit of its Water wants homes now, and fewer later."""
    table = Table()
    now = Situation(table.briefing(), table.rules, HERMIT, HARD)
    now.budget.industry = 100
    Works(Survey(now)).meet([Need(Output("housing"), 30, 1, "Homes.", later=-100, vital=True)])
    assert [order.type for order in now.orders].count("build") == 1

"""What a high rating gives, and how Productivity decides the workers that a line needs."""

from collections import Counter

import pytest

from newdawn.economy.rules.staffing import Staffing
from newdawn.engine.rulesets.loading import RulesetError, house_rules
from tests.builders import Table

RULES = """
designs = { refined_above = 6, most_refinement = 14 }
industry.draft = 40
caps.factory.modifiers = [{ stat = "industry", amount = 3 }]
caps.temperamental.modifiers = [{ stat = "productivity", op = "percent", amount = -8 }]
metacap_types.systems.refinement = [{ stat = "productivity", amount = 15 }]
metacap_types.projectile.refinement = [{ stat = "rate_of_fire", amount = 1 }]
"""


def designed(parts, template="structure XL", toml=RULES):
    table = Table(toml)
    for number, part in enumerate(parts):
        table.know(f"metacap P{number} {part}")
    return table.know(f"design Test {template}: {', '.join(f'P{n}' for n in range(len(parts)))}")


@pytest.mark.parametrize(
    ("parts", "productivity"),
    [
        (["systems: factory 6"], 100),
        (["systems: factory 6, temperamental 3"], 76),
        (["systems: factory 10"], 160),
        (["systems: factory 7, compact 3"], 160),
        (["systems: factory 20"], 310),
        (["systems: factory 30"], 310),
        (["systems: factory 8", "systems: lab 20"], 130),
        (["systems: factory 10", "systems: lab 10"], 160),
        (["systems: factory 4", "systems: housing 20"], 100),
        (["systems: factory 30, temperamental 15"], 10),
        (["systems: housing 20"], 0),
    ],
)
def test_a_structure_is_as_productive_as_its_least_refined_system(parts, productivity):
    assert designed(parts).specs("Test")["productivity"] == productivity


def test_each_weapon_has_its_own_refinement():
    guns = ["tracks", "projectile: firepower 10", "projectile: firepower 6"]
    assert [each["rate_of_fire"] for each in designed(guns, "unit XL").specs("Test").weapons] == [24, 20]


def test_a_ruleset_with_no_levels_of_refinement_gives_none():
    toml = RULES.replace("most_refinement = 14", "most_refinement = 0")
    assert designed(["systems: factory 20"], toml=toml).specs("Test")["productivity"] == 100


@pytest.mark.parametrize(("needs_cap", "gain"), [("true", 0), ("false", 7)])
def test_armour_with_no_cap_adds_no_health(needs_cap, gain):
    """Very Low is 40% of the 40% that a part adds to a Unit M's 40 Health, rounded up."""
    toml = f"metacap_types.armor.needs_cap = {needs_cap}"
    bare, plated = (
        designed(parts, "unit M", toml).at_tech(1).specs("Test")
        for parts in (["tracks"], ["tracks", "armor"])
    )
    assert plated["health"] - bare["health"] == gain


def test_the_best_structures_are_staffed_first():
    staffing = Staffing.of(40, 60, Counter({100: 1, 160: 1}))
    assert [staffing.workers_for(points) for points in (0, 1, 30, 31, 60, 61)] == [
        0,
        25,
        750,
        790,
        1950,
        1975,
    ]
    assert [staffing.points_from(hands) for hands in (24, 25, 789, 790, 1950)] == [0, 1, 30, 31, 60]


def test_a_month_drafts_fewer_workers_for_a_refined_factory():
    table = designed(["systems: factory 10"], "structure M").raze("Factory").erect("Test").play()
    assert (table.work("industry").staffed, table.parts("spare_workers")["Industry"]) == (30, -30 * 25)


def test_a_flaw_costs_workers_only_once_it_is_known():
    flaw = 'flaws.runaway_wear.modifiers = [{ stat = "productivity", op = "percent", amount = -50 }]'
    table = designed(["systems: factory 10"], "structure M", RULES + flaw).raze("Factory").erect("Test")
    assert table.hide("P0", "runaway_wear").play().parts("spare_workers")["Industry"] == -30 * 25
    assert table.play(dice={"*/accident/*": 17}).specs("Test")["productivity"] == 80


def test_refinement_of_an_unknown_stat_is_refused():
    with pytest.raises(RulesetError, match=r"metacap_types\.armor\.refinement"):
        house_rules('metacap_types.armor.refinement = [{ stat = "helth", amount = 1 }]')

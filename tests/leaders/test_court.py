"""Recruiting, deceit, posts and a leader's month at home. Loaded dice show 1, which in Reflex is the best."""

import re
from pathlib import Path

import pytest

from newdawn.core.dice import SEALED
from newdawn.core.storage import to_json
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.new_nations import join_late
from newdawn.engine.worldgen.setup import Setup
from newdawn.leaders.rules.systems.registry import SYSTEMS
from tests.builders import orders_from, rules_with
from tests.leaders.court import court, engage, parts, person, roll

UNNOTICED = {"*/mole/*": 18}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_s_system_is_its_setup_s_for_every_seat_and_latecomer(system):
    rules = standard_ruleset()
    world = new_world(rules, 1, ["Red", "Blue"], Setup(characters=system))
    for nation in (world.nations["f1"], join_late(world, "Late", rules, take_land=True)):
        assert [each.calling for each in nation.court.applicants] == list(rules.leaders.first_applicants)
        assert all(f'"system":"{system}"'.encode() in to_json(each) for each in nation.court.applicants)
    assert world.nations["f3"].court.system is None


def test_reflex_is_the_default_and_with_none_every_leader_order_is_refused():
    assert new_world(standard_ruleset(), 1, ["Red"]).characters == "reflex"
    world = new_world(standard_ruleset(), 1, ["Red"], Setup(characters="none"))
    assert world.nations["f1"].court.people == {}
    errors = court(system=None).errors("recruit agent\nhire L1\nraid Blue with L1")
    assert ["play no part" in each for each in errors] == [True] * 3


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_court_of_liars_looks_the_same_as_an_honest_one(system):
    honest, lying = (
        new_world(rules_with(f"leaders.recruiting.liars = {liars}"), 1, ["Red"], Setup(characters=system))
        for liars in (0, 100)
    )
    assert to_json(honest.nations["f1"]) == to_json(lying.nations["f1"])
    people, deceits = lying.nations["f1"].court.people, lying.secrets.deceits["f1"]
    lies = {key: each for key, each in deceits.items() if each.skill}
    assert lies
    assert all(0 < each.boast <= people[key].character.skills[each.skill] for key, each in lies.items())


def test_the_manual_s_orders_and_house_rules_can_be_read():
    examples = re.findall(r"(?m)^    (.+)$", (Path(__file__).parents[2] / "docs/leaders.md").read_text())
    tables = examples.index("[reflex]")
    assert len({order.type for order in orders_from("\n".join(examples[:tables]))}) == tables
    assert rules_with("\n".join(examples[tables:])).neon.weapons["railgun"].damage == 12


def test_a_cycle_takes_a_die_of_weeks_or_urgently_of_days():
    late = {"steady": [], "urgent": []}
    for pace, seed in ((pace, seed) for pace in late for seed in range(12)):
        table = roll(court(), f"recruit agent pace {pace}", seed)
        late[pace].append(table.nation.court.search is not None)
        assert late[pace][-1] == (pace == "steady" and table.rolls("*/search")[0].dice[0] > 4)
        if late[pace][-1]:
            assert table.errors("recruit agent") == ["A recruiting cycle is still under way."]
            assert roll(table, "", seed).told("applicants")
    assert any(late["steady"])


def test_yield_grows_with_people_facilities_contacts_and_skill_and_falls_with_competition():
    figures = (
        "citizens_per_point = 1000, structures_per_point = 1, contacts_per_point = 1, rivals_per_point = 1"
    )
    table = court(f"rule leaders.recruiting = {{{figures}}}; trade Red Blue")
    engage(table, "interior", per=15)
    citizens, structures = table.nation.citizens, len(table.nation.economy.structures)
    table.play("recruit agent", f2="recruit commander")
    assert parts(table.rolls("f1/leaders/yield")[0]) == {
        "Recruiting": table.rules.leaders.recruiting.target,
        "Population": citizens // 1000,
        "Facilities": structures,
        "Contacts": 1,
        "Recruiter": 2,
        "Competition": -1,
    }
    assert len(table.nation.court.applicants) == table.rules.leaders.recruiting.most_applicants
    assert court().play("recruit agent", dice={"*/yield": 18}).nation.court.people == {}


def test_urgency_brings_the_worse_and_the_less_honest_and_skill_costs_more():
    found = {}
    for pace in ("steady", "urgent"):
        table = court(
            "rule leaders.recruiting = {most_applicants = 100, patience = 9, citizens_per_point = 10}"
        )
        table.play(f"recruit research pace {pace}")
        leaders = table.briefing().leaders
        people = [(leaders[each.id].odds["research"], each.salary) for each in table.nation.court.applicants]
        found[pace] = (sum(odds for odds, _ in people), len(table.world.secrets.deceits["f1"]))
        assert max(people)[1] > min(people)[1]
    assert found["steady"][0] > found["urgent"][0]
    assert found["steady"][1] < found["urgent"][1]


def test_hiring_costs_months_of_salary_fills_the_post_and_others_do_not_wait_for_ever():
    table = court()
    hired, _ = (engage(table, "research", applicant=True) for _ in range(2))
    table.play(f'hire "{hired.name.upper()}"')
    assert table.lines("wealth")["Salaries"] == -hired.salary
    assert (
        table.lines("wealth")["Leaders' expenses"]
        == -hired.salary * table.rules.leaders.recruiting.signing_months
    )
    assert (person(table).post, person(table.play(), "L2").hired) == ("research", False)
    assert list(table.play().nation.court.people) == ["L1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hire L1", "already in your service"),
        ("hire L9", 'There is no leader "L9"'),
        ("appoint L2 as agent", "only an applicant"),
        ("appoint L1 as king", 'There is no post "king"'),
        ("appoint L1 as agent with B1", "Only a commander"),
        ("appoint L1 as commander with B9", 'There is no batch "B9"'),
        ("equip L1 with winchestr", 'Did you mean "winchester"'),
        ("teach L1 firearms under L1", "their own tutor"),
        ("treat L1", "is not hurt"),
        ("ransom L1", "is not a prisoner"),
        ("demand 5 for Nobody", 'There is no prisoner "Nobody"'),
        ("hire L2\ndismiss L2", "Another order also decides"),
        ("rest L1\nraid Blue with L1", "is resting"),
        ("raid Blue with L1\nraid Green with L1", "on another mission"),
        ("raid Red with L1", "your own faction"),
        ("rescue L1 with L1", "no captured leader"),
        ("scavenge G4 with L1", "no ruins at G4"),
        ("equip L1 with minimi", "costs 9999 Wealth"),
    ],
)
def test_an_order_that_cannot_be_carried_out_says_why(text, message):
    table = court("rule reflex.firearms.minimi.price = 9999")
    engage(table, "agent")
    engage(table, "agent", applicant=True)
    assert message in table.errors(text)[0]


@pytest.mark.parametrize(
    ("post", "orders", "key"),
    [
        ("industry", "prospect G3", "*/prospect/*"),
        ("research", "metacap Big projectile: range 3, firepower 3\nmobilise research 8", "*/flaw/*"),
        ("agent", "spy Blue", "f1/covert/spy/f2"),
        ("interior", "vet L1", "*/vetting"),
    ],
)
@pytest.mark.parametrize("form", [-1, 2])
def test_a_post_changes_the_nation_s_rolls_by_its_holder_s_form(post, orders, key, form):
    modifiers = {
        "industry": "prospecting",
        "research": "design_check",
        "agent": "tradecraft",
        "interior": "security",
    }
    targets = []
    for its_form in (0, form):
        table = court(
            f'rule leaders.posts.{post}.modifiers = [{{stat = "{modifiers[post]}", amount = 1}}]; Red tech 4'
            "; rule projects.best_design_target = 16"
        )
        engage(table, post)
        for month in range(12):
            person(table).form = its_form
            if rolls := table.play("" if month else orders).rolls(key):
                break
        targets.append(rolls[0].target.value)
    assert targets[1] - targets[0] == form


def test_form_is_the_grade_of_a_check_that_the_player_sees_and_the_forecast_counts():
    table = court()
    engage(table, "industry", cog=15)
    plain = table.briefing().outlook.industry.value
    table.play()
    assert person(table).form == 2
    assert table.rolls("f1/leaders/L1/form/*")[0].stream == "f1"
    assert "excels as Minister of Industry" in table.report.stories[0].lines[0].text
    assert table.briefing().outlook.industry.value > plain
    forecast = table.check("mobilise industry 999\nequip L1 with minimi").forecast
    assert forecast.report.ledger == table.play("mobilise industry 999\nequip L1 with minimi").report.ledger
    assert person(table).character.weapon == "minimi"


# Each step of form is 4% of the opening 36 Industry, rounded toward zero.
@pytest.mark.parametrize(("form", "most"), [(-1, 35), (0, 36), (2, 38)])
def test_the_warning_against_mobilising_too_much_counts_the_minister(form, most):
    table = court()
    engage(table, "industry", form=form)
    assert table.check(f"mobilise industry {most}").problems == []
    (too_many,) = orders_from(text := f"mobilise industry {most + 1}")
    for objections in (table.check(text).problems, too_many.check(table.briefing(), table.rules)):
        assert [each.message.partition(",")[0] for each in objections] == [f"You have {most} Industry"]


def test_a_failed_check_is_told_as_form_0():
    table = court("rule reflex.tasks.industry.modifier = -1")
    engage(table, "industry", cog=1)
    assert table.play().report.stories[0].lines[0].text.endswith("form 0.")


def test_appointing_to_a_full_post_turns_out_its_holder_and_dismissal_is_for_good():
    table = court()
    engage(table, "research", form=2)
    engage(table, "agent")
    table.play("appoint L2 as research")
    assert (person(table).post, person(table).form) == (None, 0)
    assert (person(table, "L2").post, list(table.play("dismiss L1").nation.court.people)) == (
        "research",
        ["L2"],
    )


def test_a_leader_who_cannot_be_paid_leaves():
    table = court()
    engage(table, "agent").salary = 10**6
    assert "unpaid" in table.play().told("leader_lost")[0]


def test_study_is_quicker_without_a_post_and_with_a_tutor():
    learned = []
    for orders in ("", "appoint L1 as none", "appoint L1 as none"):
        table = court("rule reflex.hours_per_point = 1000")
        engage(table, "agent")
        engage(table, "agent", per=15)
        table.play(f"{orders}\nteach L1 science" + " under L2" * (len(learned) == 2))
        learned.append(person(table).character.hours["science"])
    rules = table.rules.leaders
    assert learned == [rules.spare_hours, rules.study_hours, rules.study_hours * 3 // 2]
    assert person(table.play("teach L1 none")).character.hours["science"] == learned[-1]


def test_rest_and_treatment_mend_and_the_rested_return_to_duty():
    wounds = {}
    for orders in ("", "rest L1", "rest L1\ntreat L1"):
        table = court("rule reflex.healing_days = [30, 30, 30, 30]")
        engage(table, "agent", fit=7).character.wounds = {"torso": 3}
        wounds[orders] = person(table.play(orders)).character.worst_wound
    assert list(wounds.values()) == [3, 2, 1]
    assert (person(table).form, person(table).resting) == (0, True)
    assert table.play().told("rested")


def test_vetting_exposes_a_liar_or_a_mole_and_otherwise_reads_as_for_the_honest():
    seen = {}
    for name, deceit, total in (
        ("honest", None, 3),
        ("missed", ("science", 2, "f2"), 18),
        ("liar", ("science", 2), 3),
        ("mole", (None, 0, "f2"), 3),
    ):
        table = court()
        claimed = engage(table, "research", applicant=True, deceit=deceit).character.skills["science"]
        seen[name] = table.play("vet L1", dice={"*/vetting": total}).briefing()
        assert table.rolls("*/vetting")[0].stream == SEALED
    assert to_json(seen["honest"]) == to_json(seen["missed"])
    assert seen["liar"].nation.court.people["L1"].character.skills["science"] == claimed - 2
    assert (seen["mole"].nation.court.people, table.world.secrets.deceits) == ({}, {})
    assert "in the pay of Blue" in table.told("leader_lost")[0]


def test_a_liar_at_a_post_bluffs_in_secret_until_the_first_failure_shows():
    table = court()
    engage(table, "research", deceit=("science", 99), edu=12)
    for seed in range(30):
        roll(table, "", seed)
        assert {each.stream for each in table.rolls("*/bluff/*")} == {SEALED}
        if table.told("liar_exposed"):
            break
        assert person(table).character.skills["science"] > 0
    assert (person(table).form, person(table).character.skills["science"]) == (-1, 0)


def test_a_mole_reports_to_its_patron_until_it_slips():
    table = court()
    engage(table, "agent", deceit=(None, 0, "f2"))
    table.play(dice={"*/leak": 3, **UNNOTICED}, f2="spy Red")
    assert "f1" in table.play(dice={"*/leak": 3, **UNNOTICED}).world.nations["f2"].dossiers
    assert table.told("spied", "f2")
    assert person(table.play(dice={"*/slip": 3})) is None

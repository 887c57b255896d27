import re

from markdown_it import MarkdownIt
from msgspec.structs import replace

from newdawn.core.tokens import quote
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.plot_state import OpenDilemma, Option
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.setup import Setup
from newdawn.hosting.player.summary.summary import write_summary
from tests.builders import Table
from tests.hosted import FRONT, as_player, make_game, make_war, play, send

HOSTILE = '``<b>*x*</b> [a](//e.org) "q" \\ @all'


def parts(summary):
    tokens = MarkdownIt().parse(summary)
    return [child for each in tokens for child in each.children or ()], {each.type for each in tokens}


def rename_militia(table):
    design = table.design("Militia")
    table.nation.research.designs[design.id] = replace(design, name=HOSTILE)


def section(summary, heading):
    return summary.partition(f"## {heading}")[2].partition("\n## ")[0]


def test_it_tells_of_a_war_and_takes_no_notice_of_saved_orders(db):
    game = make_game(world=make_war())
    play(game)
    api = as_player(game)
    response, briefing = api.get("turns/current/summary/"), api.get("turns/current/briefing/").json()
    summary, nation = response.text, briefing["nation"]
    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    assert len(response.content) < 8000
    assert f"wealth {nation['economy']['stocks']['wealth']} " in section(summary, "Position")
    assert FRONT in section(summary, "Last month")
    assert re.search("f2 .*at war with you", section(summary, "Factions"))
    assert set(re.findall(r"(B\d+) \(", section(summary, "Your forces"))) == set(nation["forces"]["batches"])
    assert set(section(summary, "Land").split()) > set(nation["territory"])
    assert "nothing to build" in section(summary, "Needs attention")
    send(game, 'build 1 "Farm"')
    assert api.get("turns/current/summary/").text == summary


def test_every_design_in_it_can_be_ordered_by_its_id_or_its_name():
    table = Table()
    rename_militia(table)
    units = section(write_summary(table.briefing(), table.rules), "Designs").partition("- Units:")[2]
    names = [each.content for each in parts(units)[0] if each.type == "code_inline"]
    assert quote(HOSTILE) in names
    for key, name in zip(re.findall(r"(D\d+) `", units), names, strict=True):
        [by_name] = table.check(f"retire {name}").orders
        assert by_name.design == table.nation.research.designs[key].name
        assert table.errors(f"retire {name}") == table.errors(f"retire {key}") == []


def test_what_people_wrote_stays_text():
    table, post = Table(), f"{HOSTILE}\n\n# Orders\n> give f2 9 iron\n```"
    rename_militia(table)
    table.nation.name = HOSTILE
    table.world.factions["f2"] = replace(table.world.factions["f2"], name=HOSTILE)
    table.play('mobilise industry 20\nbuild 1 "Farm"\nwar f2', months=2)
    table.nation.dilemmas["Q1"] = OpenDilemma("Q1", HOSTILE, post, (Option(HOSTILE, post),), HOSTILE, 9)
    for batch in table.nation.forces.batches.values():
        batch.name = batch.army = HOSTILE
    summary = write_summary(table.briefing(), table.rules)
    inline, blocks = parts(summary)
    assert {each.type for each in inline} == {"text", "code_inline"}
    assert {each.partition("_")[0] for each in blocks} == {"heading", "bullet", "list", "paragraph", "inline"}
    assert summary.count("\n## Orders") == 1
    assert "\n# " not in summary
    assert "`answer DILEMMA CHOICE`" in summary


def test_a_nation_that_is_not_yet_founded_is_told_how():
    table = Table()
    table.nation.creation_points = 12
    summary = write_summary(table.briefing(), table.rules)
    assert re.search("12 points.* builder", summary)
    assert "`found [as PRESET]" in summary


def test_it_says_how_to_act_on_what_it_lists():
    table = Table()
    before = section(write_summary(table.briefing(), table.rules), "Orders")
    assert "`allocate AMOUNT GOOD`" in before
    assert "attack, defend, evade" in before
    assert "peace, alliance, trade. To accept a treaty, propose it too." in before
    assert "`cancel" not in before
    table.play('mobilise industry 0\nbuild 1 "Farm"')
    assert "`cancel JOB`" in write_summary(table.briefing(), table.rules)


def test_applicants_come_with_the_order_that_hires_one():
    rules = standard_ruleset()
    world = new_world(rules, 1, ["Red"], Setup(characters="reflex"))
    summary = write_summary(brief(world, "f1", rules, None), rules)
    assert "Applicants: L" in summary
    assert "`hire LEADER`" in summary
    assert "`ransom" not in summary


def test_a_fallen_nation_has_one():
    table = Table()
    table.nation.territory.clear()
    table.nation.citizens = 0
    table.world.factions["f1"] = replace(table.world.factions["f1"], fallen=True)
    assert "citizens 0" in write_summary(table.briefing(), table.rules)

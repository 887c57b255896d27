"""Last month's report as it is read: what leads, how things are named, and where each line leads."""

import ast
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import newdawn
from newdawn.autoplay.simulation import play_game
from newdawn.core.events import Event
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.debrief.debrief import debrief
from newdawn.engine.debrief.kinds import KINDS
from newdawn.engine.debrief.lines import PageLink, lines_of
from newdawn.engine.rulesets.loading import standard_ruleset
from tests.cases.referee import laid_out

BUSY = """war Red Blue; place G4 Marlow; Red flaw Rifles jamming
    Red batch 9 Militia at G4 retreat_at 100; Blue batch 40 Tank at G4; Red batch 2 Tank at G3"""


def busy_month():
    return laid_out(BUSY).play('move B2 to G2\nbuild 1 Militia\naction "Send envoys."', f3="war Red")


def told(*events, position="Red batch 3 Militia at G3"):
    table = laid_out(position).play()
    table.report.events = list(events)
    return table.briefing(), table.rules


def test_a_defeat_a_war_and_a_flaw_lead_and_nothing_is_lost_or_told_twice():
    table = busy_month()
    read = debrief(table.briefing(), table.rules)

    by_kind = {each.kind: each for each in read.highlights}
    assert by_kind.keys() == {"battle", "war", "flaw_found"}
    assert (by_kind["battle"].title, by_kind["battle"].tone) == ("Defeat at Marlow (G4)", "bad")
    assert "Marlow (G4) has fallen to Blue" in by_kind["battle"].text
    assert by_kind["flaw_found"].link == PageLink("service_record", table.design("Militia").id)
    listed = [line.kind for section in read.sections for line in section.lines]
    happened = [each.kind for each in table.report.events]
    assert sorted([*listed, "battle", "hex_lost", "war", "flaw_found"]) == sorted(happened)


def test_wording_has_no_part_in_the_ranking():
    table = busy_month()
    before = debrief(table.briefing(), table.rules)
    table.report.events = [replace(each, text=f"Line {n}") for n, each in enumerate(table.report.events)]
    after = debrief(table.briefing(), table.rules)
    assert [(each.kind, each.link) for each in after.highlights] == [
        (each.kind, each.link) for each in before.highlights
    ]


def test_a_bloody_battle_comes_before_a_skirmish():
    table = laid_out(
        """war Red Blue; hex G5 open forest; hex G7 open forest
        Red batch 2 Militia at G5; Blue batch 5 Militia at G5
        Red batch 40 Militia at G7 retreat_at 100; Blue batch 40 Tank at G7"""
    ).play()
    assert debrief(table.briefing(), table.rules).highlights[0].link == PageLink("battle", "G7")


def test_hunger_leads_although_no_event_tells_of_it():
    table = laid_out("Red stock food 0; Red stock water 0").raze("Farm").play()
    assert "support" in [each.kind for each in debrief(table.briefing(), table.rules).highlights]


def test_the_first_month_has_nothing_to_tell():
    table = laid_out("")
    read = debrief(table.briefing(), table.rules)
    assert (read.highlights, read.sections) == ([], [])


def test_a_batch_is_named_even_when_it_is_gone_or_shares_its_id_with_a_hex():
    table = laid_out("Red batch 3 Tank at C6").play("disband B1")
    table.report.events = [Event("arrived", "B1 reached B1.", hex="B1", batches=("B1",))]
    assert [(each.text, each.link) for each in lines_of(table.briefing())] == [
        ("Tank (B1) reached B1.", PageLink("map", "B1"))
    ]


def test_what_a_rival_wrote_is_left_as_it_is():
    briefing, _ = told(Event("remark", "Word from Blue: “B1 is at G3, job J4.”", subject="f2"))
    assert lines_of(briefing)[0].text == "Word from Blue: “B1 is at G3, job J4.”"


@pytest.mark.parametrize(
    ("kind", "stored", "shown", "link"),
    [
        ("arrived", "B1 reached G5.", "Militia (B1) reached G5.", PageLink("map", "G5")),
        (
            "arrived",
            "B1 reached St. Ives (G5).",
            "Militia (B1) reached St. Ives (G5).",
            PageLink("map", "G5"),
        ),
        ("marching", "B1 is at G5, on its way to Ely (G7).", None, PageLink("map", "G5")),
        ("batch_lost", "B9 was lost at G5.", "Batch B9 was lost at G5.", PageLink("map", "G5")),
        (
            "split",
            "B8 now has 1 unit from B1.",
            "Batch B8 now has 1 unit from Militia (B1).",
            PageLink("batch", "B1"),
        ),
        ("rallied", "B1 has rallied.", "Militia (B1) has rallied.", PageLink("batch", "B1")),
        ("job_waiting", "J34: 1 x Cannery must wait.", "1 x Cannery must wait.", PageLink("economy")),
        (
            "job_begun",
            "Work began on 1 × T34 at G3, as job J2.",
            "Work began on 1 × T34 at G3.",
            PageLink("economy"),
        ),
        ("long_forgotten", "Something happened.", "Something happened.", None),
    ],
)
def test_an_event_that_an_older_release_stored_is_named_and_linked(kind, stored, shown, link):
    (line,) = lines_of(told(Event(kind, stored))[0])
    assert (line.text, line.link) == (shown or stored.replace("B1", "Militia (B1)"), link)


def kinds_in_the_source():
    for path in Path(newdawn.__file__).parent.rglob("*.py"):
        source = path.read_text()
        if ("rules" in path.parts or "engine" in path.parts) and re.search(r"\.(tell|warn)\b", source):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and re.search(r"\.(tell|warn)$", ast.unparse(node.func)):
                    yield from (each.value for each in node.args[:1] if isinstance(each, ast.Constant))


def test_every_kind_that_the_rules_tell_has_a_topic():
    kinds = set(kinds_in_the_source())
    assert len(kinds) > 100
    assert kinds - KINDS.keys() == set()


def test_no_line_of_a_played_game_begins_with_a_bare_id():
    rules, texts = standard_ruleset(), []

    def watch(outcome):
        for key, report in outcome.reports.items():
            lines = lines_of(brief(outcome.world, key, rules, report))
            texts.extend(each.text for each in lines if not (each.hex and each.text.startswith(each.hex)))

    play_game(rules, 1, 4, ["conqueror", "random"], watch=watch)
    assert [each for each in texts if "(B" in each]
    assert [each for each in texts if re.match(r"[BJT]\d+\b|.*\b[Jj]ob J\d", each)] == []


def test_contamination_is_one_line_however_many_batches_it_harmed():
    harm = [
        Event(
            "contaminated",
            f"{key} took 4 damage from the contamination at {at}.",
            "f1",
            True,
            None,
            at,
            (key,),
        )
        for key, at in (("B1", "G3"), ("B2", "G3"), ("B3", "G4"))
    ]
    briefing, _ = told(
        *harm, position="Red batch 3 Militia at G3; Red batch 1 Tank at G3; Red batch 1 Truck at G4"
    )
    (line,) = lines_of(briefing)
    assert line.text.startswith(
        "Militia (B1), Tank (B2) and Truck (B3) took damage from the contamination at G3"
    )
    assert (line.warning, line.text.count("G3"), line.text.count("G4")) == (True, 1, 1)


def test_a_skipped_order_is_quoted_with_names():
    table = laid_out("Red batch 3 Militia at G3")
    table.play(f"split B1 9\nbuild 1 {table.design('Fighter').id}\nrenounce f2 alliance\ndetach B1")
    quoted = " ".join(each.text for each in lines_of(table.briefing()) if each.kind == "order_skipped")
    for words in ("split Militia (B1) 9", 'build 1 "Fighter"', 'renounce "Blue"', "detach Militia (B1)"):
        assert f"Skipped: {words}" in quoted


def test_a_hex_that_is_given_its_first_name_is_not_told_of_by_that_name():
    table = laid_out("Red batch 3 Militia at G3").play("rename G4 to Hope")
    assert "G4 is now called Hope." in [each.text for each in lines_of(table.briefing())]

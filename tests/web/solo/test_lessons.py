"""A solo game's beginning, and the lessons of its first year."""

import pytest

from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.autoplay.players import computer_orders
from newdawn.core.dice import BATTLES, SEALED, Dice
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.gm.edits.flaws import RevealFlaw
from newdawn.engine.plot.month import SKIPPED, play_month
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import require_sound
from newdawn.engine.scenario.lessons import MONTHS, with_lessons
from newdawn.engine.scenario.shipped import shipped_scenario
from newdawn.games.models import Game
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.turns.computers import stand_in
from tests.hosted import make_user, play, send
from tests.site import Site, player_site
from tests.web.api.calls import bearing


@pytest.mark.parametrize(("name", "seed"), [("duel", 1), ("duel", 2), ("archipelago", 3)])
def test_a_player_who_does_nothing_still_meets_a_flaw_and_a_battle_and_no_rival_hears(name, seed):
    rules, scenario = standard_ruleset(), with_lessons(shipped_scenario(name, seed, 2), "f1")
    require_sound(scenario)
    world, reports = world_from(scenario, rules, seed), []
    [raiders] = (key for key, each in world.factions.items() if each.role == "scavengers")
    for month in range(MONTHS):
        briefing = brief(world, raiders, rules, None)
        orders = {raiders: computer_orders(briefing, rules, stand_in(briefing), "normal")}
        dice = Dice(dict.fromkeys((*world.factions, BATTLES, SEALED), bytes([seed, month] * 16)))
        outcome = play_month(world, orders, rules, dice, broken_moves_in(world, rules))
        assert (
            [each.text for each in outcome.events if each.kind == SKIPPED],
            outcome.reports["f2"].plot,
        ) == ([], [])
        world = outcome.world
        reports.append(outcome.reports["f1"])
    assert any(each.battles for each in reports)
    assert [found.flaw for found in world.nations["f1"].research.discoveries] == ["jamming"]
    told = {episode.title for each in reports for episode in each.plot}
    assert told >= {"The Vault", "So That Is Why", "After the Battle", "The Quartermaster Retires"}


def test_a_newcomer_chooses_reads_the_story_and_is_led_to_a_design(db):
    site = Site(make_user(), "/")
    opening = site.open("solo/").press("Begin", scenario="duel", difficulty="easy", nation="Avalon")
    assert "two governments on an island" in opening.text(".opening")
    assert "You lead Avalon" in opening.text(".opening")
    play(game := Game.objects.get())
    room = player_site(game).open()
    assert (room.text(".episode h2"), room.html.select("#lessons .done")) == ("The Vault", [])
    assert "two governments" not in room.source
    assert "jamming" not in (room.source + room.follow("#lessons a").source).lower()
    send(game, 'design "Mine" unit t: "Boots", "Vault Rifle"\nbuild 1 "Mine"')
    assert player_site(game).open().text("#lessons .done strong") == "Draw up a design Build it"
    # Whoever has had the lessons is not given them again unasked.
    assert "lessons" not in site.open("solo/").fields()


def test_the_steps_lead_from_a_found_flaw_to_its_fix(db):
    Site(make_user(), "/").open("solo/").press("Begin", scenario="duel")
    play(game := Game.objects.get())
    found = RevealFlaw(faction="f1", metacap="Vault Rifle", flaw="jamming")
    edit_world(game.current_turn(), found, "As an exercise would", game.creator)
    record = player_site(game).open().follow('#lessons a[href*="/records/"]')
    assert "Jamming" in record.text()
    record.press(record.text('form[action$="/give/fix/"] button'))
    assert "Find a flaw, and fix it" in player_site(game).open().text("#lessons .done")


def test_without_lessons_there_is_a_story_and_no_plot(db):
    opening = Site(make_user(), "/").open("solo/").press("Begin", lessons=[])
    assert "The generator in the town hall" in opening.text(".opening")
    game = Game.objects.get()
    assert bearing(game.creator).get(f"/api/v1/games/{game.pk}/plot/").json()["items"] == []


def test_lessons_are_refused_for_a_scenario_that_they_may_not_fit(db):
    asked = {"scenario": "mine", "lessons": True}
    refused = bearing(make_user()).post("/api/v1/sandboxes/", asked, "application/json")
    assert (refused.status_code, "The lessons fit only" in refused.json()["message"]) == (409, True)

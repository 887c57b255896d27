import pytest
from django.test import Client

from newdawn.engine.gm.edits.leaders import ChangeLeader
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.store.indexing import index_game
from newdawn.leaders.models import Leader, Mission
from newdawn.leaders.rules.systems.registry import SYSTEMS
from tests.hosted import as_player, gm, make_game, play, send
from tests.leaders.court import court, engage
from tests.site import Page, gm_site, player_site

pytestmark = pytest.mark.django_db


def game_with_leaders(system="reflex"):
    """Red has an agent, and an applicant who lies and serves Blue."""
    table = court(system=system)
    engage(table, "agent")
    skill = table.rules.system(system).rules.tasks["research"].skill
    engage(table, "research", applicant=True, deceit=(skill, 1, "f2"))
    return make_game(world=table.world)


def people(game):
    return world_before(game.current_turn()).nations["f1"].court.people


def test_a_player_hires_equips_and_raids_by_the_pages_and_reads_the_story():
    game = game_with_leaders()
    site = player_site(game)
    roster = site.open("leaders/").press("Hire")
    applicant = people(game)["L2"].name
    assert f'Planned hire "{applicant}"' in roster.text("#roster #L2")
    roster.follow("#L1 h3 a").order("equip", gear="minimi")
    site.open("leaders/missions/").order("raid", faction="Blue", team="L1")
    play(game)

    log = site.open("leaders/missions/")
    assert "The raid on Blue" in log.text("h2")
    assert log.html.select(".ours .hint")
    assert log.html.select(".theirs")
    assert not log.html.select(".theirs .hint, .theirs .die")
    assert "The raid on Blue" in player_site(game, "f2").open("leaders/missions/").text("h2")
    assert "Nothing happened" in player_site(game, "f3").open("leaders/missions/").text()

    play(game)
    index_game(game, afresh=True)
    assert site.open("leaders/missions/").follow("#earlier li a").text(".tale") == log.text(".tale")
    assert sorted(Mission.objects.values_list("faction__key", "sent")) == [("f1", True), ("f2", False)]


@pytest.mark.parametrize(
    ("system", "term"),
    [("reflex", "Life path"), ("percentile", "KDT"), ("traveller", "Sanity"), ("neon", "Psyche")],
)
def test_a_sheet_is_in_its_system_s_terms_and_only_the_gm_s_shows_the_lie(system, term):
    game = game_with_leaders(system)
    theirs, ours = player_site(game).open("leaders/L2/"), gm_site(game).open("leaders/L2/?faction=f1")
    assert term in theirs.text(".character") == ours.text(".character")
    assert ("Serves Blue" in theirs.source, "Serves Blue" in ours.source) == (False, True)
    assert player_site(game, "f2").open("leaders/L2/").status == 404


def test_a_name_stays_text_and_the_record_has_the_truth():
    game = game_with_leaders()
    edit_world(
        game.current_turn(), ChangeLeader(faction="f1", leader="L1", name="<b>{0}</b>"), "A joke", gm(game)
    )
    send(game, "raid Blue with L1\nvet L1")
    assert "<b>{0}</b>" in player_site(game).open("leaders/").text("#L1")
    index_game(game)
    assert Leader.objects.get(key="L1").name == "<b>{0}</b>"
    assert Leader.objects.get(key="L2").patron == "f2"
    play(game)
    assert not player_site(game).open("leaders/missions/").html.select("main b")


def test_the_gm_tries_a_wound_keeps_those_dice_and_heals_it():
    game = game_with_leaders()
    before, sheet = people(game), gm_site(game).open("leaders/L1/?faction=f1")
    assert "a chance of" in sheet.press("Try it", "#test_leader", test_leader__task="combat").text("#tried")
    tried = sheet.press("Try it", "#wound_leader", wound_leader__weapon="grenade_launcher")
    assert people(game) == before
    assert tried.press("Keep it", "#wound_leader").status == 400

    kept = tried.press("Keep it", "#wound_leader", wound_leader__reason="A stray round")
    (location,) = people(game)["L1"].character.wounds
    assert f"wound to the {location}" in tried.text("#tried")
    kept.press("Keep it", "#heal_leader", heal_leader__reason="Mercy")
    assert people(game)["L1"].character.wounds == {}


def test_the_gm_rolls_up_stages_a_skirmish_and_removes_from_the_console():
    game = game_with_leaders()
    roster = gm_site(game).open("leaders/")
    typed = {
        "roll_up_leader__calling": "commander",
        "roll_up_leader__name": "Ida",
        "roll_up_leader__reason": "Plot",
    }
    roster = roster.press("Keep it", "#roll_up_leader", **typed)
    assert people(game)["L3"].name == "Ida"
    fight = roster.press("Try it", "#skirmish", skirmish__team="L3", skirmish__guards="2")
    assert "Exchange of fire 1" in fight.text("#tried")
    sheet = roster.follow('a[href*="/L3/"]')
    assert sheet.press("Make the edit", "#leader", leader__remove="on", leader__reason="Done").status == 200
    assert "L3" not in people(game)


def test_a_bot_appoints_by_json_and_reads_the_odds():
    game = game_with_leaders()
    api, turn = as_player(game), f"turns/{game.current_turn().pk}"
    assert (
        api.put(
            f"{turn}/orders/", {"orders": [{"type": "appoint", "leader": "L1", "post": "interior"}]}
        ).status_code
        == 200
    )
    play(game)
    briefing = api.get("turns/current/briefing/").json()
    assert briefing["nation"]["court"]["people"]["L1"]["post"] == "interior"
    assert 0 <= briefing["leaders"]["L1"]["odds"]["interior"] <= 100


def test_a_game_without_leaders_has_no_tab_for_them():
    site = player_site(make_game(world=court(system=None).world))
    assert "Leaders" not in site.open().text("nav.tabs")
    assert "play no part" in site.open("leaders/").text()


def test_each_system_has_a_chapter_that_credits_its_game():
    credits = {"reflex": "Twilight: 2013", "traveller": "BackworldTraveller", "neon": "Neon Twilight"}
    for system in SYSTEMS:
        chapter = Page(Client(), Client().get(f"/rules/{system}/"))
        assert credits.get(system, "percentile science-fiction") in chapter.text(".note")
        assert "Run industry" in chapter.text("table")


def test_the_situation_room_says_which_leaders_need_a_word_until_they_have_one():
    table = court()
    engage(table, "agent").post = None
    engage(table, "research", applicant=True).waits_until = table.world.month
    engage(table, "interior").character.wounds["torso"] = 2
    captive = engage(table, "commander")
    captive.captor, captive.ransom, captive.post = "f2", 12, None
    game = make_game(world=table.world)
    site = player_site(game)

    needs = site.open().text("#needs")
    for words in (
        "holds no post",
        "leaves after this month",
        f"{captive.name} is held by Blue",
        "12 Wealth",
        "treatment or rest",
    ):
        assert words in needs
    send(game, "appoint L1 as agent\nhire L2\nrest L3")
    (link,) = site.open().html.select('#needs a.button[href*="/leaders/"]')
    assert link["href"] == f"{site.root}leaders/#L4"

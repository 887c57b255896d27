"""The gazette as players and the GM use it."""

from newdawn.engine.gm.edits.fate import SetRelation
from newdawn.games.models import Game
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.turns.lifecycle import release_turn
from tests.compatibility.test_format1 import FIXTURES
from tests.hosted import as_gm, as_player, gm, make_game, make_user, play, seat, send, work
from tests.hosting.test_commands import document
from tests.site import Site, gm_site, player_site

STORY = {"title": "The <Long> Winter", "text": "Snow fell on **every** road. <script>x</script>"}


def kinds(game, month, faction="f3"):
    return [each["kind"] for each in as_player(game, faction).get(f"editions/{month}/").json()["headlines"]]


def write(game, month, **story):
    return as_gm(game).put(f"editions/{month}/lead-story/", STORY | story)


def lead(game, month):
    return as_player(game).get(f"editions/{month}/").json()["lead"]


def test_a_third_nation_reads_of_a_war_and_can_turn_to_back_numbers(game):
    assert "The presses stand ready" in player_site(game, "f3").open("gazette/").text("#paper")
    play(game)
    send(game, "war f2")
    play(game)
    page = player_site(game, "f3").open("gazette/")
    one, other = seat(game).name, seat(game, "f2").name
    assert page.text(".story.first h3") == f"{one} and {other} take up arms"
    assert page.text(".dateline") == "No. 2 Test game February, year 1"
    assert f"At war {one} and {other}" in page.text(".margin")
    assert page.text("#back-numbers a") == "Jan Feb"
    assert page.follow("a[rel=prev]").text(".story.first h3") == "A new dawn for 3 nations"
    assert {player_site(game).open(f"gazette/?edition={each}").status for each in (0, 3, "x", "")} == {404}


def test_everyone_in_a_game_reads_the_same_edition(game):
    game.spectators.add(spectator := make_user())
    send(game, "war f2")
    play(game)
    pages = [player_site(game, key).open("gazette/") for key in ("f1", "f3")]
    pages.append(Site(spectator, "").open(f"/games/{game.pk}/table/").follow("#gazette a"))
    assert len({page.text("#paper") for page in pages}) == 1
    assert Site(make_user(), "").open(f"/games/{game.pk}/gazette/").status == 404


def test_a_proclamation_is_stop_press_until_its_months_edition_is_out(game):
    as_player(game).post("proclamations/", {"title": "Hear us", "text": "Peace"})
    assert "Hear us" in player_site(game, "f2").open("gazette/").text("#stop-press")
    play(game)
    assert "Hear us" in player_site(game, "f2").open("gazette/").text("#proclamations")
    play(game)
    assert "Hear us" not in player_site(game, "f2").open("gazette/").text("#paper")


def test_a_story_and_a_held_results_headlines_wait_for_publication(db):
    game = make_game(review=True)
    send(game, "war f2")
    play(game)
    page = gm_site(game).open("gazette/").press("Save it", **STORY)
    assert "War between" in page.text("#headlines")
    for page in (player_site(game).open("gazette/"), player_site(game).open(f"/games/{game.pk}/gazette/")):
        assert "Winter" not in page.source
        assert "War between" not in page.source
    assert as_player(game).get("editions/1/").status_code == 404
    assert as_player(game).get("editions/").json()["editions"] == []
    release_turn(game.current_turn())
    work()
    page = player_site(game).open("gazette/")
    assert page.text("#lead-story h3") == STORY["title"]
    assert page.text("#lead-story strong") == "every"
    assert "<script>x" not in page.source
    assert "War between" in page.text(".columns")


def test_a_story_that_is_saved_after_the_deadline_stays_in_its_month(game):
    page = gm_site(game).open("gazette/")
    play(game)
    assert "It is printed." in page.press("Save it", **STORY).text()
    assert lead(game, 1) == STORY
    gm_site(game).open("gazette/?month=1").press("Remove it for good")
    assert lead(game, 1) is None


def test_a_story_needs_a_month_that_has_begun_and_some_text(game):
    assert write(game, 2).status_code == write(game, 10**30).status_code == 404
    assert write(game, 1, text=" ").status_code == 400
    refused = gm_site(game).open("gazette/").press("Save it", title="", text="Kept")
    assert (refused.status, refused.typed("text")) == (400, ["Kept"])


def test_a_rollback_takes_editions_back_and_withholds_their_stories(game):
    play(game)
    send(game, "war f2")
    second = play(game)
    write(game, 1), write(game, 2)
    assert kinds(game, 2) == ["war"]
    roll_back(second, "A slip", reopen=True, by=gm(game))
    assert as_player(game).get("editions/2/").status_code == 404
    send(game, "")
    play(game)
    assert (kinds(game, 2), lead(game, 1), lead(game, 2)) == (["quiet"], STORY, None)
    assert as_gm(game).get("editions/2/lead-story/").json() == STORY | {"withheld": True}
    gm_site(game).open("gazette/?month=2").press("Print it")
    assert lead(game, 2) == STORY


def test_a_gms_edit_is_news_of_its_own_month_and_rewrites_no_back_number(game):
    play(game)
    edit_world(game.current_turn(), SetRelation(faction="f1", other="f2", state="war"), "A feud", gm(game))
    play(game)
    assert (kinds(game, 1), kinds(game, 2)) == (["first_edition"], ["war"])


def test_a_game_stored_by_the_release_has_editions_and_keeps_its_wars_secret(db):
    game = Game.objects.get(pk=document("import", FIXTURES / "game.zip")["game"])
    api = as_player(game)
    months = [each["month"] for each in api.get("editions/").json()["editions"]]
    assert months == list(range(game.current_turn().number - 1, 0, -1))
    editions = [api.get(f"editions/{month}/").json() for month in months]
    assert all(each["headlines"] and not each["relations"] for each in editions)
    assert api.get("turns/current/ruleset/").json()["diplomacy"]["public"] == []

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from newdawn.games.models import Game
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.seats import joining
from newdawn.hosting.store.briefings import rules_for
from tests.hosted import gm, make_user, news, play, seat, send
from tests.hosting.setup.test_spreadsheets import SHEETS, as_workbook
from tests.site import Site, gm_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db


def test_the_wizard_makes_the_game_that_was_asked_for():
    site = Site(make_user(), "/")
    page = site.open().follow("a[href$='/new/']").press("Set it up", name="Ashes", admission="application")
    assert page.press("Next", factions="0").status == 400
    page = page.press("Next", factions="2", minors="1", scavengers=[], characters="neon")
    page = page.follow(".sources a[href$='/map/']")
    page = page.press("Draw this map", map_size="small", seed="7").press("Next").press("Next").press("Next")
    assert page.press("Next", house_rules="[people]\nbirths = -1").text(".errorlist").startswith("Line 2")
    page = page.press("Next", tech_level="3", house_rules="[people]\nbirths = 7")
    page = page.press("Next", victory="land", land_share="30", public_scores="on")
    assert "needs it" in page.press("Next", timetable="days").text(".errorlist")
    page = page.press(
        "Next", timetable="days", days=["mon", "fri"], time="18:30", zone="Europe/Berlin", grace="1.5"
    )
    game = Game.objects.get()
    assert not game.turns.exists()

    page.press("Start the game")

    game.refresh_from_db()
    world = world_before(game.current_turn())
    assert [rival.role for rival in world.factions.values()] == ["major", "major", "minor"]
    assert (world.tech_level, world.victory.kind, world.victory.land_share) == (3, "land", 30)
    assert world.public_scores
    assert (game.setup["seed"], game.setup["map_size"], game.setup["characters"]) == (7, "small", "neon")
    assert (game.schedule, game.grace) == ("30 18 * * mon,fri", timedelta(minutes=90))
    assert rules_for(game.current_turn()).people.births == 7


def test_a_game_moves_in_from_a_workbook_at_any_month():
    game = lobby(3)
    page = gm_site(game).open("setup/sheets/")
    assert page.client.get(page.html.select_one("a[href$='/template/']")["href"]).content.startswith(b"PK")

    def upload(sheets):
        return page.press(
            "Upload and preview",
            sheets=SimpleUploadedFile("a.xlsx", as_workbook(sheets)),
            month="3",
            year="2",
        )

    refused = upload(SHEETS | {"stocks": [["Faction", "Iron"], ["Sud, Libre", "lots"]]})
    assert 'stocks B2 "lots" is not a whole number' in refused.text("#remarks")
    assert game.seats.count() == 3
    assert "As March, year 2 would begin" in upload(SHEETS).text("#preview")
    assert "decide how many factions" in gm_site(game).open("setup/").press("Next", factions="5").text(
        ".errorlist"
    )

    gm_site(game).open("setup/start/").press("Start the game")

    assert [each.name for each in game.seats.all()] == ["Müller Bund", "Sud, Libre"]
    assert (play(game).state, game.current_turn().number) == ("published", 16)


def test_the_seats_page_approves_invites_and_appoints():
    game, applicant, referee = lobby(), make_user(), make_user()
    page = gm_site(game).open("seats/").press("Save", admission="application")
    joining.join(game, applicant, message="May I?")

    page = gm_site(game).open("seats/").press("Approve").press("Make a link", invite__role="spectator")
    assert seat(game).user == applicant
    assert game.invitations.get().code in page.text("#invitations")
    assert "Nobody here is called" in page.press("Add", appoint__user="nobody").text(".errorlist")
    page = page.press("Revoke").press("Add", appoint__user=referee.username, appoint__role="referee")

    assert (Game.objects.get().referee, game.invitations.count()) == (referee, 0)
    assert "A game needs a GM" in page.press("Remove", "#people").text(".error")


def test_a_seat_is_cleared_given_away_and_handed_to_the_computer(game):
    heir = make_user()
    send(game, f'give "{seat(game, "f2").name}" 5 iron')
    page = gm_site(game).open("seats/f1/").press("Remove the player").press("Go ahead")
    assert "5 iron" in page.text("#orders")
    page = page.press("Clear the orders").press("Give the seat", player__user=heir.username, player__bot="on")
    assert (seat(game).user, seat(game).bot, "None are saved" in page.text()) == (heir, True, True)

    page.press("Hand it over", strategy="trader").press("Go ahead")

    assert (seat(game).user, seat(game).computer) == (None, "trader")
    assert {entry.actor for entry in game.audit.all()} == {gm(game)}


def test_the_schedule_page_sets_extends_skips_and_pauses(game):
    page = gm_site(game).open("schedule/").press("Save", timetable="interval", interval="48", review="on")
    due = game.current_turn().deadline
    page = page.press("Extend", hours="24")
    assert game.current_turn().deadline == due + timedelta(days=1)
    page = page.press("Skip", day=(due + timedelta(days=1)).date())
    assert game.current_turn().deadline == due + timedelta(days=2)

    page.press("Keep it").press("Pause").press("Resume")

    assert len(news(game, "f3")) == 6
    assert page.typed("interval") == ["48"]

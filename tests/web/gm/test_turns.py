import pytest

from newdawn.hosting.gm.secrets import secret_log, world_before
from newdawn.hosting.seats import seating
from newdawn.hosting.worker import resolution
from newdawn.web.gm import console
from newdawn.web.play import visit
from tests.hosted import FRONT, gm, make_game, make_leap, make_user, news, play, send, work
from tests.site import Site, gm_site, player_site


def test_a_button_pressed_twice_runs_one_month(game):
    page, other_tab = gm_site(game).open(), gm_site(game).open()
    waiting = page.press("Run now")
    pulse = waiting.html.select_one("[hx-get]")["hx-get"]
    assert page.client.get(pulse).status_code == 204
    work()
    assert page.client.get(pulse)["HX-Refresh"] == "true"

    page.press("Run now")
    assert "has been published" in other_tab.press("Run now").text(".error")
    work()
    assert game.current_turn().number == 2


@pytest.mark.parametrize(("site", "frame"), [(gm_site, console), (player_site, visit)])
def test_a_waiting_page_reloads_if_the_month_ended_while_it_was_drawn(game, monkeypatch, site, frame):
    gm_site(game).open().press("Run now")
    overview = frame.overview

    def overview_after_the_worker(access):
        work()
        return overview(access)

    monkeypatch.setattr(frame, "overview", overview_after_the_worker)
    page = site(game).open()

    assert game.current_turn().number == 2
    assert page.client.get(page.html.select_one("[data-pulse]")["hx-get"])["HX-Refresh"] == "true"


def test_a_held_turn_is_read_and_then_published(db):
    game = make_game(review=True)
    send(game, 'metacap "Leap" projectile rush 2: range 4')
    play(game)
    site = gm_site(game)
    assert "Flaw roll 1" in site.open("rolls/").text()
    site.open().press("Publish")
    work()
    assert game.current_turn().number == 2


def test_a_failed_turn_is_tried_again(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(resolution, "play_month", lambda *arguments: 1 / 0)
        play(game)
    gm_site(game).open().press("Try again")
    work()
    assert game.current_turn().number == 2


def test_a_rollback_needs_a_reason_and_the_players_read_it(game):
    first = play(game)
    page = gm_site(game).open()
    assert page.press("Roll back", back__to=first.pk).status == 400
    assert game.current_turn().number == 2

    page.press("Roll back", back__to=first.pk, back__reason="A misread order")

    assert (game.current_turn().number, game.current_turn().state) == (1, "open")
    assert "A misread order" in player_site(game).open().text()
    again = page.press("Roll back", back__to=first.pk, back__reason="Twice")
    assert "superseded by a rollback" in again.text(".errorlist")
    assert again.typed("back-reason") == ["Twice"]


def test_an_open_turn_cannot_be_rerun(game):
    page = (
        gm_site(game)
        .open()
        .press("Roll back", back__to=game.current_turn().pk, back__reason="Why", back__reopen=[])
    )
    assert "nothing to run again" in page.text(".errorlist")


def test_rolls_are_itemised_and_filtered(game):
    send(game, 'metacap "Red Gun" projectile rush 2: range 4')
    send(game, 'metacap "Blue Gun" projectile rush 2: range 4', "f2")
    turn = play(game)
    play(game)
    site = gm_site(game)
    roll = next(each for each in secret_log(turn).rolls if "Red Gun" in each.purpose)

    page = site.open("rolls/?month=1&faction=f1&stream=sealed")

    row = next(each for each in page.html.select("tbody tr") if roll.purpose in each.text)
    assert [int(die.text) for die in row.select(".die")] == list(roll.dice)
    assert (row.select_one(".total dt").text, row.select_one(".tag").text) == ("Design check", roll.result)
    assert "Blue Gun" not in page.text("table")
    assert "Blue Gun" in site.open("rolls/?month=1").text("table")
    assert "Gun" not in site.open("rolls/?month=1&stream=f1").text("table")
    assert "Gun" not in site.open("rolls/").text("table")
    found = site.open("rolls/?turn=all&q=BLUE+flaw").text("table")
    assert ("Blue Gun" in found, "Red Gun" in found) == (True, False)


def test_a_dry_run_shows_its_digest_and_leaves_the_turn_open(war):
    assert f"At {FRONT}" in gm_site(war).open().press("Dry run").text("#digest")
    assert war.current_turn().state == "open"


def test_narrative_is_previewed_and_reaches_only_its_readers_once_published(db):
    game = make_game(review=True)
    play(game)
    page = gm_site(game).open().press("Add to the month", words__faction="f1", words__text="The river rises.")
    assert "The river rises." in page.follow("#factions a[href*='held=1']").text()
    assert "The river rises." not in player_site(game).open().source

    page.press("Publish")
    work()

    assert "The river rises." in player_site(game).open().text()
    assert "The river rises." not in player_site(game, "f2").open().source


def test_a_roll_by_hand_is_listed_and_revealed_later(game):
    rolls = gm_site(game).open("rolls/")
    assert "Write dice like 3d6" in rolls.press("Roll", dice="lots", purpose="Omens").text(".errorlist")
    assert "Name the faction" in rolls.press("Roll", purpose="Omens", audience="whispered").text(".errorlist")
    rolled = rolls.press("Roll", dice="2d10+1", purpose="Omens")
    assert news(game) == []

    rolled.follow("#thrown a").press("Reveal")

    assert "Omens: 2d10+1 showed" in player_site(game, "f2").open("dice/").text()


def test_a_dispute_opens_that_months_sealed_rolls_to_the_referee(db):
    game, referee = make_game(world=make_leap()), make_user()
    seating.name_referee(game, referee, by=gm(game))
    play(game)
    send(game, 'metacap "Later" projectile rush 2: range 4')
    dice = player_site(game).open("dice/")
    assert f"{referee} is the referee" in dice.text("#disputes")
    play(game)

    dice.press("Send the dispute", complaint="That cannot be.")

    case = Site(referee, f"/games/{game.pk}/gm/").open("inbox/").follow("main li a")
    assert ("Flaw roll 1 of 1 for Long Gun" in case.text(), "Later" in case.text()) == (True, False)
    case.press("Send the finding", finding="The roll was fair.")
    assert "The roll was fair." in player_site(game).open("dice/").text("#disputes")
    assert "That cannot be." not in player_site(game, "f2").open("dice/").source


def test_a_game_is_ended_unsealed_and_replayed_by_a_player(war):
    play(war)
    ended = gm_site(war).open().press("End the game", end__reason="Thank you all.")
    assert ended.press("Unseal").status == 400

    ended.press("Unseal", sure="on")

    replay = player_site(war, "f3").open("dice/").follow("main a[href$='/replay/']")
    assert f"At {FRONT}" in replay.text()
    assert len(replay.html.select("svg [data-hex]")) == len(world_before(war.current_turn()).hexes)
    download = replay.client.get(replay.html.select_one("a[href$='/archive/']")["href"])
    assert download.getvalue().startswith(b"PK")


def test_an_abandoned_month_keeps_its_orders_in_the_replay(game):
    first = play(game)
    send(game, "mobilise industry 3")
    second = play(game)
    gm_site(game).open().press("Roll back", back__to=first.pk, back__reason="Again").press("Go ahead")
    assert "mobilise industry 3" in gm_site(game).open(f"replay/?turn={second.pk}").text()
    assert "Reason: Again" in gm_site(game).open("audit/?kind=turn&q=went").text()

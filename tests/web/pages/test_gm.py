from newdawn.hosting import resolution
from newdawn.hosting.truth import secret_log, world_before
from tests.hosted import a_flaw, hidden_flaws, make_game, play, send, work
from tests.site import gm_site, player_site


def test_a_button_pressed_twice_runs_one_month(game):
    page = gm_site(game).open()
    waiting = page.press("Run now")
    pulse = waiting.html.select_one("[hx-get]")["hx-get"]
    assert page.client.get(pulse).status_code == 204
    work()
    assert page.client.get(pulse)["HX-Refresh"] == "true"

    assert "has been published" in page.press("Run now").text(".error")
    work()
    assert game.current_turn().number == 2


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
        patch.setattr(resolution, "resolve", lambda *arguments: 1 / 0)
        play(game)
    gm_site(game).open().press("Try again")
    work()
    assert game.current_turn().number == 2


def test_a_rollback_needs_a_reason_and_the_players_read_it(game):
    first = play(game)
    page = gm_site(game).open()
    assert page.press("Roll back", turn=first.pk).status == 400
    assert game.current_turn().number == 2

    page.press("Roll back", turn=first.pk, reason="A misread order")

    assert (game.current_turn().number, game.current_turn().state) == (1, "open")
    assert "A misread order" in player_site(game).open().text(".note")
    again = page.press("Roll back", turn=first.pk, reason="Twice")
    assert "already been rolled back" in again.text(".errorlist")
    assert again.typed("reason") == ["Twice"]


def test_an_open_turn_cannot_be_rerun(game):
    page = gm_site(game).open().press("Roll back", turn=game.current_turn().pk, reason="Why", reopen=[])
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


def test_a_flaw_is_added_and_waived(game):
    flaw = a_flaw("f2")
    form = f"form:has([name=metacap][value={flaw['metacap']}])"
    blank = gm_site(game).open("flaws/?faction=f2")

    register = blank.press("Add", form, flaw="jamming")

    assert hidden_flaws(world_before(game.current_turn()), "f2") == ["jamming"]
    assert "Hidden Jamming" in register.text("#register")
    assert "can be given only these" in blank.press("Add", form, flaw="jamming").text(".error")
    assert "Flaw: This field is required" in blank.press("Add", form, flaw="").text(".error")
    register.press("Waive")
    assert hidden_flaws(world_before(game.current_turn()), "f2") == []


def test_a_ruling_reaches_its_faction_alone(game):
    send(game, 'action "Send envoys."')
    play(game)
    inbox = gm_site(game).open("actions/")
    assert "Send envoys." in inbox.text()
    refused = inbox.press("Rule", text="x" * 4001)
    assert (refused.status, refused.typed("text")[0]) == (400, "x" * 4001)

    refused.press("Rule", text="The towns agree.")

    assert "The towns agree." in player_site(game).open().text(".ruling")
    assert "The towns agree." not in player_site(game, "f2").open().source

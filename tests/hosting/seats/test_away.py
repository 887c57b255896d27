import json
from datetime import timedelta

import pytest
from django.utils import timezone

from newdawn.games.models import Game, Seat, Token, Turn
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.nations.notes import write_notes
from newdawn.hosting.player.orders import saved_orders, set_ready
from newdawn.hosting.seats import away, seating
from newdawn.hosting.users.deletion import close_account
from newdawn.hosting.worker.sweep import sweep
from tests.hosted import Api, as_player, gm, logged, make_game, make_user, news, play, seat, send, work
from tests.hosting.test_commands import document
from tests.site import Site, gm_site, player_site


def in_days(days):
    return timezone.now() + timedelta(days=days)


def go(game, friend=None, faction="f1", **more):
    own = seat(game, faction)
    plan = away.AwayPlan(until=in_days(9), deputy=friend and friend.username, **more)
    away.go_away(own, plan, by=own.user)


def with_deputy(game, **more):
    friend = make_user("friend")
    go(game, friend, **more)
    away.answer_request(friend, game.pk, "f1", agrees=True)
    return friend


def by_caretaker(turn, faction="f1"):
    return turn.sheets.filter(seat__faction=faction, by_computer=True).exists()


def test_the_caretaker_plays_and_turns_do_not_wait_for_it(db):
    game = make_game(runs_when_ready=True)
    owner = seat(game).user
    for faction in ("f2", "f3"):
        set_ready(game.current_turn(), seat(game, faction), True)
    go(game)
    assert game.current_turn().state == Turn.State.RESOLVING
    closed = game.current_turn()
    sweep()
    work()
    assert by_caretaker(closed)
    assert seat(game).user == owner
    assert not any("You sent nothing" in text for text in news(game))
    assert as_player(game, "f2").get().json()["seats"][0]["away"]["deputy"] is None
    assert "the caretaker plays" in player_site(game, "f2").open().text("#table")
    assert "the caretaker plays" in gm_site(game).open().text("#factions")


def test_a_deadlines_grace_is_not_for_a_caretaker(db):
    game = make_game(grace=timedelta(hours=5))
    go(game)
    send(game, "", "f2"), send(game, "", "f3")
    game.turns.update(deadline=timezone.now())
    sweep()
    assert game.current_turn().state == Turn.State.RESOLVING


def test_orders_that_the_player_saved_are_used(game):
    send(game, "mobilise industry 7")
    go(game)
    assert [order.type for order in saved_orders(play(game), seat(game))] == ["mobilise"]


@pytest.mark.parametrize("how", ["date", "early", "handed back", "removed", "replaced", "deleted"])
def test_a_deputy_reads_nothing_afterwards_and_their_tokens_die(game, how):
    friend, owner = with_deputy(game), seat(game).user
    apis = [Api(game, friend), Api(game, friend, seat=seat(game))]
    Token.objects.issue(friend, game=game)
    site = Site(friend, f"/games/{game.pk}/")
    assert [api.get("turns/current/briefing/").status_code for api in apis] == [200, 200]
    assert not by_caretaker(play(game))
    if how == "date":
        game.seats.update(away_until=timezone.now())
        sweep()
    elif how == "early":
        player_site(game).open().press("I am back")
    elif how == "handed back":
        site.open("table/").press("Hand it back")
    elif how == "removed":
        seating.remove_co_player(seat(game), friend, by=gm(game))
    elif how == "replaced":
        go(game, make_user())
    else:
        close_account(friend)
    assert (seat(game).user, seat(game).players) == (owner, [owner])
    assert seat(game).away == ("" if how in ("date", "early") else "caretaker")
    assert {api.get("turns/current/briefing/").status_code for api in apis} <= {401, 404}
    assert 200 not in {site.open(page).status for page in ("table/", "play/f1/")}
    assert not Token.objects.filter(user=friend, game=game).exists()


def test_a_friend_sees_nothing_until_they_agree_and_may_decline(game):
    friend, until = make_user("friend"), in_days(5).date().isoformat()
    page = player_site(game).open(f"/games/{game.pk}/away/")
    page = page.press("Hand over the seat", until=until, deputy=friend.username.upper())
    assert "has not answered yet" in page.text("#absence")
    assert seat(game).away_until.isoformat() == f"{until}T00:00:00+00:00"
    assert friend.username not in as_player(game, "f2").get().content.decode()
    site = Site(friend, "/")
    assert site.open(f"/games/{game.pk}/play/f1/").status == 404
    lobby = site.open()
    assert "asks you" not in lobby.press("Decline").text()
    assert "has declined" in news(game)[-1] + news(game)[0]
    assert "not being asked" in lobby.press("Agree").text("body")
    go(game, friend)
    assert site.open().press("Agree").path == f"/games/{game.pk}/play/f1/"


def test_nobody_who_knows_a_rivals_secrets_can_be_a_deputy(game):
    former, referee, twice = with_deputy(game), make_user(), make_user()
    away.come_back(seat(game), by=seat(game).user)
    seating.name_referee(game, referee, by=gm(game))
    for user in (seat(game, "f3").user, seat(game, "f2").user, referee, former):
        with pytest.raises(RefusedError):
            go(game, user, "f2")
    assert not seat(game, "f2").away
    go(game, former)
    go(game, twice, "f2"), go(game, twice, "f3")
    away.answer_request(twice, game.pk, "f2", agrees=True)
    with pytest.raises(RefusedError, match="already plays"):
        away.answer_request(twice, game.pk, "f3", agrees=True)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_deputy_reads_messages_only_if_allowed_and_never_the_players_notes(game, allowed):
    as_player(game, "f2").post("conversations/", {"to": ["f1"], "text": "Strike at dawn"})
    key = seat(game).memberships.get().conversation_id
    write_notes(seat(game).user, game, "Trust nobody", None, as_gm=False)
    friend = with_deputy(game, deputy_reads_messages=allowed)
    site = Site(friend, f"/games/{game.pk}/play/f1/")
    routes = [
        "conversations/",
        f"conversations/{key}/",
        "seat/notes/",
        "notices/",
        "turns/current/situation/",
    ]
    for api in (Api(game, friend), Api(game, friend, seat=seat(game))):
        read = "".join(api.get(route).content.decode() for route in routes)
        assert ("Strike at dawn" in read, "Trust nobody" in read) == (allowed, False)
        assert ("A message is unread" in api.get("turns/current/situation/").text) <= allowed
        assert (api.post(f"conversations/{key}/", {"text": "Agreed"}).status_code == 201) == allowed
    read = "".join(
        site.open(page).source for page in ("", "messages/", f"messages/{key}/", f"/games/{game.pk}/notes/")
    )
    assert ("Strike at dawn" in read, "Trust nobody" in read) == (allowed, False)
    assert b"Trust nobody" in as_player(game).get("seat/notes/").content


def test_the_api_hands_over_and_takes_back(game):
    api, friend = as_player(game), make_user("friend")
    theirs = Api(game, friend)
    for days in (-1, 400):
        assert api.put("seat/away/", {"until": in_days(days).isoformat()}).status_code == 409
    plan = {"until": in_days(3).isoformat(), "deputy": friend.username}
    assert [api.put("seat/away/", plan).json()["played_by"] for _ in range(2)] == ["caretaker"] * 2
    assert sum("is away" in text for text in logged(game)) == 1
    [asked] = theirs.client.get("/api/v1/me/deputy-requests/").json()["requests"]
    route = f"/api/v1/me/deputy-requests/{asked['game']}/{asked['faction']}/"
    assert theirs.client.post(route, json.dumps({"agree": True}), "application/json").status_code == 204
    assert theirs.put("seat/away/", plan | {"deputy_reads_messages": True}).status_code == 409
    assert api.get("seat/away/").json()["played_by"] == "deputy"
    assert api.client.delete(f"{api.root}seat/away/").status_code == 204
    assert (api.get("seat/away/").json()["played_by"], theirs.get().status_code) == (None, 404)


@pytest.mark.parametrize("absence", Game.Absence.values)
def test_missed_turns_mark_a_player_as_away_and_never_cost_the_seat(db, absence):
    game = make_game(absence_limit=2, absence=absence)
    api = as_player(game)
    for senders in (["f2", "f3"], ["f2"], ["f2", "f3"]):
        for faction in senders:
            send(game, "", faction)
        last = play(game)
    assert [each.away for each in game.seats.exclude(user=None)] == [Seat.Away.CARETAKER, "", ""]
    assert by_caretaker(last)
    assert any("having missed 2 turns in a row" in text for text in news(game, "f2"))
    assert game.notices.filter(text__contains="You can replace").exists() == (absence == "vacate")
    assert api.put(f"turns/{game.current_turn().pk}/orders/", "").status_code == 200
    play(game)
    assert not seat(game).away


def test_an_absence_travels_in_an_archive(game, tmp_path):
    friend = with_deputy(game)
    document("export", game.pk, tmp_path / "game.zip")
    copy = seat(Game.objects.get(pk=document("import", tmp_path / "game.zip")["game"]))
    assert (copy.away, copy.deputy.username.startswith(friend.username)) == ("deputy", True)
    assert list(copy.co_players.all()) == list(copy.past_deputies.all()) == [copy.deputy]

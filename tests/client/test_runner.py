"""The client against the real routes, with the worker run whenever the client would sleep."""

import time

import httpx
import pytest
from django.test import Client as Browser

from newdawn.autoplay.bots import player_for
from newdawn.games.models import Game, Token, Turn
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.seats import joining
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn_client import Client, NewDawnError, run
from tests import hosted
from tests.builders import orders_from
from tests.hosted import gm, make_game, make_user, seat


def forward(request):
    headers = {name: value for name, value in request.headers.items() if name != "content-length"}
    answer = Browser().generic(
        request.method, request.url.raw_path.decode(), request.content, headers=headers
    )
    return httpx.Response(answer.status_code, headers=dict(answer.headers), content=answer.content)


def client_of(user, send=forward, **narrowing):
    return Client(
        "http://testserver", Token.objects.issue(user, **narrowing), transport=httpx.MockTransport(send)
    )


@pytest.fixture
def game(db, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: hosted.work())
    return make_game(humans=1, computers=["idle"], runs_when_ready=True)


@pytest.fixture
def remote(game):
    return client_of(seat(game).user, seat=seat(game)).game()


def sent(game):
    return [saved_orders(turn, seat(game)) for turn in game.turns.filter(state="published")]


def by_month(briefing):
    return f"mobilise industry {briefing['month']}"


def test_it_plays_each_month_once_and_marks_its_seat(game, remote):
    assert run(by_month, remote, months=2)["month"] == 3
    assert sent(game) == [orders_from("mobilise industry 1"), orders_from("mobilise industry 2")]
    assert seat(game).bot


def careless_text(briefing):
    careless_text.given = briefing
    yield "fly away\r\nmobilise industry 3"
    yield 'give "Nobody" 5 iron'
    yield "cash 1 gold"


def careless_json(briefing):
    careless_json.given = briefing
    good = [
        {"type": "mobilise", "flow": "industry", "points": 3.0},
        {"type": "cash", "good": "gold", "amount": 1},
    ]
    return (
        {"type": "fly"},
        good[0],
        7,
        {"type": "give", "to": "Nobody", "amount": 5, "good": "iron"},
        good[1],
    )


@pytest.mark.parametrize("play", [careless_text, careless_json])
def test_a_bot_is_given_and_loses_the_same_online_as_offline(game, remote, play, caplog):
    hosted.play(game)
    turn = game.current_turn()
    offline = player_for(f"{__name__}:{play.__name__}")(briefing_for(turn, seat(game)), rules_for(turn))
    given_offline = play.given
    run(play, remote, months=1)

    assert play.given == given_offline
    assert sent(game)[-1] == offline == orders_from("mobilise industry 3\ncash 1 gold")
    assert caplog.text.count('There is no order "fly"') == caplog.text.count('"Nobody".') == 2


def test_orders_for_a_month_that_was_rolled_back_meanwhile_are_thought_out_again(game, remote):
    months = []

    def play(briefing):
        months.append(briefing["month"])
        if months == [1, 2]:
            roll_back(game.turns.first(), "A mistake", reopen=True)
        return f"mobilise industry {len(months)}"

    run(play, remote, months=2)
    assert months == [1, 2, 1, 2]
    assert sent(game) == [orders_from("mobilise industry 3"), orders_from("mobilise industry 4")]


def test_losing_the_answer_to_every_write_and_a_long_outage_lose_and_double_nothing(game):
    lost, outage = set(), iter(range(60))

    def flaky(request):
        if game.current_turn().number == 2 and next(outage, None) is not None:
            raise httpx.ConnectError("Down")
        answer = forward(request)
        if request.method == "PUT" and request.url not in lost:
            lost.add(request.url)
            raise httpx.ReadError("Reset")
        return answer

    run(by_month, client_of(seat(game).user, flaky).game(game.pk), months=2)
    assert sent(game) == [orders_from("mobilise industry 1"), orders_from("mobilise industry 2")]
    assert next(outage, None) is None


def test_what_play_raises_is_raised_with_nothing_sent(game, remote):
    with pytest.raises(KeyError):
        run(lambda briefing: briefing["nothing"], remote)
    assert not game.current_turn().sheets.exists()


def test_it_stops_when_the_game_is_over(game, remote):
    game.turns.update(state=Turn.State.FINISHED)
    assert run(pytest.fail, remote)["month"] == 1


def test_it_accepts_an_invitation_and_waits_for_the_start(db, monkeypatch):
    game = open_game(Game(name="Soon"), make_user(), Choices(factions=2))
    link = f"http://testserver/join/{joining.invite(game, by=gm(game)).code}/"
    monkeypatch.setattr(time, "sleep", lambda seconds: start_game(game, by=gm(game)))
    assert client_of(make_user()).accept(link).wait()["number"] == 1


def test_a_token_for_all_games_must_be_told_which(game):
    with pytest.raises(NewDawnError, match=f"{game.pk}  Test game"):
        client_of(seat(game).user).game()


def test_a_gm_reads_and_plays_a_seat_through_every_method(game, monkeypatch):
    monkeypatch.setattr("newdawn.hosting.player.messages.PAGE", 1)
    client = client_of(gm(game))
    remote = client.game(game.pk, faction="f1")
    run(by_month, remote, months=1)
    first, _ = remote.turns()
    for text in ("One", "Two"):
        remote.write("f2", text)
    [conversation] = remote.conversations()

    assert [each["text"] for each in remote.messages(conversation["id"])] == ["Two", "One"]
    assert remote.orders(first["id"]) == [{"type": "mobilise", "flow": "industry", "points": 1}]
    assert remote.overview()["is_gm"]
    assert remote.ruleset()["name"] == "Standard"
    assert remote.history(first["id"])["months"] == []
    assert remote.dice(first["id"])["streams"][0]["name"] == "f1"
    assert "build" in [each["type"] for each in remote.options()]
    assert remote.evaluate_metacap({"type": "projectile", "caps": {"range": 3}})["size"] == 3
    assert list(client.lobby()) == []


def test_a_message_whose_answer_is_lost_is_sent_once(game):
    losses = iter(range(2))

    def flaky(request):
        answer = forward(request)
        if request.method == "POST" and next(losses, None) is not None:
            raise httpx.ReadError("Reset")
        return answer

    remote = client_of(seat(game).user, flaky).game(game.pk)
    conversation = remote.write("f2", "Peace?")
    assert [each["text"] for each in remote.messages(conversation["id"])] == ["Peace?"]
    assert next(losses, None) is None

"""Slash commands, from the signature to the reply."""

from datetime import timedelta
from functools import partial

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import CommandError

from newdawn.accounts.models import User
from newdawn.engine.orders.parsing import write_text
from newdawn.games.models import HandRoll
from newdawn.hosting import tasks
from newdawn.hosting.discord import callers, commands, replying
from newdawn.hosting.discord.channel import ChannelSettings, change_channel
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.models import UnsentText
from newdawn.hosting.player import orders
from newdawn.hosting.seats import seating
from newdawn.web.discord import deferring
from newdawn.web.limits import queues
from tests.hosted import FRONT, as_player, gm, make_game, make_user, news, play, seat, send
from tests.hosting.test_commands import document, run
from tests.site import player_site
from tests.web.discord.chat import KEY, Chat, call, signed, text_in
from tests.web.discord.reading import MARKED_UP, assert_inert, words

PING = b'{"id": "1", "type": 1}'
MOBILISE = "mobilise industry 10\n"


@pytest.fixture(autouse=True)
def registered(application, settings, clock, discord):
    settings.NEWDAWN_DISCORD_PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
    settings.NEWDAWN_URL = "https://dawn.example"
    return document("discord")


@pytest.fixture
def chat(discord, monkeypatch):
    """Makes a person's chat. Deferred work is done in the test's thread, which can see its database."""
    deferred = []
    monkeypatch.setattr(
        deferring, "_start", lambda *given: deferred.append(partial(deferring.finish, *given))
    )
    return partial(Chat, discord, deferred)


@pytest.fixture
def player(game, chat):
    return chat(seat(game).user)


def saved(game, faction="f1"):
    return write_text(orders.saved_orders(game.current_turn(), seat(game, faction)))


def test_one_command_registers_them_all(registered, discord, settings):
    names = ["status", "report", "orders", "ready", "action", "awaited", "roll"]
    assert [each["name"] for each in discord.commands] == names == list(commands.HANDLERS)
    assert registered["endpoint"] == "https://dawn.example/discord/interactions/"
    assert registered["redirect"] == "https://dawn.example/accounts/discord/login/callback/"
    settings.NEWDAWN_DISCORD_SECRET = "wrong"
    with pytest.raises(CommandError, match="does not accept"):
        run("discord")
    settings.NEWDAWN_DISCORD_PUBLIC_KEY = ""
    with pytest.raises(CommandError, match="Set NEWDAWN_DISCORD_PUBLIC_KEY first"):
        run("discord")


def test_only_a_fresh_request_that_discord_signed_is_answered():
    good = signed(PING)
    assert call(PING, good).json() == call(PING, signed(PING, age=300)).json() == {"type": 1}
    refused = [
        {},
        signed(PING, key=Ed25519PrivateKey.from_private_bytes(bytes(32))),
        signed(PING + b" "),
        signed(PING, age=301),
        signed(PING, age=-301),
        good | {"X-Signature-Timestamp": signed(PING, age=1)["X-Signature-Timestamp"]},
        good | {"X-Signature-Timestamp": "9" * 5000},
        *(good | {"X-Signature-Ed25519": each} for each in ("", "zz", "é", "00" * 64, "00")),
    ]
    assert {call(PING, headers).status_code for headers in refused} == {401}
    assert call(b"[]", signed(b"[]")).status_code == 400


def test_somebody_with_no_link_or_a_suspended_account_is_told_how_to_link(game, chat, player):
    User.objects.update(is_active=False)
    for person in (chat(), player):
        assert "Link your Discord account first" in words(person.say("status"))
        assert person.deliver(person.command("status", kind=4, game="")) == {"choices": []}


def test_status_and_report_are_the_callers_own(war, chat):
    red, green = chat(seat(war).user), chat(seat(war, "f3").user, channel=None)
    assert "no report until" in words(red.say("report"))
    play(war)
    send(war, MOBILISE)
    nation = as_player(war).get("turns/current/briefing/").json()["nation"]

    status = words(red.say("status"))

    assert f"{seat(war).name}, February, year 1" in status
    assert f"Wealth {nation['economy']['stocks']['wealth']:,}" in status
    assert "You have saved 1 order, and are not ready." in status
    assert "You have saved 0 orders" in words(green.say("status"))
    assert f"at {FRONT}" in words(red.say("report"))
    assert f"at {FRONT}" not in words(green.say("report"))


def test_the_game_is_the_one_named_or_the_channels_or_else_is_asked_for(game, chat, discord):
    user, other = seat(game).user, make_game(name="Other Table")
    make_game(name="Other secret")
    seating.seat_player(seat(other, "f2"), user, by=gm(other))
    change_channel(other, ChannelSettings(webhook=discord.hook(channel="77").url), by=gm(other))
    tasks.post()
    anywhere, there = chat(user), chat(user, channel="77")

    assert "Other Table or Test game" in words(anywhere.say("status"))
    offered = anywhere.deliver(anywhere.command("status", kind=4, game="oth"))
    assert offered == {"choices": [{"name": "Other Table", "value": other.pk}]}
    for reply in (
        there.say("status"),
        *(anywhere.say("status", game=each) for each in (other.pk, " other  TABLE")),
    ):
        assert f"/games/{other.pk}/play/f2/" in reply["embeds"][0]["url"]
    assert game.pk in there.say("status", game="test")["embeds"][0]["url"]
    assert words(there.say("status", game="Other secret")) == words(there.say("status", game="Nowhere"))


class TestOrders:
    def test_the_box_shows_the_list_and_replaces_it(self, game, player):
        send(game, MOBILISE)
        modal = player.open_orders()
        assert text_in(modal) == MOBILISE
        assert "has 2 orders saved" in words(player.submit(modal, "Mobilize Industry 5\r\n\r\naction “Hail”"))
        assert [each.type for each in orders.saved_orders(game.current_turn(), seat(game))] == [
            "mobilise",
            "action",
        ]
        player.submit(player.open_orders(), "")
        assert saved(game) == ""

    def test_a_list_with_an_error_saves_nothing_and_comes_back_to_be_mended(self, game, player):
        typed = f"{MOBILISE}fly {MARKED_UP}"
        [problem] = as_player(game).post("turns/current/check/", typed).json()["problems"]
        reply = player.submit(player.open_orders(), typed)
        assert f"Line 2 (fly {MARKED_UP}): {problem['message']}" in words(reply)
        assert_inert(reply)
        assert saved(game) == text_in(player.open_orders(afresh=True)) == ""

        modal = player.open_orders()
        assert text_in(modal) == typed
        player.submit(modal, MOBILISE)
        assert (saved(game), UnsentText.objects.count()) == (MOBILISE, 0)

    @pytest.mark.parametrize(
        ("change", "reason"),
        [
            (lambda game: send(game, "mobilise industry 3"), "have changed since you read them"),
            (play, "has been published"),
            (lambda game: roll_back(play(game), "Again", reopen=True), "superseded by a rollback"),
        ],
        ids=["the list", "the month", "a rollback"],
    )
    def test_a_stale_box_is_refused_and_its_text_is_kept(self, game, player, change, reason):
        modal = player.open_orders()
        change(game)
        before = saved(game)
        assert reason in words(player.submit(modal, MOBILISE))
        assert saved(game) == before == text_in(player.open_orders())
        assert MOBILISE.strip() in player_site(game).open("orders/text/").text()

    def test_a_box_is_refused_once_its_player_has_another_seat_or_none(self, game, player):
        modal, user = player.open_orders(), seat(game).user
        seating.vacate(seat(game), by=gm(game))
        assert "in no game" in words(player.submit(modal, MOBILISE))
        seating.seat_player(seat(game, "f2"), user, by=gm(game))
        assert "no longer play" in words(player.submit(modal, MOBILISE))
        assert saved(game) == saved(game, "f2") == ""

    @pytest.mark.parametrize("text", ["a" * 4000, "🌅" * 2000], ids=["letters", "emoji"])
    def test_a_list_too_long_for_the_box_is_never_cut_to_fit(self, game, player, text):
        send(game, f'action "{text}"')
        assert "Change them on the site" in words(player.say("orders"))

    def test_a_paste_that_the_box_cut_is_not_saved(self, game, player):
        # What is left of it is a sound list, with the last order missing.
        pasted = f"{MOBILISE}# {'note ' * 900}\naction Hail"
        assert "may have cut your list" in words(player.submit(player.open_orders(), pasted))
        assert saved(game) == ""


def test_ready_is_set_and_taken_back_and_can_close_the_turn(db, chat):
    game = make_game(humans=2, runs_when_ready=True)
    first, second = (chat(each.user) for each in game.seats.all())
    first.say("ready")
    assert "is not ready" in words(first.say("ready", ready=False))
    second.say("ready")
    assert f"Not ready yet: {seat(game).name}." in words(chat(gm(game)).say("awaited"))
    assert "are closed" in words(first.say("ready"))
    assert game.current_turn().state == "resolving"


def test_an_action_joins_the_list_once_however_often_it_is_delivered(game, player):
    send(game, MOBILISE)
    interaction = player.command("action", text=MARKED_UP)
    for _ in range(3):
        player.deliver(interaction)
        assert_inert(player.wait(interaction))
    first, action = orders.saved_orders(game.current_turn(), seat(game))
    assert (first.type, action.text) == ("mobilise", MARKED_UP)


@pytest.mark.parametrize(("name", "options"), [("ready", {}), ("action", {"text": "Hail"})])
def test_a_command_that_waited_past_the_deadline_does_not_land_in_the_next_month(game, player, name, options):
    player.deliver(interaction := player.command(name, **options))
    play(game)
    assert "has been published" in words(player.wait(interaction))
    assert not game.current_turn().sheets.exists()
    assert UnsentText.objects.filter(text__contains="Hail").exists() == (name == "action")


def test_only_a_gm_rolls_or_asks_who_is_awaited(game, chat, player):
    master, throw = chat(gm(game)), {"dice": "3D6", "purpose": "Omens"}
    game.spectators.add(watcher := make_user())
    for reply in (player.say("roll", **throw), player.say("awaited")):
        assert "Only a GM" in words(reply)
    assert "in no game" in words(chat(watcher).say("roll", **throw))
    assert "You play no seat" in words(master.say("orders"))
    assert "Write dice like" in words(master.say("roll", dice="lots", purpose="Omens"))
    assert not HandRoll.objects.exists()

    reply = master.say("roll", **throw)
    assert str(HandRoll.objects.get()) in words(reply)
    assert news(game) == []
    master.say("roll", **throw, audience="whispered", faction=seat(game).name, target=10)
    assert (news(game), news(game, "f2")) == ([str(HandRoll.objects.last())], [])


def test_a_gm_who_plays_is_seen_to_roll_as_on_the_site(game, chat):
    seating.seat_player(seat(game), gm(game), by=gm(game))
    chat(gm(game)).say("roll", dice="d20", purpose="Omens")
    assert "the secret rolls" in news(game, "f2")[-1]


def test_commands_and_the_api_share_each_limit(game, player, settings):
    settings.NEWDAWN_API_LIMITS = settings.NEWDAWN_API_LIMITS | {"checks": 1, "requests": 3}
    as_player(game).put(f"turns/{game.current_turn().pk}/orders/", "")
    reply = words(player.submit(player.open_orders(), MOBILISE))
    assert "The limit is 1 checks a minute" in reply
    assert reply.endswith(f"**What you typed**\n{MOBILISE.strip()}")
    assert "The limit is 3 requests a minute" in words(player.say("ready"))
    assert (saved(game), game.current_turn().sheets.get().ready) == ("", False)


def test_slow_rules_keep_the_three_second_rule(game, player, clock, monkeypatch):
    def slow(work):
        return lambda *given: (clock.advance(seconds=40), work(*given))[1]

    monkeypatch.setattr(orders, "check_orders", slow(orders.check_orders))
    began = clock.now
    assert "1 order saved" in words(player.submit(player.open_orders(), MOBILISE))
    assert clock.now - began == timedelta(seconds=40)

    # The stand-in does hold the endpoint to it.
    monkeypatch.setattr(callers, "linked_user", slow(callers.linked_user))
    with pytest.raises(AssertionError, match="did not respond"):
        player.say("status")


def test_discord_is_answered_while_the_players_queue_is_taken(transactional_db, game, discord):
    player = Chat(discord, [], user := seat(game).user)
    with queues.ORDINARY.place(user.pk, game.pk), queues.ORDINARY.place("127.0.0.1", None):
        player.deliver(interaction := player.command("ready"))
        assert not game.current_turn().sheets.exists()
    assert discord.replies[interaction["token"]].edited.wait(60)
    assert game.current_turn().sheets.get().ready


@pytest.mark.parametrize(
    ("answers", "waits", "arrives"),
    [
        ([(404, {}, {"code": 10015})], [0, 1], True),
        ([(429, {}, {"retry_after": 7.5})], [0, 7.5], True),
        ([(429, {}, {"retry_after": 900})], [0], False),
        ([(502, {}, "")] * 9, [0, 1, 4], False),
    ],
    ids=["too soon", "429", "a long 429", "down"],
)
def test_a_reply_is_tried_a_few_times_and_the_work_stands(
    game, player, discord, monkeypatch, caplog, answers, waits, arrives
):
    monkeypatch.setattr(replying, "sleep", (waited := []).append)
    discord.answers = list(answers)
    assert (player.say("ready") is not None, waited) == (arrives, waits)
    assert game.current_turn().sheets.get().ready
    assert "token-" not in caplog.text


def test_a_command_that_fails_says_so_and_quotes_nothing(game, player, monkeypatch):
    monkeypatch.setattr(commands, "report_card", lambda *given: {}["a secret"])
    reply = words(player.say("report"))
    assert "The server failed" in reply
    assert "secret" not in reply

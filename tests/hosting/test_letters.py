"""Notices by mail and Discord. Nothing here leaves the process: Discord is a mock transport."""

import json
from datetime import timedelta
from smtplib import SMTPException
from threading import Event, Thread

import httpx
import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.utils import timezone
from pydantic import ValidationError

from newdawn.hosting import channels, courier, messages, outbox
from newdawn.hosting.models import Letter, Subscription, Topic
from newdawn.hosting.notices import announce
from newdawn.hosting.subscriptions import Preferences, set_preferences
from tests.hosted import make_game, make_user, play, seat, send

WEBHOOK = "https://discord.com/api/webhooks/123/abc-DEF_4"


class Discord:
    def __init__(self):
        self.requests, self.answer = [], lambda request: httpx.Response(204)

    def __call__(self, request):
        self.requests.append(request)
        return self.answer(request)

    @property
    def posts(self):
        return [json.loads(request.content) for request in self.requests]


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    mock = Discord()
    monkeypatch.setattr(channels, "_client", lambda: httpx.Client(transport=httpx.MockTransport(mock)))
    return mock


def subscribe(user, mail=(), discord=(), verified=True, **others):
    EmailAddress.objects.create(user=user, email=f"{user.username}@example.org", verified=verified)
    set_preferences(user, Preferences(mail=mail, discord=discord, webhook=WEBHOOK, **others))


def deliver():
    for channel in Letter.Channel:
        courier.deliver(channel)


def test_each_player_hears_of_a_turn_once_and_only_as_they_chose(game, discord, mailoutbox, settings):
    settings.NEWDAWN_URL = "https://dawn.example"
    partner = make_user()
    seat(game).co_players.add(partner)
    subscribe(seat(game).user, mail=[Topic.PUBLISHED])
    subscribe(partner, discord=[Topic.PUBLISHED])
    subscribe(seat(game, "f2").user, mail=[Topic.MESSAGE], discord=[Topic.DEADLINE])

    play(game)
    assert (mailoutbox, discord.requests) == ([], [])
    deliver()
    deliver()

    (mail,), (post,) = mailoutbox, discord.posts
    assert mail.to == [f"{seat(game).user.username}@example.org"]
    assert mail.body == f"The results of January, year 1 are in.\nhttps://dawn.example/games/{game.pk}/"
    assert "The results of January, year 1 are in." in post["content"]
    assert str(discord.requests[0].url) == WEBHOOK


def test_an_address_that_was_never_confirmed_gets_no_mail(game, mailoutbox):
    subscribe(seat(game).user, mail=[Topic.PUBLISHED], verified=False)
    play(game)
    deliver()
    assert mailoutbox == []
    assert "no confirmed mail address" in Letter.objects.get().failure


def test_only_those_who_have_sent_nothing_are_warned_of_a_deadline(game, mailoutbox):
    for faction, hours in (("f1", 6), ("f2", 6), ("f3", 2)):
        subscribe(seat(game, faction).user, mail=[Topic.DEADLINE], warning_hours=hours, zone="Asia/Tokyo")
    send(game, "", "f2")
    game.turns.update(deadline=timezone.now() + timedelta(hours=5))

    outbox.remind()
    outbox.remind()
    deliver()

    (mail,) = mailoutbox
    assert mail.to == [f"{seat(game).user.username}@example.org"]
    assert "JST. You have sent none." in mail.body


def test_a_paused_game_warns_nobody(game):
    subscribe(seat(game).user, mail=[Topic.DEADLINE])
    game.turns.update(deadline=timezone.now() + timedelta(hours=1))
    game.paused = timezone.now()
    game.save()
    outbox.remind()
    assert not Letter.objects.exists()


def test_a_run_of_messages_brings_one_letter_and_no_private_word_is_in_any(game, discord):
    subscribe(seat(game, "f2").user, discord=[Topic.MESSAGE, Topic.GM])
    key = messages.start(seat(game), messages.Opening(to=("f2",), title="Plot", text="Attack at dawn"))
    messages.reply(seat(game), key, messages.Reply(text="Or at dusk"))
    announce(game, "You rolled 17", seats=[seat(game, "f2")])
    deliver()
    assert len(discord.posts) == 2
    assert not [
        word for word in ("dawn", "dusk", "Plot", "17", seat(game).name) if word in str(discord.posts)
    ]


def test_names_stay_text_in_discord_and_in_mail(db, discord, mailoutbox):
    game = make_game(name="@everyone [a](https://x.example) <@1>\n**b")
    subscribe(seat(game).user, mail=[Topic.PUBLISHED], discord=[Topic.PUBLISHED])
    play(game)
    deliver()

    (post,), (mail,) = discord.posts, mailoutbox
    assert post["allowed_mentions"] == {"parse": []}
    assert not [mark for mark in ("@everyone", "[a](", "https://", "<@1>", "**b") if mark in post["content"]]
    assert mail.subject.startswith("@everyone [a](https://x.example) <@1> **b: ")
    assert mail.message().get_content_type() == "text/plain"


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://example.org/https://discord.com/api/webhooks/1/a",
        "https://notdiscord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/api/webhooks/1/a\nb",
    ],
)
def test_only_discords_own_webhooks_are_taken(address):
    assert Preferences(webhook=f" {WEBHOOK}\n").webhook == WEBHOOK
    with pytest.raises(ValidationError, match="Copy the webhook's URL from Discord"):
        Preferences(webhook=address)


def test_the_host_is_checked_again_as_a_letter_is_sent(game, discord):
    subscribe(seat(game).user, discord=[Topic.PUBLISHED])
    Subscription.objects.update(webhook="https://example.org/api/webhooks/1/a")
    play(game)
    deliver()
    assert discord.requests == []


def refuse(request):
    raise httpx.ConnectTimeout(str(request.url))


@pytest.mark.parametrize(
    ("answer", "tries"),
    [
        (lambda request: httpx.Response(307, headers={"Location": "https://example.org/"}), 1),
        (lambda request: httpx.Response(404), 1),
        (lambda request: httpx.Response(429), 5),
        (refuse, 5),
    ],
    ids=["a redirect", "gone", "busy", "dead"],
)
def test_only_a_passing_failure_is_tried_again_and_not_for_ever(game, discord, answer, tries, caplog):
    discord.answer = answer
    subscribe(seat(game).user, discord=[Topic.PUBLISHED])
    play(game)
    deliver()
    deliver()
    assert len(discord.requests) == 1

    while Letter.objects.exclude(due=None).update(due=timezone.now()):
        deliver()

    assert [str(request.url) for request in discord.requests] == [WEBHOOK] * tries
    assert Letter.objects.get().failure
    assert "abc-DEF_4" not in Letter.objects.get().failure + caplog.text


def test_a_failing_mail_server_is_tried_again(game, monkeypatch):
    def fail(*arguments):
        raise SMTPException

    monkeypatch.setattr(channels, "send_mail", fail)
    subscribe(seat(game).user, mail=[Topic.PUBLISHED])
    play(game)
    deliver()
    assert Letter.objects.get().due > timezone.now()


def test_turns_run_while_an_endpoint_hangs(transactional_db, game, discord):
    reached, released = Event(), Event()

    def hang(request):
        reached.set()
        released.wait(60)
        return httpx.Response(204)

    def carry():
        courier.deliver(Letter.Channel.DISCORD)
        connection.close()

    discord.answer = hang
    subscribe(seat(game).user, discord=[Topic.PUBLISHED])
    play(game)
    stuck = Thread(target=carry)
    stuck.start()
    try:
        assert reached.wait(60)
        assert play(game, 2).state == "published"
        assert stuck.is_alive()
    finally:
        released.set()
        stuck.join()

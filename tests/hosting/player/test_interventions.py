"""What a GM does in a seat's name is told to its players."""

from datetime import timedelta

import pytest
from django.utils import timezone

from newdawn.hosting.models import Letter, Notice, Subscription, Topic
from newdawn.hosting.player.interventions import TITLE
from newdawn.hosting.seats import seating
from tests.hosted import LONG_GUN, Api, as_gm, as_player, gm, logged, make_user, news, play, seat, send
from tests.site import Site, player_site


def route(game, name):
    return f"turns/{game.current_turn().pk}/{name}/?faction=f1"


def in_the_seat(game):
    return Site(gm(game), f"/games/{game.pk}/play/f1/")


def test_replaced_orders_are_told_line_by_line_to_that_seat_alone(game):
    send(game, 'mobilise industry 10\naction "Send envoys."')
    as_gm(game).put(route(game, "orders"), "mobilise industry 10\ngive f2 5 iron")

    assert news(game) == [f'{gm(game)} removed: action "Send envoys."\n{gm(game)} added: give "f2" 5 iron']
    assert 'added: give "f2" 5 iron' in player_site(game).open().text("#bulletins")
    assert news(game, "f2") == []
    assert logged(game) == [f"Changed the orders of {seat(game).name}."]


def test_a_token_for_the_seat_does_not_hide_the_gms_hand(game):
    Api(game, gm(game), seat=seat(game)).put(route(game, "orders"), "give f2 5 iron")
    assert news(game) == [f'{gm(game)} added: give "f2" 5 iron']


def test_an_undo_a_new_sequence_and_readiness_are_told(game):
    send(game, "build 1 Militia\nbuild 1 Farm")
    api = as_gm(game)
    api.put(route(game, "orders"), "build 1 Farm\nbuild 1 Militia")
    api.post(route(game, "orders/undo"))
    api.post(route(game, "orders/undo"))
    api.put(route(game, "ready"), {"ready": True})
    assert [line.removeprefix(f"{gm(game)} ") for line in news(game)[0].splitlines()] == [
        "put the orders in another sequence.",
        "put the orders in another sequence.",
        'removed: build 1 "Militia"',
        'removed: build 1 "Farm"',
        "marked you as ready.",
    ]


def test_the_pages_tell_of_it_too(game):
    in_the_seat(game).open("orders/give/action/").order("action", text="Disarm.")
    assert news(game) == [f'{gm(game)} added: action "Disarm."']


def test_drafts_are_told(game):
    (draft,) = as_player(game).post("turns/current/check/", LONG_GUN).json()["orders"]
    as_gm(game).post("drafts/?faction=f1", {"draft": draft})
    in_the_seat(game).open("designer/").press("Discard")
    saved, discarded = news(game)[0].splitlines()
    assert 'saved the draft: metacap "Long Gun"' in saved
    assert 'discarded the draft: metacap "Long Gun"' in discarded


def test_nothing_is_told_of_players_own_changes_or_of_no_change(game):
    seating.add_co_player(seat(game), sharer := make_user(), by=gm(game))
    as_player(game).put(route(game, "orders"), "give f2 5 iron")
    Api(game, sharer).put(route(game, "orders"), "give f2 6 iron")
    assert as_gm(game).put(route(game, "orders"), "give f2 6 iron").status_code == 200
    assert as_gm(game).put(route(game, "ready"), {"ready": False}).status_code == 200
    assert not Notice.objects.filter(title=TITLE)


def test_ten_changes_make_one_notice_and_one_mail_and_a_later_one_another(game):
    Subscription.objects.create(user=seat(game).user, mail=[Topic.GM])
    api = as_gm(game)
    for amount in range(1, 11):
        api.put(route(game, "orders"), f"give f2 {amount} iron")
    assert (len(news(game)), Letter.objects.count()) == (1, 1)
    assert news(game)[0].endswith('added: give "f2" 10 iron')
    assert "iron" not in Letter.objects.get().text

    Notice.objects.update(created=timezone.now() - timedelta(minutes=61))
    api.put(route(game, "orders"), "")
    assert news(game)[1:] == [f'{gm(game)} removed: give "f2" 10 iron']


@pytest.mark.parametrize("door", ["api", "page"])
def test_a_proclamation_in_a_seats_name_is_told(game, door):
    piece = {"title": "We yield", "text": "At once."}
    if door == "api":
        as_gm(game).post("proclamations/?faction=f1", piece)
    else:
        page = in_the_seat(game).open("proclamations/")
        page.press(page.html.select_one("main form button").text.strip(), "main", **piece)
    assert news(game) == [f"{gm(game)} has printed a proclamation in your name: We yield"]


def test_a_gm_can_neither_mark_a_players_messages_read_nor_dispute_for_them(game):
    sent = as_player(game, "f2").post("conversations/", {"to": ["f1"], "text": "War tomorrow."}).json()
    assert as_gm(game).put(f"conversations/{sent['id']}/read/?faction=f1", {"up_to": 1}).status_code == 204
    assert as_player(game).get("conversations/").json()["conversations"][0]["unread"] == 1
    answer = as_gm(game).post(f"turns/{play(game).pk}/disputes/?faction=f1", {"complaint": "Unfair."})
    assert (answer.status_code, seat(game).disputes.count()) == (409, 0)

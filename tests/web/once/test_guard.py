"""The guard's hard cases: copies that race, requests that are killed, and what a stored answer may show."""

from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import transaction
from django.db.models import F
from django.test import Client

from newdawn.factions.models import Article, Message
from newdawn.games.models import Game, Token
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import Receipt
from newdawn.hosting.notify import delivery
from newdawn.hosting.player import proclamations
from newdawn.web.once import middleware
from tests.hosted import Api, as_player, make_user, race, seat
from tests.site import Page, Site, fields_of, player_site

NEWS = {"title": "Hear", "text": "All is well."}
KEY = {"Idempotency-Key": "k1"}
PASSWORD = "a long walk north"


class Killed(BaseException):
    """Nothing of ours catches it, as nothing runs in a process that is killed."""


def age(**span):
    Receipt.objects.update(began=F("began") - timedelta(**span))


def twin(client):
    """The same browser, with the cookies that it has now."""
    other = Client(enforce_csrf_checks=True)
    other.cookies = deepcopy(client.cookies)
    return other


def test_a_second_press_gets_the_first_outcome_and_a_new_page_acts_again(game):
    site = player_site(game)
    page = site.open("proclamations/")
    assert [page.press("Print it", **NEWS).status for _ in range(2)] == [200, 200]
    assert Article.objects.count() == 1
    page.press("Print it", **NEWS | {"text": "Less well."})
    site.open("proclamations/").press("Print it", **NEWS)
    assert Article.objects.count() == 3


def test_a_late_second_press_is_told_that_it_did_nothing(game):
    page = player_site(game).open("proclamations/")
    page.press("Print it", **NEWS)
    assert "sent already" not in page.press("Print it", **NEWS).text()
    age(minutes=1)
    assert "sent already" in page.press("Print it", **NEWS).text()
    assert Article.objects.count() == 1


def test_a_refused_form_can_be_sent_again_unchanged(game, monkeypatch):
    def refuse(seat, proclamation):
        Game.objects.update(description="A change that is kept, as a typed text is.")
        raise RefusedError("Not now.")

    page = player_site(game).open("proclamations/")
    with monkeypatch.context() as patch:
        patch.setattr(proclamations, "proclaim", refuse)
        assert page.press("Print it", **NEWS).status == 400
    assert page.press("Print it", **NEWS).status == 200
    assert Article.objects.count() == 1


def test_a_form_that_saves_itself_can_go_back_to_an_earlier_value(game):
    page = player_site(game).open("economy/")
    version, seen = page.typed("version")[0], []
    start = page.typed("industry")[0]
    for points in (7, start, 7):
        answer = page.change("#plan", "plan-state", industry=points, version=version)
        version = player_site(game).open("economy/").typed("version")[0]
        seen.append((answer.status, player_site(game).open("economy/").typed("industry")[0]))
    assert seen == [(200, "7"), (200, start), (200, "7")]


def test_a_preview_leaves_no_receipt(game):
    page = player_site(game).open("orders/give/cash/")
    assert page.change("form:has(#preview)", "preview", amount=1, good="gold").status == 200
    assert not Receipt.objects.exists()


@pytest.mark.parametrize(
    ("path", "fields", "outcome"),
    [
        ("proclamations/", NEWS, lambda game: Article.objects.count()),
        (
            "orders/give/cash/",
            {"amount": 1, "good": "gold"},
            lambda game: game.current_turn().sheets.get().earlier.count(),
        ),
    ],
)
def test_copies_that_run_at_once_act_once_and_get_one_answer(
    transactional_db, game, monkeypatch, path, fields, outcome
):
    site = player_site(game)
    sent = fields_of(site.open(path).html.select_one("main form:has(.field)")) | fields
    # As if each were in a process of its own, and none had yet found a receipt.
    monkeypatch.setattr(
        "newdawn.web.limits.middleware.LimitsMiddleware.__call__",
        lambda self, request: self.get_response(request),
    )
    together, run = Barrier(4), middleware.OnceMiddleware._run
    monkeypatch.setattr(middleware.OnceMiddleware, "_run", lambda *args: (together.wait(30), run(*args))[1])

    answers = race(*[lambda: twin(site.client).post(site.root + path, sent)] * 4)

    assert len({(each.status_code, each["Location"]) for each in answers}) == 1
    assert sum("Idempotent-Replayed" in each for each in answers) == 3
    assert outcome(game) == 1


def kill_while_proclaiming(game, monkeypatch, *, committed):
    def killed(*args, proclaim=proclamations.proclaim):
        with transaction.atomic():
            proclaim(*args)
            if not committed:
                raise Killed
        raise Killed

    api = as_player(game)
    api.get()
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(proclamations, "proclaim", killed)
        api.post("proclamations/", NEWS, **KEY)
    return api


def test_a_request_killed_before_its_commit_can_be_sent_again_at_once(transactional_db, game, monkeypatch):
    api = kill_while_proclaiming(game, monkeypatch, committed=False)
    assert api.post("proclamations/", NEWS, **KEY).status_code == 204
    assert Article.objects.count() == 1


def test_a_request_killed_after_its_commit_is_not_done_again(transactional_db, game, monkeypatch, settings):
    api = kill_while_proclaiming(game, monkeypatch, committed=True)
    clock = iter(range(0, 1000, 20))
    monkeypatch.setattr(middleware, "monotonic", lambda: next(clock))

    waiting = api.post("proclamations/", NEWS, **KEY)
    age(seconds=settings.NEWDAWN_TIME_LIMIT)
    later = api.post("proclamations/", NEWS, **KEY)

    assert (waiting.status_code, waiting.json()["code"], waiting["Retry-After"]) == (409, "in_progress", "1")
    assert (later.status_code, later.json()["code"]) == (409, "answer_lost")
    assert Article.objects.count() == 1


@pytest.mark.parametrize("cookies_arrived", [False, True])
def test_a_double_click_on_sign_in_signs_in(db, cookies_arrived):
    user = make_user()
    user.set_password(PASSWORD)
    user.save()
    site = Site(None, "/accounts/login/")
    sent = fields_of(site.open().html.select_one("main form")) | {
        "login": user.username,
        "password": PASSWORD,
    }
    before = twin(site.client)
    site.client.post(site.root, sent)
    second = site.client if cookies_arrived else before
    assert "no game yet" in Page(second, second.post(site.root, sent, follow=True)).text()


def test_a_new_token_is_shown_again_only_to_its_maker_and_is_not_stored_readably(db):
    user = make_user()
    site = Site(user, "/bots/")
    form = site.open().html.select_one('form[action="/bots/tokens/"]')
    sent = fields_of(form) | {"name": "Mine"}
    first, second = (site.client.post(form["action"], sent) for _ in range(2))
    thief = twin(site.client)
    thief.force_login(make_user())
    stolen = thief.post(form["action"], sent)

    assert b"nd_" in first.content
    assert second.content == first.content
    assert (stolen.status_code, b"nd_" in stolen.content) == (409, False)
    assert Token.objects.count() == 1
    # Fernet's format: its version, a time, and then what only the key can read.
    assert Receipt.objects.get().answer.startswith("gAAAA")
    assert sent["csrfmiddlewaretoken"][0] not in str(list(Receipt.objects.values()))


def test_an_answer_is_erased_after_a_day_and_its_receipt_after_thirty(game):
    page = player_site(game).open("proclamations/")
    page.press("Print it", **NEWS)
    age(hours=23)
    delivery.remind_and_tidy()
    assert Receipt.objects.get().answer
    age(hours=2)
    delivery.remind_and_tidy()
    assert Receipt.objects.get().answer == ""
    assert "it was not done again" in page.press("Print it", **NEWS).text()
    assert Article.objects.count() == 1
    age(days=29)
    delivery.remind_and_tidy()
    assert not Receipt.objects.exists()


def test_a_call_with_a_key_acts_once_and_one_without_acts_each_time(game):
    api, letter = as_player(game), {"to": ["f2"], "text": "Hello"}
    first, second = (api.post("conversations/", letter, **KEY) for _ in range(2))
    assert (second.status_code, second.content, second["Content-Type"]) == (
        201,
        first.content,
        "application/json",
    )
    assert ("Idempotent-Replayed" in first, second["Idempotent-Replayed"]) == (False, "true")
    assert Message.objects.count() == 1
    for _ in range(2):
        api.post("conversations/", letter)
    assert Message.objects.count() == 3


def test_a_key_is_for_one_request_of_one_token(game):
    user = seat(game).user
    api = Api(game, user)
    assert api.post("proclamations/", {}, **KEY).status_code == 400
    assert api.post("proclamations/", NEWS, **KEY).status_code == 204
    for route, body in (("proclamations/", NEWS | {"text": "No."}), ("conversations/", NEWS)):
        refused = api.post(route, body, **KEY)
        assert (refused.status_code, refused.json()["code"]) == (422, "key_reused")
    assert "Idempotent-Replayed" not in as_player(game, "f2").post("proclamations/", NEWS, **KEY)
    user.tokens.all().delete()
    assert api.post("proclamations/", NEWS, **KEY).status_code == 401
    assert Article.objects.count() == 2


@pytest.mark.parametrize(
    ("key", "body", "status"),
    [("", NEWS, 400), ("k" * 256, NEWS, 400), ("k", b"x" * 3_000_000, 413), ("k\xff", {}, 400)],
    ids=["empty", "long", "large", "latin-1"],
)
def test_odd_keys_and_bodies_get_the_apis_own_answers(game, key, body, status):
    answer = as_player(game).post("proclamations/", body, **{"Idempotency-Key": key})
    assert (answer.status_code, answer["Content-Type"]) == (status, "application/json")


def test_the_schema_offers_the_key_on_every_post_and_nowhere_else(client):
    paths = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()["paths"]
    offered = {
        (method, any(each["name"] == "Idempotency-Key" for each in operation.get("parameters", ())))
        for operations in paths.values()
        for method, operation in operations.items()
    }
    assert offered == {("post", True), ("get", False), ("put", False), ("delete", False)}

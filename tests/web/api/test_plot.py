"""The plot through the API."""

import pytest

from newdawn.games.models import Game
from newdawn.hosting.gm.endings import end_game, unseal
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.setup.starting import start_game
from newdawn.writing.models import Picture
from tests.hosted import as_gm, as_player, gm, make_game, make_user, play, seat
from tests.hosting.test_commands import document
from tests.hosting.transfer.test_archive import exported
from tests.plots import dilemma, event, figure, gold, objective
from tests.site import Site, player_site
from tests.web.api.calls import Account
from tests.web.gm.console import lobby


def briefing(game, faction="f1"):
    return as_player(game, faction).get("turns/current/briefing/").json()


def held(game):
    return briefing(game)["nation"]["economy"]["stocks"]["gold"]


def test_the_simplest_item_happens_in_its_turn_and_is_in_its_report(game):
    item = {
        "title": "Comet",
        "text": "It burns.",
        "when": {"turn": 3},
        "to": ["f1"],
        "edits": [gold(4, "f1")],
    }
    made = as_gm(game).post("plot/", item)
    assert (made.status_code, made.json()["id"], made.json()["state"]) == (201, "P1", "scheduled")
    play(game, 2)
    assert ("Comet" in str(briefing(game)), held(game)) == (False, 5)
    turn = game.current_turn()
    assert as_gm(game).post(f"turns/{turn.pk}/dry-run/").json()["news"]["Plot"] == [
        f"Comet (P1): fired for {seat(game).name}."
    ]
    play(game)
    report = briefing(game)["report"]
    assert (report["month"], report["plot"][0]["text"], held(game)) == (3, "It burns.", 9)
    assert b"It burns." in as_player(game).get("turns/current/report/").content
    assert "Comet" not in str(briefing(game, "f2"))
    assert [each["state"] for each in as_gm(game).get("plot/").json()["items"]] == ["done"]

    as_gm(game).post(f"turns/{turn.pk}/rollback/", {"reason": "Again"})
    assert held(game) == 5
    play(game)
    assert held(game) == 9


def test_an_item_is_changed_tried_and_removed(game):
    api = as_gm(game)
    stored = api.post("plot/", dilemma()).json()["item"]
    assert api.put("plot/P1/", stored).status_code == 200
    assert api.put("plot/P1/", stored | {"title": "Doors"}).json()["item"]["title"] == "Doors"
    tried = api.post("plot/P1/try/", {}).json()["tryouts"]
    assert [each["answer"] for each in tried] == [None, "Open", "Shut"]
    assert api.post("plot/P1/try/", {"faction": "f2"}).status_code == 400
    assert api.post("plot/", event(to=["Nobody at all"])).status_code == 400
    assert [api.client.delete(f"{api.root}plot/P1/").status_code for _ in range(2)] == [204, 404]
    assert api.get("plot/").json() == {"items": []}


@pytest.mark.parametrize(
    "orders", ["answer Q1 Open", {"orders": [{"type": "answer", "dilemma": "Q1", "choice": "Open"}]}]
)
def test_a_player_answers_in_text_or_json_and_the_computer_gets_the_default(db, orders):
    game = make_game(2, computers=["builder"])
    as_gm(game).post("plot/", dilemma(to=[]))
    play(game)
    assert b"Q1, Gates: choose" in as_player(game).get("turns/current/report/").content
    assert as_player(game).put(f"turns/{game.current_turn().pk}/orders/", orders).status_code == 200
    play(game)
    fired = as_gm(game).get("plot/P1/").json()["fired"]
    assert [(each["answer"], each["by_default"]) for each in fired.values()] == [
        ("Open", False),
        ("Shut", True),
        ("Shut", True),
    ]


def test_a_change_of_plot_leaves_orders_and_readiness_alone(game):
    api, turn = as_player(game), game.current_turn()
    api.put(f"turns/{turn.pk}/orders/", "mobilise industry 3")
    api.put(f"turns/{turn.pk}/ready/", {"ready": True})
    routes = ("", "turns/", "notices/", "turns/current/orders/")
    before = [api.get(route).content for route in routes]
    as_gm(game).post("plot/", objective(figure("gold", 9)))
    assert [api.get(route).content for route in routes] == before
    assert len(saved_orders(turn, seat(game))) == 1


def test_a_plot_is_written_in_the_lobby_and_the_game_starts_with_it(db):
    game = lobby()
    assert as_gm(game).post("plot/", event(edits=[gold(4)])).json()["id"] == "P1"
    assert list(as_gm(game).get("scenario/").json()["plot"]) == ["P1"]
    start_game(game, by=gm(game))
    game = Game.objects.get(pk=game.pk)
    play(game)
    assert list(as_gm(game).get("plot/P1/").json()["fired"]) == ["f1"]


def test_a_picture_is_seen_only_by_those_whom_its_text_has_reached(game):
    first, second = (
        Picture.objects.create(game=game, key=key, data=b"x", size=1, width=1, height=1)
        for key in ("a" * 12, "b" * 12)
    )
    item = dilemma(text=f"![A map]({first.address})")
    item["dilemma"]["choices"][0]["outcome"] = f"![Guests]({second.address})"
    as_gm(game).post("plot/", item)

    def seen(faction):
        site = player_site(game, faction).client
        return [site.get(f"/games/{game.pk}/pictures/{each.key}/").status_code for each in (first, second)]

    assert seen("f1") == [404, 404]
    play(game)
    assert (seen("f1"), seen("f2")) == ([200, 404], [404, 404])
    as_player(game).put(f"turns/{game.current_turn().pk}/orders/", "answer Q1 Open")
    play(game)
    assert seen("f1") == [200, 200]


@pytest.mark.slow
def test_a_shipped_scenario_is_downloaded_without_its_plot(db):
    user = make_user()
    for file in (Account(user).get("scenarios/europe/"), Site(user, "").client.get("/scenarios/europe.json")):
        assert (file.json()["plot"], list(file.json()["custom_figures"])) == ({}, ["standing"])
        assert b"Switchyard" not in file.content


@pytest.mark.slow
def test_a_game_with_a_plot_replays_from_its_archive(game, tmp_path):
    as_gm(game).post("plot/", dilemma(edits=[gold(3)]))
    play(game)
    as_player(game).put(f"turns/{game.current_turn().pk}/orders/", "answer Q1 Open")
    play(game)
    unseal(end_game(game.current_turn(), "The end.", by=gm(game)), by=gm(game))
    assert held(game) == 6
    assert document("verify", exported(game, tmp_path))["replayed"] == [1, 2]

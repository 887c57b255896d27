"""Held results, failures and seeds are the GM's alone. Other secrets are in tests/web/secrecy."""

from newdawn.games.models import Stream
from newdawn.hosting.worker import resolution
from tests.hosted import (
    LONG_GUN,
    WAR_GAME,
    as_gm,
    as_player,
    make_game,
    play,
)
from tests.web.api.routes import METACAP

ORDERS = f"{LONG_GUN}\nmobilise research 100"
READS = ("briefing", "orders", "dice", "options", "suggestion", "history", "ruleset")
READS += ("situation", "summary", "report", "tables/designs", "tables/hexes", "map")
ARMED = {"type": "design", "name": "Squad", "template": "unit_t", "parts": ["Boots", "Rifles"]}


def seen_by(api, game):
    """Every answer that is about the world, with its ETag."""
    answers = [api.post("metacaps/evaluate/", {"type": "projectile", "caps": {"range": 3}})]
    answers += [api.post("wargame/", WAR_GAME)]
    answers += [api.post("metacaps/estimate/", METACAP), api.post("designs/evaluate/", ARMED)]
    for turn in game.turns.all():
        answers += [api.get(f"turns/{turn.pk}/{route}/") for route in READS]
        answers += [api.post(f"turns/{turn.pk}/check/", text) for text in (ORDERS, "fly")]
    assert {answer.status_code for answer in answers} == {200}
    return [(answer.content, answer.get("ETag")) for answer in answers]


def test_a_held_result_is_the_gms_alone(db):
    game = make_game(review=True)
    api = as_player(game)
    before = seen_by(api, game)
    play(game)
    assert seen_by(api, game) == before
    assert as_gm(game).get("turns/current/world/?at=end").json()["month"] == 2


def test_why_a_turn_failed_is_the_gms_alone(game, monkeypatch):
    monkeypatch.setattr(resolution, "play_month", lambda *arguments: {}["jamming"])
    play(game)
    for route in ("", "turns/", "turns/current/", "notices/"):
        assert b"jamming" in as_gm(game).get(route).content
        assert b"jamming" not in as_player(game).get(route).content


def test_no_route_or_log_shows_an_unrevealed_seed(game, caplog):
    api, first = as_gm(game), play(game)
    routes = ["", "briefing/", "orders/", "dice/", "world/", "rolls/"]
    shown = caplog.text + "".join(
        api.get(f"turns/{turn.pk}/{route}?faction=f1").content.decode()
        for turn in game.turns.all()
        for route in routes
    )
    revealed = [stream for stream in Stream.objects.all() if stream.seed.hex() in shown]
    assert revealed == list(first.streams.filter(name__in=["f1", "battles"]))

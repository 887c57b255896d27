"""A secret that reaches a player is the worst fault."""

from newdawn.engine.gm.edits import AddFlaw, apply_edit
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.games.models import Stream
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.worker import resolution
from tests.hidden_figures import SECRET_FIGURE_EDITS, SHOWN_FIGURE, with_figures
from tests.hosted import (
    LONG_GUN,
    WAR_GAME,
    a_flaw,
    as_gm,
    as_player,
    gm,
    hidden_flaws,
    make_game,
    make_world,
    play,
)
from tests.plots import SECRET_PLOT_EDITS, with_plots
from tests.web.api.routes import METACAP

ORDERS = f"{LONG_GUN}\nmobilise research 100"
READS = ("briefing", "orders", "dice", "options", "suggestion", "history", "ruleset")
READS += ("situation", "report", "tables/designs", "tables/hexes", "map")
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


def test_two_worlds_that_differ_only_in_secrets_give_a_player_the_same_bytes(db):
    plain = make_world()
    flawed = apply_edit(plain, AddFlaw(**a_flaw()), standard_ruleset())
    flawed.secrets.undiscovered.clear()
    assert hidden_flaws(flawed)
    assert plain.secrets.undiscovered

    seen = []
    for world in with_figures(*with_plots(plain, flawed)):
        game = make_game(world=world)
        for _ in range(3):
            # Both games need the same dice, or the commitments would differ.
            game.current_turn().streams.update(seed=bytes(32))
            play(game)
        game.current_turn().streams.update(seed=bytes(32))
        seen.append(seen_by(as_player(game), game))
    assert seen[0] == seen[1]


def test_a_secret_edit_changes_nothing_that_a_player_sees(game):
    api = as_player(game)
    edit_world(game.current_turn(), SHOWN_FIGURE, "In the open", gm(game))
    play(game)

    def everything():
        return seen_by(api, game), [api.get(route).content for route in ("", "turns/", "notices/")]

    before = everything()
    edit_world(
        game.current_turn(),
        [AddFlaw(**a_flaw()), *SECRET_FIGURE_EDITS, *SECRET_PLOT_EDITS],
        "A secret",
        gm(game),
    )
    assert everything() == before
    assert b"jamming" in as_gm(game).get("turns/current/world/").content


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

"""Two games that differ only in secrets give the same bytes in the gazette and at every public address."""

from newdawn.engine.gm.edits import AddFlaw, apply_edits
from newdawn.engine.month.world_events import trigger_event
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.factions.rules.custom_figures import CustomFigure
from newdawn.hosting.turns.lifecycle import release_turn
from tests.hosted import LONG_GUN, a_flaw, as_gm, as_player, make_game, make_world, play, send, work
from tests.plots import SECRET_PLOT_EDITS
from tests.site import player_site
from tests.web.gazette.doors import EVERYTHING, all_that_is_public, make_public


def with_secrets(world):
    """Nothing here changes a score or a border, which the GM has chosen to show."""
    edits = [AddFlaw(**a_flaw()), *SECRET_PLOT_EDITS]
    world = apply_edits(world, edits, standard_ruleset(), trial=False).world
    world.secrets.undiscovered.clear()
    world.secrets.custom_figures = {each: CustomFigure(each.title(), each) for each in ("hidden", "owner")}
    world.nations["f2"].economy.stocks["gold"] = 999
    trigger_event(world, "voice_on_the_air", standard_ruleset(), ["f1", "f2"])
    return world


def seen(game):
    reader = as_player(game, "f3")
    in_game = [reader.get(route).content for route in ("editions/", "editions/1/", "editions/2/")]
    return (
        all_that_is_public(game, (1, 2)),
        in_game,
        str(player_site(game, "f3").open("gazette/").html.find(id="paper")).replace(game.pk, ""),
    )


def played(world, *, secretive):
    """Its first month is published, and its second is held."""
    game = make_game(world=world, review=True)
    make_public(game, **EVERYTHING)
    game.current_turn().streams.update(seed=bytes(32))
    if secretive:
        send(game, f'propose f2 alliance\naction "Plot."\n{LONG_GUN}')
        as_player(game).post("conversations/", {"to": ["f2"], "text": "Attack at dawn."})
        as_gm(game).put(f"turns/{game.current_turn().pk}/narrative/", {"text": "A spy.", "faction": "f1"})
    release_turn(play(game))
    work()
    if secretive:
        send(game, "war f3")
        as_gm(game).put("editions/2/lead-story/", {"title": "War", "text": "It is war."})
    play(game)
    return game


def test_two_games_that_differ_only_in_secrets_give_the_same_bytes(db):
    plain = played(make_world(), secretive=False)
    secretive = played(with_secrets(make_world()), secretive=True)
    assert seen(secretive) == seen(plain)
    release_turn(secretive.current_turn())
    work()
    assert "It is war." in all_that_is_public(secretive)["/watch//"][1]

"""The computer leads Broken batches, whoever owns them and however the month is played."""

from newdawn.autoplay import environment, simulation
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.core.cloning import clone
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting.gm.review import dry_run
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.transfer.archive.container import opened
from newdawn.hosting.transfer.archive.replay import replay
from newdawn.military.rules.desertion import BrokenMove
from tests.builders import arena
from tests.cases.referee import laid_out
from tests.hosted import deploy, gm, make_game, play
from tests.hosting.test_commands import run


def with_a_runaway():
    """Red's B1 is Broken at G5, with no stranger near. The nearest of Red's hexes is G4."""
    world = clone(arena(""))
    deploy(world, "f1", 5, "Militia", "G5").morale = 0
    update_map_knowledge(world, standard_ruleset())
    return world


def broken_moves(position):
    table = laid_out(position)
    return broken_moves_in(table.world, table.rules)


def test_it_leads_only_the_broken():
    position = "Red batch 3 Militia at G5 morale 1; Red batch 3 Militia at G5 morale 0"
    assert broken_moves(position) == {"f1": {"B2": BrokenMove("G4", ())}}


def test_an_enemy_comes_before_a_neutral_and_an_ally_is_no_suitor():
    near = "Red batch 3 Militia at G5 morale 0; Blue batch 9 Tank at G6; Green batch 9 Tank at G6"
    assert broken_moves(near)["f1"]["B1"].suitors == ("f2", "f3")
    assert broken_moves(f"war Red Green; {near}")["f1"]["B1"].suitors == ("f3",)
    assert broken_moves(f"alliance Red Green; {near}")["f1"]["B1"].suitors == ("f2",)


def test_an_alliance_made_that_month_is_in_time_to_keep_it():
    table = laid_out("Red batch 3 Militia at G5 morale 0; Blue batch 9 Tank at G6")
    table.play("propose Blue alliance", f2="propose Red alliance", dice={"*/loyalty/*": 18})
    assert "f2" in table.nation.friends
    assert table.nation.forces.batches["B1"].hex == "G4"


def test_it_flees_in_a_simulation_though_its_owner_is_idle(monkeypatch):
    monkeypatch.setattr(environment, "new_world", lambda *given: with_a_runaway())
    months = []
    simulation.play_game(standard_ruleset(), 1, 1, ["idle"] * 3, watch=months.append)
    assert months[0].world.nations["f1"].forces.batches["B1"].hex == "G4"


def test_it_flees_in_a_persons_game_and_again_in_the_replay(db, tmp_path):
    game = make_game(world=with_a_runaway())
    play(game)
    assert world_before(game.current_turn()).nations["f1"].forces.batches["B1"].hex == "G4"
    run("export", game.pk, tmp_path / "game.zip")
    with opened(tmp_path / "game.zip") as archive:
        replayed = replay(archive)
    assert (replayed.replayed, replayed.faults) == ([1], [])


def test_it_is_gone_before_the_battle_in_a_dry_run(db):
    table = laid_out("war Red Blue; Red batch 5 Militia at G4 morale 0; Blue batch 9 Militia at G4")
    game = make_game(world=table.world)
    assert dry_run(game.current_turn(), by=gm(game)).battles == []

"""The lab's computer is the server's."""

import pytest

from newdawn.autoplay import simulation
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES
from newdawn.autoplay.bots import player_for
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.autoplay.players import STAND_INS, STRATEGIES, computer_orders
from newdawn.core.dice import Dice
from newdawn.core.storage import digest, pack, unpack
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.month.month import resolve
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import Setup
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for
from tests.hosted import make_game, play

SEED, MONTHS = 3, 36
SEATS = dict(zip(("f1", "f2", "f3", "f4", "f5"), (*STRATEGIES, "random"), strict=True))


def stored(document, kind):
    return unpack(pack(document), kind)


@pytest.fixture(scope="module", params=DIFFICULTIES)
def level(request):
    return request.param


@pytest.fixture(scope="module")
def served(level):
    """A game played as the server plays it, through storage. Gives its last world and each pair of plans."""
    rules, reports, plans = standard_ruleset(), {}, []
    world = new_world(rules, SEED, faction_names(len(SEATS)), Setup(last_month=MONTHS, characters="reflex"))
    for _ in range(MONTHS):
        orders = {}
        for key, rival in world.factions.items():
            briefing, strategy = (
                brief(world, key, rules, reports.get(key)),
                SEATS.get(key, STAND_INS[rival.role]),
            )
            difficulty = level if key in SEATS else DEFAULT_DIFFICULTY
            orders[key] = computer_orders(stored(briefing, Briefing), rules, strategy, difficulty)
            plans.append((computer_orders(briefing, rules, strategy, difficulty), orders[key]))
        world, dice = stored(world, World), Dice.throwaway(f"{SEED}/{world.month}")
        outcome = resolve(world, orders, rules, dice, broken_moves_in(world, rules))
        world, reports = outcome.world, outcome.reports
    return world, plans


def test_a_briefing_gives_the_same_plan_from_memory_as_from_storage(served):
    _, plans = served
    assert sum(bool(in_memory) for in_memory, _ in plans) > 150
    assert [pair for pair in plans if pair[0] != pair[1]] == []


def test_the_lab_plays_the_very_game_that_the_server_would(served, level):
    world, _ = served
    game = simulation.play_game(
        standard_ruleset(), SEED, MONTHS, list(SEATS.values()), "reflex", difficulty=level
    )
    assert game.digest == digest(world)


@pytest.mark.django_db
def test_a_real_turn_gives_each_seat_the_orders_that_the_lab_would(level):
    """The dice differ, so the lab's player is asked at each position that the server reaches."""
    game, rules = make_game(humans=0, computers=STRATEGIES), standard_ruleset()
    game.seats.update(difficulty=level)
    for _ in range(3):
        turn = play(game)
        for seat in game.seats.all():
            briefing = briefing_for(turn, seat)
            expected = player_for(seat.computer, level)(briefing, known_rules(rules, briefing.nation))
            assert saved_orders(turn, seat) == expected != []

import pytest

from newdawn.autoplay.lab.runner import Plan, simulate
from newdawn.autoplay.random_player import play_at_random
from newdawn.engine.forecast.checking import check
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.engine.rulesets.loading import standard_ruleset
from tests.builders import Table


def run(strategies, seed=1, months=3, games=1):
    return list(simulate(standard_ruleset(), Plan(seed, games, 3, months, strategies)))


def scholar(briefing):
    return [{"type": "commit", "points": 8}] if briefing["month"] == 1 else "mobilise research 4"


def test_a_seed_fixes_a_game():
    assert run(["random"]) == run(["random"])
    assert run(["random"])[0].digest != run(["random"], seed=2)[0].digest


def test_strategies_are_dealt_round_the_seats_and_rotated():
    seats = [[faction.strategy for faction in game.factions] for game in run(["idle", "random"], games=2)]
    assert seats == [["idle", "random", "idle"], ["random", "idle", "random"]]


def test_the_best_score_wins():
    (game,) = run(["random", "idle", "random"], months=30)
    assert game.winner == max(game.factions, key=lambda faction: faction.score).name


def test_a_bot_plays_on_the_briefings_json():
    (game,) = run([f"{__name__}:scholar", "idle", "idle"], months=12)
    assert game.counts["tech_rolls"] == 8 * 12 // standard_ruleset().advancement.point_months_per_roll


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("idel", 'Did you mean "idle"'),
        ("builder@brutal", "Use easy, normal, hard"),
        ("mybot:play@hard", "only the computer's own strategies have levels"),
        ("nowhere:play", "could not be loaded"),
    ],
)
def test_a_bad_strategy_is_explained(strategy, message):
    with pytest.raises(ValueError, match=message):
        run([strategy])


def test_a_seats_own_level_outranks_the_games():
    def digest(strategy, difficulty):
        (game,) = simulate(standard_ruleset(), Plan(1, 1, 2, 2, [strategy, "idle"], difficulty=difficulty))
        return game.digest

    assert digest("builder@hard", "easy") == digest("builder", "hard") != digest("builder", "easy")


def test_the_parts_of_a_score_add_up_to_it():
    (game,) = run(["idle"], months=1)
    for each in game.factions:
        assert (sum(each.score_parts.values()), each.fallen) == (each.score, False)
        assert each.score_parts["land"] == 7 * 15


def test_alliances_are_counted_once_each():
    (game,) = run([f"{__name__}:friend"], months=4)
    assert (game.counts["alliances"], game.counts["sea_battles"]) == (3, 0)


def friend(briefing):
    majors = (key for key, each in briefing["factions"].items() if each["role"] == "major")
    return [
        f"propose {key} alliance"
        for key in majors
        if key != briefing["nation"]["id"] and briefing["month"] == 1
    ]


def test_random_orders_are_legal():
    table = Table()
    for _ in range(10):
        orders = play_at_random(table.play().briefing(), table.rules)
        assert orders
        assert check(ParsedOrders.of(orders), table.briefing(), table.rules).ok

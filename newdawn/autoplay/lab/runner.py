"""Many games, on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec import Struct

from newdawn.autoplay.bots import player_for
from newdawn.autoplay.simulation import GameResult, play_game
from newdawn.engine.ruleset import Ruleset, dump_ruleset, load_ruleset


class Simulation(Struct):
    games: list[GameResult]


def _play(ruleset: bytes, months: int, seed: int, strategies: Sequence[str]) -> GameResult:
    return play_game(load_ruleset(ruleset), seed, months, strategies)


def _results(
    play: Callable[[int, Sequence[str]], GameResult], seeds: range, seatings: list[list[str]]
) -> Iterator[GameResult]:
    if (cores := min(len(seeds), os.cpu_count() or 1)) == 1:
        yield from map(play, seeds, seatings)
        return
    pool = ProcessPoolExecutor(cores)
    try:
        yield from pool.map(play, seeds, seatings)
    finally:
        pool.shutdown(cancel_futures=True)


def simulate(
    rules: Ruleset,
    *,
    seed: int,
    factions: int,
    months: int,
    games: int,
    strategies: Sequence[str],
    finished: Callable[[], None] = lambda: None,
) -> Simulation:
    """Strategies are dealt round the seats and move on by one in each game, as does the seed."""
    for strategy in strategies:
        player_for(strategy)
    seatings = [
        [strategies[(seat + game) % len(strategies)] for seat in range(factions)] for game in range(games)
    ]
    results = []
    for result in _results(partial(_play, dump_ruleset(rules), months), range(seed, seed + games), seatings):
        results.append(result)
        finished()
    return Simulation(results)

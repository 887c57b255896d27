"""Long games of random orders, with every invariant checked in every month.

python -m tests.autoplay.soak MONTHS [GAMES [SEED]]
"""

import sys
from itertools import cycle
from typing import get_args

from newdawn.autoplay.simulation import play_game
from newdawn.engine.ruleset import standard_ruleset
from newdawn.engine.setup import Characters
from tests.invariants import inconsistencies


def soak(seed, months, strategies, characters):
    rules = standard_ruleset()

    def audit(outcome):
        where = f"seed {seed}, month {outcome.world.month - 1}"
        assert list(inconsistencies(outcome.world, rules)) == [], where
        for account in (account for report in outcome.reports.values() for account in report.ledger):
            assert account.opening + sum(line.amount for line in account.lines) == account.closing, where

    return play_game(rules, seed, months, strategies, characters, watch=audit)


def main(months, games=1, seed=1):
    for number, characters in zip(range(games), cycle(get_args(Characters))):
        game = soak(seed + number, months, ["random"] * 6, characters)
        sys.stdout.write(f"Seed {game.seed}, {characters}: {months} months held. {game.counts}\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

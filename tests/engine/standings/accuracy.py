"""Measures the standings against the truth: `python -m tests.engine.standings.accuracy SEED...`."""

import sys
from collections import defaultdict
from statistics import mean

from newdawn.autoplay.simulation import play_game
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.rulesets.loading import house_rules
from newdawn.engine.standings.standings import standings
from newdawn.engine.victory import scores_in

STRATEGIES = ["conqueror", "builder", "scientist", "trader", "conqueror", "builder"]


def measure(seeds, months=48):
    """Returns, by label, whether each range held the true score, and each rival was on the side said."""
    rules, found = house_rules(""), defaultdict(list)

    def watch(outcome):
        truth = scores_in(outcome.world, rules) if outcome.world.month % 3 == 0 else {}
        for reader, own in truth.items():
            for each in standings(brief(outcome.world, reader, rules, None), rules).nations:
                true = truth[each.faction]
                for label in ("all", each.certainty, each.position) if each.faction != reader else ():
                    found[label].append((each.low <= true <= each.high, (true > own) == (each.score > own)))

    for seed in seeds:
        play_game(rules, seed, months, STRATEGIES, watch=watch)
    return found


if __name__ == "__main__":
    for label, rows in sorted(measure(map(int, sys.argv[1:])).items()):
        held, sided = (mean(column) for column in zip(*rows, strict=True))
        sys.stdout.write(
            f"{label:16} {len(rows):5} estimates, {held:.0%} in range, {sided:.0%} on the right side\n"
        )

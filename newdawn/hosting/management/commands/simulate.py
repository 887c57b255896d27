import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from django.core.management import CommandError, CommandParser

from newdawn.autoplay.lab.runner import Simulation, simulate
from newdawn.engine.ruleset import standard_ruleset
from newdawn.hosting.management.base import FACTIONS, SEED, ReportingCommand, between

CHARACTERS = ["reflex", "percentile", "traveller", "neon", "none"]


class Command(ReportingCommand):
    help = "Has computer players play whole games, with no database."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=SEED, default=1, help="(default: 1)")
        parser.add_argument("--factions", type=FACTIONS, default=6, help="(default: 6)")
        parser.add_argument("--months", type=between(0, 12_000), default=24, help="(default: 24)")
        parser.add_argument("--games", type=between(1, 100_000), default=1, help="(default: 1)")
        parser.add_argument(
            "--strategies",
            default="random",
            help="names or module:function, with commas, dealt round the seats",
        )
        parser.add_argument("--characters", choices=CHARACTERS, default="none")

    def handle(self, *, strategies: str, characters: str, **options: Any) -> None:
        if characters != "none":
            raise CommandError(f"This version has no {characters} characters. Use --characters none.")
        # A bot is looked for in the current folder, as `python -m` would.
        sys.path.append("")
        try:
            # What a bot prints must not end up inside the JSON.
            with redirect_stdout(sys.stderr):
                simulation = simulate(
                    standard_ruleset(),
                    seed=options["seed"],
                    factions=options["factions"],
                    months=options["months"],
                    games=options["games"],
                    strategies=[name.strip() for name in strategies.split(",")],
                )
        except ValueError as error:
            raise CommandError(error) from error
        self.report(simulation, "\n".join(_table(simulation)), as_json=options["json"])


def _table(simulation: Simulation) -> Iterator[str]:
    row = "  {:<28} {:<12} {:>8} {:>12} {:>12}".format
    for number, game in enumerate(simulation.games, 1):
        yield f"Game {number}, won by {game.winner}"
        yield row("Faction", "Strategy", "Support", "Wealth", "Citizens")
        for faction in game.factions:
            yield row(faction.name, faction.strategy, faction.support, faction.wealth, faction.citizens)

"""What the `simulate` and `balance` commands share."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES
from newdawn.autoplay.lab.runner import Plan, simulate
from newdawn.autoplay.simulation import GameResult
from newdawn.core.schema import MAX_NAME
from newdawn.engine.rulesets.loading import MAX_BYTES, Ruleset, RulesetError, house_rules, standard_ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.worldgen.setup import Characters, Setup
from newdawn.hosting.management.base import SEED, ReportingCommand, between, read_file

_CHARACTERS = Setup().characters


class LabCommand(ReportingCommand):
    usual_games: int

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=SEED, default=1, help="the seed of the first game (default: 1)")
        parser.add_argument(
            "--games",
            type=between(1, 100_000),
            default=self.usual_games,
            help="how many games to play (default: %(default)s)",
        )
        parser.add_argument(
            "--difficulty",
            choices=DIFFICULTIES,
            default=DEFAULT_DIFFICULTY,
            help="how well the computer's own strategies play (default: %(default)s)",
        )
        parser.add_argument("--ruleset", type=Path, help="house rules, as a TOML file")
        parser.add_argument(
            "--characters",
            choices=get_args(Characters),
            help=f"the system of rules for leaders (default: {_CHARACTERS})",
        )

    def rules(self, file: Path | None, base: Ruleset | None = None) -> Ruleset:
        """The file's house rules, laid over `base` or else the standard rules."""
        if file is None:
            return base or standard_ruleset()
        try:
            rules = house_rules(read_file(file, MAX_BYTES), file.name, base)
        except RulesetError as error:
            raise CommandError(f"{file} cannot be used.\n{error}") from error
        unnamed = rules.name == (base or standard_ruleset()).name
        return rules.model_copy(update={"name": file.name[:MAX_NAME]}) if unnamed else rules

    def play(
        self,
        rules: Ruleset,
        strategies: Sequence[str],
        factions: int,
        months: int,
        options: dict[str, Any],
        scenario: Callable[[int], Scenario] | None = None,
    ) -> list[GameResult]:
        characters = options["characters"] or _CHARACTERS
        plan = Plan(
            options["seed"],
            options["games"],
            factions,
            months,
            strategies,
            characters,
            scenario,
            options["difficulty"],
        )
        # A bot is looked for in the current folder, as `python -m` would.
        sys.path.append("")
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        try:
            # What a bot prints must not end up inside the JSON.
            with redirect_stdout(sys.stderr):
                games = simulate(rules, plan)
                with bar:
                    return list(bar.track(games, total=plan.games, description="Playing"))
        except ValueError as error:
            raise CommandError(error) from error

"""What the `simulate` and `balance` commands share."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES, Difficulty
from newdawn.autoplay.lab.runner import Plan, simulate
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult
from newdawn.core.schema import MAX_NAME
from newdawn.engine.rulesets.loading import MAX_BYTES, Ruleset, RulesetError, house_rules, standard_ruleset
from newdawn.engine.scenario.building import scenario_rules
from newdawn.engine.scenario.checking import require_sound
from newdawn.engine.worldgen.setup import Characters, Setup
from newdawn.hosting.management.base import FACTIONS, SEED, ReportingCommand, between, read_file
from newdawn.hosting.management.scenarios import add_scenario_option, blaming, scenario_source

_CHARACTERS = Setup().characters


class LabCommand(ReportingCommand):
    usual_games: int
    usual_difficulty: Difficulty = DEFAULT_DIFFICULTY
    fewest_months = 0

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
            default=self.usual_difficulty,
            help="how well the computer's own strategies play (default: %(default)s)",
        )
        parser.add_argument(
            "--factions", type=FACTIONS, help="how many factions in a game (default: 6, or the scenario's)"
        )
        add_scenario_option(parser)
        parser.add_argument(
            "--months",
            type=between(self.fewest_months, 12_000),
            default=60,
            help="how many months a game lasts (default: 60)",
        )
        parser.add_argument("--ruleset", type=Path, help="house rules, as a TOML file")
        parser.add_argument(
            "--characters",
            choices=get_args(Characters),
            help=f"the system of rules for leaders (default: {_CHARACTERS})",
        )

    def _rules(self, file: Path | None, base: Ruleset | None = None) -> Ruleset:
        """The file's house rules, laid over `base` or else the standard rules."""
        if file is None:
            return base or standard_ruleset()
        try:
            rules = house_rules(read_file(file, MAX_BYTES), file.name, base)
        except RulesetError as error:
            raise CommandError(f"{file} cannot be used.\n{error}") from error
        unnamed = rules.name == (base or standard_ruleset()).name
        return rules.model_copy(update={"name": file.name[:MAX_NAME]}) if unnamed else rules

    def setting(self, ruleset: Path | None, options: dict[str, Any]) -> tuple[Plan, list[Ruleset]]:
        """Returns the games that the options ask for, and their rules, followed by any that those replace."""
        plan = Plan(
            options["seed"],
            options["games"],
            options["factions"] or 6,
            options["months"],
            STRATEGIES,
            options["characters"] or _CHARACTERS,
            difficulty=options["difficulty"],
        )
        if not (called := options["scenario"]):
            return plan, [self._rules(ruleset), *[standard_ruleset()] * bool(ruleset)]
        with blaming(called):
            source = scenario_source(called, options["factions"])
            first = source(plan.seed)
            own = scenario_rules(first)
            rules = self._rules(ruleset, own)
            if ruleset:
                require_sound(first, rules)
        characters = options["characters"] or first.characters
        plan = replace(plan, factions=len(first.majors), characters=characters, scenario=source)
        return plan, [rules, *[own] * bool(ruleset)]

    def play(self, rules: Ruleset, plan: Plan) -> list[GameResult]:
        """Plays the games, and shows their progress."""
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

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from newdawn.autoplay.lab.ratings import Rating, rate
from newdawn.autoplay.lab.report import render_report
from newdawn.autoplay.lab.summary import Summary, summarise
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult
from newdawn.core.wording import counted
from newdawn.hosting.management.laboratory import LabCommand

_FLAGS = (
    "seed",
    "games",
    "factions",
    "months",
    "strategies",
    "difficulty",
    "characters",
    "ruleset",
    "scenario",
)


class Command(LabCommand):
    help = "Has computer players and bots play whole games, with no database, rates them and writes a report."
    usual_games = 1

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--strategies",
            default=",".join(STRATEGIES),
            help="names, name@level or module:function, dealt round the seats (default: %(default)s)",
        )
        parser.add_argument(
            "--report", type=Path, help="where to write the report (default: report.html in the data folder)"
        )

    def handle(self, *, ruleset: Path | None, report: Path | None, **options: Any) -> None:
        report = report or settings.NEWDAWN_HOME / "report.html"
        if report.is_dir() or not report.parent.is_dir():
            raise CommandError(f"{report} cannot be written: name a file in a folder that exists.")
        names = [name.strip() for name in options["strategies"].split(",")]
        plan, rulesets = self.setting(ruleset, options)
        runs = [self.play(rules, replace(plan, strategies=names)) for rules in rulesets]
        summaries = [summarise(games, rules) for games, rules in zip(runs, rulesets, strict=True)]
        given = options | {"ruleset": ruleset, "factions": plan.factions}
        flags = [
            word for flag in _FLAGS if given[flag] is not None for word in (f"--{flag}", str(given[flag]))
        ]
        report.write_text(render_report(summaries, shlex.join(["newdawn", "simulate", *flags])), "utf-8")
        ratings = [rate(games, names) for games in runs]
        lines = _standings(runs[0][0]) if len(runs) == options["games"] == 1 else _ranking(summaries, ratings)
        self.report(
            dict(zip(("games", "standard_games"), runs, strict=False))
            | dict(zip(("ratings", "standard_ratings"), ratings, strict=False))
            | {"report": str(report)},
            "\n".join([*lines, f"The report is in {report}"]),
            as_json=options["json"],
        )


def _standings(game: GameResult) -> Iterator[str]:
    row = "{:<28} {:<18} {:>7} {:>8} {:>8} {:>9}".format
    yield row("Faction", "Strategy", "Score", "Support", "Wealth", "Citizens")
    for each in sorted(game.factions, key=lambda each: -each.score):
        yield row(each.name, each.strategy, each.score, each.support, each.wealth, each.citizens)
    yield f"The game is won by {game.winner}."


def _ranking(summaries: Sequence[Summary], ratings: Sequence[list[Rating]]) -> Iterator[str]:
    row = "{:<40}{:>7}{:>12}{:>7}{:>15}".format
    for summary, rated in zip(summaries, ratings, strict=True):
        heading = f"{counted(summary.games, 'game')} under {summary.name}"
        yield row(heading, "Wins", "Mean score", "Games", "Rating")
        for each in rated:
            if each.games:
                wins, rating = each.wins / each.games, f"{each.rating:.1f} +/- {each.uncertainty:.1f}"
                yield row(each.strategy, f"{wins:.1%}", round(each.mean_score), each.games, rating)
            else:
                yield f"{each.strategy} had no seat. Play more games with --games."

import secrets
from argparse import BooleanOptionalAction
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES
from newdawn.games.models import Game
from newdawn.hosting.gazette.public_page import PublicPageSettings, change_settings
from newdawn.hosting.management.base import FACTIONS, SEED, ReportingCommand, migrate
from newdawn.hosting.management.scenarios import add_scenario_option, blaming, scenario_source
from newdawn.hosting.setup.demos import create_demo


class Command(ReportingCommand):
    help = "Makes a new game, with a login and a token for each seat and for the GM."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="Demo game")
        parser.add_argument(
            "--factions", type=FACTIONS, help="how many factions (default: 6, or the scenario's)"
        )
        add_scenario_option(parser)
        parser.add_argument("--computers", type=int, default=0, help="how many of them the computer plays")
        parser.add_argument(
            "--difficulty",
            choices=DIFFICULTIES,
            default=DEFAULT_DIFFICULTY,
            help="how well the computer plays (default: %(default)s)",
        )
        parser.add_argument("--seed", type=SEED, help="fixes the map, not the dice")
        parser.add_argument("--schedule", default="", help='deadlines as cron, such as "0 18 * * fri"')
        parser.add_argument("--zone", default="UTC", help="the schedule's time zone, such as Europe/Berlin")
        parser.add_argument(
            "--review", action="store_true", help="hold each result until the GM publishes it"
        )
        parser.add_argument("--public", action="store_true", help="turn on its public page, at /watch/GAME/")
        parser.add_argument(
            "--run-when-ready",
            action=BooleanOptionalAction,
            default=True,
            help="run each turn as soon as all players are ready",
        )

    def handle(self, *, factions: int | None, computers: int, seed: int | None, **options: Any) -> None:
        seed = secrets.randbits(63) if seed is None else seed
        with blaming(called := options["scenario"]):
            scenario = scenario_source(called, factions)(seed) if called else None
        factions = len(scenario.majors) if scenario else factions or 6
        if not 0 <= computers <= factions:
            raise CommandError(f"--computers must be from 0 to the number of factions, {factions}.")
        game = Game(
            name=options["name"],
            schedule=options["schedule"],
            zone=options["zone"],
            review=options["review"],
            runs_when_ready=options["run_when_ready"],
        )
        migrate()
        try:
            demo = create_demo(
                game,
                factions=factions,
                humans=factions - computers,
                seed=seed,
                scenario=scenario,
                difficulty=options["difficulty"],
            )
        except ValidationError as error:
            raise CommandError(
                " ".join(f"--{key}: {why[0]}" for key, why in error.message_dict.items())
            ) from error
        text = demo.describe()
        if options["public"]:
            change_settings(Game.objects.get(pk=demo.game), PublicPageSettings(enabled=True), by=None)
            text += f"\nIts public page is at /watch/{demo.game}/\n"
        self.report(demo, text, as_json=options["json"])

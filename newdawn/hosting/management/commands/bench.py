from typing import Any

from django.core.management import CommandParser

from newdawn.hosting.benchmark import benchmark
from newdawn.hosting.management.base import FACTIONS, ReportingCommand, between


class Command(ReportingCommand):
    help = "Times one whole turn of a crowded world, on a scratch database."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--factions", type=FACTIONS, default=8, help="(default: 8)")
        parser.add_argument(
            "--batches", type=between(0, 10_000), default=30, help="per faction (default: 30)"
        )

    def handle(self, *, factions: int, batches: int, **options: Any) -> None:
        result = benchmark(factions, batches)
        text = (
            f"{factions} factions x {batches} batches on {result.database}: {result.turn_ms} ms, "
            f"{result.peak_mb} MB at peak, {result.orders} orders, {result.battles} battles. "
            f"One battle of 200 batches: {result.battle_ms} ms."
        )
        self.report(result, text, as_json=options["json"])

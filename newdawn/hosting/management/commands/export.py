from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from newdawn.games.models import Game
from newdawn.hosting.archive.exporting import export_game
from newdawn.hosting.management.base import ReportingCommand, migrate, replacing


class Command(ReportingCommand):
    help = "Writes a whole game to one archive. It holds the game's secrets, so its players are told."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("game", metavar="GAME", help="the game's id")
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, game: str, file: Path, **options: Any) -> None:
        migrate()
        found = Game.objects.filter(pk=game).first()
        if found is None:
            raise CommandError(f"There is no game {game}.")
        with transaction.atomic(), replacing(file) as draft, draft.open("wb") as written:
            export_game(found, written)
        size = file.stat().st_size
        document = {"game": found.pk, "file": str(file), "bytes": size}
        self.report(document, f"Wrote {found.name} to {file} ({size:,} bytes).", as_json=options["json"])

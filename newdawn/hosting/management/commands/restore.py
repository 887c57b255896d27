from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from newdawn.hosting import backups
from newdawn.hosting.management.base import ReportingCommand, migrate


class Command(ReportingCommand):
    help = "Loads a backup into an empty database, and draws new dice for every open turn."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.load(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
        except backups.BackupError as error:
            raise CommandError(f"{file} was not restored: {error}.") from error
        migrate()
        games = backups.resume_all()
        self.report({"games": games}, f"Games restored: {len(games)}.", as_json=options["json"])

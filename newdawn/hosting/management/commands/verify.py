from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from newdawn.core.decoding import decode
from newdawn.core.dice_record import DiceRecord, faults_in
from newdawn.hosting.management.base import ReportingCommand


class Command(ReportingCommand):
    help = "Checks a saved dice record: each seed against its commitment, and each roll against its seed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="the JSON of a turn's dice/ route")

    def handle(self, *, file: Path, **options: Any) -> None:
        record = _read(file)
        faults = faults_in(record)
        seeds = sum(stream.seed is not None for stream in record.streams)
        rolls = sum(len(stream.rolls) for stream in record.streams)
        unrevealed = [stream.name for stream in record.streams if stream.seed is None]
        text = f"The record holds. Seeds checked: {seeds}. Rolls checked: {rolls}."
        if unrevealed:
            text += f" Not revealed, so not checked: {', '.join(unrevealed)}."
        verdict = {
            "ok": not faults,
            "seeds": seeds,
            "rolls": rolls,
            "unrevealed": unrevealed,
            "faults": faults,
        }
        self.report(verdict, "\n".join(faults) or text, as_json=options["json"])
        if faults:
            raise CommandError("The record does not hold.")


def _read(file: Path) -> DiceRecord:
    try:
        return msgspec.json.decode(decode(file.read_bytes()), type=DiceRecord)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise CommandError(f"{file} is not a dice record: {error}.") from error

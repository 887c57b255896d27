import zipfile
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from newdawn.core.decoding import decode
from newdawn.core.dice_record import DiceRecord, faults_in
from newdawn.hosting.archive.container import ArchiveError, opened
from newdawn.hosting.archive.replay import replay
from newdawn.hosting.management.base import ReportingCommand

Verdict = tuple[dict[str, Any], str, set[str]]


class Command(ReportingCommand):
    help = (
        "Checks a saved dice record against its seeds, or plays a game's archive again from its first turn."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="a turn's dice record, or a game's archive")
        parser.add_argument(
            "earlier", type=Path, nargs="*", help="records saved earlier, whose commitments FILE must keep"
        )

    def handle(self, *, file: Path, earlier: list[Path], **options: Any) -> None:
        verdict, text, commitments = _of_archive(file) if _is_archive(file) else _of_record(file)
        verdict["faults"] += [
            f"{saved}: the commitment of the stream {stream.name} was not kept."
            for saved in earlier
            for stream in _read(saved).streams
            if stream.commitment.lower() not in commitments
        ]
        faults = verdict["faults"]
        self.report({"ok": not faults} | verdict, "\n".join(faults) or text, as_json=options["json"])
        if faults:
            raise CommandError("The record does not hold.")


def _is_archive(file: Path) -> bool:
    return zipfile.is_zipfile(file) or file.suffix.lower() == ".zip"


def _of_record(file: Path) -> Verdict:
    record = _read(file)
    seeds = sum(stream.seed is not None for stream in record.streams)
    rolls = [roll for stream in record.streams for roll in stream.rolls]
    overrides = sum(roll.override is not None for roll in rolls)
    unrevealed = [stream.name for stream in record.streams if stream.seed is None]
    text = f"The record holds. Seeds checked: {seeds}. Rolls checked: {len(rolls)}."
    if overrides:
        text += f" Overridden by the GM: {overrides}."
    if unrevealed:
        text += f" Not revealed, so not checked: {', '.join(unrevealed)}."
    verdict = {"seeds": seeds, "rolls": len(rolls), "overrides": overrides, "unrevealed": unrevealed}
    return verdict | {"faults": faults_in(record)}, text, {each.commitment.lower() for each in record.streams}


def _of_archive(file: Path) -> Verdict:
    try:
        with opened(file) as archive:
            found = replay(archive)
    except ArchiveError as error:
        raise CommandError(str(error)) from error
    text = (
        f"The archive holds. Turns played again: {len(found.replayed)}. Rolls checked: {found.rolls}. "
        f"The GM's overrides: {found.overrides}, edits: {found.edits}. Turns abandoned: {found.abandoned}."
    )
    if found.other_engine:
        text += (
            f" Made by another version of the engine, so only their recorded rolls were checked: "
            f"turns {', '.join(map(str, found.other_engine))}."
        )
    verdict = msgspec.structs.asdict(found)
    return verdict, text, set(verdict.pop("commitments"))


def _read(file: Path) -> DiceRecord:
    try:
        return msgspec.json.decode(decode(file.read_bytes()), type=DiceRecord)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise CommandError(f"{file} is not a dice record: {error}.") from error

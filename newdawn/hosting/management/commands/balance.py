from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

from django.core.management import CommandError, CommandParser
from msgspec.structs import asdict

from newdawn.autoplay.lab.balance import TRIALS
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.hosting.management.base import between
from newdawn.hosting.management.laboratory import LabCommand


class Command(LabCommand):
    help = "Measures a ruleset against the targets for how the game should play. Fails if one is missed."
    usual_games = 200
    usual_difficulty = "hard"
    fewest_months = 12

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--trials",
            nargs="+",
            choices=TRIALS,
            default=list(TRIALS),
            help="which trials to run (default: all)",
        )
        parser.add_argument(
            "--tries",
            type=between(1, 100_000),
            default=100,
            help="how many designs or players each search tries (default: %(default)s)",
        )

    def handle(self, *, ruleset: Path | None, trials: list[str], tries: int, **options: Any) -> None:
        plan, (rules, *_) = self.setting(ruleset, options)
        if plan.factions < 2:
            raise CommandError("Balance is measured between at least two factions.")
        experiment = Experiment(rules, plan, tries, self.play)
        findings = [finding for trial in trials for finding in TRIALS[trial](experiment)]
        document = {"findings": [asdict(each) | {"met": each.met} for each in findings]}
        self.report(
            document, "\n".join(line for each in findings for line in _lines(each)), as_json=options["json"]
        )
        if missed := sum(not each.met for each in findings):
            raise CommandError(f"{missed} of {len(findings)} targets were missed.")


def _lines(finding: Finding) -> Iterator[str]:
    verdict, value = "met" if finding.met else "MISSED", f"{finding.value:.1f}{finding.unit}"
    interval = "; 95% interval {:.0f} to {:.0f}".format(*finding.interval) if finding.interval else ""
    yield f"{verdict:<7}{finding.measure:<76}{value:>7}  (target {finding.target}{interval})"
    # As comments, so that everything that is indented can be pasted as orders.
    remarks = "".join(f"# {note}\n" for note in finding.notes)
    if found := remarks + "# When that is done:\n".join(finding.orders):
        yield indent(found, " " * 7).rstrip()

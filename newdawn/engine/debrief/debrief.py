"""A briefing's report, arranged to be read. Pages, the API and notices all print this."""

from collections.abc import Collection

from msgspec import Struct

from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.kinds import TOPICS, Topic, kind_of
from newdawn.engine.debrief.lines import ReportLine, force_names, lines_of
from newdawn.engine.debrief.ranking import Highlight, leading
from newdawn.engine.schema import Ruleset
from newdawn.military.rules.combat.reasons import BattleReason, reasons_for


class ReportSection(Struct, frozen=True):
    """The lines on one topic, in the order in which things happened."""

    topic: Topic
    title: str
    lines: list[ReportLine]

    @property
    def warnings(self) -> int:
        return sum(each.warning for each in self.lines)


class Debrief(Struct, frozen=True):
    """Last month: up to three things that mattered most, and then all the rest by topic."""

    highlights: list[Highlight]
    sections: list[ReportSection]
    reasons: list[list[BattleReason]]
    """Why each of the report's `battles` went as it did, in their order."""


def debrief(briefing: Briefing, rules: Ruleset, *, without: Collection[str] = ()) -> Debrief:
    """Arranges last month's report, less any kinds of event that the caller shows in its own way."""
    lines = [each for each in lines_of(briefing) if each.kind not in without]
    chosen = leading(lines, briefing, rules)
    told = {line for each in chosen for line in each.told}
    rest = [each for each in lines if each not in told]
    sections = (
        ReportSection(topic, title, [each for each in rest if kind_of(each.kind).topic == topic])
        for topic, title in TOPICS.items()
    )
    battles, names = briefing.report.battles if briefing.report else [], force_names(briefing)
    return Debrief(
        [each.highlight for each in chosen],
        [each for each in sections if each.lines],
        [reasons_for(each, briefing.nation, names) for each in battles],
    )

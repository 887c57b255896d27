"""The parts of a summary that tell what has happened, and what is about to."""

from collections.abc import Iterator

from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.debrief import debrief
from newdawn.engine.forecast.warnings import look_ahead
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.hosting.player.advice import needs
from newdawn.hosting.player.summary.markup import at_most, name, prose

MOST_CONCERNS = 8
MOST_LINES = 8


def attention(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    nation = briefing.nation
    if nation.creation_points is not None:
        presets = ", ".join(rules.presets)
        yield f"Found your nation with {nation.creation_points} points, or as one of: {presets}."
    concerns = needs(briefing, [], look_ahead(briefing, [], rules), 0, rules)
    lines = [f"{each.gravity}: {prose(each.text)}" for each in concerns if each.kind != "dilemma"]
    yield from at_most(MOST_CONCERNS, lines, "situation/")
    for each in nation.dilemmas.values():
        choices = ", ".join(
            name(option.name) + (f" ({prose(option.text)})" if option.text else "") for option in each.options
        )
        yield (
            f"Dilemma {each.id}, {name(each.name)}: {prose(each.text)} Choices: {choices}. "
            f"With no answer by month {each.deadline}, {name(each.default)} is taken."
        )
    for objective in nation.objectives.values():
        if objective.state == "open":
            yield f"Secret objective: {prose(objective.in_words(briefing.calendar))}"


def last_month(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    """Yields what mattered most, and then the other warnings before the other news."""
    told = debrief(briefing, rules)
    yield from (prose(f"{each.title}: {each.text}") for each in told.highlights)
    rest = sorted((line for each in told.sections for line in each.lines), key=lambda line: not line.warning)
    yield from at_most(MOST_LINES, [prose(each.in_full) for each in rest], "debrief/")

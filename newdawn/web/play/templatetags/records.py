"""What a seat's pages say of flaws: discoveries, and the odds that more are hidden."""

from typing import Any

from django import template

from newdawn.core.totals import Total
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.service_records import ServiceRecords
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.discoveries import account_of
from newdawn.research.rules.history import Shortcoming
from newdawn.research.rules.state import Design, MetaCap
from newdawn.web.ui.stats import shown_stats

register = template.Library()

register.filter("account_in", account_of)

_TRIALS = {
    "exercise": "Exercise",
    "running": "Ordinary running",
    "battle": "Battle",
    "strike": "Warhead fired",
    "blast": "Caught in a blast",
    "overrun": "Overrun",
}


@register.filter
def trial_name(kind: str) -> str:
    return _TRIALS[kind]


@register.simple_tag
def service_records(briefing: Briefing, rules: Ruleset) -> ServiceRecords:
    return ServiceRecords(briefing, rules)


@register.filter
def flaw_chance_in(subject: Design | MetaCap, records: ServiceRecords) -> int | None:
    return records.chance(subject)


@register.filter
def in_plain_figures(shortcoming: Shortcoming, rules: Ruleset) -> dict[str, Any]:
    """Return a stat's name, and its two values in the unit that people read."""
    (name, believed), (_, actual) = (
        shown_stats({shortcoming.stat: Total.of([("", amount)])}, rules).popitem()
        for amount in (shortcoming.believed, shortcoming.actual)
    )
    return {"name": name, "believed": believed.value, "actual": actual.value}

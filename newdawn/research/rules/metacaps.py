"""The arithmetic of a Meta-Cap, and what makes one legal."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from newdawn.core.orders import Objection, error, unknown
from newdawn.core.totals import ceil_div
from newdawn.research.rules.schema import Fitment, ResearchRules

Caps = Mapping[str, int]


class Measures(NamedTuple):
    size: int
    cost: int
    rating: int


def _levels(caps: Caps, rules: ResearchRules, *roles: str) -> int:
    total = 0
    for key, level in caps.items():
        if rules.caps[key].role in roles:
            total += level
    return total


def _positive(caps: Caps, rules: ResearchRules) -> Caps:
    return {key: level for key, level in caps.items() if rules.caps[key].role in ("positive", "compact")}


def type_tags(metacap_type: str, rules: ResearchRules) -> set[str]:
    entry = rules.metacap_types[metacap_type]
    return {metacap_type, entry.kind, *entry.tags}


def tags_of(metacap_type: str, caps: Caps, rules: ResearchRules) -> set[str]:
    return type_tags(metacap_type, rules) | {tag for key in caps for tag in rules.caps[key].tags}


def measure(metacap_type: str, caps: Caps, rules: ResearchRules) -> Measures:
    least = 1 if caps or rules.metacap_types[metacap_type].kind == "weapon" else 0
    rated = rating(caps, rules)
    size = _levels(caps, rules, "positive", "large") - _levels(caps, rules, "compact")
    cost = rated - _levels(caps, rules, "large", "drawback")
    return Measures(max(least, size), max(least, cost), rated)


def rating(caps: Caps, rules: ResearchRules) -> int:
    return _levels(caps, rules, "positive", "compact")


def refinement(caps: Caps, rules: ResearchRules) -> int:
    return min(rules.designs.most_refinement, max(0, rating(caps, rules) - rules.designs.refined_above))


def months_to_prove(caps: Caps, rules: ResearchRules) -> int:
    projects = rules.projects
    return max(projects.proving_months, ceil_div(rating(caps, rules) * projects.proving_per_rating, 100))


def work(caps: Caps, base: Caps, fixes: int, rules: ResearchRules) -> int:
    """The months of research, at the normal pace, that lead from the base's caps to these.

    A flaw counts as a negative cap, so researching one out is a fall in those.
    """
    rises = sum(max(0, level - base.get(key, 0)) for key, level in _positive(caps, rules).items())
    negative, before = (_levels(each, rules, "large", "drawback") for each in (caps, base))
    return max(1, rises - (negative - before - fixes))


def growth_rolls(caps: Caps, proven: Caps, rules: ResearchRules) -> int:
    positive = _positive(caps, rules)
    kept = sum(min(level, proven.get(key, 0)) for key, level in positive.items())
    return max(0, sum(positive.values()) - max(rules.projects.safe_rating, kept + ceil_div(kept, 2)))


def illegalities(metacap_type: str, caps: Caps, rules: ResearchRules) -> Iterator[Objection]:
    typed = metacap_type in rules.metacap_types
    if not typed:
        yield unknown("type of Meta-Cap", metacap_type, rules.metacap_types)
    for key, level in caps.items():
        if (cap := rules.caps.get(key)) is None:
            yield unknown("cap", key, rules.caps)
        elif typed and not type_tags(metacap_type, rules).intersection(cap.fits):
            yield error(
                f"{cap.name} does not fit a Meta-Cap of type {rules.metacap_types[metacap_type].name}."
            )
        elif level > cap.max_level:
            yield error(f"{cap.name} goes no higher than {cap.max_level}.")
    if all(key in rules.caps for key in caps):
        yield from _imbalances(caps, rules)


def _imbalances(caps: Caps, rules: ResearchRules) -> Iterator[Objection]:
    limit = ceil_div(_levels(caps, rules, "positive"), 2)
    for what, roles in (("Compact is", ["compact"]), ("Drawbacks together are", ["large", "drawback"])):
        if _levels(caps, rules, *roles) > limit:
            yield error(f"{what} limited to {limit} here: half the other positive caps, rounded up.")


def missing_technology(fitment: Fitment, levels: Mapping[str, int], rules: ResearchRules) -> Iterator[str]:
    for key, level in fitment.requires.items():
        if levels[key] < level:
            yield f"{fitment.name} needs {rules.technology[key].name} at TL{level}; you have TL{levels[key]}."


def beyond_technology(
    metacap_type: str, caps: Caps, levels: Mapping[str, int], rules: ResearchRules
) -> list[str]:
    fitments = [rules.metacap_types.get(metacap_type), *(rules.caps.get(key) for key in caps)]
    return [lack for each in fitments if each for lack in missing_technology(each, levels, rules)]


def describe_caps(caps: Caps, rules: ResearchRules) -> str:
    return ", ".join(f"{rules.caps[key].name} {level}" for key, level in caps.items()) or "no caps"

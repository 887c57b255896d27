from collections.abc import Iterable, Iterator

from newdawn.research.models import HiddenFlaw, MetaCap, TechLevel, TechRoll
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.metacaps import measure
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import Research, ResearchNation, ResearchSecrets
from newdawn.research.rules.technology import YearEndRoll


def metacaps(
    nation: ResearchNation, secrets: ResearchSecrets, rules: ResearchRules
) -> Iterator[MetaCap | HiddenFlaw]:
    for each in nation.research.metacaps.values():
        size, cost, rating = measure(each.type, each.caps, rules)
        row = MetaCap(
            key=each.id,
            name=each.name,
            type=each.type,
            caps=each.caps,
            size=size,
            cost=cost,
            rating=rating,
            researched=each.researched,
        )
        yield row
        for defect in (*each.flaws, *hidden_in(secrets, nation.id, each.id)):
            yield HiddenFlaw(
                metacap=row, flaw=defect.flaw, inherited=defect.origin != each.id, found=defect in each.flaws
            )


def technology(research: Research, rolls: Iterable[YearEndRoll]) -> Iterator[TechLevel | TechRoll]:
    for key, level in research.levels.items():
        yield TechLevel(subcategory=key, level=level, points=research.points.get(key, 0))
    for each in rolls:
        yield TechRoll(
            number=each.number, target=each.target, roll=each.roll, result=each.result, gains=each.gains
        )

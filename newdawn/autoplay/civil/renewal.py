"""Replacing structures with ones that need fewer workers."""

from collections.abc import Iterator

from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Output, drafts
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.economy.rules.staffing import productivity
from newdawn.research.rules.stats import USUAL


def points_in_use(survey: Survey, output: Output) -> int:
    """Returns how much of an output its workers are making."""
    treasury = survey.treasury
    if output.stat in (INDUSTRY, RESEARCH):
        return treasury.industry if output.stat == INDUSTRY else treasury.research
    wanted = sum(line.wanted for line in treasury.supply.lines.values() if line.output == output)
    return int(min(wanted, survey.country.capacity(output))) if wanted else 0


def renewals(survey: Survey) -> Iterator[Need]:
    """Yields a need for each output that is made in structures less productive than it could build."""
    country, now = survey.country, survey.now
    for output, draft in drafts(now.rules).items():
        if not (in_use := points_in_use(survey, output)):
            continue
        best = max((productivity(each.specs) for each in country.options(output)), default=0)
        staffing = country.staffing(output)
        modern = sum(points for grade, points in staffing.grades if grade >= best)
        if (backward := in_use - modern) <= 0 or not best:
            continue
        hands = (staffing.workers_for(in_use) - staffing.workers_for(modern)) / backward
        saving = (hands - draft * USUAL / best) * survey.prices.wage
        if saving > 0 and backward > country.on_order[output]:
            reason = "Newer structures would make the same with fewer workers."
            yield Need(output, backward - country.on_order[output], saving, reason, productivity=best)

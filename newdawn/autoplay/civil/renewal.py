"""Replacing structures with ones that need fewer workers."""

from collections.abc import Iterator

from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Output, drafts, outputs_of
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.core.lookup import in_order
from newdawn.economy.rules.build_orders import Demolish
from newdawn.economy.rules.staffing import productivity
from newdawn.military.rules.refits import Refit
from newdawn.research.rules.projects import is_proven
from newdawn.research.rules.stats import USUAL

# A structure is backward if the best is this many times as productive.
_BACKWARD = 1.3


def points_in_use(survey: Survey, output: Output) -> int:
    """Returns how much of an output its workers are making."""
    treasury = survey.treasury
    if output.stat in (INDUSTRY, RESEARCH):
        return treasury.industry if output.stat == INDUSTRY else treasury.research
    wanted = sum(line.wanted for line in treasury.supply.lines.values() if line.output == output)
    return int(min(wanted, survey.country.capacity(output))) if wanted else 0


def close_backward_lab(survey: Survey) -> None:
    """Pulls down its least productive lab if it has more than it needs, since even an idle lab drafts."""
    now, country, labs = survey.now, survey.country, Output(RESEARCH)
    best, research = country.staffing(labs).best, now.nation.research
    refitting = {each.target for each in now.orders if isinstance(each, Refit)}
    backward = [
        each
        for each in in_order(now.nation.economy.structures)
        if outputs_of(specs := now.catalogue[each.design]).keys() == {labs}
        if productivity(specs) * _BACKWARD < best and each.id not in refitting
        if all(is_proven(research.metacaps[key], now.rules) for key in research.designs[each.design].metacaps)
    ]
    if lab := min(backward, key=lambda each: productivity(now.catalogue[each.design]), default=None):
        wanted = max(survey.treasury.labs_wanted, now.nation.economy.mobilised.get(RESEARCH, 0))
        if now.capacity(RESEARCH) - country.gives(now.catalogue[lab.design], labs) >= wanted:
            reason = f"The old lab at {now.hex_name(lab.hex)} takes workers who would do more elsewhere."
            now.order(Demolish(structure=lab.id), reason)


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

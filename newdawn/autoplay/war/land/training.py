"""Training for the troops that are at rest, and field tests for the designs that may hide a flaw."""

from newdawn.autoplay.war.assessment import War
from newdawn.core.goods import SUPPLIES
from newdawn.military.rules.schema import Drill
from newdawn.military.rules.state import Batch
from newdawn.military.rules.training import Train, instructors

_LEAST_SUPPLIES = 10
# A new part is exercised for this many times as long as it would be tried in a structure.
_TESTING = 2


def train(war: War) -> None:
    now = war.now
    affordable = now.spare_wealth > 0 and now.held(SUPPLIES) >= _LEAST_SUPPLIES
    for batch in (*war.batches("ground"), *war.batches("flight"), *war.batches("naval")):
        resting = affordable and not (batch.destination or batch.carrier or batch.hex in war.opposition)
        drill, why = _drill(war, batch) if resting else ("none", "it is needed elsewhere or money is short")
        if drill != batch.drill:
            verb = "Stop training" if drill == "none" else "Train"
            now.order(Train(batch=batch.id, drill=drill), f"{verb} {batch.id}, since {why}.")


def _drill(war: War, batch: Batch) -> tuple[Drill, str]:
    now = war.now
    research = now.nation.research
    parts = (research.metacaps[key] for key in research.designs[batch.design].flaw_bearers)
    months = _TESTING * now.trial_months
    if any((part.base or part.origin) and part.service < months for part in parts):
        return "exercise", "an exercise may find a hidden flaw in its new parts before a battle does"
    worth_it = now.skill.trains and not war.is_pioneer(batch)
    if not worth_it or batch.training >= now.rules.experience.ceiling:
        return "none", "more would not repay its cost"
    taught = instructors(batch.hex, now.nation, now.catalogue)
    return "instruction" if taught else "exercise", "it is idle, and trained troops hit and dodge more often"

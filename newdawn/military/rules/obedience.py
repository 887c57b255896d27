"""Whether a batch will carry out a dangerous order."""

from collections.abc import Iterable

from newdawn.core.checks import BEST_TARGET
from newdawn.core.totals import Total
from newdawn.military.rules.schema import MoraleRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation


def enemy_seen(labels: Iterable[str], nation: MilitaryNation) -> bool:
    enemies, observations = nation.enemies, nation.forces.observations
    return any(
        each.armed and each.faction in enemies
        for label in labels
        if label in observations
        for each in observations[label].contacts
    )


def is_dangerous(labels: tuple[str, ...], nation: MilitaryNation) -> bool:
    """Whether any of these hexes is an enemy's, is contaminated or has an enemy in it.

    It is judged by what the faction knows, so a refusal gives nothing away.
    """
    enemies = nation.enemies
    for label in labels:
        if (seen := nation.chart.get(label)) and (seen.owner in enemies or seen.contamination):
            return True
    return bool(enemies) and enemy_seen(labels, nation)


def obedience(batch: Batch, rules: MoraleRules) -> Total:
    """The target of a batch's roll to obey.

    Experience never lifts a batch to the odds of one with better morale, so morale always counts.
    """
    shaky, eager = batch.morale < rules.shaky_below, batch.morale > rules.eager_above
    target = Total.of(
        [
            ("Obedience", rules.obedience),
            ("Low morale", rules.shaky * shaky),
            ("High morale", rules.eager * eager),
        ]
    )
    better = rules.obedience if shaky else rules.obedience + rules.eager
    limit = min(better, BEST_TARGET) - 1 if better > target.value else BEST_TARGET
    return target.plus("Experience", max(0, min(batch.experience, limit - target.value)))


def dares(context: MilitaryContext, batch: Batch, key: str, deed: str) -> bool:
    """Rolls for whether the batch will do a dangerous `deed`, and tells its owner if it will not."""
    target = obedience(batch, context.rules.morale)
    refused = context.open_dice.check(
        f"{key}/{batch.id}", f"{batch.id} is ordered into danger", target
    ).failed
    if refused:
        context.warn(
            "refused",
            f"{batch.id}, with morale {batch.morale}, refused to {deed} this month.",
            batches=[batch.id],
        )
    return not refused


def obeys(context: MilitaryContext, batch: Batch) -> bool:
    """Whether it will follow its route this month. A Broken batch runs of its own accord."""
    safe = batch.broken or not is_dangerous(batch.route, context.nation)
    return safe or dares(context, batch, "obey", "march into danger")

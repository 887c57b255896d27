"""Whether a batch will march into danger."""

from collections.abc import Iterable

from newdawn.core.totals import Total
from newdawn.military.rules.state import Batch, MilitaryDesk, MilitaryNation


def _is_dangerous(route: Iterable[str], nation: MilitaryNation) -> bool:
    """It is judged by what the faction knows, so a refusal gives nothing away."""
    enemies = nation.enemies
    for label in route:
        seen, observed = nation.chart.get(label), nation.forces.observations.get(label)
        if seen and (seen.owner in enemies or seen.contamination):
            return True
        if observed and any(each.armed and each.faction in enemies for each in observed.contacts):
            return True
    return False


def obeys(desk: MilitaryDesk, batch: Batch) -> bool:
    if batch.broken or not _is_dangerous(batch.route, desk.nation):
        return True
    rules = desk.rules.morale
    target = Total.of(
        [
            ("Obedience", rules.obedience),
            ("Low morale", rules.shaky * (batch.morale < rules.shaky_below)),
            ("High morale", rules.eager * (batch.morale > rules.eager_above)),
            ("Experience", batch.experience),
        ]
    )
    refused = desk.open_dice.check(f"obey/{batch.id}", f"{batch.id} is ordered into danger", target).failed
    if refused:
        desk.warn(
            "refused", f"{batch.id}, with morale {batch.morale}, refused to march into danger this month."
        )
    return not refused

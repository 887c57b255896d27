"""Whether a batch will march into danger."""

from newdawn.core.totals import Total
from newdawn.military.rules.state import Batch, MilitaryDesk, MilitaryNation


def _dangerous(label: str, nation: MilitaryNation, enemies: set[str]) -> bool:
    seen, observed = nation.chart.get(label), nation.forces.observations.get(label)
    if seen and (seen.owner in enemies or seen.contamination):
        return True
    return observed is not None and any(each.armed and each.faction in enemies for each in observed.contacts)


def obeys(desk: MilitaryDesk, batch: Batch) -> bool:
    """Danger is judged by what its own side knows, so a refusal gives nothing away."""
    enemies, rules = desk.nation.enemies, desk.rules.morale
    if batch.broken or not any(_dangerous(label, desk.nation, enemies) for label in batch.route):
        return True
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

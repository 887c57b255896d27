"""Whether a batch will march into danger."""

from newdawn.core.totals import Total
from newdawn.military.rules.state import Batch, MilitaryDesk, MilitaryNation


def dangers(nation: MilitaryNation) -> set[str]:
    """Hexes. They are judged by what the faction knows, so a refusal gives nothing away."""
    enemies = nation.enemies
    hostile = {label for label, seen in nation.chart.items() if seen.owner in enemies or seen.contamination}
    return hostile | {
        label
        for label, observed in nation.forces.observations.items()
        if enemies and any(each.armed and each.faction in enemies for each in observed.contacts)
    }


def obeys(desk: MilitaryDesk, batch: Batch, dangerous: set[str]) -> bool:
    if batch.broken or dangerous.isdisjoint(batch.route):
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

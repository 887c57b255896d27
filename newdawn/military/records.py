from collections.abc import Iterator

from newdawn.military.models import Batch
from newdawn.military.rules.state import MilitaryNation


def batches(nation: MilitaryNation) -> Iterator[Batch]:
    for batch in nation.forces.batches.values():
        yield Batch(
            key=batch.id,
            design=nation.research.designs[batch.design].name,
            hex=batch.hex,
            units=batch.units,
            morale=batch.morale,
            training=batch.training,
            veterancy=batch.veterancy,
        )

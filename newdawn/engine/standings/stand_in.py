"""A nation like the reader's, at a rival's size, so that the game's own scoring can be applied to it."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice

from msgspec.structs import replace

from newdawn.core.goods import WEALTH
from newdawn.economy.rules.state import Structure
from newdawn.engine.standings.evidence import Measure
from newdawn.engine.world import Nation
from newdawn.military.rules.state import Batch
from newdawn.research.rules.catalogue import Catalogue


def stand_in(own: Nation, sizes: Mapping[Measure, int], catalogue: Catalogue) -> Nation:
    """Returns a copy of a nation with these sizes. It has the same mix of designs, or else all it knows."""
    known = {key: catalogue[key].template.host for key in own.research.designs}
    buildings = [each.design for each in own.economy.structures.values()]
    buildings = buildings or [key for key, host in known.items() if host == "structure"]
    mix = Counter[str]()
    for batch in own.forces.batches.values():
        mix[batch.design] += batch.units
    mix = +mix or Counter(key for key, host in known.items() if host != "structure")
    structures = {
        f"S{number}": Structure(f"S{number}", design, own.capital)
        for number, design in enumerate(islice(cycle(buildings), sizes["structures"]))
    }
    batches = {
        design: Batch(design, design, own.capital, round(sizes["units"] * units / mix.total()), 0, 0, 0)
        for design, units in mix.items()
    }
    # Nobody sees a rival's output, so it is taken to follow its structures.
    outputs = tuple(
        each * sizes["structures"] // max(1, len(own.economy.structures)) for each in own.economy.outputs
    )
    stocks = own.economy.stocks | {WEALTH: sizes["wealth"]}
    return replace(
        own,
        territory=[own.capital] * sizes["hexes"],
        citizens=sizes["citizens"],
        support=sizes["support"],
        research=replace(own.research, levels=_levels(own.research.levels, sizes["levels"])),
        economy=replace(own.economy, structures=structures, stocks=stocks, outputs=outputs),
        forces=replace(own.forces, batches=batches),
    )


def _levels(own: Mapping[str, int], total: int) -> dict[str, int]:
    """Spreads the difference from the nation's own levels evenly over the subcategories."""
    each, left = divmod(total - sum(own.values()), max(1, len(own)))
    return {
        key: own[key] + each + (place < left) for place, key in enumerate(sorted(own, key=own.__getitem__))
    }

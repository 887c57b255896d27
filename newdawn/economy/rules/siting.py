"""Where a structure can stand."""

from collections.abc import Iterator

from newdawn.core.orders import Objection, error, warning
from newdawn.economy.rules.schema import EconomyRules, EconomyStat
from newdawn.economy.rules.state import EconomyNation
from newdawn.research.rules.specs import Specs


def free_plots(nation: EconomyNation, label: str, rules: EconomyRules) -> int:
    designs, economy = nation.research.designs, nation.economy
    standing = sum(structure.hex == label for structure in economy.structures.values())
    ordered = sum(
        job.count
        for job in economy.queue
        if job.hex == label and rules.templates[designs[job.design].template].host == "structure"
    )
    return rules.structures.plots - standing - ordered


def _mined(specs: Specs) -> list[str]:
    return [tag for each in specs.provides if each.stat == EconomyStat.EXTRACTION for tag in each.when]


def _has_reserve(nation: EconomyNation, label: str, resource: str) -> bool:
    reserve = nation.chart[label].reserves.get(resource)
    return reserve is not None and reserve.left > 0


def best_plot(nation: EconomyNation, specs: Specs, count: int, rules: EconomyRules) -> str:
    """One with room, on a reserve if it mines, and clean if possible."""

    def merit(label: str) -> tuple[bool, int, bool, int]:
        free, reserves = (
            free_plots(nation, label, rules),
            sum(_has_reserve(nation, label, each) for each in _mined(specs)),
        )
        return free >= count, reserves, not nation.chart[label].contamination, free

    return max(nation.territory, key=merit)


def plot_faults(
    nation: EconomyNation, specs: Specs, count: int, label: str, rules: EconomyRules
) -> Iterator[Objection]:
    if (free := free_plots(nation, label, rules)) < count:
        yield error(f"{label} has room for {max(0, free)} more structures, counting those on order.")
    for resource in _mined(specs):
        if not _has_reserve(nation, label, resource):
            yield warning(f"{label} has no known reserve of {rules.goods[resource].name}.")

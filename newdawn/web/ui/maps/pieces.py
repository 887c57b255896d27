"""What stands on a hex, and how it is arranged there: counters for forces, and drawings of structures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from newdawn.core.lookup import in_order
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.state import Batch, MilitaryNation
from newdawn.web.ui.machines import Machine, machine_of

# A counter with its margin, and how far below the hex's centre it stands.
_WIDTH, _HEIGHT, _DROP = 54, 42, 4
# The most letters that fit on a counter's ribbon.
_RIBBON = 12
# For one, two or three structures: how far right and down each stands, and its size. Later ones are in front.
_PLOTS = (
    ((0, -2, 1.15),),
    ((11, -10, 0.9), (-9, 5, 0.95)),
    ((0, -15, 0.8), (17, 4, 0.8), (-15, 6, 0.85)),
)


class Force(NamedTuple):
    """The units in one hex that share a counter."""

    faction: str
    side: str
    """`own`, `other` or `enemy`."""
    units: int
    machine: Machine
    """The commonest among them."""
    title: str
    stacked: bool = False
    """Whether it is more than one batch."""
    army: str = ""
    batches: tuple[str, ...] = ()
    idle: bool = False

    @property
    def ribbon(self) -> str:
        return self.army if len(self.army) <= _RIBBON else f"{self.army[: _RIBBON - 1]}…"


class Slot(NamedTuple):
    right: int
    down: int
    size: float


def commonest(machines: Iterable[tuple[Machine, int]], most: int) -> list[Machine]:
    counts: Counter[Machine] = Counter()
    for machine, count in machines:
        counts[machine] += count
    return [machine for machine, _ in counts.most_common(most)]


def forces_of(nation: MilitaryNation, rules: Ruleset) -> Iterator[tuple[str, Force]]:
    """Yields a hex and a force for each army in it, and one for the batches there that are in no army."""
    groups: dict[tuple[str, str], list[Batch]] = {}
    for batch in in_order(nation.forces.batches):
        groups.setdefault((batch.hex, batch.army or ""), []).append(batch)
    drawn = {
        key: machine_of(key, rules, nation)
        for key in {each.design for group in groups.values() for each in group}
    }
    for (label, army), group in sorted(groups.items()):
        designs = Counter[str]()
        for batch in group:
            designs[nation.research.designs[batch.design].name] += batch.heads
        listed = ", ".join(f"{units} \N{MULTIPLICATION SIGN} {name}" for name, units in designs.most_common())
        [machine] = commonest(((drawn[each.design], each.heads) for each in group), 1)
        title, ids = f"{army}: {listed}" if army else listed, tuple(each.id for each in group)
        yield label, Force(nation.id, "own", designs.total(), machine, title, len(group) > 1, army, ids)


def structures_of(nation: MilitaryNation, rules: Ruleset) -> dict[str, list[Machine]]:
    """Returns, by hex, a drawing for each of the nation's structures."""
    structures = nation.economy.structures.values()
    drawn = {key: machine_of(key, rules, nation) for key in {each.design for each in structures}}
    built: dict[str, list[Machine]] = {}
    for each in structures:
        built.setdefault(each.hex, []).append(drawn[each.design])
    return built


def counter_slots(count: int) -> Iterator[Slot]:
    """Counters share a hex in rows, and shrink to fit it."""
    across = ceil(sqrt(count))
    size, rows = min(1, 1.5 / across), ceil(count / across)
    for place in range(count):
        row, column = divmod(place, across)
        in_row = min(across, count - row * across)
        right, down = (column - (in_row - 1) / 2) * _WIDTH, (row - (rows - 1) / 2) * _HEIGHT
        yield Slot(round(right * size), round(down * size) + _DROP, round(size, 2))


def building_slots(machines: Sequence[Machine], *, crowded: bool) -> Iterator[tuple[Machine, Slot]]:
    """Places the commonest structures. In a `crowded` hex they stand in a row behind the counters."""
    shown = commonest(((each, 1) for each in machines), len(_PLOTS))
    shown += machines[: max(0, min(len(machines), len(_PLOTS)) - len(shown))]
    for place, machine in enumerate(shown):
        behind = Slot(10 * (2 * place + 1 - len(shown)), -23, 0.55)
        yield machine, behind if crowded else Slot(*_PLOTS[len(shown) - 1][place])

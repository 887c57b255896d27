"""Effects as data: whatever changes a figure does so as a Modifier on a named stat."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict

from newdawn.core.schema import Key, Signed
from newdawn.core.totals import NOTHING, Total, scaled


@dataclass(frozen=True, slots=True)
class Modifier:
    """It counts only where every tag in `when` holds."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    stat: Key
    amount: Signed
    op: Literal["add", "percent"] = "add"
    when: tuple[Key, ...] = ()
    label: str = ""

    def times(self, levels: int, label: str) -> "Modifier":
        return Modifier(self.stat, self.amount * levels, self.op, self.when, self.label or label)

    def holds(self, tags: Set[str]) -> bool:
        return tags >= set(self.when)


class Effects:
    """The modifiers in force on something."""

    def __init__(self, modifiers: Iterable[Modifier] = ()) -> None:
        self._by_stat: dict[str, list[Modifier]] = {}
        self.extend(modifiers)

    def extend(self, modifiers: Iterable[Modifier]) -> None:
        for modifier in modifiers:
            self._by_stat.setdefault(modifier.stat, []).append(modifier)

    def add(self, stat: str, label: str, amount: int) -> None:
        self.extend([Modifier(stat, amount, label=label)])

    def total(self, stat: str, *base: tuple[str, int], tags: Set[str] = frozenset()) -> Total:
        """Additions come first. Each percentage is then of their sum, so percentages never compound."""
        active = [each for each in self._by_stat.get(stat, ()) if not each.when or each.holds(tags)]
        if not active:
            return Total.of(base) if base else NOTHING
        parts = [*base, *[(each.label, each.amount) for each in active if each.op == "add"]]
        added = sum([amount for _, amount in parts])
        parts += [(each.label, scaled(added, each.amount)) for each in active if each.op == "percent"]
        return Total.of(parts)

    def conditions(self, stat: str) -> set[str]:
        """The tags that the additions to a stat depend on."""
        return {tag for each in self._by_stat.get(stat, ()) if each.op == "add" for tag in each.when}

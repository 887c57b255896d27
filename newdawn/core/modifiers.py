"""Effects as data: whatever changes a figure does so as a Modifier on a named stat."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict

from newdawn.core.schema import Key, Signed
from newdawn.core.totals import NOTHING, Part, Total, scaled


@dataclass(frozen=True, slots=True)
class Modifier:
    """An addition or a percentage on a stat. It counts only where every tag in `when` holds."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    stat: Key
    amount: Signed
    op: Literal["add", "percent"] = "add"
    when: tuple[Key, ...] = ()
    label: str = ""

    def times(self, levels: int, label: str) -> "Modifier":
        return Modifier(self.stat, self.amount * levels, self.op, self.when, self.label or label)

    def holds(self, tags: Set[str]) -> bool:
        return not self.when or tags >= set(self.when)


class Effects:
    """The modifiers in force on something."""

    def __init__(self, modifiers: Iterable[Modifier] = ()) -> None:
        self._by_stat: dict[str, list[Modifier]] = {}
        self._keys: dict[str, dict[str, str]] = {}
        self.extend(modifiers)

    @property
    def stats(self) -> Iterable[str]:
        """The stats that have a modifier."""
        return self._by_stat.keys()

    def extend(self, modifiers: Iterable[Modifier]) -> None:
        for modifier in modifiers:
            self._by_stat.setdefault(modifier.stat, []).append(modifier)

    def add(self, stat: str, label: str, amount: int, key: str = "") -> None:
        """Adds to a stat. `key` is given to the part of its total that this makes."""
        self.extend([Modifier(stat, amount, label=label)])
        if key:
            self._keys.setdefault(stat, {})[label] = key

    def total(self, stat: str, *base: tuple[str, int], tags: Set[str] = frozenset()) -> Total:
        """Works out a stat from its base and its modifiers.

        Additions come first. Each percentage is then of their sum, so percentages never compound.
        """
        if stat not in self._by_stat:
            return Total.of(base) if base else NOTHING
        parts, percentages = list(base), []
        for each in self._by_stat[stat]:
            if each.when and not each.holds(tags):
                continue
            if each.op == "add":
                parts.append((each.label, each.amount))
            else:
                percentages.append(each)
        if percentages:
            added = sum([amount for _, amount in parts])
            parts += [(each.label, scaled(added, each.amount)) for each in percentages]
        if keys := self._keys.get(stat):
            return Total.joining(Part(label, amount, keys.get(label, "")) for label, amount in parts)
        return Total.of(parts)

"""A nation's batches as the Forces page lists them: army by army, each with its saved orders."""

from collections import Counter
from dataclasses import dataclass

from newdawn.core.lookup import in_order
from newdawn.engine.forecast.idle import idle_forces, in_stacks
from newdawn.engine.forecast.mentions import Thing
from newdawn.engine.forecast.plan import Planned
from newdawn.military.rules.armies import Detach, FormArmy, Nickname
from newdawn.military.rules.army_orders import ArmyOrder
from newdawn.military.rules.batch_names import armies_of
from newdawn.military.rules.movement.columns import months_to_arrive
from newdawn.military.rules.obedience import enemy_seen
from newdawn.military.rules.organisation import Disband, Merge
from newdawn.military.rules.salvage.workshop import Kitbash
from newdawn.military.rules.state import Batch
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.visit import Visit


@dataclass(frozen=True)
class March:
    hex: str
    waypoints: tuple[str, ...]
    months: int
    meets_enemy: bool
    """Whether armed enemies were last seen at its end."""


@dataclass(frozen=True)
class Row:
    batch: Batch
    march: March | None
    """Where it is going, unless that is with its army."""
    planned: list[Planned]
    is_idle: bool
    is_cut_off: bool


@dataclass(frozen=True)
class Group:
    army: str | None
    """None for the batches that are in no army."""
    rows: list[Row]
    march: March | None
    planned: list[Planned]
    is_idle: bool

    @property
    def units(self) -> int:
        return sum(each.batch.units for each in self.rows)

    @property
    def hexes(self) -> list[str]:
        return list(dict.fromkeys(each.batch.hex for each in self.rows))


def _by_hex(batches: list[Batch]) -> list[Batch]:
    """Those that stand together are listed together, the largest force first, so they are easy to tick."""
    units = Counter[str]()
    for batch in batches:
        units[batch.hex] += batch.units
    return sorted(batches, key=lambda each: (-units[each.hex], each.hex))


class OrderOfBattle:
    def __init__(self, visit: Visit) -> None:
        self._visit, nation = visit, visit.planned.nation
        idle = idle_forces(visit.plan) if visit.is_open else []
        self.idle_stacks, self._idle = in_stacks(idle), {each.called for each in idle}
        hexes = {each.hex for each in nation.forces.batches.values()}
        self._cut_off = {label for label in hexes if not in_supply(label, nation, visit.rules)}
        self.groups = [self._group(name, batches) for name, batches in armies_of(nation).items()]
        if loose := [each for each in in_order(nation.forces.batches) if not each.army]:
            self.groups.append(self._group(None, _by_hex(loose)))

    @property
    def other_orders(self) -> list[Planned]:
        """The saved orders that have no army or batch left on the page to stand beside."""
        holders: list[Group | Row] = [*self.groups, *(row for group in self.groups for row in group.rows)]
        shown = {each.line for holder in holders for each in holder.planned}
        kinds = (Disband, Merge, Kitbash, Detach, FormArmy, Nickname, ArmyOrder)
        listed = self._visit.plan.listed
        return [each for each in listed if isinstance(each.order, kinds) and each.line not in shown]

    def _group(self, army: str | None, batches: list[Batch]) -> Group:
        in_step = [each for each in batches if each.in_step]
        together = [each for each in in_step if each.destination == in_step[0].destination]
        ids = {each.id for each in together}
        rows = [
            Row(
                each,
                None if each.id in ids else self._march([each]),
                self._about(Thing("batch", each.id), but=(FormArmy, Detach)),
                each.id in self._idle,
                each.hex in self._cut_off,
            )
            for each in batches
        ]
        planned = self._about(Thing("army", army), but=(Detach,)) if army else []
        return Group(army, rows, self._march(together), planned, army in self._idle)

    def _march(self, batches: list[Batch]) -> March | None:
        if not batches or (goal := batches[0].destination) is None:
            return None
        briefing = self._visit.planned
        return March(
            goal,
            max((each.waypoints for each in batches), key=len),
            months_to_arrive(batches, briefing, self._visit.rules),
            enemy_seen([goal], briefing.nation),
        )

    def _about(self, thing: Thing, but: tuple[type, ...]) -> list[Planned]:
        return [each for each in self._visit.plan.about.get(thing, ()) if not isinstance(each.order, but)]

"""Adding, changing and removing plot items. These are edits, so each has a revision and can be undone."""

from collections.abc import Mapping
from typing import Literal

from newdawn.core.orders import Named, unknown
from newdawn.core.schema import Name
from newdawn.core.wording import series
from newdawn.engine.gm.edits import Edit, EditRefusedError
from newdawn.engine.gm.edits.base import Workspace
from newdawn.engine.plot.checking import earlier_items, plot_faults, size_fault
from newdawn.engine.plot.conditions import Facts
from newdawn.engine.plot.items import Item, items_of
from newdawn.engine.plot.references import with_ids
from newdawn.engine.plot.showing import update_nations


class SavePlotItem(Edit):
    type: Literal["plot_item"] = "plot_item"
    id: Name | None = None
    """The item that it replaces. Left out, it is a new one."""
    item: Item

    title = "Plot"

    def apply(self, workspace: Workspace) -> None:
        world, plot = workspace.world, workspace.world.secrets.plot
        key = self.id or plot.next_id()
        if self.id is not None:
            _require_item(self.id, workspace)
        item, old = with_ids(self.item, world.factions, world.places), items_of(plot).get(key)
        if plot.fired.get(key):
            _require_same_kind(item, old)
        elif not item.when.conditions and (turn := item.when.turn) and turn < world.month:
            raise EditRefusedError(f"Month {turn} is over: this is month {world.month}.", field="when")
        known = set(plot_faults(_facts(workspace)))
        plot.items[key] = item.document()
        if too_large := size_fault(plot.items):
            raise EditRefusedError(too_large)
        faults = (each for each in plot_faults(_facts(workspace)) if each[0] == key or each not in known)
        if problems := [fault if at == key else f"{at}: {fault}" for at, fault in faults]:
            raise EditRefusedError(*problems)
        _show_again(key, workspace)

    def describe(self, factions: Mapping[str, Named]) -> str:
        return f"Plot: {f'changed {self.id},' if self.id else 'added'} {self.item.title}"


class RemovePlotItem(Edit):
    """What the item has done stays. Its dilemma or objective is withdrawn."""

    type: Literal["remove_plot_item"] = "remove_plot_item"
    id: Name

    title = "Plot"

    def apply(self, workspace: Workspace) -> None:
        _require_item(self.id, workspace)
        plot = workspace.world.secrets.plot
        sequels = [
            f"{item.title} ({key})"
            for key, item in items_of(plot).items()
            if key != self.id and self.id in earlier_items(item)
        ]
        if sequels:
            raise EditRefusedError(f"Change or remove its sequels first: {series(sequels)}.")
        del plot.items[self.id]
        _show_again(self.id, workspace)
        plot.fired.pop(self.id, None)

    def describe(self, factions: Mapping[str, Named]) -> str:
        return f"Plot: removed {self.id}"


def _facts(workspace: Workspace) -> Facts:
    return Facts(workspace.world, workspace.rules, workspace.world.month - 1)


def _require_item(key: str, workspace: Workspace) -> None:
    if key not in (items := workspace.world.secrets.plot.items):
        raise EditRefusedError(unknown("plot item", key, items).message)


def _require_same_kind(item: Item, old: Item | None) -> None:
    if old and item.kind != old.kind:
        raise EditRefusedError("This item has fired, so its kind cannot be changed. Add a new item instead.")


def _show_again(key: str, workspace: Workspace) -> None:
    """Only those who hold the item are touched, or a change in their progress would tell of the edit."""
    plot = workspace.world.secrets.plot
    holders = [faction for faction, firing in plot.fired.get(key, {}).items() if firing.handle]
    update_nations(_facts(workspace), items_of(plot), only=holders)

"""Edits of batches."""

from typing import Annotated, Literal

from pydantic import Field

from newdawn.atlas.orders import HexName, OptionalHexName
from newdawn.atlas.places import place_name
from newdawn.core import terms
from newdawn.core.lookup import in_order
from newdawn.core.orders import Choices, named_options, options
from newdawn.core.schema import Name, Percent
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, found
from newdawn.engine.gm.edits.land import designs_of
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.military.rules.batches import cargo_of, muster, remove_batch
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.state import Batch, Direction
from newdawn.military.rules.terrain import mobility_of
from newdawn.research.rules.catalogue import Catalogue

Units = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Experience = Annotated[int, Field(strict=True, ge=0, le=20)]

_FIGURES = {"units", "disabled", "morale", "training", "veterancy"}


class RaiseBatch(NationEdit):
    """Put a batch on the map, ready to take orders. Its crews come from the faction's citizens."""

    type: Literal["raise_batch"] = "raise_batch"
    design: Name
    hex: HexName
    units: Units
    morale: Percent | None = None
    training: Experience | None = None
    veterancy: Experience | None = None

    title = "New batch"
    changes_sight = True

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"design": named_options(designs_of(nation, "unit", rules).values())}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        design = found("unit design", self.design, designs_of(nation, "unit", workspace.rules), "design")
        _require_footing(design.id, self.hex, nation, workspace)
        batch = muster(nation, design.id, self.hex, self.units, workspace.world.month - 1, workspace.rules)
        for name, value in self.model_dump(include=_FIGURES, exclude_none=True).items():
            setattr(batch, name, value)


class BatchEdit(NationEdit):
    batch: terms.Id

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"batch": batch_options(nation, world, in_order(nation.forces.batches))}

    def its_batch(self, nation: Nation) -> Batch:
        if (batch := nation.forces.batches.get(self.batch)) is None:
            raise EditRefusedError(f"There is no batch {self.batch} in {nation.name}.", field="batch")
        return batch


class ChangeBatch(BatchEdit):
    """Move a batch, change its figures or remove it. What is left out stays, and its cargo goes with it."""

    type: Literal["batch"] = "batch"
    hex: OptionalHexName = None
    units: Units | None = None
    disabled: Annotated[int, Field(strict=True, ge=0, le=1_000_000)] | None = None
    morale: Percent | None = None
    training: Experience | None = None
    veterancy: Experience | None = None
    remove: bool = False

    title = "Change a batch"
    changes_sight = True

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        batch = self.its_batch(nation)
        aboard = [batch]
        for each in aboard:
            aboard += cargo_of(nation, each)
        if self.remove:
            context = workspace.faction_month(nation).context
            for each in aboard:
                remove_batch(context, each)
            return
        for name, value in self.model_dump(include=_FIGURES, exclude_none=True).items():
            setattr(batch, name, value)
        if self.hex and self.hex != batch.hex:
            _require_footing(batch.design, self.hex, nation, workspace)
            batch.carrier = None
            stop(batch)
            for each in aboard:
                each.hex = self.hex


class DirectBatch(BatchEdit):
    """Give a Broken batch its orders, in place of its own flight or defection, until it rallies."""

    type: Literal["direct_batch"] = "direct_batch"
    hex: OptionalHexName = None
    """Where it marches. Left out, it stands still."""
    defect_to: Name | None = None

    title = "Orders for a Broken batch"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        others = {key: each for key, each in world.factions.items() if key != nation.id and not each.fallen}
        broken = [each for each in in_order(nation.forces.batches) if each.broken]
        return {"batch": batch_options(nation, world, broken), "defect_to": options(others)}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        if not self.its_batch(nation).broken:
            raise EditRefusedError(
                f"{self.batch} is not Broken, and takes its faction's orders.", field="batch"
            )
        if self.hex:
            workspace.require_hex(self.hex)
        taker = workspace.nation(self.defect_to, "defect_to") if self.defect_to else None
        if taker and (taker is nation or self.hex):
            raise EditRefusedError("It can march, or go over to another faction.", field="defect_to")
        directions = workspace.world.secrets.directions.setdefault(nation.id, {})
        directions[self.batch] = Direction(self.hex, taker.id if taker else None)


def batch_options(nation: Nation, world: World, batches: list[Batch]) -> list[tuple[str, str]]:
    designs = nation.research.designs
    return [
        (b.id, f"{b.id}: {b.units} × {designs[b.design].name} at {place_name(b.hex, world.places)}")
        for b in batches
    ]


def _require_footing(design: str, label: str, nation: Nation, workspace: Workspace) -> None:
    workspace.require_hex(label)
    terrain, rules = workspace.world.hexes[label].terrain, workspace.rules
    if terrain not in mobility_of(Catalogue(nation.research, rules)[design], rules).costs:
        name = nation.research.designs[design].name
        raise EditRefusedError(
            f"{name} cannot stand on {workspace.hex_name(label)}: {rules.terrain[terrain].name}.", field="hex"
        )

"""Many changes to the map, made as one edit."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from newdawn.core.orders import Named
from newdawn.core.schema import Schema
from newdawn.core.wording import counted
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, Workspace
from newdawn.engine.gm.edits.land import NOBODY, ChangeHex
from newdawn.engine.gm.edits.strokes import MAX_STROKES, Canvas, Stroke, numbered, require_few_hexes

MAX_HANDED_OVER = 500
"""The most hexes that change hands in one edit. Each takes the work of a conquest."""

_MAX_DESCRIBED = 6


class PaintMap(Edit):
    """Paint terrain, features, owners, reserves and names onto many hexes at once."""

    type: Literal["paint"] = "paint"
    strokes: Annotated[list[Stroke], Field(min_length=1, max_length=MAX_STROKES)]
    """They are painted in this order."""

    title = "Painted the map"
    changes_sight = True

    def apply(self, workspace: Workspace) -> None:
        require_few_hexes(self.strokes)
        canvas = _WorldCanvas(workspace)
        for number, stroke in enumerate(self.strokes, 1):
            with numbered(number):
                stroke.paint(canvas)
        canvas.check_names(self.strokes)
        workspace.world.regions = tuple(canvas.regions.values())

    def describe(self, factions: Mapping[str, Named]) -> str:
        return f"{self.title} ({strokes_in_words(self.strokes, factions)})"


class _WorldCanvas(Canvas):
    def __init__(self, workspace: Workspace) -> None:
        world = workspace.world
        super().__init__(
            world.hexes, world.secrets.undiscovered, world.places, world.regions, workspace.rules
        )
        self._workspace, self._handed_over = workspace, 0

    def hand_over(self, labels: Sequence[str], owner: str | None) -> None:
        taker = self._workspace.nation(owner).id if owner else None
        changing = [label for label in labels if self.hexes[label].owner != taker]
        self._handed_over += len(changing)
        if self._handed_over > MAX_HANDED_OVER:
            raise EditRefusedError(
                f"In a running game, at most {MAX_HANDED_OVER} hexes change hands in one edit."
            )
        for label in changing:
            ChangeHex(hex=label, owner=taker or NOBODY).apply(self._workspace)


def strokes_in_words(strokes: Sequence[Schema], factions: Mapping[str, Named]) -> str:
    """Strokes that paint the same thing are told together: "terrain rough on 12 hexes"."""
    painted: dict[str, set[str]] = {}
    for stroke in strokes:
        given = stroke.model_dump()
        labels = given.pop("hexes", None) or [given.pop("hex")]
        flags = [word for key, word in (("erase", "erased"), ("hidden", "hidden")) if given.get(key)]
        values = (
            _value_in_words(key, each, factions) for key, each in given.items() if type(each) is not bool
        )
        painted.setdefault(" ".join([*flags, *values]), set()).update(labels)
    said = [
        f"{what} on {min(labels) if len(labels) == 1 else f'{len(labels):,} hexes'}"
        for what, labels in painted.items()
    ]
    rest = [f"and {counted(len(said) - _MAX_DESCRIBED, 'other change')}"] * (len(said) > _MAX_DESCRIBED)
    return "; ".join([*said[:_MAX_DESCRIBED], *rest])


def _value_in_words(field: str, value: object, factions: Mapping[str, Named]) -> str:
    if value is None:
        return "removed"
    if field in ("owner", "start") and value in factions:
        return factions[str(value)].name
    return str(value) if field == "name" else str(value).replace("_", " ")

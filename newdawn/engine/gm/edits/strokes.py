"""The strokes of the map editor. The same ones paint a running game's world and a scenario."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from newdawn.atlas.orders import HexLabel
from newdawn.atlas.places import reads_as_hex
from newdawn.atlas.state import MAX_PLACES, MAX_REGIONS, Hex, Place, Region, Reserve
from newdawn.core.names import name_fault, skeleton
from newdawn.core.schema import Count, Key, Name, Schema
from newdawn.engine.gm.edits.base import EditRefusedError, require_keys
from newdawn.engine.schema import Ruleset

MAX_STROKES = 1_000
MAX_PAINTED = 20_000
"""The most hexes in all the strokes of one edit. A hex counts each time that it is painted."""


class Canvas(ABC):
    """The parts of a world or a scenario that strokes change. Its tables are changed in place."""

    def __init__(
        self,
        hexes: dict[str, Hex],
        undiscovered: dict[str, dict[str, int]],
        places: dict[str, Place],
        regions: Sequence[Region],
        rules: Ruleset,
    ) -> None:
        self.hexes, self.undiscovered, self.places, self.rules = hexes, undiscovered, places, rules
        self.regions = {each.name: each for each in regions}
        self._old_places, self._old_regions = dict(places), set(self.regions)

    @abstractmethod
    def hand_over(self, labels: Sequence[str], owner: str | None) -> None:
        """Gives the hexes to a faction, named by its id or its name, or to nobody."""

    def require(self, labels: Sequence[str]) -> None:
        if stray := next((label for label in labels if label not in self.hexes), None):
            raise EditRefusedError(f"The map has no hex {stray}.")

    def check_names(self, strokes: Sequence[Schema]) -> None:
        """Refuses new names that cannot stand. This is left until last, so that two places can swap names."""
        # Players can name hexes past the limit, and that must not stop the GM's edits.
        if len(self.places) > max(MAX_PLACES, len(self._old_places)) or len(self.regions) > MAX_REGIONS:
            raise EditRefusedError(f"A map has at most {MAX_PLACES:,} places and {MAX_REGIONS} regions.")
        names = {label: each.name for label, each in self.places.items()}
        places, regions = {}, {}
        for number, stroke in enumerate(strokes, 1):
            if isinstance(stroke, PlaceStroke):
                if stroke.hex in names and self.places[stroke.hex] != self._old_places.get(stroke.hex):
                    places[stroke.hex] = number
            elif isinstance(stroke, RegionStroke) and stroke.name in self.regions.keys() - self._old_regions:
                regions[stroke.name] = number
        _require_distinct(names, places)
        _require_distinct({name: name for name in self.regions}, regions)


class _AreaStroke(Schema):
    hexes: Annotated[list[HexLabel], Field(min_length=1, max_length=MAX_PAINTED)]
    land_only: bool = False
    """Leave out those of the hexes that are water."""

    def paint(self, canvas: Canvas) -> None:
        canvas.require(self.hexes)
        water = {key for key, each in canvas.rules.terrain.items() if each.water and self.land_only}
        labels = [label for label in dict.fromkeys(self.hexes) if canvas.hexes[label].terrain not in water]
        self.paint_on(labels, canvas)

    @abstractmethod
    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None: ...


class TerrainStroke(_AreaStroke):
    """Set the terrain. Land that becomes water loses its features."""

    brush: Literal["terrain"] = "terrain"
    terrain: Key

    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None:
        terrains = canvas.rules.terrain
        require_keys("terrain", [self.terrain], terrains, "strokes")
        for place in (canvas.hexes[label] for label in labels):
            if terrains[self.terrain].water and not terrains[place.terrain].water:
                place.features = ()
            place.terrain = self.terrain


class FeatureStroke(_AreaStroke):
    """Add or erase one feature. Other features stay."""

    brush: Literal["feature"] = "feature"
    feature: Key
    erase: bool = False

    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None:
        require_keys("feature", [self.feature], canvas.rules.features, "strokes")
        for place in (canvas.hexes[label] for label in labels):
            if (self.feature in place.features) == self.erase:
                place.features = tuple(sorted({*place.features} ^ {self.feature}))


class OwnerStroke(_AreaStroke):
    """Give hexes to a faction. In a running game their structures and people go with them."""

    brush: Literal["owner"] = "owner"
    owner: Name | None
    """A faction's id or name, or null for nobody."""

    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None:
        canvas.hand_over(labels, self.owner)


class ReserveStroke(_AreaStroke):
    """Set how much of one resource each hex has. An amount of 0 removes it."""

    brush: Literal["reserve"] = "reserve"
    resource: Key
    amount: Count
    hidden: bool = False
    """Set what prospecting could find, and leave the known reserve."""

    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None:
        require_keys("deposit", [self.resource], canvas.rules.deposits, "strokes")
        for label in labels:
            if self.hidden:
                amounts = canvas.undiscovered.pop(label, {}) | {self.resource: self.amount}
                if left := {key: amount for key, amount in amounts.items() if amount}:
                    canvas.undiscovered[label] = left
            elif self.amount:
                canvas.hexes[label].reserves[self.resource] = Reserve(self.amount, self.amount)
            else:
                canvas.hexes[label].reserves.pop(self.resource, None)


class RegionStroke(_AreaStroke):
    """Add hexes to a region, or erase them from it. A new name makes a region, and an empty one is gone."""

    brush: Literal["region"] = "region"
    name: Name
    erase: bool = False

    def paint_on(self, labels: Sequence[str], canvas: Canvas) -> None:
        name = next((each for each in canvas.regions if each.casefold() == self.name.casefold()), self.name)
        old = set(canvas.regions[name].hexes if name in canvas.regions else ())
        new = old.difference(labels) if self.erase else old.union(labels)
        if not new:
            canvas.regions.pop(name, None)
        elif new != old:
            canvas.regions[name] = Region(name, tuple(sorted(new)))


class PlaceStroke(Schema):
    """Name one hex."""

    brush: Literal["place"] = "place"
    hex: HexLabel
    name: Name | None
    """Null removes its name."""

    def paint(self, canvas: Canvas) -> None:
        canvas.require([self.hex])
        old = canvas.places.pop(self.hex, None)
        if self.name is None:
            return
        if reads_as_hex(self.name):
            raise EditRefusedError(f'"{self.name}" would be mistaken for a hex\'s label.')
        canvas.places[self.hex] = Place(self.name, old.population if old else 0)


Strokes = TerrainStroke | FeatureStroke | OwnerStroke | ReserveStroke | RegionStroke | PlaceStroke
Stroke = Annotated[Strokes, Field(discriminator="brush")]


def require_few_hexes(strokes: Sequence[Schema]) -> None:
    if (count := sum(len(each.hexes) for each in strokes if isinstance(each, _AreaStroke))) > MAX_PAINTED:
        raise EditRefusedError(f"One edit paints at most {MAX_PAINTED:,} hexes, and this paints {count:,}.")


@contextmanager
def numbered(number: int) -> Iterator[None]:
    """Says which stroke a refusal is about."""
    try:
        yield
    except EditRefusedError as refusal:
        raise EditRefusedError(f"Stroke {number}: {refusal}") from None


def _require_distinct(names: Mapping[str, str], new: Mapping[str, int]) -> None:
    """`new` gives the number of the stroke that made each new name. The later of two is at fault."""
    if not new:
        return
    shapes = {key: skeleton(name) for key, name in names.items()}
    alike, folded = Counter(shapes.values()), Counter(name.casefold() for name in names.values())
    for key in sorted(new, key=new.__getitem__, reverse=True):
        clashes = alike[shapes[key]] > 1 or folded[names[key].casefold()] > 1
        others = [name for other, name in names.items() if other != key] if clashes else []
        if fault := name_fault(names[key], others, letters=""):
            with numbered(new[key]):
                raise EditRefusedError(fault)

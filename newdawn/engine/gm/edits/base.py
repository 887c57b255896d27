"""The base of every edit: one class gives its form, its schema and its effect."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar, TypeVar

from newdawn.atlas.orders import unknown_places, with_labels
from newdawn.atlas.places import PlaceIndex, place_name
from newdawn.core import lookup
from newdawn.core.dice import NoDice
from newdawn.core.events import Event
from newdawn.core.orders import Choices, Named, unknown
from newdawn.core.schema import Name, Schema
from newdawn.engine.month.faction_month import FactionMonth
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World

T = TypeVar("T", bound=Named)

FACTION_FIELDS = {"faction", "factions", "other", "owner", "defect_to", "captor", "patron"}


class EditRefusedError(ValueError):
    """An edit cannot be made. `field` is the edit's own field that is at fault, if one is."""

    def __init__(self, *problems: str, field: str | None = None) -> None:
        super().__init__(" ".join(problems))
        self.problems, self.field = problems, field


class Workspace:
    """A private copy of the world for edits to change, with the contexts that the rules need."""

    def __init__(self, world: World, rules: Ruleset, *, held: bool = False) -> None:
        self.world, self.rules = world, rules
        self.month = world.month - 1 if held else world.month
        """The month that the edit is made in. A held result's own calendar has already moved on."""
        self._faction_months: list[FactionMonth] = []

    def nation(self, called: str, field: str = "faction") -> Nation:
        return found("faction", called, self.world.nations, field)

    def faction_month(self, nation: Nation) -> FactionMonth:
        """A FactionMonth for an edit to use. It makes no default point buy, and no event strikes early."""
        waiting = nation.creation_points, nation.incidents
        nation.creation_points, nation.incidents = None, []
        self._faction_months.append(FactionMonth(self.world, nation, (), self.rules, NoDice()))
        nation.creation_points, nation.incidents = waiting
        return self._faction_months[-1]

    def require_hex(self, label: str, field: str = "hex") -> None:
        if label not in self.world.hexes:
            raise EditRefusedError(f"The map has no hex {label}.", field=field)

    def apply(self, edit: "Edit") -> None:
        edit = with_labels(edit, PlaceIndex(self.world.places))
        for field, objection in unknown_places(edit, self.world.places):
            raise EditRefusedError(objection.message, field=field)
        edit.apply(self)

    def hex_name(self, label: str) -> str:
        return place_name(label, self.world.places)

    @property
    def events(self) -> list[Event]:
        return [event for faction_month in self._faction_months for event in faction_month.context.events]


class Edit(Schema):
    type: str

    title: ClassVar[str]
    changes_sight: ClassVar[bool] = False
    """Other edits leave charts alone, so that a secret one changes nothing that a player can read."""

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        """The options for the form's menus. `nation` is the one that the GM is looking at."""
        return {}

    @abstractmethod
    def apply(self, workspace: Workspace) -> None: ...

    def describe(self, factions: Mapping[str, Named]) -> str:
        """The edit in words. A faction is called by its name, even if it was given by its id."""
        given = self.model_dump(mode="json", exclude_defaults=True, exclude={"type", "seed"})
        for field in FACTION_FIELDS & given.keys():
            keys = given[field] if isinstance(given[field], list) else [given[field]]
            given[field] = [factions[key].name if key in factions else key for key in keys]
        said = (f"{field.replace('_', ' ')}: {_plain(value)}" for field, value in given.items())
        return f"{self.title} ({'; '.join(said)})"


class NationEdit(Edit):
    faction: Name
    """The faction, by id or by name."""

    def apply(self, workspace: Workspace) -> None:
        self.apply_to(workspace.nation(self.faction), workspace)

    @abstractmethod
    def apply_to(self, nation: Nation, workspace: Workspace) -> None: ...


def found(what: str, called: str, things: Mapping[str, T], field: str) -> T:
    if (thing := lookup.find(things, called)) is None:
        raise EditRefusedError(unknown(what, called, lookup.names(things)).message, field=field)
    return thing


def require_keys(what: str, keys: Collection[str], known: Collection[str], field: str) -> None:
    if problems := [unknown(what, key, known).message for key in keys if key not in known]:
        raise EditRefusedError(*problems, field=field)


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    text = " ".join(str(value).split())
    return text if len(text) <= 200 else f"{text[:200]}\N{HORIZONTAL ELLIPSIS}"

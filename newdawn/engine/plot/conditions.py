"""The conditions of a plot item. Each class gives its form, its schema, its test and its wording."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from newdawn.atlas.orders import HexName
from newdawn.atlas.places import find_hex, place_name
from newdawn.core.lookup import find, in_order
from newdawn.core.orders import Choices, options, unknown
from newdawn.core.schema import Name, Schema, Signed
from newdawn.core.wording import counted
from newdawn.engine.gm.edits.many import EACH
from newdawn.engine.map_knowledge import places_known_to
from newdawn.engine.plot.figures import Readable, figure_called, readable_figures
from newdawn.engine.plot_state import Progress
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.setup import MAX_MONTHS

MAX_CONDITIONS = 10

RECIPIENT = EACH
"""In place of a faction: each one that the item is for."""
ANYONE = "anyone"

Month = Annotated[int, Field(strict=True, ge=1, le=MAX_MONTHS)]


@dataclass(frozen=True)
class Facts:
    """What conditions are tested against: a world as `month` ends."""

    world: World
    rules: Ruleset
    month: int

    @cached_property
    def figures(self) -> dict[str, Readable]:
        return readable_figures(self.world, self.rules)

    def faction_name(self, key: str) -> str:
        if key in self.world.factions:
            return self.world.factions[key].name
        return {RECIPIENT: "the recipient", ANYONE: "any faction"}.get(key, key)

    def item_title(self, key: str) -> str:
        return str(self.world.secrets.plot.items.get(key, {}).get("title", key))


class Condition(Schema):
    type: str
    negate: bool = False
    """It counts when this is not so."""

    title: ClassVar[str]

    @classmethod
    def choices(cls, facts: Facts) -> Choices:
        """Returns the options for the form's menus."""
        return {}

    @abstractmethod
    def is_so(self, facts: Facts, recipient: Nation) -> bool: ...

    @abstractmethod
    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        """Returns it as a clause, for the GM or else for the faction that reads it."""

    def faults(self, facts: Facts) -> Iterator[str]:
        """Yields what it names that the game does not have."""
        yield from ()

    def is_met(self, facts: Facts, recipient: Nation) -> bool:
        return self.is_so(facts, recipient) != self.negate

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        """Returns what the owner of an objective is shown of it, which by default is nothing."""
        return Progress("a condition that only the GM can see")

    def _either(self, so: str, not_so: str) -> str:
        return not_so if self.negate else so


class MonthReached(Condition):
    """The game has reached a month."""

    type: Literal["month"] = "month"
    turn: Month
    """The month's number, from 1."""

    title = "A month"

    def is_so(self, facts: Facts, recipient: Nation) -> bool:
        return facts.month >= self.turn

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        date = facts.world.calendar.date_name(self.turn)
        return self._either(f"it is {date} or later", f"it is before {date}")

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        return Progress(self.words(facts, owner), self.is_met(facts, owner))


class FactionCondition(Condition):
    faction: Name = RECIPIENT
    """A faction, `*` for the one that the item is for, or `anyone` for any major faction."""

    @classmethod
    def choices(cls, facts: Facts) -> Choices:
        named = options({each.id: each for each in in_order(facts.world.factions)})
        return {"faction": [(RECIPIENT, "The recipient"), (ANYONE, "Any major faction"), *named]}

    @abstractmethod
    def is_so_of(self, nation: Nation, facts: Facts) -> bool: ...

    def is_so(self, facts: Facts, recipient: Nation) -> bool:
        world = facts.world
        if self.faction == ANYONE:
            keys = [key for key, each in world.factions.items() if each.role == "major" and not each.fallen]
        else:
            keys = [recipient.id if self.faction == RECIPIENT else self.faction]
        return any(self.is_so_of(world.nations[key], facts) for key in keys if key in world.nations)

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        return Progress(self.words(facts, owner), self.is_met(facts, owner) if self._is_own(owner) else None)

    def _is_own(self, reader: Nation | None) -> bool:
        return reader is not None and self.faction in (RECIPIENT, reader.id)

    def _says(self, facts: Facts, reader: Nation | None, so: str, not_so: str) -> str:
        """Returns the subject with the verb that fits."""
        if self.faction == ANYONE:
            return f"{self._either('some', 'no')} faction {so}"
        subject = "your nation" if self._is_own(reader) else facts.faction_name(self.faction)
        return f"{subject} {self._either(so, not_so)}"


class HoldsPlace(FactionCondition):
    """A faction holds a place."""

    type: Literal["holds"] = "holds"
    place: HexName
    """A place's name, or a hex's label."""

    title = "Who holds a place"

    def is_so_of(self, nation: Nation, facts: Facts) -> bool:
        return find_hex(self.place, facts.world.places) in nation.territory

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        places = places_known_to(reader, facts.world) if reader else facts.world.places
        return f"{self._says(facts, reader, 'holds', 'does not hold')} {place_name(self.place, places)}"

    def faults(self, facts: Facts) -> Iterator[str]:
        places = facts.world.places
        if find_hex(self.place, places) not in facts.world.hexes:
            yield unknown("place", self.place, (each.name for each in places.values())).message


class FigureIs(FactionCondition):
    """A figure of a faction is above or below a value."""

    type: Literal["figure"] = "figure"
    figure: Name
    """By key or by name: support, citizens, land, units, structures, score, objectives, a good, a technology
    such as `physics_level`, or a custom figure."""
    compare: Literal["at_least", "at_most", "above", "below"] = "at_least"
    value: Signed

    title = "A figure"

    @classmethod
    def choices(cls, facts: Facts) -> Choices:
        return {
            **super().choices(facts),
            "figure": sorted(options(facts.figures), key=lambda each: each[1]),
            "compare": [(each, each.replace("_", " ").capitalize()) for each in _COMPARISONS],
        }

    def is_so_of(self, nation: Nation, facts: Facts) -> bool:
        figure = self._readable(facts)
        return figure is not None and _COMPARISONS[self.compare](figure.read(nation), self.value)

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        name = figure.name if (figure := self._readable(facts)) else self.figure
        has = self._says(facts, reader, "has", "does not have")
        return f"{has} {name} {self.compare.replace('at_', 'of at ')} {self.value:,}"

    def faults(self, facts: Facts) -> Iterator[str]:
        if self._readable(facts) is None:
            yield unknown("figure", self.figure, (each.name for each in facts.figures.values())).message

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        figure = self._readable(facts)
        if figure is None or figure.shown == "hidden":
            return Condition.progress(self, facts, owner)
        words, met = self.words(facts, owner), self.is_met(facts, owner)
        if self._is_own(owner):
            return Progress(words, met, figure.read(owner), self.value)
        return Progress(words, met if figure.shown == "all" else None)

    def _readable(self, facts: Facts) -> Readable | None:
        return facts.figures.get(figure_called(self.figure, facts.figures) or "")


class AtWar(FactionCondition):
    """Two factions are at war."""

    type: Literal["war"] = "war"
    other: Name = ANYONE
    """The enemy. `anyone` is any faction but the scavengers, who are always at war."""

    title = "A war"

    @classmethod
    def choices(cls, facts: Facts) -> Choices:
        factions = super().choices(facts)["faction"]
        return {"faction": factions, "other": [(ANYONE, "Anyone but scavengers"), factions[0], *factions[2:]]}

    def is_so(self, facts: Facts, recipient: Nation) -> bool:
        if self.other == RECIPIENT:
            return self.model_copy(update={"other": recipient.id}).is_so(facts, recipient)
        return super().is_so(facts, recipient)

    def is_so_of(self, nation: Nation, facts: Facts) -> bool:
        if self.other == ANYONE:
            return any(facts.world.factions[key].role != "scavengers" for key in nation.enemies)
        return self.other in nation.enemies

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        at_war = self._says(facts, reader, "is at war", "is not at war")
        if self.other == ANYONE:
            return at_war
        return f"{at_war} with {'you' if self._is_against(reader) else facts.faction_name(self.other)}"

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        known = self._is_own(owner) or self._is_against(owner)
        return Progress(self.words(facts, owner), self.is_met(facts, owner) if known else None)

    def _is_against(self, reader: Nation | None) -> bool:
        return reader is not None and self.other in (RECIPIENT, reader.id)


class ItemFired(FactionCondition):
    """An earlier item has fired for a faction. An item with this condition is its sequel."""

    type: Literal["item"] = "item"
    item: Name
    """The earlier item's id."""
    answer: Name | None = None
    """The choice that was taken or, for an objective, `achieved` or `failed`. Left out, firing is enough."""
    after: Annotated[int, Field(strict=True, ge=0, le=MAX_MONTHS)] = 0
    """The months that must have passed since."""

    title = "An earlier item"

    @classmethod
    def choices(cls, facts: Facts) -> Choices:
        keys = sorted(sorted(facts.world.secrets.plot.items), key=len)
        return {**super().choices(facts), "item": [(key, f"{facts.item_title(key)} ({key})") for key in keys]}

    def is_so_of(self, nation: Nation, facts: Facts) -> bool:
        firing = facts.world.secrets.plot.fired.get(self.item, {}).get(nation.id)
        if firing is None:
            return False
        if self.answer is None:
            return facts.month >= firing.month + self.after
        is_taken = (firing.answer or "").casefold() == self.answer.casefold()
        return is_taken and facts.month >= (firing.answered or 0) + self.after

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        verb = {None: "been sent", "achieved": "achieved", "failed": "failed"}.get(
            self.answer, f'answered "{self.answer}" to'
        )
        ago = f" at least {counted(self.after, 'month')} ago" if self.after else ""
        has = self._says(facts, reader, "has", "has not")
        return f'{has} {verb} "{facts.item_title(self.item)}"{ago}'

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        """An item that the owner has not been sent is not named."""
        if owner.id in facts.world.secrets.plot.fired.get(self.item, {}):
            return super().progress(facts, owner)
        return Condition.progress(self, facts, owner)


class ProjectFinished(FactionCondition):
    """A faction has finished a special project. An item with this condition is the project's reward."""

    type: Literal["project"] = "project"
    project: Name
    """The special project's name. It need not have been granted yet."""

    title = "A special project"

    def is_so_of(self, nation: Nation, facts: Facts) -> bool:
        project = find(nation.economy.special_projects, self.project)
        return project is not None and project.status == "finished"

    def words(self, facts: Facts, reader: Nation | None = None) -> str:
        return f"{self._says(facts, reader, 'has finished', 'has not finished')} {self.project}"

    def progress(self, facts: Facts, owner: Nation) -> Progress:
        """Only a project that the owner has is named."""
        if self._is_own(owner) and find(owner.economy.special_projects, self.project):
            return super().progress(facts, owner)
        return Condition.progress(self, facts, owner)


_COMPARISONS = {"at_least": int.__ge__, "at_most": int.__le__, "above": int.__gt__, "below": int.__lt__}

_Kinds = MonthReached | HoldsPlace | FigureIs | AtWar | ItemFired | ProjectFinished
AnyCondition = Annotated[_Kinds, Field(discriminator="type")]
CONDITIONS: Mapping[str, type[Condition]] = {
    kind.model_fields["type"].default: kind for kind in get_args(_Kinds)
}


class Conditions(Schema):
    match: Literal["all", "any"] = "all"
    """Whether all of the conditions must be met, or any one."""
    conditions: Annotated[tuple[AnyCondition, ...], Field(max_length=MAX_CONDITIONS)] = ()

    def are_met(self, facts: Facts, recipient: Nation) -> bool:
        join = any if self.match == "any" and self.conditions else all
        return join(each.is_met(facts, recipient) for each in self.conditions)

    def words(self, facts: Facts) -> str:
        return (" or " if self.match == "any" else " and ").join(
            each.words(facts) for each in self.conditions
        )

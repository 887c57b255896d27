"""Edits that define custom figures and move them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from msgspec.structs import asdict, replace
from pydantic import Field, TypeAdapter, ValidationError, model_validator

from newdawn.core import terms
from newdawn.core.modifiers import Modifier
from newdawn.core.orders import Choices, options, unknown
from newdawn.core.schema import Key, Name, Prose, Schema, Signed, as_key, describe
from newdawn.core.storage import digest
from newdawn.core.totals import Total
from newdawn.core.wording import counted
from newdawn.engine.custom_figures import figure_key, figure_to_change
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, NationEdit, Workspace, require_keys
from newdawn.engine.gm.edits.limits import MAX_MODIFIERS
from newdawn.engine.schema import Ruleset
from newdawn.engine.stats import national_stats
from newdawn.engine.world import Nation, World
from newdawn.factions.rules.custom_figures import BY_THE_GM, MAX_FIGURES, CustomFigure, Shown, fill_in

_KEY: TypeAdapter[str] = TypeAdapter(Key)
_BUILT_IN = {"citizens", "domestic_support", "score", "land"}


class FigureChoices(Schema):
    name: Name
    shown: Shown = "hidden"
    """Hidden from every player, shown to each faction for itself, or shown to all for every faction."""
    description: Prose | None = None
    """What it stands for. Players read this if the figure is shown."""
    start: Signed = 0
    """The value with which a faction begins."""
    lowest: Signed = 0
    highest: Signed = 100
    monthly: Signed = 0
    """What is added every month."""
    events: Annotated[dict[Key, Signed], Field(max_length=terms.MAX_LISTED)] = {}
    """What is added when an event strikes the faction."""

    @model_validator(mode="after")
    def _starts_within_its_limits(self) -> Self:
        if not self.lowest <= self.start <= self.highest:
            raise ValueError("The start must lie between the lowest value and the highest")
        return self

    def chosen_figure(self) -> CustomFigure:
        chosen = self.model_dump(include=set(FigureChoices.model_fields))
        return CustomFigure(**chosen | {"description": self.description or ""})


class DefineFigure(Edit, FigureChoices):
    """Make up a figure that every faction has, such as Legitimacy."""

    type: Literal["define_figure"] = "define_figure"
    replaces: Name | None = None
    """A figure, by key or by name, whose definition this takes the place of. Its values are kept."""

    title = "Custom figure"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"events": sorted(options(rules.events), key=lambda each: each[1])}

    def apply(self, workspace: Workspace) -> None:
        world, figures = workspace.world, workspace.world.secrets.custom_figures
        require_keys("event", self.events, workspace.rules.events, "events")
        key = _found(workspace, self.replaces, "replaces") if self.replaces else None
        if any(each.name.casefold() == self.name.casefold() for at, each in figures.items() if at != key):
            raise EditRefusedError(f"There is already a figure called {self.name}.", field="name")
        if key is None and len(figures) >= MAX_FIGURES:
            raise EditRefusedError(f"A game has at most {MAX_FIGURES} custom figures.")
        if as_key(self.name) in _taken(workspace.rules):
            raise EditRefusedError(f"The rules already have a figure called {self.name}.", field="name")
        _define(world, key or _new_key(self.name, figures), self.chosen_figure())


class FigureEdit(Edit):
    figure: Name
    """The custom figure, by key or by name."""

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"figure": sorted((each.name, each.name) for each in world.secrets.custom_figures.values())}


class ShowFigure(FigureEdit):
    """Show a custom figure to players, or hide it. The changes made while it was hidden stay secret."""

    type: Literal["show_figure"] = "show_figure"
    shown: Shown

    title = "Show or hide a figure"

    def apply(self, workspace: Workspace) -> None:
        key = _found(workspace, self.figure)
        _define(workspace.world, key, replace(workspace.world.secrets.custom_figures[key], shown=self.shown))


class RemoveFigure(FigureEdit):
    """Remove a custom figure, with every faction's value of it."""

    type: Literal["remove_figure"] = "remove_figure"

    title = "Remove a figure"

    def apply(self, workspace: Workspace) -> None:
        key, secrets = _found(workspace, self.figure), workspace.world.secrets
        del secrets.custom_figures[key]
        secrets.figure_values.pop(key, None)


class ChangeFigure(FigureEdit, NationEdit):
    """Raise, lower or set a custom figure. It stops at its limits."""

    type: Literal["figure"] = "figure"
    amount: Signed
    how: Literal["add", "set"] = "add"
    label: Name | None = None
    """What the faction's pages call the change if the figure is shown, such as Coronation."""

    title = "Change a figure"

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        key, secrets = _found(workspace, self.figure), workspace.world.secrets
        own = figure_to_change(secrets, key, nation.id)
        change = self.amount - own.value if self.how == "set" else self.amount
        own.move(secrets.custom_figures[key], [(self.label or BY_THE_GM, change)])


def add_figure_modifier(
    workspace: Workspace, nation: Nation, label: str, modifier: Modifier, months: int
) -> None:
    """Has the figure that is the modifier's stat change every month. Only a shown figure's owner is told."""
    secrets, key = workspace.world.secrets, modifier.stat
    figure, own = secrets.custom_figures[key], figure_to_change(secrets, key, nation.id)
    if modifier.when:
        raise EditRefusedError("A custom figure has no tags.", field="when")
    own.add_modifier(label, modifier, workspace.world.month + months - 1)
    if len(own.modifiers) > MAX_MODIFIERS:
        raise EditRefusedError(f"A faction's {figure.name} can have at most {MAX_MODIFIERS} timed modifiers.")
    if figure.shown != "hidden":
        amount = f"{modifier.amount:+}{'%' if modifier.op == 'percent' else ''}"
        text = f"{label}: {figure.name} {amount} a month for {counted(months, 'month')}."
        workspace.faction_month(nation).context.tell("condition", text)


def definition_faults(figures: Mapping[str, CustomFigure], rules: Ruleset) -> Iterator[str]:
    """Yields what is wrong with definitions that no edit has checked, each as `place: cause`."""
    if len(figures) > MAX_FIGURES:
        yield f"custom_figures: A game has at most {MAX_FIGURES} custom figures."
        return
    names = Counter(each.name.casefold() for each in figures.values())
    for key, figure in figures.items():
        at = f"custom_figures/{'_'.join(key[:40].split())}"
        if _as_valid_key(key) != key or key in national_stats(rules):
            yield f"{at}: A key is in lower case, such as war_weariness, and is not the name of a stat."
        if names[figure.name.casefold()] > 1:
            yield f"{at}: Two figures have this name."
        try:
            FigureChoices.model_validate(asdict(figure) | {"description": figure.description or None})
        except ValidationError as error:
            yield from (f"{at}: {describe(fault)}" for fault in error.errors())
        else:
            strays = (event for event in figure.events if event not in rules.events)
            yield from (f"{at}/events: {unknown('event', each, rules.events).message}" for each in strays)


def figure_faults(world: World, rules: Ruleset) -> Iterator[str]:
    figures = world.secrets.custom_figures
    if faults := list(definition_faults(figures, rules)):
        yield from (f"secrets/{fault}" for fault in faults)
        return
    for key, values in world.secrets.figure_values.items():
        at = f"secrets/figure_values/{key}"
        if key not in figures or values.keys() - world.nations.keys():
            yield f"{at}: it names a figure or a faction that does not exist."
            continue
        figure = figures[key]
        for faction, own in values.items():
            if figure.limited(own.value) != own.value:
                bounds = f"from {figure.lowest:,} to {figure.highest:,}"
                yield f"{at}/{faction}/value: it would be {own.value:,}, and must be {bounds}."


def _found(workspace: Workspace, called: str, field: str = "figure") -> str:
    if (key := figure_key(workspace.world, called)) is None:
        names = (each.name for each in workspace.world.secrets.custom_figures.values())
        raise EditRefusedError(unknown("custom figure", called, names).message, field=field)
    return key


def _define(world: World, key: str, figure: CustomFigure) -> None:
    secrets = world.secrets
    was_hidden = secrets.custom_figures.get(key, figure).shown == "hidden"
    secrets.custom_figures[key] = figure
    fill_in(secrets.figure_values, {key: figure}, world.nations)
    for own in secrets.figure_values[key].values():
        own.move(figure, [])
        if was_hidden and figure.shown != "hidden":
            own.opened, own.changes, own.last_month = own.value, [], Total()


def _taken(rules: Ruleset) -> set[str]:
    return {*_BUILT_IN, *national_stats(rules), *rules.goods}


def _new_key(name: str, figures: Mapping[str, CustomFigure]) -> str:
    """The name as a key if it can be one, since a timed modifier names its figure by key."""
    key = _as_valid_key(name)
    return key if key and key not in figures else f"figure_{digest([name, sorted(figures)])[:6]}"


def _as_valid_key(text: str) -> str | None:
    try:
        return _KEY.validate_python(text)
    except ValidationError:
        return None

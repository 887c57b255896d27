"""Custom figures in a world: reading them, moving them through a month, and what a faction is shown."""

from msgspec import Struct

from newdawn.core.cloning import clone
from newdawn.core.totals import Total
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, NationContext, Secrets, World
from newdawn.factions.rules.custom_figures import (
    HIDDEN,
    FigureModifier,
    FigureValue,
    fill_in,
    starting,
)


class ShownFigure(Struct, frozen=True):
    """A figure that the GM has made up, such as Legitimacy."""

    name: str
    description: str
    lowest: int
    highest: int
    value: int
    last_month: Total
    """Its changes in the month before."""
    since: Total
    """Its changes since then."""
    expected: Total
    """The changes that the coming month is known to bring."""
    modifiers: dict[str, FigureModifier]
    """By label."""
    public: bool
    """Whether every faction can see it."""
    rivals: dict[str, int]
    """By faction, the values of the standing rivals, but not of scavengers. It is empty unless public."""


def figure_key(world: World, called: str) -> str | None:
    """Returns the key of the figure that has this key or name, in any letter case."""
    figures, folded = world.secrets.custom_figures, called.casefold()
    named = (key for key, each in figures.items() if each.name.casefold() == folded)
    return next(named, folded if folded in figures else None)


def figure_value(secrets: Secrets, key: str, faction: str) -> FigureValue:
    """Returns a faction's value of a figure, to be read. A faction that is new has the starting value."""
    return secrets.figure_values.get(key, {}).get(faction) or starting(secrets.custom_figures[key].start)


def figure_to_change(secrets: Secrets, key: str, faction: str) -> FigureValue:
    return secrets.figure_values.setdefault(key, {}).setdefault(faction, figure_value(secrets, key, faction))


def suffer_events(context: NationContext) -> None:
    """Moves a faction's figures by the events that are about to strike it."""
    if events := _due(context.nation, context.rules):
        for key, figure in context.secrets.custom_figures.items():
            figure_to_change(context.secrets, key, context.nation.id).suffer_events(figure, events)


def pass_month(context: NationContext) -> None:
    for key, figure in context.secrets.custom_figures.items():
        figure_to_change(context.secrets, key, context.nation.id).pass_month(figure, context.month)


def close_month(world: World) -> None:
    fill_in(world.secrets.figure_values, world.secrets.custom_figures, world.nations)
    for values in world.secrets.figure_values.values():
        for each in values.values():
            each.close_month()


def shown_to(world: World, faction: str, rules: Ruleset) -> list[ShownFigure]:
    """Returns the figures that a faction may know of, by name. A key could tell of a hidden past."""
    figures = world.secrets.custom_figures
    shown = [_shown(world, key, faction, rules) for key, each in figures.items() if each.shown != "hidden"]
    return sorted(shown, key=lambda each: each.name.casefold())


def _shown(world: World, key: str, faction: str, rules: Ruleset) -> ShownFigure:
    figure, own = world.secrets.custom_figures[key], figure_value(world.secrets, key, faction)
    coming, public = clone(own), figure.shown == "all"
    coming.opened, coming.changes = own.value, []
    if not world.factions[faction].fallen:
        coming.suffer_events(figure, _due(world.nations[faction], rules))
        coming.pass_month(figure, world.month)
    standing = (each for each in world.factions.values() if not each.fallen and each.role != "scavengers")
    others = (each.id for each in standing if each.id != faction)
    return ShownFigure(
        name=figure.name,
        description=figure.description,
        lowest=figure.lowest,
        highest=figure.highest,
        value=own.value,
        last_month=_without_hidden(own.last_month),
        since=_without_hidden(own.this_month),
        expected=coming.this_month,
        modifiers=own.modifiers,
        public=public,
        rivals={other: figure_value(world.secrets, key, other).value for other in others if public},
    )


def _without_hidden(changes: Total) -> Total:
    return Total.joining(each for each in changes.parts if each.key != HIDDEN)


def _due(nation: Nation, rules: Ruleset) -> list[tuple[str, str]]:
    return [(each.event, rules.events[each.event].name) for each in nation.incidents]

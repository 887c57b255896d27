"""What a faction is told of a GM's edit. It comes from the faction's briefings, so it holds no secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from newdawn.atlas.places import Places, place_name
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.briefing.differences import (
    KNOWN_FLAWS,
    MODIFIERS,
    RELATIONS,
    RULINGS,
    differences,
    figures_changed,
)
from newdawn.engine.gm.edits import Edited
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World

MAX_LINES = 30
_OF_FIGURES = ("secrets/custom_figures", "secrets/figure_values")


def news_of(before: World, edited: Edited, rules: Ruleset) -> dict[str, str]:
    """A sentence for each faction that could see a change in what is its own."""
    return {key: as_news(lines) for key, lines in changes_seen(before, edited, rules).items()}


def as_news(lines: list[str]) -> str:
    return f"The GM made a change. {'; '.join(lines)}."


def changes_seen(before: World, edited: Edited, rules: Ruleset) -> dict[str, list[str]]:
    """Returns, by faction, a line for each change that it could see in what is its own."""
    news, after = {}, edited.world
    touched = {change.path[1] for change in edited.changes if change.path[0] == "nations"}
    if any(change.place.startswith(_OF_FIGURES) for change in edited.changes):
        touched |= after.nations.keys()
    for key in sorted(touched & before.nations.keys() & after.nations.keys()):
        has_event = any(event.to == key for event in edited.events)
        lines = _lines(brief(before, key, rules, None), brief(after, key, rules, None), rules, has_event)
        if lines:
            more = [f"and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
            news[key] = lines[:MAX_LINES] + more
    return news


def _lines(old: Briefing, new: Briefing, rules: Ruleset, has_event: bool) -> list[str]:
    """An edit that brings an event of its own has already said what it is, as has a ruling."""
    was, now = _details(old.nation, rules, new.places), _details(new.nation, rules, new.places)
    told = (RULINGS, RELATIONS, KNOWN_FLAWS, MODIFIERS) if has_event else (RULINGS,)
    lines = [
        *differences(old, new, rules, without=told),
        *figures_changed(_among(was, now), _among(now, was)),
        *_changed_things(old.nation, new.nation, new.places),
        *_renamed(old, new),
    ]
    if not lines and not has_event and _own_part(old.nation) != _own_part(new.nation):
        return ["It is to your faction's settings or other details"]
    return lines


def _among(figures: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    return {label: figure for label, figure in figures.items() if label in others}


def _details(nation: Nation, rules: Ruleset, places: Places) -> dict[str, int]:
    figures = {}
    for batch in nation.forces.batches.values():
        for figure in ("morale", "training", "veterancy", "disabled", "damage"):
            figures[f"{batch.id}, {figure}"] = getattr(batch, figure)
    for structure in nation.economy.structures.values():
        figures[f"{structure.id}, damage"] = structure.damage
    for label in nation.territory:
        for good, reserve in nation.chart[label].reserves.items() if label in nation.chart else ():
            name = rules.goods[good].name if good in rules.goods else good
            figures[f"{name} left at {place_name(label, places)}"] = reserve.left
    return figures


def _renamed(old: Briefing, new: Briefing) -> Iterator[str]:
    for label in new.nation.territory:
        if label in old.nation.territory and old.hex_name(label) != new.hex_name(label):
            yield f"{old.hex_name(label)} is now {new.hex_name(label)}"


def _changed_things(old: Nation, new: Nation, places: Places) -> Iterator[str]:
    if old.name != new.name:
        yield f"Your name is now {new.name}"
    if old.capital != new.capital:
        yield f"Your capital is now {place_name(new.capital, places)}"
    for key, leader in new.court.people.items():
        if old.court.people.get(key, leader) != leader:
            yield f"The character sheet of {leader.name} has changed"
    for label in new.territory:
        if label in old.territory and _ground(old, label) != _ground(new, label):
            yield f"The land at {place_name(label, places)} has changed"


def _ground(nation: Nation, label: str) -> object:
    seen = nation.chart.get(label)
    return seen and (seen.terrain, seen.features, seen.contamination, sorted(seen.reserves))


def _own_part(nation: Nation) -> Nation:
    """Without its rulings, or what it has seen of others, which any edit may bring up to date."""
    return replace(
        nation, chart={}, places_seen={}, actions={}, forces=replace(nation.forces, observations={})
    )

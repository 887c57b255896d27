"""Giving a game in the lobby its world, and arranging the starts on it."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.atlas.places import place_name
from newdawn.core.names import name_fault
from newdawn.core.wording import series
from newdawn.engine.plot.items import items_of
from newdawn.engine.plot_state import Plot
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.building import scenario_rules
from newdawn.engine.scenario.capitals import with_capitals
from newdawn.engine.scenario.choices import with_setup
from newdawn.engine.scenario.document import OnEarth, Purchase, Scenario
from newdawn.engine.scenario.factions import new_factions, with_names
from newdawn.engine.scenario.geography.azgaar import azgaar_scenario
from newdawn.engine.scenario.geography.earth import earth_scenario, hexes_for_land
from newdawn.engine.scenario.geography.window import Window
from newdawn.engine.scenario.playable.steps import make_playable, place_scavengers
from newdawn.engine.scenario.seats import with_seats
from newdawn.games.models import Game, OpeningSheets
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup.choices import choices_of, opening_rules
from newdawn.hosting.setup.lobby_scenario import (
    change_scenario,
    drop_scenario,
    has_scenario,
    replace_scenario,
)
from newdawn.hosting.setup.openings import opening_scenario, refusing
from newdawn.hosting.setup.sheet_import import drop_sheets
from newdawn.hosting.turns.consequences import warn

Step = Callable[[Scenario, Ruleset, int], Scenario]
"""Makes a changed scenario from one, its rules and a seed. It may raise ValueError."""

# Hexes of land on a map of the Earth whose size the GM leaves open.
LAND_FOR_EACH = 90
LEAST_LAND = 400


def use_earth(game: Game, window: Window, hexes: int | None, *, by: User) -> None:
    """Start the game on a part of the Earth, made playable for its seats."""
    choices = choices_of(game)
    land = max(LEAST_LAND, LAND_FOR_EACH * (choices.factions + choices.minors))
    with _refusing():
        hexes = hexes or hexes_for_land(window, land)
        drawn = earth_scenario(opening_rules(game), window, hexes, _new_seed())
        drawn.on_earth = OnEarth(window.latitude, window.longitude, window.width_km, window.height_km, hexes)
        _use_map(game, drawn, by=by)


def use_azgaar(game: Game, content: bytes, hexes: int | None, *, by: User) -> None:
    """Start the game on a world from Azgaar's generator. Its largest states take the seats."""
    seats, seed = choices_of(game).factions, _new_seed()
    with _refusing():
        drawn = azgaar_scenario(opening_rules(game), content, hexes, seats, seed)
        _use_map(game, with_seats(drawn, seats, seed) if drawn.factions else drawn, by=by)


def use_scenario(game: Game, scenario: Scenario, *, by: User) -> None:
    """Start the game from a scenario. A map that lacks starts is first made playable."""
    if scenario.state is None and not (
        scenario.majors and all(each.start for each in scenario.factions.values())
    ):
        with _refusing():
            rules = scenario_rules(scenario)
            factions = scenario.factions or new_factions(_names(game), choices_of(game), rules)
            scenario = replace(scenario, factions=factions)
            scenario = make_playable(scenario, rules, _new_seed())
    replace_scenario(game, scenario, by=by)


def use_generator(game: Game, *, by: User) -> None:
    """Set aside the game's scenario or spreadsheets, so that its map is generated."""
    if has_scenario(game):
        drop_scenario(game, by=by)
    if OpeningSheets.objects.filter(game=game).exists():
        drop_sheets(game, by=by)


def is_generated(game: Game) -> bool:
    return not (has_scenario(game) or OpeningSheets.objects.filter(game=game).exists())


def introduce(game: Game, title: str, opening: str, *, by: User) -> None:
    """Set what players are told of the setting."""
    change_scenario(
        game,
        lambda scenario, rules: replace(scenario, title=title, opening=opening),
        by=by,
        note="Changed the opening text.",
    )


def take_step(game: Game, step: Step, *, by: User, note: str) -> list[str]:
    """Change the game's scenario by one step, with a new secret seed, and say which capitals moved."""
    moves: list[str] = []

    def change(before: Scenario, rules: Ruleset) -> Scenario:
        after = step(before, rules, _new_seed())
        moves[:] = [
            f"{old.name} moved from {place_name(old.start, before.places)} "
            f"to {place_name(new.start, after.places)}."
            for key, old in before.factions.items()
            if (new := after.factions.get(key)) and old.role != "scavengers"
            if old.start and new.start and old.start != new.start
        ]
        return after

    with _refusing():
        change_scenario(game, change, by=by, note=note)
    return moves


def reseat(game: Game, count: int, *, by: User) -> None:
    """Give the game's scenario this many seats, with a start for each."""

    def step(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
        reseated = with_seats(scenario, count, seed)
        warn(_plot_lost(scenario, reseated))
        return make_playable(reseated, rules, seed)

    take_step(game, step, by=by, note=f"Changed the number of seats to {count}.")


def arrange(
    game: Game,
    *,
    names: Mapping[str, str],
    capitals: Mapping[str, str],
    point_buys: Mapping[str, Purchase | None],
    by: User,
) -> None:
    """Change these factions' names, capitals and point buys, all or none. Each mapping is by faction."""

    def step(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
        if not {*names, *capitals, *point_buys} <= scenario.factions.keys():
            raise ValueError("The factions have changed since this page was opened. Open it again.")
        final = {key: names.get(key, each.name) for key, each in scenario.factions.items()}
        for key, name in names.items():
            if fault := name_fault(name, [each for other, each in final.items() if other != key]):
                raise ValueError(fault)
        scenario = with_names(scenario, names)
        for key, purchase in point_buys.items():
            scenario.factions[key] = replace(scenario.factions[key], point_buy=purchase)
        return with_capitals(scenario, rules, capitals, seed)

    if names or capitals or point_buys:
        take_step(game, step, by=by, note="Changed the nations and their starts.")


def _use_map(game: Game, drawn: Scenario, *, by: User) -> None:
    """Give a bare map the game's set-up and factions, make it playable, and keep it."""
    choices, rules, seed = choices_of(game), opening_rules(game), _new_seed()
    scenario = replace(with_setup(drawn, choices), house_rules=choices.house_rules)
    scenario.factions = scenario.factions or new_factions(_names(game), choices, rules)
    scenario = make_playable(scenario, rules, seed)
    if choices.scavengers and all(each.role != "scavengers" for each in scenario.factions.values()):
        scenario = place_scavengers(scenario, rules, seed)
    if has_scenario(game) and (before := opening_scenario(game)).title == scenario.title:
        # The same world at another size keeps what the GM wrote of it.
        scenario.opening = before.opening
    replace_scenario(game, scenario, by=by)


def _plot_lost(before: Scenario, after: Scenario) -> Iterator[str]:
    """Nothing in the lobby can be undone, so the GM is asked before what they wrote is dropped."""
    if lost := [each.title for key, each in items_of(Plot(before.plot)).items() if key not in after.plot]:
        yield f"The plot loses what needs the factions that are removed: {series(lost)}."


def _names(game: Game) -> list[str]:
    return [seat.name for seat in game.seats.all()]


def _new_seed() -> int:
    return secrets.randbits(63)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        with refusing():
            yield
    except ValueError as error:
        raise RefusedError(str(error)) from error

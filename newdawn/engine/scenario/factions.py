"""A scenario's list of factions."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from newdawn.core.names import name_fault, namesake
from newdawn.engine.scenario.document import Faction, Scenario
from newdawn.engine.schema import Ruleset
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS, town_names
from newdawn.engine.worldgen.setup import Setup
from newdawn.factions.rules.profile import Presentation
from newdawn.factions.rules.state import Role


def new_factions(names: Sequence[str], setup: Setup, rules: Ruleset) -> dict[str, Faction]:
    """The major factions that are named, then the set-up's minor ones and scavengers. None has a start."""
    if not 1 <= len(names) <= MAX_FACTIONS:
        raise ValueError(f"A game has 1 to {MAX_FACTIONS} factions, not {len(names)}.")
    if len({name.casefold() for name in names}) < len(names):
        raise ValueError("Each faction needs a name of its own.")
    seatless: list[tuple[str, Role]] = [(name, "minor") for name in town_names(setup.minors)]
    seatless += [(rules.scavengers.name, "scavengers")] if setup.scavengers else []
    factions = [Faction(name) for name in names]
    for name, role in seatless:
        factions.append(Faction(free_name(name, [each.name for each in factions]), role))
    return {f"f{number}": each for number, each in enumerate(factions, 1)}


def with_names(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """Renames factions, by id. Any other whose name is then taken is given a number."""
    factions = {key: replace(each, name=names.get(key, each.name)) for key, each in scenario.factions.items()}
    new = [factions[key].name for key, each in scenario.factions.items() if factions[key].name != each.name]
    for key, each in factions.items():
        if key not in names and namesake(each.name, new):
            factions[key] = replace(each, name=free_name(each.name, [one.name for one in factions.values()]))
    return replace(scenario, factions=factions)


def with_presentations(scenario: Scenario, presentations: Mapping[str, Presentation | None]) -> Scenario:
    """Sets the colours, flags and factbooks of some factions, by id."""
    factions = {
        key: replace(each, presentation=presentations.get(key, each.presentation))
        for key, each in scenario.factions.items()
    }
    return replace(scenario, factions=factions)


def presentations_in(scenario: Scenario) -> dict[str, Presentation]:
    return {key: each.presentation for key, each in scenario.factions.items() if each.presentation}


def with_teams(scenario: Scenario, teams: Mapping[str, str]) -> Scenario:
    """Puts major factions in teams, by id."""
    majors = {key: replace(each, team=teams.get(key, each.team)) for key, each in scenario.majors.items()}
    return replace(scenario, factions=scenario.factions | majors)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it could be mistaken for one that is taken."""
    names = (f"{name[:55]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if not name_fault(each, taken))

"""Making the scenario and the world that a game starts from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from newdawn.core import storage
from newdawn.core.calendar import Calendar
from newdawn.core.lookup import in_order
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.building import scenario_rules, world_from
from newdawn.engine.scenario.checking import ScenarioError, require_sound
from newdawn.engine.scenario.choices import with_setup
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.factions import presentations_in, with_names, with_presentations, with_teams
from newdawn.engine.scenario.generated import generated_scenario, new_world
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.factions.rules.profile import Presentation
from newdawn.games.models import Game, OpeningScenario, OpeningSheets
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.nations.profiles import presentations_of
from newdawn.hosting.setup.choices import Choices, choices_for, choices_of, opening_rules, rules_chosen
from newdawn.hosting.setup.schedules import schedule_of
from newdawn.hosting.setup.spreadsheets.building import sheets_scenario
from newdawn.hosting.setup.spreadsheets.grids import Grid
from newdawn.hosting.store import revisions


@dataclass(frozen=True)
class Opening:
    """A game's first world, ready to be saved. Making it is slow, so that is done with no lock held."""

    month: int
    calendar: Calendar
    packed: revisions.Packed
    rules: Ruleset
    seats: dict[str, str]
    """The major factions' names, by id."""
    fallen: set[str]
    title: str
    text: str
    """What its scenario tells the players."""
    presentations: Mapping[str, Presentation] = field(default_factory=dict)

    @classmethod
    def of(cls, world: World, rules: Ruleset, scenario: Scenario | None = None) -> Self:
        seats = {rival.id: rival.name for rival in in_order(world.factions) if rival.role == "major"}
        fallen = {key for key in seats if world.factions[key].fallen}
        packed = revisions.pack(world, rules, {})
        shown = presentations_in(scenario) if scenario else {}
        return cls(
            world.month, world.calendar, packed, rules, seats, fallen, world.title, world.opening, shown
        )

    @classmethod
    def chosen(cls, choices: Choices) -> Self:
        """Generate the opening from the GM's choices, with the default names of a new game's seats."""
        rules = rules_chosen(choices)
        return cls.of(new_world(rules, choices.seed, faction_names(choices.factions), choices), rules)

    @classmethod
    def of_scenario(cls, scenario: Scenario, seed: int) -> Self:
        with refusing():
            require_sound(scenario)
        rules = scenario_rules(scenario)
        return cls.of(world_from(scenario, rules, seed), rules, scenario)


def fresh_world(game: Game) -> World:
    choices = choices_of(game)
    return new_world(opening_rules(game), choices.seed, list(_seat_names(game).values()), choices)


def _seat_names(game: Game) -> dict[str, str]:
    """By faction, in the order of their ids."""
    return {seat.faction: seat.name for seat in in_order({seat.faction: seat for seat in game.seats.all()})}


def opening_scenario(game: Game) -> Scenario:
    """What a game in the lobby would start from now: its own scenario, its sheets or a generated map.

    The game's set-up, schedule, teams and seats' names and presentations are laid over it, so each is
    stored only once.
    """
    choices, names = choices_of(game), _seat_names(game)
    if kept := OpeningScenario.objects.filter(game=game).first():
        scenario = with_names(storage.unpack(kept.document, Scenario, "scenario"), names)
    elif sheets := OpeningSheets.objects.filter(game=game).first():
        grids = storage.unpack(sheets.grids, list[Grid])
        read, _ = sheets_scenario(grids, sheets.month, opening_rules(game), choices.seed, choices)
        if read is None:
            raise RefusedError("The spreadsheets no longer fit the set-up. Their preview says where.")
        scenario = read
    else:
        scenario = generated_scenario(opening_rules(game), choices.seed, list(names.values()), choices)
    scenario = with_teams(scenario, dict(game.seats.values_list("faction", "team")))
    scenario = with_presentations(scenario, presentations_of(game.pk))
    return replace(with_setup(scenario, choices), house_rules=choices.house_rules, schedule=schedule_of(game))


def opening_world(game: Game) -> World:
    """Build the world that the game would have if it started now."""
    return world_of_scenario(game, opening_scenario(game))


def world_of_scenario(game: Game, scenario: Scenario) -> World:
    rules = opening_rules(game)
    with refusing():
        require_sound(scenario, rules, stored=True)
    return world_from(scenario, rules, choices_of(game).seed)


@contextmanager
def refusing() -> Iterator[None]:
    """Turns a scenario's faults into a refusal."""
    try:
        yield
    except ScenarioError as error:
        raise RefusedError(str(error)) from error


def prepare(choices: Choices, scenario: Scenario | None) -> tuple[Choices, Opening]:
    """Makes a game's opening. For `start_at_once`. A scenario decides all the choices but the seed."""
    if scenario is None:
        return choices, Opening.chosen(choices)
    opening = Opening.of_scenario(scenario, choices.seed)
    return choices_for(scenario, choices), opening


def starts_from(game: Game) -> tuple[object, ...]:
    """Returns all that the opening world depends on."""
    sheets = OpeningSheets.objects.filter(game=game).values_list("pk", flat=True).first()
    # A scenario's row is replaced and never changed, so its key stands for it.
    scenario = OpeningScenario.objects.filter(game=game).values_list("pk", flat=True).first()
    return game.setup, list(game.seats.values_list("faction", "name", "team")), sheets, scenario

"""Changing the scenario that a game in the lobby will start from."""

from collections.abc import Callable

from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.checking import ScenarioError, require_sound
from newdawn.engine.scenario.document import Faction, Scenario
from newdawn.engine.scenario.factions import presentations_in, with_presentations
from newdawn.factions.rules.profile import Presentation
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningScenario, OpeningSheets
from newdawn.hosting.nations.editing import adopt_presentations
from newdawn.hosting.nations.profiles import presentations_of
from newdawn.hosting.setup.choices import choices_for, choices_of, opening_rules
from newdawn.hosting.setup.new_game import require_lobby, set_scenario_aside, set_seats
from newdawn.hosting.setup.openings import opening_scenario, refusing, starts_from
from newdawn.hosting.setup.schedules import follow_schedule, schedule_of
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.retrying import StaleError, retried


def has_scenario(game: Game) -> bool:
    """False if it will start from a generated map or from spreadsheets."""
    return OpeningScenario.objects.filter(game=game).exists()


def replace_scenario(game: Game, scenario: Scenario, *, by: User, note: str = "") -> Scenario:
    """The game takes its seats, its set-up and any schedule from it. It need not be finished.

    A scenario that has no factions is given the game's seats. Returns it as it is kept.
    """
    note = note or (f"Chose the scenario {scenario.title}." if scenario.title else "Chose a scenario.")
    return _keep(game, lambda game: scenario, by, note, stored=False)


def change_scenario(
    game: Game, change: Callable[[Scenario, Ruleset], Scenario], *, by: User, note: str
) -> Scenario:
    """Keeps what `change` makes of the game's scenario, which it may alter in place.

    It runs with no lock held, and again if the game changes meanwhile. `note` goes in the log.
    """
    return _keep(
        game, lambda game: change(opening_scenario(game), opening_rules(game)), by, note, stored=True
    )


def drop_scenario(game: Game, *, by: User) -> None:
    """The game goes back to a generated map."""
    with locked_game(game.pk) as game:
        require_lobby(game)
        set_scenario_aside(game)
        record(game, by, Kind.SETUP, "Set the scenario aside.")


@retried
def _keep(game: Game, make: Callable[[Game], Scenario], by: User, note: str, *, stored: bool) -> Scenario:
    game = Game.objects.get(pk=game.pk)
    require_lobby(game)
    seen = starts_from(game), schedule_of(game), presentations_of(game.pk)
    with refusing():
        scenario = _with_seats(make(game), game)
        require_sound(scenario, stored=stored, finished=False)
    # The seats keep the major factions' presentations, so each is stored only once.
    bare = with_presentations(scenario, dict.fromkeys(scenario.majors))
    document = storage.pack(replace(bare, house_rules="", schedule=None))
    with locked_game(game.pk) as game, refusing():
        require_lobby(game)
        if (starts_from(game), schedule_of(game), presentations_of(game.pk)) != seen:
            raise StaleError
        _follow_majors(game, scenario)
        # A new map that has no teams of its own keeps those that the GM has made.
        if any(faction.team for faction in scenario.majors.values()):
            for key, faction in scenario.majors.items():
                game.seats.filter(faction=key).update(team=faction.team)
        game.setup = choices_for(scenario, choices_of(game)).model_dump(mode="json")
        if scenario.schedule:
            follow_schedule(game, scenario.schedule)
        game.save()
        OpeningSheets.objects.filter(game=game).delete()
        OpeningScenario.objects.filter(game=game).delete()
        OpeningScenario.objects.create(game=game, document=document)
        record(game, by, Kind.SETUP, note)
    return scenario


def _follow_majors(game: Game, scenario: Scenario) -> None:
    """Gives the seats the scenario's names and presentations. A free seat that is renamed starts afresh."""
    names = {key: faction.name for key, faction in scenario.majors.items()}
    free = game.seats.filter(user=None).values_list("faction", "name")
    replaced = {key: Presentation() for key, name in free if names.get(key) != name}
    set_seats(game, names)
    adopt_presentations(game, replaced | presentations_in(scenario))


def _with_seats(scenario: Scenario, game: Game) -> Scenario:
    if scenario.majors:
        return scenario
    if scenario.factions:
        raise ScenarioError("The scenario has no faction for a player.")
    names = game.seats.values_list("name", flat=True)
    return replace(scenario, factions={f"f{number}": Faction(name) for number, name in enumerate(names, 1)})

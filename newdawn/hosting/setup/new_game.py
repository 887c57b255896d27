"""Opening a game's lobby with the GM's choices, and starting its first turn."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Annotated, Self

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace
from pydantic import Field

from newdawn.accounts.models import User
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.players import STRATEGIES
from newdawn.core import storage
from newdawn.core.calendar import Calendar
from newdawn.core.lookup import in_order
from newdawn.core.names import name_fault, namesake
from newdawn.core.wording import counted
from newdawn.engine.known_rules import public_rules
from newdawn.engine.rulesets.loading import Ruleset, house_rules, saved_house_rules, standard_ruleset
from newdawn.engine.scenario.building import scenario_rules, world_from
from newdawn.engine.scenario.checking import ScenarioError, require_sound
from newdawn.engine.scenario.choices import setup_in, with_setup
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.factions import presentations_in, with_names, with_presentations, with_teams
from newdawn.engine.scenario.generated import generated_scenario, new_world
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS, faction_names
from newdawn.engine.worldgen.setup import Setup
from newdawn.factions.rules.profile import Presentation
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningScenario, OpeningSheets, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.nations.editing import adopt_presentations
from newdawn.hosting.nations.profiles import presentations_of
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.seats.seating import require_strategy
from newdawn.hosting.setup.schedules import schedule_of
from newdawn.hosting.setup.spreadsheets.building import sheets_scenario
from newdawn.hosting.setup.spreadsheets.grids import Grid
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.audit_log import Kind, proclaim, record
from newdawn.hosting.turns.lifecycle import open_turn
from newdawn.hosting.turns.retrying import StaleError, retried

MAX_GAMES = 50
MAX_SANDBOXES = 20


class Choices(Setup):
    """What the opening world is made from. It holds the map's seed, so it is the GM's alone."""

    factions: Annotated[int, Field(ge=1, le=MAX_FACTIONS)] = 6
    """How many seats there are for players."""
    seed: int = Field(ge=-(2**63), lt=2**63, default_factory=lambda: secrets.randbits(63))
    """The same seed gives the same map. It never decides a roll."""
    house_rules: str = ""
    """TOML, laid over the standard ruleset."""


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
        rules = _rules_chosen(choices)
        return cls.of(new_world(rules, choices.seed, faction_names(choices.factions), choices), rules)

    @classmethod
    def of_scenario(cls, scenario: Scenario, seed: int) -> Self:
        with refusing():
            require_sound(scenario)
        rules = scenario_rules(scenario)
        return cls.of(world_from(scenario, rules, seed), rules, scenario)


def choices_of(game: Game) -> Choices:
    # A game that was set up before geography could be known keeps its fog.
    return Choices.model_validate({"known_geography": False, **game.setup})


def choices_for(scenario: Scenario, choices: Choices) -> Choices:
    """Returns the choices of a sound scenario. The seed and the generator's choices stay as they were."""
    chosen = {"factions": len(scenario.majors), "house_rules": scenario.house_rules, **setup_in(scenario)}
    return Choices.model_validate(choices.model_dump() | chosen)


def opening_rules(game: Game) -> Ruleset:
    toml = choices_of(game).house_rules
    return saved_house_rules(toml) if toml else standard_ruleset()


def public_opening_rules(game: Game) -> Ruleset:
    return public_rules(opening_rules(game))


def _rules_chosen(choices: Choices) -> Ruleset:
    return house_rules(choices.house_rules) if choices.house_rules else standard_ruleset()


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
    return _world_of(game, opening_scenario(game))


def _world_of(game: Game, scenario: Scenario) -> World:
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


@transaction.atomic
def open_game(game: Game, gm: User, choices: Choices) -> Game:
    """Save a new game in the lobby, with a free seat for each faction."""
    _require_room(gm, sandbox=game.sandbox)
    game.setup, game.creator = choices.model_dump(mode="json"), gm
    game.full_clean()
    game.save()
    game.gms.add(gm)
    _lay_seats(game, choices.factions)
    record(game, gm, Kind.SETUP, f"Opened the game, with {counted(choices.factions, 'seat')}.")
    return game


def change_choices(game: Game, choices: Choices, *, by: User) -> Game:
    with locked_game(game.pk) as game:
        require_lobby(game)
        if choices.factions != choices_of(game).factions:
            require_no_sheets(game, "how many factions there are")
            if OpeningScenario.objects.filter(game=game).exists():
                raise RefusedError("This game's scenario decides how many factions there are.")
            _lay_seats(game, choices.factions)
        game.setup = choices.model_dump(mode="json")
        game.save(update_fields=["setup"])
        record(game, by, Kind.SETUP, "Changed the set-up.")
    return game


def relist(game: Game, *, name: str, description: str, admission: str, by: User) -> None:
    with locked_game(game.pk) as game:
        game.name, game.description, game.admission = name, description, admission
        game.full_clean()
        game.save()
        record(game, by, Kind.SETUP, f"Listed the game as {name}. {game.get_admission_display()}.")


def discard_game(game: Game) -> None:
    """Delete a game that is still in the lobby."""
    with locked_game(game.pk) as game:
        require_lobby(game)
        game.delete()


@retried
def start_game(game: Game, *, by: User) -> Game:
    """Start a game that is in the lobby. A free seat stays free, and has a caretaker until it is taken."""
    game = Game.objects.get(pk=game.pk)
    require_lobby(game)
    seen = starts_from(game)
    scenario = opening_scenario(game)
    # The seats have their presentations already, and a player may be changing one now.
    seatless = with_presentations(scenario, dict.fromkeys(scenario.majors))
    opening = Opening.of(_world_of(game, scenario), opening_rules(game), seatless)
    with locked_game(game.pk) as game:
        require_lobby(game)
        if starts_from(game) != seen:
            raise StaleError
        _start(game, opening, by)
    return game


@transaction.atomic
def start_at_once(
    game: Game,
    gm: User,
    choices: Choices,
    opening: Opening,
    players: Sequence[User],
    *,
    bot: bool = False,
    strategies: Sequence[str] = (),
    difficulty: Difficulty = DEFAULT_DIFFICULTY,
) -> Game:
    """Open a game and start it without a lobby.

    The players take the first seats, and the computer's strategies take the rest in rotation.
    """
    set_seats(open_game(game, gm, choices), opening.seats)
    # In a game that was saved under way, a player is not given a faction that has fallen.
    seats = sorted(game.seats.all(), key=lambda seat: seat.faction in opening.fallen)
    for seat, user in zip(seats, players, strict=False):
        seat.user, seat.bot = user, bot
    for seat, strategy in zip(seats[len(players) :], cycle(strategies or STRATEGIES), strict=False):
        seat.computer, seat.difficulty = strategy, difficulty
    Seat.objects.bulk_update(seats, ["user", "bot", "computer", "difficulty"])
    _start(game, opening, gm)
    return game


def start_solo(
    user: User,
    choices: Choices,
    *,
    name: str = "Practice game",
    nation: str | None = None,
    bot: bool = False,
    strategies: Sequence[str] = (),
    difficulty: Difficulty = DEFAULT_DIFFICULTY,
    scenario: Scenario | None = None,
) -> Game:
    """Start a private game against the computer.

    It runs when its user is ready. The user is also its GM, and so can step back.
    """
    game = Game(name=name, sandbox=True, runs_when_ready=True)
    choices, opening = prepare(choices, _named(nation, choices, scenario) if nation else scenario)
    return start_at_once(
        game, user, choices, opening, [user], bot=bot, strategies=strategies, difficulty=difficulty
    )


def _named(nation: str, choices: Choices, scenario: Scenario | None) -> Scenario:
    """Returns the scenario, or else a generated one, with this name for the faction that a player gets."""
    if fault := name_fault(nation):
        raise RefusedError(fault)
    if scenario is None:
        drawn = generated_scenario(
            _rules_chosen(choices), choices.seed, faction_names(choices.factions), choices
        )
        scenario = replace(drawn, house_rules=choices.house_rules)
    first = min(scenario.majors, key=lambda key: scenario.factions[key].fallen)
    return with_names(scenario, {first: nation})


def prepare(choices: Choices, scenario: Scenario | None) -> tuple[Choices, Opening]:
    """Makes a game's opening. For `start_at_once`. A scenario decides all the choices but the seed."""
    if scenario is None:
        return choices, Opening.chosen(choices)
    opening = Opening.of_scenario(scenario, choices.seed)
    return choices_for(scenario, choices), opening


@transaction.atomic
def create_game(game: Game, world: World, rules: Ruleset, gm: User, players: Sequence[User | str]) -> Game:
    """Start a game on a world made elsewhere. Each major faction in order gets a user or a strategy."""
    game.creator = gm
    game.full_clean()
    game.save()
    game.gms.add(gm)
    seats = []
    majors = [rival for rival in in_order(world.factions) if rival.role == "major"]
    for rival, player in zip(majors, players, strict=True):
        seats.append(seat := Seat(game=game, faction=rival.id, name=rival.name))
        if isinstance(player, str):
            require_strategy(player)
            seat.computer = player
        else:
            seat.user = player
    Seat.objects.bulk_create(seats)
    _begin(game, Opening.of(world, rules))
    return game


def starts_from(game: Game) -> tuple[object, ...]:
    """Returns all that the opening world depends on."""
    sheets = OpeningSheets.objects.filter(game=game).values_list("pk", flat=True).first()
    # A scenario's row is replaced and never changed, so its key stands for it.
    scenario = OpeningScenario.objects.filter(game=game).values_list("pk", flat=True).first()
    return game.setup, list(game.seats.values_list("faction", "name", "team")), sheets, scenario


def _start(game: Game, opening: Opening, by: User) -> None:
    _begin(game, opening)
    OpeningSheets.objects.filter(game=game).delete()
    OpeningScenario.objects.filter(game=game).delete()
    proclaim(game, by, Kind.SETUP, "The game has started.")
    if opening.text:
        announce(game, opening.text, title=opening.title)


def _begin(game: Game, opening: Opening) -> None:
    game.started = timezone.now()
    game.setup |= {"first_month": opening.calendar.month, "first_year": opening.calendar.year}
    game.save(update_fields=["started", "setup"])
    open_turn(game, opening.month, revisions.save_first(game, opening.packed, opening.rules).pk)
    adopt_presentations(game, opening.presentations)


def _require_room(user: User, *, sandbox: bool) -> None:
    # The lock keeps two requests from both taking the last place.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    made = user.games_created.filter(sandbox=sandbox)
    if sandbox and made.count() >= MAX_SANDBOXES:
        raise RefusedError(f"You can keep at most {MAX_SANDBOXES} practice games. Delete one first.")
    if not sandbox and made.filter(unsealed=None).count() >= MAX_GAMES:
        raise RefusedError(
            f"You can run at most {MAX_GAMES} games. End and unseal one, or delete one that has not started."
        )


def require_lobby(game: Game) -> None:
    if game.started:
        raise RefusedError("The game has already started.")


def require_no_sheets(game: Game, what: str) -> None:
    if OpeningSheets.objects.filter(game=game).exists():
        raise RefusedError(f"This game starts from the GM's spreadsheets, which decide {what}.")


def set_scenario_aside(game: Game) -> None:
    """Drops the stored scenario.

    Of a locked game. Its seats are numbered from the first again, as a generated map needs.
    """
    if OpeningScenario.objects.filter(game=game).delete()[0]:
        _lay_seats(game, choices_of(game).factions)


def _lay_seats(game: Game, count: int) -> None:
    """Seats are numbered as the world will number its factions, so only the last ones can go."""
    names = {seat.faction: seat.name for seat in game.seats.all()}
    spare = (name for name in faction_names(count + len(names)) if not namesake(name, names.values()))
    keys = (f"f{number + 1}" for number in range(count))
    set_seats(game, {key: names.get(key) or next(spare) for key in keys})


def set_seats(game: Game, names: Mapping[str, str]) -> None:
    """Gives a locked game in the lobby just these seats, by faction. One that a player holds cannot go."""
    seats = {seat.faction: seat for seat in game.seats.all()}
    if taken := [seat for key, seat in seats.items() if key not in names and seat.user_id]:
        raise RefusedError(f"{taken[0].user} holds the seat of {taken[0].name}, which would be lost.")
    game.seats.exclude(faction__in=names).delete()
    renamed = [seat for key, seat in seats.items() if names.get(key, seat.name) != seat.name]
    for seat in renamed:
        seat.name = names[seat.faction]
    Seat.objects.bulk_update(renamed, ["name"])
    Seat.objects.bulk_create(
        Seat(game=game, faction=key, name=name) for key, name in names.items() if key not in seats
    )

"""Starting a game's first turn: from its lobby, or with no lobby at all."""

from collections.abc import Sequence
from itertools import cycle

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.players import STRATEGIES
from newdawn.core.lookup import in_order
from newdawn.core.names import name_fault
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.factions import with_names, with_presentations
from newdawn.engine.scenario.generated import generated_scenario
from newdawn.engine.scenario.lessons import with_lessons, with_story
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, OpeningScenario, OpeningSheets, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.nations.editing import adopt_presentations
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.seats.seating import require_strategy
from newdawn.hosting.setup.choices import Choices, opening_rules, rules_chosen
from newdawn.hosting.setup.new_game import open_game, require_lobby, set_seats
from newdawn.hosting.setup.openings import Opening, opening_scenario, prepare, starts_from, world_of_scenario
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.audit_log import Kind, proclaim
from newdawn.hosting.turns.lifecycle import open_turn
from newdawn.hosting.turns.retrying import StaleError, retried


@retried
def start_game(game: Game, *, by: User) -> Game:
    """Start a game that is in the lobby. A free seat stays free, and has a caretaker until it is taken."""
    game = Game.objects.get(pk=game.pk)
    require_lobby(game)
    seen = starts_from(game)
    scenario = opening_scenario(game)
    # The seats have their presentations already, and a player may be changing one now.
    seatless = with_presentations(scenario, dict.fromkeys(scenario.majors))
    opening = Opening.of(world_of_scenario(game, scenario), opening_rules(game), seatless)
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
    lessons: bool = False,
) -> Game:
    """Start a private game against the computer.

    It runs when its user is ready. The user is also its GM, and so can step back.
    """
    game = Game(name=name, sandbox=True, runs_when_ready=True, lessons=lessons)
    if nation and (fault := name_fault(nation)):
        raise RefusedError(fault)
    scenario = scenario or _generated(choices)
    majors = scenario.majors
    player = min(majors, key=lambda key: majors[key].fallen)
    scenario = with_names(scenario, {player: nation}) if nation else scenario
    choices, opening = prepare(choices, with_lessons(scenario, player) if lessons else scenario)
    return start_at_once(
        game, user, choices, opening, [user], bot=bot, strategies=strategies, difficulty=difficulty
    )


def _generated(choices: Choices) -> Scenario:
    drawn = generated_scenario(rules_chosen(choices), choices.seed, faction_names(choices.factions), choices)
    return with_story(replace(drawn, house_rules=choices.house_rules))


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

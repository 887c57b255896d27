"""Saving a game as a scenario, and each user's own list of scenarios."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify
from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.engine.gm.edits.limits import with_room_for
from newdawn.engine.rulesets.overlays import as_house_rules
from newdawn.engine.scenario.checking import ScenarioError, require_sound
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.factions import with_presentations
from newdawn.engine.scenario.files import write_scenario
from newdawn.engine.scenario.saving import scenario_from
from newdawn.engine.scenario.seats import with_seats
from newdawn.engine.scenario.shipped import SHIPPED, shipped_scenario
from newdawn.games.access import Access
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, SavedScenario
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import read_log
from newdawn.hosting.nations.profiles import presentations_of
from newdawn.hosting.setup.openings import opening_scenario, refusing
from newdawn.hosting.setup.schedules import follow_schedule, schedule_of
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.audit_log import Kind, proclaim

MAX_SAVED = 30


def scenario_for_gm(access: Access, user: User, title: str = "") -> Scenario:
    """The game as it stands. If the GM also plays in it, every player is told."""
    access.require_gm()
    read_log.note_route(access, user, "scenario")
    return scenario_of(access.game, title)


def scenario_of(game: Game, title: str = "") -> Scenario:
    """Makes a scenario of a lobby game, or of the start of the current turn with all its secrets."""
    if game.started:
        head = game.current_turn().start_id
        world = revisions.world_of(head)
        house_rules = as_house_rules(with_room_for(world, revisions.rules_of(head)))
        scenario = with_presentations(scenario_from(world), presentations_of(game.pk))
        scenario = replace(scenario, house_rules=house_rules, schedule=schedule_of(game))
    else:
        scenario = opening_scenario(game)
    scenario.title = title or scenario.title or game.name
    try:
        require_sound(scenario, finished=False)
    except ScenarioError as error:
        raise RefusedError(f"No game could start from this one as it stands. {error}") from error
    return scenario


def tell_saved(game: Game) -> None:
    """Announces a save. When the operator has saved a game that is still sealed, its players are told."""
    with locked_game(game.pk) as game:
        if game.started and not game.unsealed:
            text = "The server's operator has saved this game as a scenario, which holds its secrets."
            proclaim(game, None, Kind.ARCHIVE, text)


def as_file(scenario: Scenario) -> tuple[str, bytes]:
    """A name for the file, and its contents."""
    with refusing():
        return f"{slugify(scenario.title, allow_unicode=True) or 'scenario'}.json", write_scenario(scenario)


def scenarios_of(user: User) -> QuerySet[SavedScenario]:
    """The latest first."""
    return user.scenarios.defer("document")


def keep_scenario(user: User, scenario: Scenario) -> SavedScenario:
    """Adds one that has been checked to the user's list. Keeping the same one twice adds it once."""
    with refusing():
        write_scenario(scenario)
        if scenario.schedule:
            follow_schedule(Game(), scenario.schedule)
    document = storage.pack(scenario)
    with transaction.atomic():
        # The lock keeps two requests from both taking the last place.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if same := scenarios_of(user).filter(document=document).first():
            return same
        if user.scenarios.count() >= MAX_SAVED:
            raise RefusedError(f"You can keep at most {MAX_SAVED} scenarios. Download and delete one first.")
        return user.scenarios.create(
            title=scenario.title or "Untitled",
            hexes=len(scenario.hexes),
            seats=len(scenario.majors),
            under_way=scenario.state is not None,
            document=document,
        )


def find_scenario(user: User, key: str, factions: int | None = None) -> Scenario:
    """Finds a scenario by a shipped scenario's name, or the id of one of the user's own.

    `factions` changes its seats.
    """
    seed = secrets.randbits(63)
    with refusing():
        if key in SHIPPED:
            return shipped_scenario(key, seed, factions)
        scenario = storage.unpack(_own(user, key).document, Scenario, "scenario")
        return with_seats(scenario, factions, seed) if factions else scenario


def scenario_to_download(user: User, key: str) -> Scenario:
    """Returns one of the user's own whole, or a shipped one without its plot and its hidden figures.

    Any user may download a shipped scenario, and so may the players of a game that was started from it.
    """
    scenario = find_scenario(user, key)
    if key not in SHIPPED:
        return scenario
    shown = {name: each for name, each in scenario.custom_figures.items() if each.shown != "hidden"}
    return replace(scenario, plot={}, custom_figures=shown)


def delete_scenario(user: User, key: str) -> None:
    """A game that was started from it has its own copy."""
    _own(user, key).delete()


def _own(user: User, key: str) -> SavedScenario:
    # PostgreSQL refuses NUL, and a form may send anything.
    if found := scenarios_of(user).filter(pk=key.replace("\0", " ")).first():
        return found
    raise Http404("You have no such scenario.")

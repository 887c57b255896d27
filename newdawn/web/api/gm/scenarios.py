"""A game's scenario, and a user's own list of scenarios."""

from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import Field
from rest_framework.request import Request

from newdawn.core.schema import Name, Schema
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.files import MAX_BYTES, read_scenario
from newdawn.engine.scenario.shipped import SHIPPED
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS
from newdawn.games.models import SavedScenario
from newdawn.hosting.setup import lobby_scenario, saved_scenarios
from newdawn.web.api.base import AccountView
from newdawn.web.api.gm.turns import GmView
from newdawn.web.api.wire import JSON, done, parse, reply, serve

FILE = {JSON: OpenApiTypes.OBJECT}


class ScenarioTitle(Schema):
    title: Name | None = None
    """By default the scenario keeps its own, or takes the game's name."""


class ScenarioChoice(Schema):
    scenario: Name
    """The name of a shipped scenario, or the id of one of your own."""
    factions: Annotated[int, Field(strict=True, ge=1, le=MAX_FACTIONS)] | None = None
    """How many seats it is to have, if not its usual number."""


class ShippedScenario(Struct):
    name: str
    title: str
    summary: str
    seats: int


class OwnScenario(Struct):
    id: str
    title: str
    hexes: int
    seats: int
    under_way: bool
    """It holds nations as they stood, with their secrets."""
    saved: datetime


class Scenarios(Struct):
    shipped: list[ShippedScenario]
    own: list[OwnScenario]


class ScenarioTaken(Struct):
    to_do: list[str]
    """What must still be put right before the game can start."""


@extend_schema(tags=["gm"])
class ScenariosView(AccountView):
    costly = {"POST": "new_games"}

    @extend_schema(operation_id="list_scenarios", responses=Scenarios)
    def get(self, request: Request) -> HttpResponse:
        """The scenarios that come with the game, and all of your own."""
        shipped = [
            ShippedScenario(key, each.title, each.summary, each.factions) for key, each in SHIPPED.items()
        ]
        return serve(request, Scenarios(shipped, list(map(_listed, saved_scenarios.scenarios_of(self.user)))))

    @extend_schema(operation_id="upload_scenario", request=FILE, responses={201: OwnScenario})
    def post(self, request: Request) -> HttpResponse:
        """Add a scenario to your list. The body is its file."""
        return reply(_listed(saved_scenarios.keep_scenario(self.user, _uploaded(request))), 201)


@extend_schema(tags=["gm"])
class ScenarioView(AccountView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="download_scenario", responses=Scenario)
    def get(self, request: Request, scenario: str) -> HttpResponse:
        """The file of one of your own scenarios, or of a shipped one with new hidden deposits and no plot."""
        return _download(request, saved_scenarios.scenario_to_download(self.user, scenario))

    @extend_schema(operation_id="delete_scenario", responses={204: None})
    def delete(self, request: Request, scenario: str) -> HttpResponse:
        """Delete one of your own. Games that were started from it go on."""
        saved_scenarios.delete_scenario(self.user, scenario)
        return done()


class GameScenarioView(GmView):
    costly = {"GET": "checks", "PUT": "checks"}

    @extend_schema(operation_id="get_scenario", responses=Scenario)
    def get(self, request: Request, game: str) -> HttpResponse:
        """The game as a scenario's file. Once the game has started, that holds its secrets."""
        return _download(request, saved_scenarios.scenario_for_gm(self.access, self.user))

    @extend_schema(operation_id="put_scenario", request=FILE, responses=ScenarioTaken)
    def put(self, request: Request, game: str) -> HttpResponse:
        """Have a game in the lobby start from the scenario whose file is the body."""
        return _taken(lobby_scenario.replace_scenario(self.access.game, _uploaded(request), by=self.user))

    @extend_schema(operation_id="drop_scenario", responses={204: None})
    def delete(self, request: Request, game: str) -> HttpResponse:
        """Have a game in the lobby go back to a generated map."""
        lobby_scenario.drop_scenario(self.access.game, by=self.user)
        return done()


class ChooseScenarioView(GmView):
    costly = {"POST": "checks"}

    @extend_schema(operation_id="choose_scenario", request=ScenarioChoice, responses=ScenarioTaken)
    def post(self, request: Request, game: str) -> HttpResponse:
        """Have a game in the lobby start from a shipped scenario, or from one in your list."""
        choice = parse(request, ScenarioChoice)
        scenario = saved_scenarios.find_scenario(self.user, choice.scenario, choice.factions)
        return _taken(lobby_scenario.replace_scenario(self.access.game, scenario, by=self.user))


class SaveScenarioView(GmView):
    costly = {"POST": "checks"}

    @extend_schema(operation_id="save_scenario", request=ScenarioTitle, responses={201: OwnScenario})
    def post(self, request: Request, game: str) -> HttpResponse:
        """Add the game as it stands to your own list of scenarios."""
        title = parse(request, ScenarioTitle).title or ""
        scenario = saved_scenarios.scenario_for_gm(self.access, self.user, title)
        return reply(_listed(saved_scenarios.keep_scenario(self.user, scenario)), 201)


def _uploaded(request: Request) -> Scenario:
    """Read as a stream, since a scenario may be larger than any other body."""
    return read_scenario(request.read(MAX_BYTES + 1))


def _download(request: Request, scenario: Scenario) -> HttpResponse:
    return serve(request, saved_scenarios.as_file(scenario)[1])


def _listed(saved: SavedScenario) -> OwnScenario:
    return OwnScenario(saved.pk, saved.title, saved.hexes, saved.seats, saved.under_way, saved.saved)


def _taken(scenario: Scenario) -> HttpResponse:
    return reply(ScenarioTaken([str(fault) for fault in check_scenario(scenario, stored=True)]))

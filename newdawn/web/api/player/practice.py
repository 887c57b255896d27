"""Private games against the computer."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.games.access import access_to
from newdawn.hosting.player.running_on import Run, RunOn, run_of, run_on, stop_running
from newdawn.hosting.seats.lobby import Listing
from newdawn.hosting.seats.overview import TurnSummary, summarise
from newdawn.hosting.setup.practice import Practice, discard_sandbox, open_sandbox, require_sandbox, step_back
from newdawn.web.api.base import AccountView, GameView
from newdawn.web.api.lobby import listing_of
from newdawn.web.api.wire import done, parse, reply, serve


@extend_schema(tags=["practice"])
class PracticeGamesView(AccountView):
    costly = {"POST": "new_games"}

    @extend_schema(operation_id="open_sandbox", request=Practice, responses={201: Listing})
    def post(self, request: Request) -> HttpResponse:
        """Start a new private game, whose turns run as soon as you are ready."""
        return reply(listing_of(open_sandbox(self.user, parse(request, Practice)), self.user), 201)


@extend_schema(tags=["practice"])
class PracticeGameView(AccountView):
    @extend_schema(operation_id="discard_sandbox", responses={204: None})
    def delete(self, request: Request, game: str) -> HttpResponse:
        """Delete a practice game permanently."""
        discard_sandbox(access_to(game, self.user))
        return done()


@extend_schema(tags=["practice"])
class StepBackView(GameView):
    @extend_schema(operation_id="step_back", request=None, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """In a practice game, go back to the start of this turn. The answer is the new current turn."""
        return reply(summarise(step_back(self.access, self.get_turn()), self.access))


@extend_schema(tags=["practice"])
class RunOnView(GameView):
    @extend_schema(operation_id="get_run", responses=Run)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Read the run that is playing this turn or, if it stopped as the turn opened, why it did."""
        require_sandbox(self.access)
        # Its reasons come from its player's briefing.
        if (run := run_of(self.get_turn())) is None or run.faction != self.get_seat().faction:
            raise Http404("No run has reached this turn.")
        return serve(request, run)

    @extend_schema(operation_id="run_on", request=RunOn, responses={202: Run})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """In a practice game, play this turn and those after it, until something needs you."""
        require_sandbox(self.access)
        return reply(run_of(run_on(self.get_turn(), self.get_seat(), parse(request, RunOn))), 202)

    @extend_schema(operation_id="stop_running", responses={204: None})
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """Stop the game's run after the month that is being played, whichever turn is named."""
        require_sandbox(self.access)
        stop_running(self.access.game)
        return done()

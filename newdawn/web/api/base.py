"""What every route under a game does first: find out what the caller is in that game."""

from typing import Any, cast

from rest_framework.exceptions import ParseError, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from newdawn.games.access import CURRENT, Access, access_to
from newdawn.games.models import Seat, Token, Turn


def token_of(request: Request) -> Token:
    return cast(Token, request.auth)


class GameView(APIView):
    gm_only = False
    saves_nothing = False
    """Its POST only asks a question, so it counts as a read."""

    access: Access

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        token = token_of(request)
        self.access = access_to(kwargs["game"], token.user, token)
        if self.gm_only:
            self.access.require_gm()
        if token.read_only and self.is_write:
            raise PermissionDenied("This token can only read.", "read_only")

    @property
    def is_write(self) -> bool:
        return self.request.method not in SAFE_METHODS and not self.saves_nothing

    def get_turn(self) -> Turn:
        if self.kwargs["turn"] == CURRENT and self.is_write:
            # Or a slow bot's orders for June could land in July.
            raise ParseError('Name the turn by its id: "current" is only for reading.', "turn_id_required")
        return self.access.turn(self.kwargs["turn"])

    def find_seat(self) -> Seat | None:
        faction = self.request.query_params.get("faction")
        return self.access.seat if faction is None else self.access.seat_of(faction)

    def get_seat(self) -> Seat:
        if seat := self.find_seat():
            return seat
        raise ParseError("You hold no seat. Pick one with ?faction= and its id or name.", "faction_required")

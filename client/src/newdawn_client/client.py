"""A user's own routes: their games, the lobby and practice."""

import os
from collections.abc import Iterator
from typing import Any, Self, Unpack, cast

import httpx

from newdawn_client.connection import Connection
from newdawn_client.errors import NewDawnError
from newdawn_client.game import Game
from newdawn_client.routes import ClientRoutes
from newdawn_client.scope import Scope
from newdawn_client.types import Listing, Me, PracticeInput

LOCAL_SERVER = "http://127.0.0.1:8000"


class Client:
    """A connection to a server, as the user who owns the token.

    `url` and `token` default to NEWDAWN_URL and NEWDAWN_TOKEN.

    A call that gets no answer is tried again for `patience` seconds, and then raises UnreachableError.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        patience: float = 30,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        token = token or os.environ.get("NEWDAWN_TOKEN")
        if not token:
            raise NewDawnError("Make a token on the server's /bots/ page, and put it in NEWDAWN_TOKEN.")
        self.url = (url or os.environ.get("NEWDAWN_URL") or LOCAL_SERVER).strip().rstrip("/")
        self._connection = Connection(self.url, token.strip(), patience, transport)
        self._scope = Scope(self._connection)
        self.api = ClientRoutes(self._scope)
        """A method for every route that is under no game, named as in the API's schema."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def call(self, method: str, route: str, **options: Any) -> Any:
        """Call any route under /api/v1/, with httpx's `json` and `params`, and return the answer's JSON."""
        return self._scope.json(method, route, **options)

    def me(self) -> Me:
        return self.api.get_me()

    def games(self) -> Iterator[Listing]:
        """List those of your games that the token can reach."""
        return self.api.list_games()

    def lobby(self) -> Iterator[Listing]:
        """List the games that you could join."""
        return self.api.list_open_games()

    def game(self, game_id: str | None = None, *, faction: str | None = None) -> Game:
        """Return a game to play. With no id it is the token's own game. A GM picks a seat with `faction`."""
        game_id = game_id or self.me()["token"]["game"]
        if game_id is None:
            # Even if there is only one: a bot must not take over its author's own game by mistake.
            yours = "".join(f"\n  {each['id']}  {each['name']}" for each in self.games())
            raise NewDawnError(
                f"This token is for all your games, so name one, or start a practice game.{yours}"
            )
        return Game(self._connection, game_id, faction)

    def practice(self, **choices: Unpack[PracticeInput]) -> Game:
        """Start a new private game against the computer."""
        return self.game(self.api.open_sandbox(choices)["id"])

    def discard(self, game: Game) -> None:
        """Delete a practice game."""
        self.api.discard_sandbox(game.id)

    def join(self, game_id: str, message: str | None = None, *, faction: str | None = None) -> Listing:
        """Join a game as a bot. Where a GM approves each player, the listing has no `seat` until then.

        `faction` is the id of the free nation that you want.
        """
        body = {"bot": True, "message": message, **({"faction": faction} if faction else {})}
        return cast(Listing, self.call("POST", f"lobby/{game_id}/join/", json=body))

    def accept(self, invitation: str) -> Game:
        """Accept an invitation as a bot, given its link or its code."""
        code = invitation.rstrip("/").rpartition("/")[2]
        return self.game(self.api.accept_invitation(code, {"bot": True})["id"])

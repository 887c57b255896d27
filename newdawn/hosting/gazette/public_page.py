"""The public page: the GM's settings, and the game as those let anybody see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from django.http import Http404
from pydantic import Field, StrictBool

from newdawn.accounts.models import User
from newdawn.core.schema import Schema
from newdawn.core.storage import to_json
from newdawn.core.wording import counted, series
from newdawn.engine.gazette.public import MapDetail, PublicMap, PublicView, StandingsDetail
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from newdawn.hosting.gazette.caching import cached
from newdawn.hosting.gazette.public_views import version_at, view_at
from newdawn.hosting.models import PublicPage
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.turns.audit_log import Kind, record

MAX_DELAY = 120

_MAPS = {"terrain": "the map's terrain", "borders": "the map with its borders"}
_STANDINGS = {
    "ranks": "the nations in order of score",
    "scores": "every nation's score",
    "figures": "every nation's score and main figures",
}


class PublicPageSettings(Schema):
    """What anybody can read without signing in. Players can read it too."""

    enabled: StrictBool = False
    """While it is on, the page has the gazette and the factbooks."""
    map: MapDetail = "none"
    """`borders` is the true map, whatever each faction has explored. No map shows forces or resources."""
    standings: StandingsDetail = "none"
    """`figures` adds land, citizens and the custom figures that are shown to all."""
    delay: Annotated[int, Field(strict=True, ge=0, le=MAX_DELAY)] = 0
    """The page shows the game as it was this many months ago."""

    def describe(self) -> str:
        if not self.enabled:
            return "This game has no public page."
        parts = ["the gazette", "the factbooks", _MAPS.get(self.map), _STANDINGS.get(self.standings)]
        late = f"{counted(self.delay, 'month')} late" if self.delay else "with no delay"
        return f"This game has a public page. Anybody can read {series(filter(None, parts))} there, {late}."


@dataclass(frozen=True)
class PublicGame:
    """A game whose public page is on. Every public page and route reads the game through this."""

    game: Game
    settings: PublicPageSettings
    month: int | None
    """The month that the public sees being played. It is None until the game is older than its delay."""

    @cached_property
    def view(self) -> PublicView | None:
        return view_at(self.game, self.month, standings=self.settings.standings) if self.month else None

    @property
    def has_map(self) -> bool:
        return self.month is not None and self.settings.map != "none"

    def map(self) -> PublicMap:
        shown = view_at(self.game, self.month, map=self.settings.map).map if self.month else None
        if shown is None:
            raise Http404("This game's public page has no map.")
        return shown

    def map_json(self) -> bytes:
        """Return the map as the API sends it, which for a large one is slow to make."""
        version = f"{version_at(self.game, self.month)}/{self.settings.map}" if self.month else "none"
        return cached(f"public-map-json/{self.game.pk}", version, lambda: to_json(self.map()))


def settings_of(game: Game) -> PublicPageSettings:
    row = PublicPage.objects.filter(game=game).values(*PublicPageSettings.model_fields).first()
    return PublicPageSettings.model_validate(row or {})


def change_settings(game: Game, settings: PublicPageSettings, *, by: User | None) -> None:
    """Save the settings, and tell every player of any change in what the public can read."""
    with locked_game(game.pk) as game:
        was = settings_of(game).describe()
        PublicPage.objects.update_or_create(game=game, defaults=settings.model_dump())
        if (now := settings.describe()) != was:
            record(game, by, Kind.SETUP, now)
            announce(game, now, title="The public page")


def turn_off(game: Game) -> bool:
    """Turn the page off, keep its other settings, and return whether it was on."""
    return bool(PublicPage.objects.filter(game=game, enabled=True).update(enabled=False))


def public_game(game_id: str) -> PublicGame:
    """Return the game as the public sees it. If its page is off, it is a 404 as if it did not exist."""
    game = Game.objects.filter(pk=game_id, public_page__enabled=True).first()
    if game is None:
        raise Http404("There is nothing here.")
    settings = settings_of(game)
    current = game.turns.current().values_list("number", flat=True).first()
    shown = game.turns.standing().filter(number=(current or 0) - settings.delay)
    return PublicGame(game, settings, shown.values_list("number", flat=True).first())

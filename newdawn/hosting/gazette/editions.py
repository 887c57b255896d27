"""The gazette's editions: one for each published month, and the same for every reader.

None is stored. Each is made from history, so old games have them, and a rollback takes them back.
"""

from django.http import Http404
from msgspec import Struct
from msgspec.structs import replace

from newdawn.engine.briefing.relations import PublicRelation
from newdawn.engine.gazette.headlines import Headline, headlines
from newdawn.factions.rules.state import Rival
from newdawn.games.models import Game, Turn
from newdawn.hosting.gazette.lead_stories import Story, printed
from newdawn.hosting.gazette.public_views import view_at
from newdawn.hosting.player.proclamations import Printed, of_month


class Edition(Struct):
    """The gazette of one month."""

    number: int
    """From 1. It differs from `month` in a game that began at a later month."""
    month: int
    date: str
    lead: Story | None
    headlines: list[Headline]
    """The weightiest first. There is always at least one."""
    proclamations: list[Printed]
    factions: dict[str, Rival]
    relations: tuple[PublicRelation, ...]
    """The public wars and treaties as the month ended."""


class BackNumber(Struct):
    """An edition that is out. `lead_title` is null if it has no lead story."""

    month: int
    date: str
    lead_title: str | None


def back_numbers(game: Game, *, now: int) -> list[BackNumber]:
    """Return the editions that are out while the month `now` is played, the latest first."""
    titles = dict(printed(game, now=now).values_list("month", "title"))
    return [
        BackNumber(month, game.calendar.date_name(month), titles.get(month))
        for month in reversed(_months_out(game, now))
    ]


def edition_of(game: Game, month: int, *, now: int) -> Edition:
    """Return a month's edition as it reads while the month `now` is played, or raise Http404."""
    months = _months_out(game, now)
    if month not in months:
        raise Http404("The gazette has no such edition.")
    before, after = view_at(game, month), view_at(game, month + 1)
    story = printed(game, now=now).filter(month=month).values("title", "text").first()
    return Edition(
        number=months.index(month) + 1,
        month=month,
        date=game.calendar.date_name(month),
        lead=Story.model_construct(title=story["title"], text=story["text"]) if story else None,
        headlines=headlines(before, after, first=month == months[0]),
        proclamations=proclaimed_in(game, month, now=now),
        factions=after.factions,
        relations=after.relations,
    )


def proclaimed_in(game: Game, month: int, *, now: int) -> list[Printed]:
    """Return a month's proclamations as they read while the month `now` is played."""
    pieces = of_month(game, month, as_of=now)
    if not game.turns.filter(state=Turn.State.PUBLISHED, number=now).exists():
        return pieces
    # The reader is behind the game, and must not learn of a name that was taken since.
    names = {key: rival.name for key, rival in view_at(game, now).factions.items()}
    return [
        replace(
            piece,
            author=names.get(piece.faction, piece.author),
            answers=[replace(each, author=names.get(each.faction, each.author)) for each in piece.answers],
        )
        for piece in pieces
    ]


def _months_out(game: Game, now: int) -> list[int]:
    published = game.turns.filter(state=Turn.State.PUBLISHED, number__lt=now)
    return list(published.values_list("number", flat=True))

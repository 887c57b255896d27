"""Loading what the public may know of a month. It is the only part of the gazette that opens a World."""

import msgspec
from django.http import Http404

from newdawn.engine.gazette.headlines import Headline, headlines
from newdawn.engine.gazette.public import MapDetail, PublicView, StandingsDetail, public_view
from newdawn.games.models import Game, Revision, Turn
from newdawn.hosting.gazette.caching import cached
from newdawn.hosting.store.revisions import rules_of, world_of
from newdawn.hosting.store.version import engine_version


def view_at(
    game: Game, month: int, *, map: MapDetail = "none", standings: StandingsDetail = "none"
) -> PublicView:
    """Return the public view of the world as a month opened. It is never of a held or abandoned result."""
    revision = _opening_revision(game, month)

    def make() -> bytes:
        view = public_view(world_of(revision), rules_of(revision), map=map, standings=standings)
        return msgspec.msgpack.encode(view)

    # Only one month's map is ever shown, and it may be large, so the others are not kept.
    key = f"public-view/{game.pk}/{month if map == 'none' else map}/{standings}"
    return msgspec.msgpack.decode(cached(key, _version(revision), make), type=PublicView)


def version_at(game: Game, month: int) -> str:
    """Return a text that changes whenever `view_at` may give something else. It is not for showing."""
    return _version(_opening_revision(game, month))


def held_headlines(turn: Turn) -> list[Headline]:
    """Return the headlines that a held result would have. They are for a GM alone."""
    if turn.state != Turn.State.REVIEW or turn.result_id is None:
        return []
    after = public_view(world_of(turn.result_id), rules_of(turn.result_id))
    first = not turn.game.turns.filter(number__lt=turn.number).exists()
    return headlines(view_at(turn.game, turn.number), after, first=first)


def _opening_revision(game: Game, month: int) -> int:
    """It is the result of the month before, so that a GM's edit during a month is that month's news."""
    turns = {turn.number: turn for turn in game.turns.standing().filter(number__in=(month - 1, month))}
    if month not in turns:
        raise Http404("This game has no such month.")
    before = turns.get(month - 1)
    return before.result_id if before and before.result_id else turns[month].start_id


def _version(revision: int) -> str:
    # A restored backup may give the id to another revision, but not the moment too.
    created = Revision.objects.values_list("created", flat=True).get(pk=revision)
    return f"{revision}/{created.isoformat()}/{engine_version()}"

"""A finished game as one seat may see it: what it knew until the game is unsealed, and then the truth."""

from collections import defaultdict

from django.http import Http404
from msgspec import Struct
from msgspec.structs import replace

from newdawn.engine.gazette.public import PublicMap
from newdawn.engine.standings.standings import Standings, standings
from newdawn.engine.standings.unfound import UnfoundFlaw, unfound_flaws
from newdawn.engine.victory import scores_in
from newdawn.engine.world import Verdict
from newdawn.factions.models import NationStatus
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.gazette.public_views import view_at
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.hosting.store.history import STATUS
from newdawn.hosting.store.revisions import rules_of, world_of


class NationHistory(Struct):
    """`score`, `hexes`, `citizens` and `support` as each month ended, and 0 before the faction arose."""

    faction: str
    figures: dict[str, list[int]]


class Ending(Struct):
    """The end of a game. Until it is unsealed, this holds only what the seat knew already."""

    verdict: Verdict | None
    """There is none if the GM ended the game."""
    unsealed: bool
    standings: Standings
    months: list[int]
    histories: list[NationHistory]
    """The seat's own and, once the game is unsealed, every major faction's."""
    flaws: list[UnfoundFlaw] | None
    """It is null until the game is unsealed."""


def finished_turn(game: Game) -> Turn:
    if turn := game.turns.current().filter(state=Turn.State.FINISHED).first():
        return turn
    raise Http404("This game is not over.")


def ending_for(turn: Turn, seat: Seat) -> Ending:
    """Return the end of the game whose finished turn this is."""
    briefing, shown, flaws = briefing_for(turn, seat), {seat.faction}, None
    if turn.game.unsealed:
        world, rules = world_of(turn.start_id), rules_of(turn.start_id)
        briefing, flaws = replace(briefing, scores=scores_in(world, rules)), unfound_flaws(world, rules)
        shown |= {key for key, each in world.factions.items() if each.role == "major"}
    table = standings(briefing, rules_for(turn, seat))
    return Ending(briefing.verdict, flaws is not None, table, *_histories(turn, shown), flaws)


def true_map(game: Game, month: int) -> PublicMap | None:
    """Return the true borders as a month began, or None while the game is sealed."""
    return view_at(game, month, map="borders").map if game.unsealed else None


def _histories(turn: Turn, factions: set[str]) -> tuple[list[int], list[NationHistory]]:
    records = NationStatus.objects.filter(
        faction__game=turn.game_id,
        faction__key__in=factions,
        revision__turn__state=Turn.State.PUBLISHED,
        month__lt=turn.number,
    )
    rows: dict[str, dict[int, list[int]]] = defaultdict(dict)
    for faction, month, *values in records.values_list("faction__key", "month", *STATUS):
        rows[faction][month] = values
    months = sorted({month for each in rows.values() for month in each})
    return months, [
        NationHistory(
            faction,
            {
                name: [rows[faction][month][column] if month in rows[faction] else 0 for month in months]
                for column, name in enumerate(STATUS)
            },
        )
        for faction in sorted(rows, key=lambda key: (len(key), key))
    ]

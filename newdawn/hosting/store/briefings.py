"""What a seat knows as a turn starts. Nothing here opens a World."""

import msgspec
from django.http import Http404

from newdawn.core import storage
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.briefing.old_reports import add_ledger_keys
from newdawn.engine.known_rules import known_rules, public_rules
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.games.access import Access
from newdawn.games.models import Seat, Turn
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.models import StoredBriefing
from newdawn.hosting.store.revisions import rules_of
from newdawn.hosting.store.version import engine_version
from newdawn.military.rules.state import Forces


def briefing_for(turn: Turn, seat: Seat) -> Briefing:
    """Load what the seat knows as the turn starts. Its report is of the month before."""
    return _decoded(briefing_json(turn, seat))


def briefing_json(turn: Turn, seat: Seat) -> bytes:
    require_standing(turn)
    return _json_of(turn.start_id, seat)


def held_briefing(turn: Turn, seat: Seat) -> Briefing:
    """Load what the seat will know if the held result is published. It is for a GM alone."""
    if turn.state != Turn.State.REVIEW or turn.result_id is None:
        raise Http404("No result is held.")
    return _decoded(_json_of(turn.result_id, seat))


def _stored(revision: int, faction: str) -> StoredBriefing | None:
    briefings = StoredBriefing.objects.select_related("revision").only("data", "revision__engine")
    return briefings.filter(revision=revision, faction=faction).first()


def _json_of(revision_id: int, seat: Seat) -> bytes:
    """One that an earlier engine stored is given the fields added since, which the API's schema promises."""
    if (stored := _stored(revision_id, seat.faction)) is None:
        raise Http404("That faction was not in the game then.")
    text = storage.decompress(stored.data, "briefing")
    return text if stored.revision.engine == engine_version() else storage.to_json(_decoded(text))


def _decoded(text: bytes) -> Briefing:
    with storage.reading("briefing"):
        briefing = msgspec.json.decode(text, type=Briefing)
    if briefing.report:
        add_ledger_keys(briefing.report)
    return briefing


def last_year_end(seat: Seat, briefing: Briefing) -> Report | None:
    """Return the seat's report of the last December before this briefing, if it was in the game then."""
    january = briefing.month - briefing.calendar.month_of_year(briefing.month) + 1
    if january == briefing.month:
        return briefing.report
    turn = Turn.objects.standing().filter(game=seat.game_id, number=january).first()
    if turn is None or not _stored(turn.start_id, seat.faction):
        return None
    return briefing_for(turn, seat).report


class _NationsForces(msgspec.Struct):
    forces: Forces


class _BriefedForces(msgspec.Struct):
    nation: _NationsForces


def forces_known_in(month: int, seat: Seat) -> Forces | None:
    """Load only the forces and sightings of the seat's briefing for a month, if it was in the game then."""
    turn = Turn.objects.standing().filter(game=seat.game_id, number=month)
    stored = StoredBriefing.objects.filter(revision__in=turn.values("start"), faction=seat.faction).first()
    if stored is None:
        return None
    with storage.reading("briefing"):
        text = storage.decompress(stored.data, "briefing")
        return msgspec.json.decode(text, type=_BriefedForces).nation.forces


def first_month(seat: Seat) -> int:
    """Return the seat's first month. A game may start at any month, and a faction may join it later."""
    briefed = StoredBriefing.objects.filter(revision__game=seat.game_id, faction=seat.faction)
    turns = Turn.objects.standing().filter(game=seat.game_id, start__in=briefed.values("revision"))
    return turns.values_list("number", flat=True).first() or 1


def briefings_of(revision_id: int) -> dict[str, Briefing]:
    return {
        stored.faction: _decoded(storage.decompress(stored.data, "briefing"))
        for stored in StoredBriefing.objects.filter(revision=revision_id)
    }


def rules_for(turn: Turn, seat: Seat | None = None, *, held: bool = False) -> Ruleset:
    """Return the turn's rules as the seat knows them or, with no seat, as everybody does.

    With `held`, they are as the seat will know them if the held result is published.
    """
    rules = rules_of(turn.start_id)
    if seat is None or not any(rules.private.values()):
        return public_rules(rules)
    stored = _stored(turn.result_id if held and turn.result_id else turn.start_id, seat.faction)
    if stored is None:
        return public_rules(rules)
    return known_rules(rules, _decoded(storage.decompress(stored.data, "briefing")).nation)


def rules_for_reader(turn: Turn, access: Access) -> Ruleset:
    """Return the rules that a reader may look up. Only a GM who plays no seat gets them all."""
    if access.is_gm and access.gm_plays is None:
        return rules_of(turn.start_id)
    return rules_for(turn, access.seat)


def require_standing(turn: Turn) -> None:
    if turn.state == Turn.State.SUPERSEDED:
        raise TurnStateError(turn, "ask the game for its current turn")

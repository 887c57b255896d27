"""What a seat knows as a turn starts. Nothing here opens a World."""

import msgspec
import zstandard
from django.http import Http404

from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.games.models import Seat, Turn
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.models import StoredBriefing
from newdawn.hosting.revisions import rules_of


def briefing_for(turn: Turn, seat: Seat) -> Briefing:
    """Its report is of the month before."""
    return msgspec.json.decode(briefing_json(turn, seat), type=Briefing)


def briefing_json(turn: Turn, seat: Seat) -> bytes:
    require_standing(turn)
    if stored := StoredBriefing.objects.filter(revision=turn.start_id, faction=seat.faction).first():
        return zstandard.decompress(stored.data)
    raise Http404("That faction was not in the game then.")


def briefings_of(revision_id: int) -> dict[str, Briefing]:
    return {
        stored.faction: msgspec.json.decode(zstandard.decompress(stored.data), type=Briefing)
        for stored in StoredBriefing.objects.filter(revision=revision_id)
    }


def rules_for(turn: Turn) -> Ruleset:
    return rules_of(turn.start_id)


def require_standing(turn: Turn) -> None:
    if turn.state == Turn.State.SUPERSEDED:
        raise TurnStateError(turn, "ask the game for its current turn")

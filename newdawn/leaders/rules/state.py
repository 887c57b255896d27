"""What a nation's agents have found out."""

from msgspec import Struct

from newdawn.factions.rules.desk import Desk, View
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.military.rules.state import MilitaryNation, MilitarySecrets


class Dossier(Struct, frozen=True):
    """Some of a rival's figures as they stood in `month`, by topic and then by name."""

    month: int
    findings: dict[str, dict[str, int]]


class LeaderNation(MilitaryNation, kw_only=True):
    dossiers: dict[str, Dossier] = {}
    """The latest on each rival."""
    agents_out: int = 0
    """The operations under way. All are over by the end of the month."""


LeaderDesk = Desk[LeaderNation, LeaderRules, MilitarySecrets]
LeaderView = View[LeaderNation]

"""A nation's deals, and what its agents have found out."""

from typing import TYPE_CHECKING

from msgspec import Struct

from newdawn.diplomacy.rules.deals.state import Deal
from newdawn.diplomacy.rules.schema import DiplomacyTables
from newdawn.factions.rules.context import MonthContext, View
from newdawn.military.rules.state import MilitaryNation, MilitarySecrets


class Dossier(Struct, frozen=True):
    """Some of a rival's figures as they stood in `month`, by topic and then by name."""

    month: int
    findings: dict[str, dict[str, int]]
    caps: tuple[str, ...] = ()
    """The private caps that spies have found this rival to have, in this month or before."""


class DiplomacyNation(MilitaryNation, kw_only=True):
    deals: dict[str, Deal] = {}
    """Offers made and received, and deals in force."""

    if TYPE_CHECKING:
        # LeaderNation supplies these. They are stored after its court, and the order of the fields
        # is part of a world's digest.
        dossiers: dict[str, Dossier] = {}
        agents_out: int = 0


DiplomacyContext = MonthContext[DiplomacyNation, DiplomacyTables, MilitarySecrets]
DiplomacyView = View[DiplomacyNation]

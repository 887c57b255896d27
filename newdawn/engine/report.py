"""What one faction is told of a month."""

from msgspec import Struct

from newdawn.core.events import Event
from newdawn.core.goods import Account
from newdawn.core.totals import Total
from newdawn.economy.rules.works import Work
from newdawn.engine.plot_state import Episode
from newdawn.leaders.rules.state import Story
from newdawn.military.rules.combat.record import BattleReport
from newdawn.research.rules.history import Discovery
from newdawn.research.rules.technology import YearEndRoll


class Report(Struct, kw_only=True):
    month: int
    events: list[Event] = []
    ledger: list[Account] = []
    works: list[Work] = []
    figures: dict[str, Total] = {}
    """`support` and `citizens` are the month's changes; also `income`, `trade` and `spare_workers`."""
    built: dict[str, int] = {}
    """The units and structures that were finished, by design."""
    morale: dict[str, Total] = {}
    """The change for each batch."""
    tech_rolls: list[YearEndRoll] = []
    stories: list[Story] = []
    """What happened to its leaders: missions, wounds in battle and the month at home."""
    battles: list[BattleReport] = []
    discoveries: list[Discovery] = []
    """The flaws that were found. Each is also among the events, as a sentence of the kind `flaw_found`."""
    plot: list[Episode] = []
    """What the GM's plot brought it. Each is also among the events, as plain text of the kind `plot`."""
    batches_gone: dict[str, str] = {}
    """By id, the names of the batches that it had as the month began and has no longer."""

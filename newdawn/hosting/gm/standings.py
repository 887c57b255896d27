"""Every faction's main figures and their trends, side by side. It holds secrets, and is for a GM."""

from collections import defaultdict

from msgspec import Struct

from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.economy.models import ResourceStock
from newdawn.engine.custom_figures import figure_value
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.score import score
from newdawn.engine.world import World
from newdawn.factions.models import NationStatus
from newdawn.factions.rules.custom_figures import MONTHS_KEPT, Shown
from newdawn.games.models import Game, Turn
from newdawn.hosting.store.history import STATUS
from newdawn.research.rules.catalogue import Catalogue

_NAMES = {"score": "Score", "support": "Support", "citizens": "Citizens", WEALTH: "Wealth", "hexes": "Hexes"}


class FigureHeading(Struct):
    """`shown` says which players see a custom figure, and is null for any other."""

    key: str
    name: str
    shown: Shown | None = None


class Trend(Struct):
    """A figure now, and as each of up to twelve months began, the oldest first."""

    now: int
    earlier: list[int]

    @property
    def change(self) -> int:
        return self.now - self.earlier[-1] if self.earlier else 0


class FactionTrends(Struct):
    """`trends` are in the order of the figures."""

    faction: str
    name: str
    team: str | None
    fallen: bool
    trends: list[Trend]


class Comparison(Struct):
    """Every faction's main figures and custom figures. Scavengers are left out."""

    figures: list[FigureHeading]
    factions: list[FactionTrends]


def compare_factions(game: Game, world: World, rules: Ruleset) -> Comparison:
    """The past comes from the game's records, so only the one world is opened."""
    secrets, earlier, rows = world.secrets, _earlier(game, world.month), []
    for rival in (each for each in in_order(world.factions) if each.role != "scavengers"):
        nation = world.nations[rival.id]
        now = {
            "score": score(nation, Catalogue(nation.research, rules), rules).value,
            "support": nation.support,
            "citizens": nation.citizens,
            WEALTH: nation.economy.stocks.get(WEALTH, 0),
            "hexes": len(nation.territory),
        }
        custom = (figure_value(secrets, key, rival.id) for key in secrets.custom_figures)
        trends = [Trend(now[key], earlier[rival.id, key]) for key in _NAMES]
        trends += [Trend(each.value, each.history) for each in custom]
        rows.append(FactionTrends(rival.id, rival.name, rival.team or None, rival.fallen, trends))
    headings = [FigureHeading(key, name) for key, name in _NAMES.items()]
    headings += [FigureHeading(key, each.name, each.shown) for key, each in secrets.custom_figures.items()]
    return Comparison(headings, rows)


def _earlier(game: Game, month: int) -> dict[tuple[str, str], list[int]]:
    """By faction and figure. The month that has just ended is left out, since the world gives its end."""
    recent = {
        "faction__game": game,
        "revision__turn__state": Turn.State.PUBLISHED,
        "month__range": (month - 1 - MONTHS_KEPT, month - 2),
    }
    earlier = defaultdict(list)
    statuses = NationStatus.objects.filter(**recent).order_by("month")
    for faction, *values in statuses.values_list("faction__key", *STATUS):
        for key, value in zip(STATUS, values, strict=True):
            earlier[faction, key].append(value)
    stocks = ResourceStock.objects.filter(good=WEALTH, **recent).order_by("month")
    for faction, closing in stocks.values_list("faction__key", "closing"):
        earlier[faction, WEALTH].append(closing)
    return earlier

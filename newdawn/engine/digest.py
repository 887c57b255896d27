"""What matters in a month, for a GM who has a minute to read it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from newdawn.core.events import Event
from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.engine.report import Report
from newdawn.engine.world import Nation, World
from newdawn.military.rules.combat.record import BattleReport

# By the kinds of event that belong under each. The GM's own events that fit none come last.
_HEADINGS = {
    "Collapses": {"anarchy", "broken", "civil_war", "civil_war_over", "fallen", "defected", "victory"},
    "Flaws": {"flaw_assigned", "flaw_found", "accident"},
    "Breakthroughs": {"breakthrough", "researched", "reverse_engineered", "reserve_found"},
    "Strikes": {"strike"},
    "Actions": {"action_sent"},
    "Orders that were skipped": {"order_skipped"},
}
_REST = "What else no player is told"


class Clash(Struct):
    hex: str
    victors: list[str]
    losses: dict[str, int]
    """Units disabled or destroyed, by faction's name."""


class Movement(Struct):
    now: int
    change: int


class Standing(Struct):
    faction: str
    name: str
    support: Movement
    citizens: Movement
    wealth: Movement
    hexes: Movement
    units: Movement


class Digest(Struct):
    month: int
    battles: list[Clash]
    news: dict[str, list[str]]
    """By heading."""
    standings: list[Standing]


def digest_month(
    before: World,
    after: World,
    reports: Mapping[str, Report],
    secret: Sequence[Event],
    battles: Sequence[BattleReport],
) -> Digest:
    names = {key: rival.name for key, rival in after.factions.items()}
    known = {event.kind for event in secret}
    told = [
        (event.kind, f"{names[key]}: {event.text.removeprefix('Skipped: ')}")
        for key, report in reports.items()
        for event in report.events
        if event.kind not in known
    ]
    everything = [*((event.kind, event.text) for event in secret), *told]
    news = {
        heading: [text for kind, text in everything if kind in kinds] for heading, kinds in _HEADINGS.items()
    }
    news[_REST] = [
        each.text for each in secret if not any(each.kind in kinds for kinds in _HEADINGS.values())
    ]
    return Digest(
        before.month,
        [_clash(report, names) for report in battles],
        {heading: lines for heading, lines in news.items() if lines},
        [_standing(before.nations.get(nation.id), nation) for nation in in_order(after.nations)],
    )


def _clash(report: BattleReport, names: Mapping[str, str]) -> Clash:
    losses: dict[str, int] = {}
    for each in report.belligerents:
        losses[names[each.faction]] = losses.get(names[each.faction], 0) + each.disabled + each.destroyed
    return Clash(report.hex, [names[key] for key in report.victors], losses)


def _standing(old: Nation | None, new: Nation) -> Standing:
    now = _figures(new)
    was = _figures(old) if old else [0] * len(now)
    return Standing(
        new.id, new.name, *(Movement(end, end - start) for start, end in zip(was, now, strict=True))
    )


def _figures(nation: Nation) -> list[int]:
    units = sum(batch.units for batch in nation.forces.batches.values())
    return [
        nation.support,
        nation.citizens,
        nation.economy.stocks.get(WEALTH, 0),
        len(nation.territory),
        units,
    ]

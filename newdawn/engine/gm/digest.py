"""What matters in a month, for a GM who has a minute to read it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from newdawn.atlas.places import Places, place_name
from newdawn.core.events import Event
from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.military.rules.combat.record import BattleReport, losses_of
from newdawn.research.rules.flaws import hidden_in

# By the kinds of event that belong under each. The GM's own events that fit none come last.
_HEADINGS: dict[str, set[str]] = {
    "Plot edits that could not be made": {"plot_skipped"},
    "Plot": {"plot_fired"},
    "Collapses": {"anarchy", "broken", "civil_war", "civil_war_over", "fallen", "defected", "victory"},
    "Flaws": {"flaw_found", "accident"},
    "Breakthroughs": {"breakthrough", "researched", "reverse_engineered", "reserve_found"},
    "Strikes": {"strike"},
    "Bombardments and blockades": {"bombardment_result", "blockaded"},
    "Actions": set(),
    "Orders that were skipped": {"order_skipped"},
}
_REST = "What else no player is told"
# An edit of a held result can outdate these, so they are read from the world and not from its events.
_OUTDATED = {"flaw_assigned", "action_sent"}


class Clash(Struct):
    hex: str
    where: str
    """The hex in words, with the name of its place."""
    victors: list[str]
    losses: dict[str, int]
    """Units lost for good, by faction's name."""
    overrun: bool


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
    """A disabled unit still counts, as it does in a faction's report."""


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
    rules: Ruleset,
) -> Digest:
    names = {key: rival.name for key, rival in after.factions.items()}
    known = {event.kind for event in secret}
    told = [
        (event.kind, f"{names[key]}: {event.text}")
        for key, report in reports.items()
        for event in report.events
        if event.kind not in known
    ]
    everything = [*((event.kind, event.text) for event in secret), *told]
    news = {
        heading: [text for kind, text in everything if kind in kinds] for heading, kinds in _HEADINGS.items()
    }
    news["Flaws"][:0] = _new_flaws(before, after, rules)
    news["Actions"] += _unruled_actions(before.month, after)
    placed = _OUTDATED.union(*_HEADINGS.values())
    news[_REST] = [each.text for each in secret if each.kind not in placed]
    return Digest(
        before.month,
        [_clash(report, names, after.places) for report in battles],
        {heading: lines for heading, lines in news.items() if lines},
        [_standing(before.nations.get(nation.id), nation) for nation in in_order(after.nations)],
    )


def _new_flaws(before: World, after: World, rules: Ruleset) -> Iterator[str]:
    for nation in in_order(after.nations):
        for metacap in in_order(nation.research.metacaps):
            for defect in hidden_in(after.secrets, nation.id, metacap.id):
                if defect not in hidden_in(before.secrets, nation.id, metacap.id):
                    yield f"{nation.name}: {metacap.name} has a hidden flaw: {rules.flaws[defect.flaw].name}."


def _unruled_actions(month: int, after: World) -> Iterator[str]:
    for nation in in_order(after.nations):
        for action in in_order(nation.actions):
            if action.month == month and action.ruling is None:
                yield f"{nation.name}: action {action.id} awaits a ruling."


def _clash(report: BattleReport, names: Mapping[str, str], places: Places) -> Clash:
    sides = dict.fromkeys(each.faction for each in report.belligerents)
    losses = {names[side]: losses_of(report, side).units for side in sides}
    where = place_name(report.hex, places, near=True)
    return Clash(report.hex, where, [names[key] for key in report.victors], losses, report.overrun)


def _standing(old: Nation | None, new: Nation) -> Standing:
    now = _figures(new)
    was = _figures(old) if old else [0] * len(now)
    return Standing(
        new.id, new.name, *(Movement(end, end - start) for start, end in zip(was, now, strict=True))
    )


def _figures(nation: Nation) -> list[int]:
    units = sum(batch.heads for batch in nation.forces.batches.values())
    return [
        nation.support,
        nation.citizens,
        nation.economy.stocks.get(WEALTH, 0),
        len(nation.territory),
        units,
    ]

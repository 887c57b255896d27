"""Why a battle was won or lost, worked out from nothing but one faction's own report of it."""

from collections.abc import Iterator, Mapping, Set
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from newdawn.core.wording import counted, series
from newdawn.factions.rules.state import BaseNation
from newdawn.military.rules.combat.causes import SILENCES, why_it_left
from newdawn.military.rules.combat.record import BattleReport, Belligerent, Volley, result_for

ReasonKind = Literal["range", "armor", "numbers", "nerve", "flaw", "silence", "aim", "firepower", "retreat"]

MOST_REASONS = 3
# A side has the numbers, or the firepower, at this percent of the other's.
_CLEAR_LEAD = 150
# What stopped less than this percent of a side's fire did not decide the battle.
_TELLING_SHARE = 40


class BattleReason(Struct, frozen=True):
    """One thing that swayed a battle. `helped` says whether it was in the reader's favour."""

    kind: ReasonKind
    helped: bool
    text: str


class Exchange(NamedTuple):
    """The forces and the fire of one side, as the reader saw them."""

    forces: list[Belligerent]
    volleys: list[tuple[int, int, Volley]]
    """Each comes after its round's number and range."""

    @property
    def units(self) -> int:
        return sum(each.units for each in self.forces)

    def felled(self, before: int | None = None) -> int:
        """Returns how many units its fire brought down, in all or before some round."""
        counted_volleys = (each for number, _, each in self.volleys if before is None or number < before)
        return sum(each.disabled + each.destroyed for each in counted_volleys)


_Weighed = tuple[int, BattleReason]
"""The weight is roughly the percent of a side, or of its fire, that the reason accounts for."""


def reasons_for(report: BattleReport, nation: BaseNation, names: Mapping[str, str]) -> list[BattleReason]:
    """Returns what decided a battle, the weightiest first, and then what went the other way.

    `report` must be the nation's own, and `names` gives what to call its forces, by id.
    """
    return _reasons(report, nation.id, nation.enemies, names)


def reasons_in_full(report: BattleReport, faction: str, names: Mapping[str, str]) -> list[BattleReason]:
    """Returns the reasons of the GM's report, as one faction would be told them.

    They leave out flaws, since that report does not say whose each was.
    """
    beaten = {each.faction for each in report.belligerents} - set(report.victors)
    return _reasons(replace(report, flaws_found=[]), faction, beaten if report.victors else set(), names)


def _reasons(
    report: BattleReport, faction: str, enemies: Set[str], names: Mapping[str, str]
) -> list[BattleReason]:
    ours, theirs = sides_in(report, faction, enemies)
    weighed = [
        *_flaws(report),
        *_numbers(ours, theirs),
        *_range(ours, theirs),
        *_silence(ours, theirs, names),
        *_armor(ours, theirs),
        *_aim(ours, theirs),
        *_nerve(report, ours, theirs, names),
        *_firepower(ours, theirs),
    ]
    ranked = [reason for _, reason in sorted(weighed, key=lambda each: -each[0])]
    if (result := result_for(report, faction)) == "undecided":
        return ranked[:MOST_REASONS]
    deciding = [each for each in ranked if each.helped == (result == "won")]
    return deciding[:MOST_REASONS] + [each for each in ranked if each not in deciding][:1]


def sides_in(report: BattleReport, faction: str, enemies: Set[str]) -> tuple[Exchange, Exchange]:
    """Returns the faction's side and its enemies'. Whoever exchanged fire with it was one then."""
    owners = {each.tag: each.faction for each in report.belligerents}
    volleys = [(fought.number, fought.range, each) for fought in report.rounds for each in fought.volleys]
    pairs = [{owners.get(each.by), owners.get(each.at)} for _, _, each in volleys]
    others = set(owners.values()) - {faction}
    foes = {key for key in others if key in enemies or {key, faction} in pairs} or others
    friends = {faction, *others - foes}
    return (
        Exchange(
            [each for each in report.belligerents if each.faction in friends],
            [each for each in volleys if owners.get(each[2].by) in friends],
        ),
        Exchange(
            [each for each in report.belligerents if each.faction not in friends],
            [each for each in volleys if owners.get(each[2].at) in friends],
        ),
    )


def _percent(part: int, whole: int) -> int:
    return 100 * part // max(1, whole)


def _leads(one: int, other: int) -> bool:
    return one > other and one * 100 >= other * _CLEAR_LEAD


def _called(line: Belligerent, names: Mapping[str, str]) -> str:
    return names.get(line.id or "", line.name)


def _flaws(report: BattleReport) -> Iterator[_Weighed]:
    if report.flaws_found:
        found = "A hidden flaw" if len(report.flaws_found) == 1 else "Hidden flaws"
        yield 200, BattleReason("flaw", False, f"{found} showed under fire. {'. '.join(report.flaws_found)}.")


def _numbers(ours: Exchange, theirs: Exchange) -> Iterator[_Weighed]:
    fewer, more = sorted((ours.units, theirs.units))
    if fewer and _leads(more, fewer):
        text = f"Your side had {counted(ours.units, 'unit')} against the {theirs.units:,} that you saw."
        yield 100 - _percent(fewer, more), BattleReason("numbers", ours.units == more, text)


def _range(ours: Exchange, theirs: Exchange) -> Iterator[_Weighed]:
    """Finds the fire that went unanswered until the sides had closed."""
    for first, second, helped in ((ours, theirs, True), (theirs, ours, False)):
        if not first.volleys:
            continue
        opened = first.volleys[0][1]
        who, other = ("You", "the enemy") if helped else ("The enemy", "you")
        if second.volleys:
            number, answered, _ = second.volleys[0]
            if answered >= opened or not (felled := first.felled(before=number)):
                continue
            text = (
                f"{who} opened fire at range {opened}, and brought down {counted(felled, 'unit')} "
                f"before {other} answered at range {answered}."
            )
            yield 30 + _percent(felled, second.units), BattleReason("range", helped, text)
        elif helped:
            # Why the enemy held its fire is the enemy's secret.
            text = f"You opened fire at range {opened}, and the enemy never fired back."
            yield 100, BattleReason("silence", True, text)
        elif any(each.silent == "out_of_range" for each in ours.forces):
            text = f"The enemy opened fire at range {opened}, and never came within your own."
            yield 130, BattleReason("range", False, text)


def _silence(ours: Exchange, theirs: Exchange, names: Mapping[str, str]) -> Iterator[_Weighed]:
    silent = [each for each in ours.forces if each.silent and (ours.volleys or each.silent != "out_of_range")]
    largest = max(silent, key=lambda each: each.units, default=None)
    if largest and largest.silent and theirs.volleys:
        share = _percent(sum(each.units for each in silent if each.silent == largest.silent), ours.units)
        if share >= _TELLING_SHARE:
            kind: ReasonKind = "range" if largest.silent == "out_of_range" else "silence"
            yield (
                share,
                BattleReason(
                    kind, False, f"{_called(largest, names)} never fired. {SILENCES[largest.silent]}"
                ),
            )


def _armor(ours: Exchange, theirs: Exchange) -> Iterator[_Weighed]:
    for firing, helped in ((theirs, True), (ours, False)):
        hits = sum(each.hits for _, _, each in firing.volleys)
        stopped = sum(each.hits for _, _, each in firing.volleys if each.cause == "armor")
        if (share := _percent(stopped, hits)) >= _TELLING_SHARE:
            armor, whose = ("Your", "the enemy's") if helped else ("The enemy's", "your")
            which = f"{stopped:,} of " if stopped < hits else ""
            text = f"{armor} Armor stopped almost all the damage of {which}{whose} {counted(hits, 'hit')}."
            yield 20 + share, BattleReason("armor", helped, text)


def _aim(ours: Exchange, theirs: Exchange) -> Iterator[_Weighed]:
    missed = [sum(each.cause == "missed" for _, _, each in side.volleys) for side in (ours, theirs)]
    gap = _percent(missed[0], len(ours.volleys)) - _percent(missed[1], len(theirs.volleys))
    if min(len(ours.volleys), len(theirs.volleys)) > 1 and abs(gap) >= _TELLING_SHARE:
        text = (
            f"You missed with {missed[0]} of {len(ours.volleys)} volleys, "
            f"and the enemy with {missed[1]} of {len(theirs.volleys)}."
        )
        yield abs(gap), BattleReason("aim", gap < 0, text)


def _nerve(
    report: BattleReport, ours: Exchange, theirs: Exchange, names: Mapping[str, str]
) -> Iterator[_Weighed]:
    left = {each.tag: each for fought in report.rounds for each in fought.departures}
    gone = [each for each in ours.forces if each.id and each.tag in left]
    broke = [each for each in gone if left[each.tag].fate != "withdrew"]
    groups: dict[ReasonKind, list[Belligerent]] = {
        "nerve": broke,
        "retreat": [each for each in gone if each not in broke],
    }
    for kind, group in groups.items():
        if largest := max(group, key=lambda each: each.units, default=None):
            deed = "lost its nerve" if kind == "nerve" else "withdrew"
            why = why_it_left(left[largest.tag])
            others = series(_called(each, names) for each in group if each is not largest)
            text = f"{_called(largest, names)} {deed}" + (f", because {why}." if why else ".")
            text += f" So did {others}." if others else ""
            share = _percent(sum(each.units for each in group), ours.units)
            # A withdrawal follows from losses, so whatever caused those comes first.
            yield share * 3 // 4 if kind == "nerve" else share // 4, BattleReason(kind, False, text)
    if withdrew := [each for each in theirs.forces if each.tag in left and left[each.tag].fate == "withdrew"]:
        lost = sum(each.disabled + each.destroyed for each in withdrew)
        units = sum(each.units for each in withdrew)
        who = "The enemy" if units == theirs.units else "Part of the enemy"
        text = f"{who} withdrew, having lost {lost:,} of {counted(units, 'unit')}."
        yield _percent(units, theirs.units) // 4, BattleReason("retreat", True, text)
    if routed := [each for each in theirs.forces if each.tag in left and left[each.tag].fate != "withdrew"]:
        units = sum(each.units for each in routed)
        which = "" if units == theirs.units else f" in {counted(len(routed), 'batch')}"
        text = f"The enemy's nerve broke{which}."
        yield _percent(units, theirs.units) * 3 // 4, BattleReason("nerve", True, text)


def _firepower(ours: Exchange, theirs: Exchange) -> Iterator[_Weighed]:
    dealt, taken = ours.felled(), theirs.felled()
    if dealt != taken:
        text = f"Your fire brought down {counted(dealt, 'unit')}, and you lost {taken:,} to the enemy's."
        yield (
            30 if _leads(max(dealt, taken), min(dealt, taken)) else 5,
            BattleReason("firepower", dealt > taken, text),
        )

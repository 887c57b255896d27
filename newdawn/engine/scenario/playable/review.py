"""Whether a scenario is fit to play: who would starve, who is cut off, and how even the starts are.

`checking` says whether a game can start from it at all. Everything here takes a scenario that it passes,
finished or not.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from newdawn.core.wording import counted, series
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.playable import deposits, mends, needs
from newdawn.engine.scenario.playable.mends import Mend
from newdawn.engine.scenario.playable.prospects import Prospect, evenness, prospects, reach_of
from newdawn.engine.scenario.playable.trial import Trial, play_idle
from newdawn.engine.scenario.playable.working_copy import WorkingCopy
from newdawn.engine.schema import Ruleset
from newdawn.factions.rules.population import CONTAMINATION, HUNGER, THIRST

EVEN_ENOUGH = 60
"""The least room that a start should have, as a percent of the most."""

_NAMED = 5

Gravity = Literal["danger", "attention", "note"]
Kind = Literal[
    "no_start", "starves", "no_home_ground", "poisoned", "bare", "cut_off", "cut_off_by_land", "uneven"
]

MENDS: dict[str, Mend] = {
    "no_start": mends.FINISH,
    "starves": mends.SUPPLY,
    "no_home_ground": mends.SUPPLY,
    "poisoned": mends.CLEAN,
    "bare": mends.SCATTER,
    "cut_off": mends.JOIN,
    "cut_off_by_land": mends.JOIN_BY_LAND,
    "uneven": mends.EVEN_OUT,
}


class Finding(NamedTuple):
    key: Kind
    """A review has at most one finding of each kind."""
    gravity: Gravity
    text: str
    factions: tuple[str, ...]
    hexes: tuple[str, ...]
    """Those factions' capitals."""
    mend: Mend | None
    """None where no change to the map would help. The text then says what would."""


class Review(NamedTuple):
    findings: list[Finding]
    starts: list[Prospect]
    evenness: int
    """The least room that a major faction has, as a percent of the most."""
    months: int
    """How many idle months were played."""
    played: int
    """How many nations played them."""

    @property
    def is_playable(self) -> bool:
        return all(finding.gravity != "danger" for finding in self.findings)


def review(scenario: Scenario, rules: Ruleset) -> Review:
    working = WorkingCopy(scenario, rules)
    homeless = _without_starts(working)
    nations = [key for key in working.capitals() if key not in homeless]
    lacking = [
        key for key in nations if needs.missing_reserves(working, key) or needs.is_cramped(working, key)
    ]
    if scenario.state and check_scenario(scenario, rules, stored=True):
        trial = Trial(0, {})
    else:
        trial = play_idle(scenario, rules, list(dict.fromkeys([*lacking, *nations])))
    starts = [
        each._replace(citizens_change=fate.change) if (fate := trial.fates.get(each.faction)) else each
        for each in prospects(working)
    ]
    findings = [
        *_of_starts(working, homeless),
        *_of_deaths(working, trial, lacking),
        *_of_ground(working, lacking),
        *_of_reach(working),
        *_of_evenness(working, starts),
    ]
    return Review(findings, starts, evenness(starts), trial.months, len(trial.fates))


def mend(scenario: Scenario, rules: Ruleset, seed: int, key: str) -> Scenario:
    """Applies the mend of the finding that has this key."""
    if key not in MENDS:
        raise ValueError("There is no such mend.")
    return MENDS[key].apply(scenario, rules, seed)


def mend_all(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
    """Mends what keeps nations from living or meeting. Islands and uneven starts are left to the GM."""
    for each in (mends.FINISH, mends.JOIN, mends.SUPPLY, mends.CLEAN):
        scenario = each.apply(scenario, rules, seed)
    return scenario


def _without_starts(working: WorkingCopy) -> list[str]:
    """The factions with no start, or with one on water or on another's land."""
    owners = working.scenario.owners()
    return [
        key
        for key in filter(None, [*working.settlers, working.scavengers])
        if not (start := working.start_of(key))
        or any(label not in working.land or owners[label] != key for label in start.hexes)
    ]


def _of_starts(working: WorkingCopy, homeless: Sequence[str]) -> Iterator[Finding]:
    if homeless:
        text = f"There is no start on free land for {_names(working, homeless)}."
        yield _finding(working, "no_start", "danger", text, homeless)


def _of_deaths(working: WorkingCopy, trial: Trial, lacking: Sequence[str]) -> Iterator[Finding]:
    def toll(among: Container[str], *causes: str) -> tuple[list[str], str]:
        fates = {
            key: fate for key, fate in trial.fates.items() if key in among and fate.first.keys() & causes
        }
        dead = sum(fate.deaths[cause] for fate in fates.values() for cause in causes)
        first = min((fate.first.get(at, trial.months) for fate in fates.values() for at in causes), default=0)
        months = counted(trial.months, "month")
        return list(fates), f"In {months} with no orders, {dead:,} would die, starting in month {first}."

    starving, figures = toll(trial.fates, HUNGER, THIRST)
    if starving:
        killers = {cause for key in starving for cause in trial.fates[key].deaths}
        goods = series(name for cause, name in ((HUNGER, "Food"), (THIRST, "Water")) if cause in killers)
        text = f"{_names(working, starving)} would run short of {goods}. {figures}"
        can_mend = not {*starving}.isdisjoint(lacking)
        text += "" if can_mend else " The land is not the cause: look at structures, stocks and house rules."
        yield _finding(working, "starves", "danger", text, starving, can_mend)
    # Batches that are on the march claim more land during the trial, and the map is not to blame for that.
    fouled = {at: key for at, key in working.scenario.owners().items() if working.hexes[at].contamination}
    poisoned, figures = toll(set(fouled.values()), CONTAMINATION)
    if poisoned:
        where = _some([working.name_of(at) for at, key in fouled.items() if key in poisoned])
        text = f"{_names(working, poisoned)} would start on contaminated land, at {where}. {figures}"
        yield _finding(working, "poisoned", "attention", text, poisoned)


def _of_ground(working: WorkingCopy, lacking: Sequence[str]) -> Iterator[Finding]:
    if lacking:
        missing = {resource: None for key in lacking for _, resource in needs.missing_reserves(working, key)}
        goods = series(working.rules.goods[resource].name for resource in missing)
        wants = [f"reserves of {goods} where they are needed"] if missing else []
        wants += ["room for the opening structures"] * any(needs.is_cramped(working, key) for key in lacking)
        text = f"The home ground of {_names(working, lacking)} lacks {', and '.join(wants)}."
        yield _finding(working, "no_home_ground", "attention", text, lacking)
    if deposits.is_bare(working):
        text = "The land between the starts has few deposits or none, so there is little to expand for."
        yield _finding(working, "bare", "attention", text, ())


def _of_reach(working: WorkingCopy) -> Iterator[Finding]:
    reach = reach_of(working)
    if keys := reach.by_neither:
        text = f"No way leads by land or by sea from {_names(working, keys)} to the other factions."
        text += " The map is in separate pieces."
        yield _finding(working, "cut_off", "danger", text, keys, bool(mends.crossings(working, keys)[1]))
    if keys := reach.only_by_sea:
        text = f"{_names(working, keys)} can reach a rival by sea, but not by land."
        # Where everyone has an island, that is the point of the map.
        everyone = len(keys) == len(working.scenario.majors)
        gravity: Gravity = "note" if everyone else "attention"
        yield _finding(
            working, "cut_off_by_land", gravity, text, keys, bool(mends.crossings(working, keys)[1])
        )


def _of_evenness(working: WorkingCopy, starts: Sequence[Prospect]) -> Iterator[Finding]:
    if evenness(starts) < EVEN_ENOUGH:
        least, *_, most = sorted(starts, key=lambda start: start.room)
        text = (
            f"The starts are uneven: {least.name} has {counted(least.room, 'hex')} of room, "
            f"and {most.name} has {most.room:,}."
        )
        keys = [start.faction for start in starts if 100 * start.room < EVEN_ENOUGH * most.room]
        yield _finding(working, "uneven", "attention", text, keys, bool(working.movable()))


def _finding(
    working: WorkingCopy,
    key: Kind,
    gravity: Gravity,
    text: str,
    factions: Sequence[str],
    can_mend: bool = True,
) -> Finding:
    capitals = tuple(filter(None, map(working.capitals().get, factions)))
    return Finding(key, gravity, text, tuple(factions), capitals, MENDS[key] if can_mend else None)


def _names(working: WorkingCopy, factions: Sequence[str]) -> str:
    return _some([working.scenario.factions[key].name for key in factions])


def _some(names: Sequence[str]) -> str:
    return series(names if len(names) <= _NAMED + 1 else [*names[:_NAMED], f"{len(names) - _NAMED:,} others"])

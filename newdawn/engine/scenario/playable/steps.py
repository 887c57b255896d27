"""What a GM can do to make a map playable.

Each step takes a scenario that `check_scenario` passes, finished or not, and returns a changed copy.
It raises ValueError, with a sentence for the GM, if it cannot be done.
"""

from collections.abc import Collection, Mapping, Sequence

from newdawn.atlas.hexes import distance
from newdawn.atlas.walking import within
from newdawn.engine.scenario.document import Faction, Scenario, Start
from newdawn.engine.scenario.factions import free_name
from newdawn.engine.scenario.playable import camps, deposits, home_ground, provinces
from newdawn.engine.scenario.playable.sites import choose_sites
from newdawn.engine.scenario.playable.working_copy import WorkingCopy
from newdawn.engine.schema import Ruleset


def make_playable(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
    """Adds whatever is missing: starts, home ground, the scavengers' camps, and deposits on a bare map."""
    working = WorkingCopy(scenario, rules)
    _complete(working, seed)
    if deposits.is_bare(working):
        deposits.scatter(working, deposits.wild_land(working), seed)
    return working.finished()


def scatter_deposits(scenario: Scenario, rules: Ruleset, seed: int, *, keep: bool = False) -> Scenario:
    """Draws the deposits afresh, except in homes and frontiers. With `keep`, it only fills empty hexes."""
    working = WorkingCopy(scenario, rules)
    wild = deposits.wild_land(working)
    if not keep:
        # A nation that is already made has no start, but its mines and wells need what is under them.
        made = scenario.state.nations if scenario.state else {}
        wild = [label for label in wild if working.hexes[label].owner not in made]
        for label in wild:
            working.hexes[label].reserves = {}
            working.scenario.undiscovered.pop(label, None)
    deposits.scatter(working, wild, seed)
    return working.finished()


def propose_starts(scenario: Scenario, rules: Ruleset, seed: int, again: Collection[str] = ()) -> Scenario:
    """Gives a start, with home ground, to each faction that has none, and a new one to those in `again`."""
    working = WorkingCopy(scenario, rules)
    leaving = (working.start_of(key) for key in working.settlers if key in again)
    _move(working, list(dict.fromkeys(filter(None, leaving))), {}, seed, propose=True)
    return working.finished()


def move_start(scenario: Scenario, rules: Ruleset, faction: str, label: str, seed: int = 0) -> Scenario:
    """Puts a faction's capital on a hex. Its home ground goes with it, and its neighbours and camps make way.

    If the hex is another faction's capital, the two change places.
    """
    working = WorkingCopy(scenario, rules)
    if faction not in working.settlers:
        raise ValueError("Only a faction that is still to be founded has a start to move.")
    _require_land(working, label, faction)
    mine = working.start_of(faction)
    if mine and mine.hex == label:
        return working.finished()
    if (start := working.starts.get(label)) and start in working.homes() and start.home:
        other = working.holder(label)
        if not any(working.hexes[at].owner for at in (*start.hexes, *(mine.hexes if mine else ()))):
            working.remove(start)
            working.put(start, faction)
            if mine:
                working.put(mine, other)
            return working.finished()
    _move(working, [mine] if mine else [], {label: faction}, seed, propose=False)
    return working.finished()


def move_start_at(
    scenario: Scenario, rules: Ruleset, old: str | None, new: str | None, seed: int = 0
) -> Scenario:
    """Moves whatever starts on a hex: a faction, a spare start or a camp.

    With no `old` it adds a spare start, and with no `new` it removes what is there.
    """
    working = WorkingCopy(scenario, rules)
    if (camped := working.start_of(working.scavengers)) and old in camped.hexes:
        return move_camp(scenario, rules, old, new)
    if old and old not in working.starts:
        raise ValueError(f"There is no start at {working.name_of(old[:20])}.")
    if old and new and (faction := working.holder(old)):
        return move_start(scenario, rules, faction, new, seed)
    if new:
        _require_land(working, new, None)
        if new != old and working.starts.get(new) in working.homes():
            raise ValueError(f"There is already a start at {working.name_of(new)}.")
    _move(working, [working.starts[old]] if old else [], {new: None} if new else {}, seed, propose=False)
    return working.finished()


def lay_home_ground(scenario: Scenario, rules: Ruleset) -> Scenario:
    """Gives every start the home hexes, deposits and frontier that it lacks, and clears its fallout."""
    working = WorkingCopy(scenario, rules)
    _lay_homes(working, [start.hex for start in working.homes()])
    return working.finished()


def place_scavengers(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
    """Chooses the scavengers' camps afresh. A scenario with no scavengers gains them."""
    working = WorkingCopy(scenario, rules)
    factions = working.scenario.factions
    if working.scavengers is None:
        if any(each.role == "scavengers" for each in factions.values()):
            raise ValueError("The scavengers of a game under way stay where they are.")
        working.scavengers = f"f{len(factions) + 1}"
        name = free_name(rules.scavengers.name, [each.name for each in factions.values()])
        factions[working.scavengers] = Faction(name, "scavengers")
    camps.strike(working)
    camps.pitch(working, camps.choose_camps(working, seed))
    return working.finished()


def move_camp(scenario: Scenario, rules: Ruleset, old: str | None, new: str | None) -> Scenario:
    """Moves one of the scavengers' camps. With no `old` it adds one, and with no `new` it removes one."""
    working = WorkingCopy(scenario, rules)
    if working.scavengers is None:
        raise ValueError("There are no scavengers to place.")
    before = camps.strike(working)
    if old and old not in before:
        raise ValueError(f"There is no camp at {working.name_of(old)}.")
    if new:
        _require_land(working, new, working.scavengers)
        if new in working.taken:
            raise ValueError(f"{working.name_of(new)} is home ground.")
    after = [label for label in dict.fromkeys([*before, new]) if label and (label != old or label == new)]
    if not after:
        raise ValueError("Scavengers need at least one camp.")
    camps.pitch(working, after)
    return working.finished()


def _require_land(working: WorkingCopy, label: str, faction: str | None) -> None:
    if label not in working.hexes:
        raise ValueError(f"{label[:20]} is not on the map.")
    if label not in working.land:
        raise ValueError(f"{working.name_of(label)} is water. Choose a hex of land.")
    if (owner := working.hexes[label].owner) and owner != faction:
        raise ValueError(f"{working.scenario.factions[owner].name} holds {working.name_of(label)}.")


def _move(
    working: WorkingCopy,
    leaving: Sequence[Start],
    arriving: Mapping[str, str | None],
    seed: int,
    *,
    propose: bool,
) -> None:
    """Removes some starts, and makes others, each for a faction or spare."""
    had_deposits, camped = not deposits.is_bare(working), camps.strike(working)
    left = set(within([start.hex for start in leaving], working.land, camps.camp_reach(working)))
    vacated = [label for start in leaving for label in home_ground.vacate(working, start)]
    capitals = dict(arriving)
    for label in arriving:
        if label in working.taken:
            neighbour = working.starts[working.taken[label]]
            capitals.setdefault(neighbour.hex, working.holder(neighbour.hex))
            vacated += home_ground.vacate(working, neighbour)
    _found(working, capitals)
    if propose:
        _give_starts(working, seed)
    if camped:
        camps.pitch(
            working, camps.choose_camps(working, seed, [label for label in camped if label not in left])
        )
    if had_deposits:
        deposits.scatter(working, set(vacated).intersection(deposits.wild_land(working)), seed)


def _complete(working: WorkingCopy, seed: int) -> None:
    before = camps.strike(working)
    _rescue_capitals(working)
    _lay_homes(working, [start.hex for start in working.homes()])
    founded = not all(map(working.start_of, working.settlers))
    _give_starts(working, seed)
    if working.scavengers:
        kept = [label for label in before if working.is_free(label, working.scavengers)]
        camps.pitch(working, camps.choose_camps(working, seed, kept) if founded or not kept else kept)


def _rescue_capitals(working: WorkingCopy) -> None:
    """Moves a capital that is on water, or on another's land, to the nearest hex where it can stand."""
    seen = set()
    for key in working.settlers:
        if (start := working.start_of(key)) is None:
            continue
        if start.hex in seen:
            working.forget_start(key)
        elif start.hex not in working.land or working.hexes[start.hex].owner not in (None, key):
            home_ground.vacate(working, start)
            if sites := [label for label in working.land if working.is_free(label, key)]:
                _found(working, {min((distance(start.hex, label), label) for label in sites)[1]: key})
        seen.add(start.hex)


def _give_starts(working: WorkingCopy, seed: int) -> None:
    """Spare starts are used before any new one is made."""
    waiting = [key for key in working.settlers if not working.start_of(key)]
    for start in working.homes():
        is_open = start.hex in working.land and not any(working.hexes[label].owner for label in start.hexes)
        if waiting and is_open and not working.holder(start.hex):
            working.put(start, waiting.pop(0))
    if waiting:
        _found(working, {label: key for key, label in choose_sites(working, waiting, seed).items()})


def _found(working: WorkingCopy, capitals: Mapping[str, str | None]) -> None:
    for label, key in capitals.items():
        working.put(Start(label), key)
    _lay_homes(working, capitals)


def _lay_homes(working: WorkingCopy, capitals: Collection[str]) -> None:
    capitals = [label for label in capitals if label in working.land]
    for label in capitals:
        home_ground.settle(working, label, working.holder(label))
    for label in capitals:
        home_ground.lay_frontier(working, working.starts[label])
    provinces.lay_provinces(working, capitals)

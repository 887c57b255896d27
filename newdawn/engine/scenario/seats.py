"""Giving a scenario another number of seats."""

from msgspec.structs import replace

from newdawn.core.names import namesake
from newdawn.core.wording import counted
from newdawn.engine.plot.references import renumbered
from newdawn.engine.rulesets.overlays import as_house_rules
from newdawn.engine.scenario.building import scenario_rules
from newdawn.engine.scenario.checking import ScenarioError
from newdawn.engine.scenario.document import Faction, Scenario
from newdawn.engine.scenario.playable.steps import propose_starts
from newdawn.engine.worldgen.new_nations import faction_names


def with_seats(scenario: Scenario, count: int, seed: int) -> Scenario:
    """Like `resized`, and finds a start for each new faction that has none. Raises ScenarioError."""
    changed = resized(scenario, count)
    if count <= len(scenario.majors) or all(each.start for each in changed.majors.values()):
        return changed
    try:
        return propose_starts(changed, scenario_rules(scenario), seed)
    except ValueError as error:
        raise ScenarioError(str(error)) from error


def resized(scenario: Scenario, count: int) -> Scenario:
    """Returns the scenario with this many seats.

    The last go, and leave their land to nobody. New ones take the spare starts.
    """
    majors = scenario.majors
    if count == len(majors):
        return scenario
    if scenario.state:
        raise ScenarioError(f"It is a game under way, so it keeps its {counted(len(majors), 'seat')}.")
    others = {key: each for key, each in scenario.factions_in_order().items() if key not in majors}
    kept = dict(list(majors.items())[:count])
    listed = [
        *kept.items(),
        *((None, each) for each in _newcomers(scenario, count - len(kept))),
        *others.items(),
    ]
    ids = {old: f"f{number}" for number, (old, _) in enumerate(listed, 1) if old}
    return replace(
        scenario,
        factions={f"f{number}": each for number, (_, each) in enumerate(listed, 1)},
        plot=renumbered(scenario.plot, ids),
        house_rules=_house_rules(scenario, ids),
        hexes={
            label: replace(each, owner=ids.get(each.owner or "")) for label, each in scenario.hexes.items()
        },
    )


def _house_rules(scenario: Scenario, ids: dict[str, str]) -> str:
    """Returns the house rules with the new ids, or a private rule could pass to whoever gets an old one."""
    rules = scenario_rules(scenario)
    audiences = {
        table: rules.audiences[table]
        | {key: tuple(ids[each] for each in audience if each in ids) for key, audience in entries.items()}
        for table, entries in rules.private.items()
    }
    if audiences == rules.audiences:
        return scenario.house_rules
    return as_house_rules(rules.model_copy(update={"audiences": audiences}))


def _newcomers(scenario: Scenario, count: int) -> list[Faction]:
    taken, held = [each.name for each in scenario.factions.values()], scenario.owners()
    names = (name for name in faction_names(count + len(taken)) if not namesake(name, taken))
    spare = (start.hex for start in scenario.starts if held.keys().isdisjoint(start.hexes))
    return [Faction(next(names), start=next(spare, None)) for _ in range(count)]

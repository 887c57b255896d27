"""The part of a scenario's check that is for the nations of a game under way."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from newdawn.atlas.state import Extent
from newdawn.core.schema import MAX_NAME
from newdawn.engine.gm.edits.document import as_document
from newdawn.engine.gm.edits.general import value_faults
from newdawn.engine.gm.edits.limits import holdings, no_room, too_many
from newdawn.engine.gm.edits.soundness import faults_of, named_faults
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.document import GameState, Scenario
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World
from newdawn.factions.rules.state import Rival

# Play can add to a name, as when a design is captured.
_MAX_NAME = 2 * MAX_NAME


def limit_faults(scenario: Scenario, rules: Ruleset, *, stored: bool) -> Iterator[str]:
    """Yields the limits that are passed, each as `place: cause`, or as a sentence.

    Nations are held to the limits of orders and edits.
    """
    if (state := scenario.state) is None:
        return
    if strays := state.nations.keys() - scenario.factions.keys():
        yield f"state/nations: {min(strays)[:20]!r} is not one of the factions."
    elif state.secrets.salt or state.secrets.undiscovered:
        yield "state/secrets: It must have no salt, and hidden deposits belong in `undiscovered`."
    elif not stored:
        yield from _over_limits(state, rules)


def _over_limits(state: GameState, rules: Ruleset) -> Iterator[str]:
    for key, value in as_document(state).items():
        yield from value_faults(value, key)
    for nation in state.nations.values():
        for what, (held, most) in holdings(nation, rules).items():
            if held > most:
                yield too_many(nation.name, what, most)
        named = (nation.research.designs, nation.research.metacaps, nation.court.people)
        if any(not 0 < len(each.name) <= _MAX_NAME for things in named for each in things.values()):
            yield f"nations/{nation.id}: A design, Meta-Cap or leader has no name, or one that is too long."
        standing = Counter(each.hex for each in nation.economy.structures.values())
        yield from (
            no_room(label, rules) for label, count in standing.items() if count > rules.structures.plots
        )


def trial_faults(scenario: Scenario, rules: Ruleset) -> Iterator[str]:
    """Likewise, for a scenario that is finished. Its world must be sound, and able to play a month."""
    if (state := scenario.state) is None:
        return
    try:
        world = world_from(scenario, rules, seed=0)
    except (LookupError, ValueError, ArithmeticError) as error:
        # Building looks at what every nation can see, so a dangling reference stops it.
        yield from named_faults(_unbuilt(scenario, state), rules) or [
            f"It cannot be played ({error!r:.200})."
        ]
    else:
        yield from faults_of(world, rules)


def _unbuilt(scenario: Scenario, state: GameState) -> World:
    """Just enough of a world for the named checks to say what is wrong with its nations."""
    return World(
        month=scenario.month,
        factions={
            key: Rival(key, nation.name, scenario.factions[key].role) for key, nation in state.nations.items()
        },
        nations=state.nations,
        extent=Extent.of(scenario.hexes),
        hexes=scenario.hexes,
        wrecks=state.wrecks,
        secrets=replace(state.secrets, custom_figures=scenario.custom_figures),
    )

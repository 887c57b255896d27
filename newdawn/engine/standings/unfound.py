"""The flaws that are still hidden in a world. They are secrets, for a game that has been unsealed."""

from collections.abc import Iterator

from msgspec import Struct

from newdawn.core.lookup import in_order
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, Secrets, World
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.state import Defect, MetaCap


class UnfoundFlaw(Struct, frozen=True):
    """A flaw that its owner never found."""

    faction: str
    name: str
    """It is empty for the flaw of a special project."""
    summary: str
    parts: list[str]
    """The names of the Meta-Cap and of those that inherited the flaw, or of the special project."""
    designs: list[str] = []
    in_service: int = 0
    """The units and structures that had it at the end."""


def unfound_flaws(world: World, rules: Ruleset) -> list[UnfoundFlaw]:
    """Returns each faction's hidden flaws in turn, with the most widely used first."""
    return [
        flaw
        for nation in in_order(world.nations)
        for flaw in sorted(_hidden_from(nation, world.secrets, rules), key=lambda each: -each.in_service)
    ]


def _hidden_from(nation: Nation, secrets: Secrets, rules: Ruleset) -> Iterator[UnfoundFlaw]:
    bearers: dict[Defect, list[MetaCap]] = {}
    for metacap in in_order(nation.research.metacaps):
        for defect in hidden_in(secrets, nation.id, metacap.id):
            bearers.setdefault(defect, []).append(metacap)
    for defect, metacaps in bearers.items():
        flaw, flawed = rules.flaws[defect.flaw], {each.id for each in metacaps}
        designs = {
            each.id: each.name
            for each in in_order(nation.research.designs)
            if flawed.intersection(each.flaw_bearers)
        }
        units = sum(each.heads for each in nation.forces.batches.values() if each.design in designs)
        structures = sum(each.design in designs for each in nation.economy.structures.values())
        parts = [each.name for each in metacaps]
        yield UnfoundFlaw(
            nation.id, flaw.name, flaw.summary, parts, list(designs.values()), units + structures
        )
    for key, hidden in sorted(secrets.project_flaws.get(nation.id, {}).items()):
        yield UnfoundFlaw(nation.id, "", hidden.text, [nation.economy.special_projects[key].name])

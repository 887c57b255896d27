"""Edits of the relics that lie hidden in ruins."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import HexName
from newdawn.atlas.schema import MAX_RADIUS
from newdawn.core.orders import Choices, options
from newdawn.core.schema import MAX_NAME, Count, Key, Name, Positive
from newdawn.core.seeded_random import SeededRandom
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, Workspace, require_keys
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.relics import rumour_of, spread
from newdawn.military.rules.state import Relic
from newdawn.research.rules.metacaps import illegalities


class HideRelic(Edit):
    """Hide a relic in ruins, in place of any that is there."""

    type: Literal["relic"] = "relic"
    hex: HexName
    relic: Key
    """One of the ruleset's kinds of relic. House rules can add more."""
    name: Name | None = None
    count: Positive | None = None
    """How many systems its finder gets."""
    guards: Count | None = None
    """Their strength, in Industry. Left out, this and the two above are those of its kind."""
    rumoured: bool = False
    """Whether every faction hears roughly where it is."""

    title = "Hide a relic"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"relic": options(rules.relics.kinds if rules.relics else {})}

    def apply(self, workspace: Workspace) -> None:
        world, rules = workspace.world, workspace.rules
        if rules.relics is None:
            raise EditRefusedError("This game's rules have no relics.")
        workspace.require_hex(self.hex)
        if rules.map.ruins not in world.hexes[self.hex].features:
            raise EditRefusedError(f"{workspace.hex_name(self.hex)} has no ruins to search.", field="hex")
        require_keys("kind of relic", [self.relic], rules.relics.kinds, "relic")
        kind = rules.relics.kinds[self.relic]
        if faults := [each.message for each in illegalities(kind.type, kind.caps, rules)]:
            raise EditRefusedError(*faults, field="relic")
        guards, rumour = kind.guards if self.guards is None else self.guards, None
        if self.rumoured:
            rng = SeededRandom(world.secrets.tag(self.hex, str(workspace.month)))
            rumour = rumour_of(self.hex, guards, rules.relics.rumour_radius, world, rng)
            spread(rumour, world.nations.values())
            for nation in world.nations.values():
                context = workspace.faction_month(nation).context
                context.tell("rumour", rumour.in_words(context.hex_name(rumour.hex)), rumour.hex)
        world.secrets.relics[self.hex] = Relic(
            self.name or kind.name, kind.type, dict(kind.caps), self.count or kind.count, guards, rumour
        )


class RemoveRelic(Edit):
    """Take a relic away before it is found. Rumours of it stay, so no player can tell."""

    type: Literal["remove_relic"] = "remove_relic"
    hex: HexName

    title = "Remove a relic"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"hex": [(label, f"{label}: {each.name}") for label, each in world.secrets.relics.items()]}

    def apply(self, workspace: Workspace) -> None:
        if workspace.world.secrets.relics.pop(self.hex, None) is None:
            raise EditRefusedError(f"No relic is hidden at {workspace.hex_name(self.hex)}.", field="hex")


def relic_faults(world: World, rules: Ruleset) -> Iterator[str]:
    """Yields what is wrong with the relics and the rumours, each as `place: cause`."""
    for label, relic in world.secrets.relics.items():
        at = f"secrets/relics/{label}"
        if label not in world.hexes:
            yield f"{at}: the map has no such hex."
        if relic.type not in rules.metacap_types or not relic.caps.keys() <= rules.caps.keys():
            yield f"{at}: its type and its caps must be in the ruleset."
        if min([relic.count, *relic.caps.values()]) < 1 or relic.guards < 0:
            yield f"{at}: its count and its caps must be 1 or more, and its guards 0 or more."
        if not 0 < len(relic.name) <= MAX_NAME:
            yield f"{at}/name: it needs a name of at most {MAX_NAME} characters."
    for key, nation in world.nations.items():
        at, forces = f"nations/{key}/forces", nation.forces
        if any(each.hex not in world.hexes or not 0 <= each.radius <= MAX_RADIUS for each in forces.rumours):
            yield f"{at}/rumours: each needs a hex of the map, and a radius from 0 to {MAX_RADIUS}."
        if forces.hoard < 0:
            yield f"{at}/hoard: it must be 0 or more."

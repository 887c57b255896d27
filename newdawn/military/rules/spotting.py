"""What each faction can see of the map and of its rivals' forces."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from newdawn.atlas.hexes import rings_around
from newdawn.atlas.state import Hex
from newdawn.economy.rules.structures import condition
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact, MilitaryNation, MilitarySecrets
from newdawn.military.rules.terrain import SURFACE, layer_at, lie_of, signature
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat

# By hex in sight, the least signature that is spotted there.
Watch = dict[str, int]


class Target(NamedTuple):
    signature: int
    faction: str
    id: str
    specs: Specs
    template: str
    units: int

    def contact(self, secrets: MilitarySecrets) -> Contact:
        tag = secrets.tag(self.faction, self.id)
        return Contact(
            tag, self.faction, self.template, self.specs.propulsion, bool(self.specs.weapons), self.units
        )


def _lookouts(
    nation: MilitaryNation, catalogue: Catalogue, visited: Iterable[str], rules: MilitaryRules
) -> set[tuple[str, int, int]]:
    """Each is a hex, a radius and a bonus to detection."""
    lookouts = {(label, rules.map.sight, 0) for label in (*nation.territory, *visited)}
    manned = {(each.hex, each.design) for each in nation.forces.batches.values() if not each.carrier}
    manned |= {
        (each.hex, each.design)
        for each in nation.economy.structures.values()
        if condition(each, catalogue[each.design])
    }
    for label, design in manned:
        specs = catalogue[design]
        radius = (rules.sight.from_the_air if "flight" in specs.tags else rules.sight.batch) + specs[
            DesignStat.SIGHT
        ]
        lookouts.add((label, min(radius, rules.sight.most), specs[DesignStat.DETECTION]))
    return lookouts


def keep_watch(
    nation: MilitaryNation, catalogue: Catalogue, visited: Iterable[str], rules: MilitaryRules
) -> Watch:
    watch: Watch = {}
    for centre, radius, detection in _lookouts(nation, catalogue, visited, rules):
        for away, labels in enumerate(rings_around(centre, radius)):
            least = rules.sight.threshold + away * rules.sight.per_hex - detection
            for label in labels:
                if least < watch.get(label, least + 1):
                    watch[label] = least
    return watch


def pooled(watches: Iterable[Watch]) -> Watch:
    best: Watch = {}
    for watch in watches:
        best |= {label: min(least, best.get(label, least)) for label, least in watch.items()}
    return best


def targets(
    nation: MilitaryNation, catalogue: Catalogue, hexes: Mapping[str, Hex], rules: MilitaryRules
) -> Iterator[tuple[str, Target]]:
    """All that a rival might see of a nation, with the hex of each. Cargo is out of sight."""
    designs = nation.research.designs
    batches = [each for each in nation.forces.batches.values() if not each.carrier]
    lies = {
        label: lie_of(hexes[label], rules) for label in {*nation.territory, *(each.hex for each in batches)}
    }
    for batch in batches:
        specs, lie = catalogue[batch.design], lies[batch.hex]
        shown = signature(specs, batch.heads, layer_at(specs, batch.layer, lie, rules), lie, rules)
        yield (
            batch.hex,
            Target(shown, nation.id, batch.id, specs, designs[batch.design].template, batch.heads),
        )
    for each in nation.economy.structures.values():
        specs = catalogue[each.design]
        shown = signature(specs, 1, SURFACE, lies[each.hex], rules)
        yield each.hex, Target(shown, nation.id, each.id, specs, designs[each.design].template, 1)

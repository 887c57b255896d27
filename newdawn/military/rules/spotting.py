"""What each faction can see of the map and of its rivals' forces."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain
from typing import NamedTuple

from newdawn.atlas.hexes import around
from newdawn.atlas.state import Hex
from newdawn.economy.rules.structures import condition
from newdawn.military.rules.appearance import appearance_of, refinement_seen
from newdawn.military.rules.duties.stations import is_doing
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact, MilitaryNation, MilitarySecrets
from newdawn.military.rules.terrain import SURFACE, landscape_of, layer_at, signature
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat

# By hex in sight, the least signature that is spotted there.
Watch = dict[str, int]
# A ship cannot stop other ships and stay hidden.
_IN_PLAIN_SIGHT = 10**12


class Target(NamedTuple):
    signature: int
    faction: str
    id: str
    specs: Specs
    units: int
    refinement: int

    def contact(self, secrets: MilitarySecrets) -> Contact:
        tag, seen = secrets.tag(self.faction, self.id), appearance_of(self.specs)
        return Contact(
            tag, self.faction, seen.template, seen.propulsion, seen.armed, self.units, self.refinement
        )


def _lookouts(
    nation: MilitaryNation, catalogue: Catalogue, rules: MilitaryRules
) -> Iterator[tuple[str, int, int]]:
    """Each is a hex, a radius and a bonus to detection."""
    manned = {(each.hex, each.design) for each in nation.forces.batches.values() if not each.carrier}
    structures = nation.economy.structures.values()
    towers = {
        key
        for key in {each.design for each in structures}
        if catalogue[key][DesignStat.SIGHT] or catalogue[key][DesignStat.DETECTION]
    }
    manned |= {
        (each.hex, each.design)
        for each in structures
        if each.design in towers and condition(each, catalogue[each.design])
    }
    for label, design in manned:
        specs = catalogue[design]
        radius = rules.sight.from_the_air if "flight" in specs.tags else rules.sight.batch
        yield label, min(radius + specs[DesignStat.SIGHT], rules.sight.most), specs[DesignStat.DETECTION]


def keep_watch(
    nation: MilitaryNation, catalogue: Catalogue, visited: Iterable[str], rules: MilitaryRules
) -> Watch:
    posts: dict[tuple[int, int], set[str]] = {(rules.map.sight, 0): {*nation.territory, *visited}}
    for label, radius, detection in _lookouts(nation, catalogue, rules):
        posts.setdefault((radius, detection), set()).add(label)
    rings = [
        (rules.sight.threshold + away * rules.sight.per_hex - detection, away, centres)
        for (radius, detection), centres in posts.items()
        for away in range(radius + 1)
    ]
    watch: Watch = {}
    # The keenest watch on a hex is written last.
    for least, away, centres in sorted(rings, key=lambda ring: -ring[0]):
        watch |= dict.fromkeys(chain.from_iterable([around(centre, away) for centre in centres]), least)
    return watch


def pooled(watches: Iterable[Watch]) -> Watch:
    best: Watch = {}
    for watch in watches:
        best |= {label: min(least, best.get(label, least)) for label, least in watch.items()}
    return best


def targets(
    nation: MilitaryNation,
    catalogue: Catalogue,
    hexes: Mapping[str, Hex],
    watched: Set[str],
    rules: MilitaryRules,
) -> Iterator[tuple[str, Target]]:
    """Returns all that a rival might see of a nation in the `watched` hexes. Cargo is out of sight."""
    batches = [each for each in nation.forces.batches.values() if each.hex in watched and not each.carrier]
    structures = [each for each in nation.economy.structures.values() if each.hex in watched]
    labels = {each.hex for each in batches} | {each.hex for each in structures}
    lies = {label: landscape_of(hexes[label], rules) for label in labels}
    designs = {each.design for each in batches} | {each.design for each in structures}
    refined = {key: refinement_seen(catalogue[key], rules) for key in designs}
    for batch in batches:
        specs, landscape = catalogue[batch.design], lies[batch.hex]
        shown = signature(
            specs, batch.heads, layer_at(specs, batch.layer, landscape, rules), landscape, rules
        )
        if batch.duty and is_doing("blockade", batch, specs):
            shown = _IN_PLAIN_SIGHT
        yield batch.hex, Target(shown, nation.id, batch.id, specs, batch.heads, refined[batch.design])
    for each in structures:
        specs = catalogue[each.design]
        shown = signature(specs, 1, SURFACE, lies[each.hex], rules)
        yield each.hex, Target(shown, nation.id, each.id, specs, 1, refined[each.design])

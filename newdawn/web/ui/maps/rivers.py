"""How the hexes that have a river join up. A hex stores only that it has one."""

from collections.abc import Iterable, Set

from newdawn.atlas.hexes import neighbours


def river_links(labels: Iterable[str], water: Set[str]) -> dict[str, list[str]]:
    """The neighbours that each hex's river runs to, downstream first. Rivers branch, but never loop."""
    rivers = set(labels)
    links: dict[str, list[str]] = {}

    def mouth(label: str) -> list[str]:
        return [near for near in neighbours(label) if near in water][:1]

    def branches(label: str) -> int:
        return len(rivers.intersection(neighbours(label)))

    for first in sorted(rivers, key=lambda label: (not mouth(label), branches(label), label)):
        if first not in links:
            links[first], system = mouth(first), [first]
            for label in system:
                upstream = [near for near in neighbours(label) if near in rivers and near not in links]
                links[label] += upstream or (mouth(label) if label != first else [])
                links |= {near: [label] for near in upstream}
                system += upstream
    return links

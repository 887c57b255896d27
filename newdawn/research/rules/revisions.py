"""Revised Meta-Caps and designs: what they are called, and whether a nation has them already."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from newdawn.core import lookup
from newdawn.core.orders import Named
from newdawn.core.schema import MAX_NAME
from newdawn.research.rules.state import Design, MetaCap, Mount, Research


def revised_name(name: str, taken: Mapping[str, Named], also: Iterable[str] = ()) -> str:
    """Returns the first free name of "Tank Mk 2", "Tank Mk 3" and so on."""
    stem, used = re.sub(r" Mk \d+$", "", name), {each.casefold() for each in (*lookup.names(taken), *also)}
    suffixes = (f" Mk {number}" for number in count(2))
    names = (stem[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(each for each in names if each.casefold() not in used)


def revised(design: Design, parts: Mapping[str, str], key: str = "", name: str = "") -> Design:
    """Returns a new design that is this one with some of its Meta-Caps replaced."""

    def new(part: str) -> str:
        return parts.get(part, part)

    mounts = tuple(Mount(new(mount.metacap), tuple(map(new, mount.holds))) for mount in design.parts)
    return Design(
        key, name, design.template, mounts, design.materials, frame=design.frame and new(design.frame)
    )


def twin_of(design: Design, research: Research) -> Design | None:
    """Returns a design in use that differs from this one only in name."""
    bare = revised(design, {})
    designs = lookup.in_order(research.designs)
    return next((each for each in designs if not each.retired and revised(each, {}) == bare), None)


def fixed_version(metacap: MetaCap, research: Research) -> MetaCap | None:
    """Returns a revision, researched or under way, that is the Meta-Cap without its known flaws."""
    known = {defect.flaw for defect in metacap.flaws}
    return next(
        (
            each
            for each in lookup.in_order(research.metacaps)
            if (each.base, each.caps, each.flaws) == (metacap.id, metacap.caps, ()) and known <= {*each.fixes}
        ),
        None,
    )

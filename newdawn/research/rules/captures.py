"""Copies of a rival's designs and Meta-Caps, for whoever comes to hold the things themselves."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Literal, TypeVar

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Named, Objection, Order, error, named_options, unknown
from newdawn.core.schema import MAX_NAME
from newdawn.core.totals import ceil_div
from newdawn.research.rules.flaws import hidden_in, set_hidden
from newdawn.research.rules.history import Provenance
from newdawn.research.rules.metacaps import measure
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import (
    Defect,
    Design,
    MetaCap,
    Mount,
    Project,
    Research,
    ResearchContext,
    ResearchNation,
    ResearchSecrets,
    ResearchView,
)

T = TypeVar("T", MetaCap, Design)


def free_name(name: str, maker: str, taken: Mapping[str, Named]) -> str:
    suffixes = (f" ({maker[:20]}{f' {number}' if number > 1 else ''})" for number in count(1))
    names = (name[: MAX_NAME - len(suffix)] + suffix for suffix in suffixes)
    return next(each for each in names if lookup.find(taken, each) is None)


def _counterpart(
    origin: str, held: Mapping[str, T], taker: ResearchNation, secrets: ResearchSecrets
) -> T | None:
    """An earlier copy, or the original itself when it comes home."""
    return next(
        (each for each in held.values() if (each.origin or secrets.tag(taker.id, each.id)) == origin), None
    )


def copy_metacap(
    source: ResearchNation, key: str, taker: ResearchNation, secrets: ResearchSecrets
) -> MetaCap:
    """Gives the taker a copy of a rival's Meta-Cap. It keeps every flaw, and the taker knows of none."""
    original, research = source.research.metacaps[key], taker.research
    origin = original.origin or secrets.tag(source.id, key)
    if known := _counterpart(origin, research.metacaps, taker, secrets):
        return known
    name = free_name(original.name, source.name, research.metacaps)
    copy = MetaCap(taker.next_id("M"), name, original.type, dict(original.caps), origin=origin)
    # A frame holds only flaws, so there is nothing in it to study.
    copy.frame_of, copy.researched = original.frame_of, original.frame_of is not None
    # Only the maker knows what was risked. A copy has a record if the game keeps them, as the taker's own do.
    if any(each.provenance for each in research.metacaps.values()):
        copy.provenance = Provenance("captured")
    research.metacaps[copy.id] = copy
    defects = (*original.flaws, *hidden_in(secrets, source.id, key))
    set_hidden(secrets, taker.id, copy.id, tuple(Defect(defect.flaw, copy.id) for defect in defects))
    return copy


def copy_design(source: ResearchNation, key: str, taker: ResearchNation, secrets: ResearchSecrets) -> Design:
    """Gives the taker a copy of a rival's design. Its units can fight, but no more can be built."""
    original, research = source.research.designs[key], taker.research
    origin = original.origin or secrets.tag(source.id, key)
    if known := _counterpart(origin, research.designs, taker, secrets):
        return known
    ids = {part: copy_metacap(source, part, taker, secrets).id for part in original.flaw_bearers}
    parts = tuple(
        Mount(ids[mount.metacap], tuple(ids[held] for held in mount.holds)) for mount in original.parts
    )
    name = free_name(original.name, source.name, research.designs)
    copy = Design(
        taker.next_id("D"),
        name,
        original.template,
        parts,
        original.materials,
        retired=True,
        origin=origin,
        frame=original.frame and ids[original.frame],
    )
    research.designs[copy.id] = copy
    return copy


def lessons_in(metacap: MetaCap, rules: ResearchRules) -> int:
    """The technology points in a Meta-Cap: its rating, or the highest level that it needs if that is more."""
    fitments = (rules.metacap_types[metacap.type], *(rules.caps[key] for key in metacap.caps))
    needed = [level for each in fitments for level in each.requires.values()]
    return max(1, measure(metacap.type, metacap.caps, rules).rating, *needed)


def _unstudied(research: Research) -> list[MetaCap]:
    under_way = {project.id for project in research.projects}
    return [each for each in research.metacaps.values() if not each.researched and each.id not in under_way]


class Study(Order):
    """Research a captured Meta-Cap or a relic, so that it can be used. It is quicker than designing one."""

    type: Literal["study"] = "study"
    metacap: terms.Name
    """The captured Meta-Cap."""

    syntax = "study {metacap}"
    example = 'study "Cannon (Faction Name)"'
    step = Step.RESEARCH
    topic = "research"
    queued = True

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        return {"metacap": named_options(_unstudied(view.nation.research))}

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        waiting = _unstudied(view.nation.research)
        if (metacap := lookup.find(view.nation.research.metacaps, self.metacap)) is None:
            yield unknown("captured Meta-Cap", self.metacap, [each.name for each in waiting])
        elif metacap not in waiting:
            yield error(f"{metacap.name} is already researched or under way.")

    def apply(self, context: ResearchContext) -> None:
        metacap = lookup.get(context.nation.research.metacaps, self.metacap)
        work = ceil_div(
            measure(metacap.type, metacap.caps, context.rules).cost * context.rules.projects.study, 100
        )
        context.nation.research.projects.append(Project(metacap.id, metacap.name, max(1, work)))

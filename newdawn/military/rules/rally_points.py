"""Where new units go, and which army they join."""

from collections.abc import Iterable, Iterator
from typing import Literal

from newdawn.atlas.orders import OptionalHexName
from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown
from newdawn.military.rules.armies import army_name_faults
from newdawn.military.rules.batch_names import armies_of, army_called
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.movement.routes import impassable, plan_route
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryView, RallyPoint
from newdawn.military.rules.terrain import mobility_of
from newdawn.research.rules.catalogue import catalogue_of
from newdawn.research.rules.designs import in_use


class SetRallyPoint(Order):
    """Say where new units go, and which army they join. With neither, they stay where they are built."""

    type: Literal["rally"] = "rally"
    hex: OptionalHexName = None
    """Where they gather. Left out, they go to the army that they join."""
    army: terms.OptionalName = None
    """The army that they join, which they form if there is none of that name."""
    design: terms.OptionalName = None
    """The design that this is for. Left out, it is for each one that has no rally point of its own."""

    syntax = "rally [at {hex}] [join {army}] [for {design}]"
    example = 'rally at K12 join "First Army"'
    step = Step.ORGANISATION
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        catalogue = catalogue_of(view, rules)
        return {
            "design": named_options(
                each for each in in_use(view.nation.research) if catalogue[each.id].propulsion
            )
        }

    def subject(self, view: MilitaryView) -> str:
        design = lookup.find(view.nation.research.designs, self.design or "")
        return f"the rally point for {design.name if design else self.design or 'all new units'}"

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        research = view.nation.research
        if self.hex and self.hex not in view.extent:
            yield error(f"{self.hex} is off the map.")
        if self.army:
            yield from army_name_faults(self.army, view.nation)
        if self.design is None:
            return
        if (design := lookup.find(research.designs, self.design)) is None:
            yield unknown("design", self.design, [each.name for each in in_use(research)])
        elif not catalogue_of(view, rules)[design.id].propulsion:
            yield error(f"{design.name} is a structure, and cannot move.")

    def apply(self, context: MilitaryContext) -> None:
        nation = context.nation
        design = lookup.get(nation.research.designs, self.design).id if self.design else None
        points = [each for each in nation.forces.rally_points if each.design != design]
        if self.hex or self.army:
            army = self.army and (army_called(self.army, nation) or self.army)
            points.append(RallyPoint(design, self.hex, army))
        nation.forces.rally_points = sorted(points, key=lambda each: each.design or "")


def send_to_rally_points(context: MilitaryContext, raised: Iterable[str]) -> None:
    """Gives the batches that were built this month their armies and routes. They march from the next."""
    forces = context.nation.forces
    if not forces.rally_points:
        return
    points, armies = {each.design: each for each in forces.rally_points}, armies_of(context.nation)
    for batch in (forces.batches[key] for key in raised if key in forces.batches):
        if point := points.get(batch.design) or points.get(None):
            goal = point.hex or _whereabouts(armies.get(point.army or "", [])) or batch.hex
            _send(context, batch, point, goal)


def _whereabouts(army: list[Batch]) -> str | None:
    """Where the army's largest batch is going, or else stands."""
    main = max((each for each in army if not each.broken), key=lambda each: each.units, default=None)
    return (main.destination or main.hex) if main else None


def _send(context: MilitaryContext, batch: Batch, point: RallyPoint, goal: str) -> None:
    """A ship is not put in an army inland by a rally point that is for all designs."""
    why = None if goal == batch.hex else _obstacle(context, batch, goal)
    if why is None or point.design:
        batch.army = point.army
    joins = f" has joined {batch.army}, and" if batch.army else ""
    if why:
        text = f"{batch.id}{joins} stays where it was built. {why}"
        context.warn("rally_point", text, hex=batch.hex, batches=[batch.id])
    else:
        plan_route(context, batch, goal)
        text = f"{batch.id}{joins} {'will go to' if batch.route else 'is at'} {context.hex_name(goal)}."
        context.tell("rally_point", text, hex=goal, batches=[batch.id])


def _obstacle(context: MilitaryContext, batch: Batch, goal: str) -> str | None:
    rules, catalogue = context.rules, catalogue_of(context, context.rules)
    if mobility_of(catalogue[batch.design], rules).runway and goal not in runways(context.nation, catalogue):
        return f"{context.hex_name(goal)} has no runway of yours."
    objections = impassable(batch, goal, context, rules)
    return next((each.message for each in objections if each.severity == "error"), None)

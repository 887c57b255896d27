"""The orders that give a ship or an aircraft a duty, until it is moved, halted or driven off."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Literal

from newdawn.atlas.hexes import distance
from newdawn.atlas.orders import HexName
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, error, warning
from newdawn.military.rules.army_orders import ArmyOrder
from newdawn.military.rules.batches import army_options, batch_options
from newdawn.military.rules.duties.stations import is_in_place, may_name, waters_beside, why_ended
from newdawn.military.rules.movement.routes import impassable, set_out, stop
from newdawn.military.rules.movement.sorties import layer_of, layers_hit
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, Duty, DutyKind, MilitaryContext, MilitaryView
from newdawn.military.rules.terrain import open_layers
from newdawn.research.rules.catalogue import Catalogue, catalogue_of
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat


class DutyOrder(ArmyOrder):
    hex: HexName

    step = Step.MOVEMENT
    duty: ClassVar[DutyKind]
    takes: ClassVar[str]
    """What kind of batch can do it, for a refusal."""
    from_the_air: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def is_allowed(cls, rules: MilitaryRules) -> bool:
        """Returns whether the ruleset has this duty."""

    @classmethod
    @abstractmethod
    def suits(cls, specs: Specs, rules: MilitaryRules) -> bool:
        """Returns whether a design can do this duty."""

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        nation, catalogue = view.nation, catalogue_of(view, rules)
        able = [
            option
            for option in (batch_options(view) if cls.is_allowed(rules) else ())
            if cls.suits(catalogue[nation.forces.batches[option[0]].design], rules)
        ]
        hexes = [
            (label, view.hex_name(label))
            for label in (sorted(nation.chart) if able else ())
            if may_name(cls.duty, label, nation) and (cls.from_the_air or waters_beside(label, nation, rules))
        ]
        armies = {nation.forces.batches[key].army for key, _ in able}
        return {"batch": [each for each in army_options(view) if each[0] in armies] + able, "hex": hexes}

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.whom(view)} goes"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        specs, name = catalogue_of(view, rules)[batch.design], view.hex_name(self.hex)
        if not self.is_allowed(rules):
            yield error(f"This game's rules have no order to {self.duty}.")
        elif not self.suits(specs, rules):
            yield error(f"{batch.id} cannot {self.duty} a hex. That takes {self.takes}.")
        elif not may_name(self.duty, self.hex, view.nation):
            whose = "yours or an enemy's" if self.duty == "supply" else "an enemy's"
            yield error(f"By your chart, {name} is not {whose}.")
        elif (station := self._station(batch, view, rules)) is None:
            yield error(f"{batch.id} knows no way by water to the shore at {name}.")
        else:
            yield from impassable(batch, station, view, rules)
            yield from self._cautions(batch, specs, rules)

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        station = self._station(batch, context, context.rules)
        assert station is not None
        batch.in_step = False
        set_out(context, batch, station)
        batch.duty = Duty(self.duty, self.hex)

    def _station(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> str | None:
        """Returns the hex itself for an aircraft, and for a ship the nearest water beside it in reach."""
        specs = catalogue_of(view, rules)[batch.design]
        if "naval" not in specs.tags:
            return self.hex
        if is_in_place(batch, specs, self.hex):
            return batch.hex
        waters = sorted(waters_beside(self.hex, view.nation, rules), key=lambda at: distance(batch.hex, at))
        reachable = (
            at
            for at in waters
            if all(each.severity != "error" for each in impassable(batch, at, view, rules))
        )
        return next(reachable, None)

    def _cautions(self, batch: Batch, specs: Specs, rules: MilitaryRules) -> Iterator[Objection]:
        if self.duty != "supply" and batch.stance == "evade":
            yield warning(
                f"{batch.id} is set to evade, and will not {self.duty} until it takes another stance."
            )


class Bombard(DutyOrder):
    """Have warships or aircraft attack an enemy's hex every month: its defenders, then its structures."""

    type: Literal["bombard"] = "bombard"
    hex: HexName
    """An enemy's hex. Ships sail to the water beside it, and aircraft fly over it."""

    syntax = "bombard {hex} with {batch}"
    example = "bombard K12 with B1"
    duty = "bombard"
    takes = "ships or aircraft with a weapon that can hit the ground"
    from_the_air = True

    @classmethod
    def is_allowed(cls, rules: MilitaryRules) -> bool:
        return rules.bombardment.rounds > 0

    @classmethod
    def suits(cls, specs: Specs, rules: MilitaryRules) -> bool:
        if "flight" in specs.tags:
            return any("surface" in layers_hit(specs, each) for each in open_layers(specs, rules))
        return "naval" in specs.tags and bool(specs.weapons)

    def _cautions(self, batch: Batch, specs: Specs, rules: MilitaryRules) -> Iterator[Objection]:
        yield from super()._cautions(batch, specs, rules)
        if "flight" in specs.tags and "surface" not in layers_hit(specs, at := layer_of(batch, specs, rules)):
            yield warning(
                f"From the {at} layer {batch.id} cannot hit the ground. Its stance can put it lower."
            )


class Blockade(DutyOrder):
    """Have warships lie off an enemy's coast, to cut its trade, its deals and its sea lanes."""

    type: Literal["blockade"] = "blockade"
    hex: HexName
    """A hex of the enemy's coast. The ships sail to the water beside it, where they are in plain sight."""

    syntax = "blockade {hex} with {batch}"
    example = "blockade K12 with B1"
    duty = "blockade"
    takes = "armed ships"

    @classmethod
    def is_allowed(cls, rules: MilitaryRules) -> bool:
        return rules.blockade.bulk_per_hex > 0

    @classmethod
    def suits(cls, specs: Specs, rules: MilitaryRules) -> bool:
        return "naval" in specs.tags and bool(specs.weapons)


class Supply(DutyOrder):
    """Have transports keep a sea lane from home to a shore, to supply a beachhead or a fleet there."""

    type: Literal["supply"] = "supply"
    hex: HexName
    """A coastal hex of yours or of an enemy's. The ships sail to the water beside it."""

    syntax = "supply {hex} with {batch}"
    example = "supply K12 with B1"
    duty = "supply"
    takes = "ships with Transport"

    @classmethod
    def is_allowed(cls, rules: MilitaryRules) -> bool:
        return rules.sea_lanes.longest > 0

    @classmethod
    def suits(cls, specs: Specs, rules: MilitaryRules) -> bool:
        return "naval" in specs.tags and specs[DesignStat.TRANSPORT] > 0


def end_spent_duties(context: MilitaryContext, catalogue: Catalogue) -> None:
    """Halts each batch whose duty cannot go on, as after a peace, and tells its owner why."""
    for batch in context.nation.forces.batches.values():
        if (duty := batch.duty) and (why := why_ended(batch, duty, context, catalogue)):
            stop(batch)
            context.tell(
                "duty_ended",
                f"{batch.id} has ceased to {duty.kind} {context.hex_name(duty.hex)}, as {why}.",
                batch.id,
                hex=duty.hex,
                batches=[batch.id],
            )

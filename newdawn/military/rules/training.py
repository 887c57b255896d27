"""Training, veterancy, mentoring, and the exercises that find flaws."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Choices, Objection, error, warning, word_options
from newdawn.core.totals import Total
from newdawn.economy.rules.structures import condition
from newdawn.military.rules.army_orders import ArmyOrder, force_options
from newdawn.military.rules.batches import muster, promise_of, set_promise
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.schema import Drill, MilitaryRules, MilitaryStat
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, MilitaryView
from newdawn.military.rules.theatre import Military
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.discoveries import Occasion, reveal
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.stats import DesignStat
from newdawn.research.rules.trials import bearing, note_trial


def ceiling(effects: Effects, rules: MilitaryRules) -> int:
    return effects.total(MilitaryStat.TRAINING_CEILING, ("Ceiling", rules.experience.ceiling)).within(0).value


def starting_training(effects: Effects, rules: MilitaryRules) -> int:
    return effects.total(MilitaryStat.STARTING_TRAINING).within(0, ceiling(effects, rules)).value


def instructors(label: str, nation: MilitaryNation, catalogue: Catalogue) -> int:
    """The best level of Instructors that the nation has in a hex."""
    schools = [
        each
        for each in nation.economy.structures.values()
        if each.hex == label and condition(each, catalogue[each.design])
    ]
    cadres = [each for each in nation.forces.batches.values() if each.hex == label and each.units]
    designs = {each.design for each in schools} | {each.design for each in cadres}
    return max((catalogue[design][DesignStat.INSTRUCTORS] for design in designs), default=0)


class Train(ArmyOrder):
    """Train a batch every month that it stays put, for half its wartime upkeep. Exercises also find flaws."""

    type: Literal["train"] = "train"
    drill: Annotated[Drill, *terms.WORD]
    """The kind of training. Instruction needs Instructors in the hex, and none ends the training."""

    syntax = "train {batch} {drill}"
    example = "train B1 exercise"
    step = Step.MUSTER

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batch": force_options(view), "drill": word_options(Drill)}

    def subject(self, view: MilitaryView) -> str:
        return f"the training of {self.whom(view)}"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if self.drill == "instruction" and not instructors(
            batch.hex, view.nation, Catalogue(view.nation.research, rules)
        ):
            yield error(f"There are no Instructors at {view.hex_name(batch.hex)}.")
        elif self.drill != "none" and batch.destination:
            yield warning(f"{batch.id} is on the march, and will pay for training that it cannot do.")

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        batch.drill = self.drill
        _end_spent_instruction(context, batch)


def _end_spent_instruction(context: MilitaryContext, batch: Batch) -> None:
    """An exercise goes on past the ceiling, since it still finds flaws."""
    if batch.drill == "instruction" and batch.training >= ceiling(context.effects, context.rules):
        batch.drill = "none"
        context.tell(
            "training_done", f"{batch.id} has learnt all that instructors can teach.", batches=[batch.id]
        )


def _roll_for_level(context: MilitaryContext, batch: Batch, skill: str, *parts: tuple[str, int]) -> None:
    """`skill` is training or veterancy, which share one mechanism."""
    promise = promise_of(context, batch.id)
    bonus = getattr(promise, skill)
    target = Total.of([*parts, ("Earlier failures", bonus)])
    check = context.secret_dice.check(f"{skill}/{batch.id}", f"{skill.title()} of {batch.id}", target)
    if check.passed:
        setattr(batch, skill, getattr(batch, skill) + 1)
        set_promise(context, batch.id, replace(promise, **{skill: 0}))
        context.tell(
            "experience", f"{batch.id} now has {skill.title()} {getattr(batch, skill)}.", batches=[batch.id]
        )
    elif check.failed:
        set_promise(
            context, batch.id, replace(promise, **{skill: bonus + context.rules.experience.failure_bonus})
        )


def roll_for_veterancy(context: MilitaryContext, batch: Batch) -> None:
    _roll_for_level(context, batch, "veterancy", ("Battle", context.rules.experience.veterancy))


def train(military: Military) -> None:
    context, rules = military.context, military.context.rules.experience
    exercised: dict[str, str] = {}
    most = ceiling(context.effects, context.rules)
    for batch in (each for each in military.serving() if each.drill != "none"):
        teachers = (
            instructors(batch.hex, military.nation, military.catalogue) if batch.drill == "instruction" else 0
        )
        if hindrance := _hindrance(military, batch, teachers):
            context.warn(
                "training_missed",
                f"{batch.id} could not train, though it was billed for it: {hindrance}.",
                batches=[batch.id],
            )
            continue
        if batch.drill == "exercise":
            exercised.setdefault(batch.design, batch.hex)
        if batch.training < most:
            base = ("Instruction", rules.instruction) if teachers else ("Exercise", rules.exercise)
            _roll_for_level(context, batch, "training", base, ("Instructors", teachers))
        _end_spent_instruction(context, batch)
    _field_test(context, exercised)


def _hindrance(military: Military, batch: Batch, teachers: int) -> str | None:
    reasons = {
        "it moved or fought": batch.moved or batch.fought,
        "it is Broken or aboard a transport": batch.broken or batch.carrier is not None,
        "its upkeep did not all arrive": not military.requisitions[batch.id].met,
        "there are no Instructors": batch.drill == "instruction" and not teachers,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _field_test(context: MilitaryContext, designs: dict[str, str]) -> None:
    """Rolls once for each flaw, however many batches took part. `designs` has a hex where each exercised.

    Finding nothing reads the same whether or not there was anything to find.
    """
    if not designs:
        return
    research = context.nation.research
    note_trial(context, "exercise", designs)
    target = Total.of([("Field test", context.rules.experience.field_test)])
    for metacap in in_order(
        {key: research.metacaps[key] for design in designs for key in research.designs[design].flaw_bearers}
    ):
        for defect in hidden_in(context.secrets, context.nation.id, metacap.id):
            purpose = f"Finding {context.rules.flaws[defect.flaw].name} in {metacap.name}"
            if context.secret_dice.check(f"field-test/{metacap.id}/{defect.flaw}", purpose, target).passed:
                having = bearing(metacap.id, designs, research)
                reveal(context, metacap, defect, Occasion("exercise", having, designs[having[0]]))
    for design in sorted(designs):
        context.tell("exercise", f"{research.designs[design].name} spent the month on exercise.")


class Recruiter:
    """Forms a month's new units into batches. Each veteran unit at rest can mentor one of its own design."""

    def __init__(self, military: Military) -> None:
        self._military = military
        self._mentors = sorted(
            (each for each in military.serving() if not each.fought), key=lambda each: -each.experience
        )
        self._free = {each.id: each.units for each in self._mentors}

    def enlist(self, design: str, label: str, units: int) -> None:
        context = self._military.context
        count_units(context, "built", units)
        green = starting_training(context.effects, context.rules)
        classes: dict[int, int] = {}
        for mentor in (each for each in self._mentors if each.design == design):
            level = min(
                ceiling(context.effects, context.rules),
                mentor.experience * context.rules.experience.mentoring // 100,
            )
            pupils = min(units, self._free[mentor.id]) if level > green else 0
            self._free[mentor.id] -= pupils
            units -= pupils
            classes[level] = classes.get(level, 0) + pupils
        classes[green] = units
        for level, size in classes.items():
            if size:
                muster(context.nation, design, label, size, context.month, context.rules).training = level

"""One faction's side of a month: it carries what one package's rules hand to another's."""

from collections.abc import Callable, Sequence
from functools import partial

from newdawn.core.calendar import Step
from newdawn.core.dice import Dice
from newdawn.core.goods import ENERGY, Ledger, percent_paid, summed
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Order
from newdawn.diplomacy.rules import grievances, treaties
from newdawn.economy.rules import building, consumption, mobilisation, production, structures, treasury, works
from newdawn.economy.rules.power import fuel_to_keep
from newdawn.economy.rules.schema import COMFORTS, FORCES, PEOPLE, STRUCTURES
from newdawn.economy.rules.special_projects import run_special_projects
from newdawn.engine import custom_figures
from newdawn.engine.effects import national_modifiers
from newdawn.engine.map_knowledge import places_known_to
from newdawn.engine.month import world_events
from newdawn.engine.month.order_runner import OrderRunner
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import note_output
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.point_buy import create_by_default
from newdawn.factions.rules import actions, conditions, population, support
from newdawn.factions.rules.context import MonthContext
from newdawn.factions.rules.schema import FactionStat
from newdawn.leaders.rules.staff import Staff
from newdawn.military.rules import (
    batches,
    build_order,
    desertion,
    fixes,
    morale,
    rally_points,
    refits,
    scavenging,
    training,
    upkeep,
)
from newdawn.military.rules.salvage import wrecks
from newdawn.military.rules.theatre import Military
from newdawn.research.rules import projects, technology
from newdawn.research.rules.catalogue import Catalogue

# Called before each order with its position, and with None once all of a step's orders are done.
Watcher = Callable[[Nation, Step, int | None], None]


class FactionMonth:
    """The steps of one faction's month.

    What a nation has is taken as the month begins, so what it finishes works from the next.
    """

    def __init__(
        self,
        world: World,
        nation: Nation,
        orders: Sequence[Order],
        rules: Ruleset,
        dice: Dice,
        watch: Watcher | None = None,
    ) -> None:
        self.nation = nation
        self._found_before = len(nation.research.discoveries)
        self._batches_before = dict(nation.forces.batches)
        self.context = context = MonthContext(
            world.month,
            nation,
            world.factions,
            world.extent,
            rules,
            world.hexes,
            world.secrets,
            dice,
            Effects(),
            Ledger(nation.economy.stocks, credit=0),
            world.calendar,
            world.old_world.map,
            places_known_to(nation, world),
        )
        self.runner = OrderRunner(context, orders, partial(watch, nation) if watch else None)
        # Creation and world events come first, since they change what the nation has.
        self.runner.carry_out(Step.FOUNDING)
        create_by_default(context)
        custom_figures.suffer_events(context)
        self._sequels = world_events.strike(context)
        self.catalogue = Catalogue.whole(nation.research, rules)
        context.effects.extend(
            national_modifiers(nation, nation.economy.structures.values(), self.catalogue, rules)
        )
        context.ledger.credit = treasury.credit_limit(nation, rules, context.effects).value
        self.military = Military(context, self.catalogue)
        self.staff = Staff(context)
        self.report = Report(
            month=world.month,
            figures=context.figures,
            stories=self.staff.stories,
            battles=self.military.battles,
        )

    def staff_and_mobilise(self) -> None:
        context, nation = self.context, self.nation
        self.runner.carry_out(Step.ORGANISATION)
        self.runner.carry_out(Step.MUSTER)
        self.runner.carry_out(Step.WORKFORCE)
        self._standing = in_order(nation.economy.structures)
        soldiers = batches.crews(nation, self.catalogue)
        self._enlisted = soldiers + building.recruits(nation, self.catalogue)
        self.military.requisitions = upkeep.requisitions(context, self.catalogue)
        context.dues[PEOPLE] = population.civilian_needs(max(0, nation.citizens - soldiers), context.rules)
        context.dues[FORCES] = summed(each.bill for each in self.military.requisitions.values())
        context.dues[STRUCTURES] = structures.structure_upkeep(nation, self.catalogue)
        context.dues[COMFORTS] = nation.economy.allocations
        self._plan = works.plan_and_staff(context, self.catalogue, self._enlisted)
        self._mobilised = mobilisation.mobilise(context, self._plan)

    def produce(self) -> None:
        production.produce(self.context, self._plan, self._mobilised)
        scavenging.forage(self.military)
        treasury.collect_income(self.context, self._plan, self._mobilised)
        self.report.works = list(self._plan.works.values())
        note_output(self.nation, self._plan.works, self.context.rules)

    def consume(self) -> None:
        self._paid = consumption.pay_dues(self.context, fuel_to_keep(self.context, self._plan.works[ENERGY]))
        upkeep.distribute(self.context, self.military.requisitions, self._paid[FORCES])

    def build(self) -> None:
        context, before = self.context, set(self.nation.forces.batches)
        self.runner.carry_out(Step.BUILDING)
        fixes.advance_fixes(context)
        run_special_projects(context)
        hands = population.workforce(self.nation, context.rules, context.effects, self._enlisted)
        if deliveries := building.build(context, self.catalogue, hands.value):
            recruiter = training.Recruiter(self.military)
            for design, label, units in deliveries:
                self.report.built[design] = self.report.built.get(design, 0) + units
                if self.catalogue[design].template.host == "unit":
                    berth = build_order.berth(context, design, label, context.rules)
                    recruiter.enlist(design, berth, units)
        self._raised = [key for key in self.nation.forces.batches if key not in before]
        scavenging.regroup(self.military)

    def research(self) -> None:
        self.runner.carry_out(Step.RESEARCH)
        technology.pay_commitment(self.context)
        projects.run_projects(self.context)
        mobilisation.explain_shortfalls(self.context, self._plan)

    def repair_train_and_test(self) -> None:
        context, nation = self.context, self.nation
        self.runner.carry_out(Step.FIELDWORK)
        standing = [each for each in self._standing if each.id in nation.economy.structures]
        paid = percent_paid(context.dues[STRUCTURES], self._paid[STRUCTURES])
        structures.maintain(context, standing, self.catalogue, paid)
        wrecks.repair(self.military)
        training.train(self.military)
        structures.risk_accidents(context, standing, self.catalogue)
        in_service = {each.design for each in standing} | {each.design for each in self.military.serving()}
        projects.count_service(nation.research, in_service)
        refits.finish_refits(context)
        rally_points.send_to_rally_points(context, self._raised)

    def settle_morale_and_support(self) -> None:
        context, nation = self.context, self.nation
        self.report.morale = morale.settle_morale(self.military)
        want = consumption.want_of(context, self._paid[PEOPLE])
        # Housing that was taken this month shelters the people who came with it.
        finished = [each for each in nation.economy.structures.values() if each.formed < context.month]
        homes = structures.giving(FactionStat.HOUSING, finished, self.catalogue)
        shelter = Effects(national_modifiers(nation, homes, self.catalogue, context.rules))
        room = population.housing(nation, context.rules, shelter).value
        treasury.lose_support_for_debt(context)
        # This follows morale, on which police units act only in their own hex.
        police = morale.police_by_hex(self.military)
        at_home = [level for label, level in police.items() if context.hexes[label].owner == nation.id]
        context.effects.add(FactionStat.POLICING, "Police units", max(at_home, default=0))
        support.settle_support(context, want, room)
        population.live_and_die(context, want, room)
        actions.forget_old_rulings(context)
        treaties.let_treaties_lapse(context)
        grievances.let_grievances_lapse(context)
        desertion.drop_spent_directions(context)
        custom_figures.pass_month(context)
        conditions.let_conditions_lapse(context)
        world_events.announce_sequels(context, self._sequels)

    def end_the_year(self) -> None:
        self.report.tech_rolls = technology.roll_for_technology(self.context)
        production.recharge_reserves(self.context)

    def close(self) -> Report:
        self.report.ledger = self.context.ledger.close()
        self.report.events = [event for event in self.context.events if event.to == self.nation.id]
        self.report.discoveries = list(self.nation.research.discoveries[self._found_before :])
        self.report.batches_gone = {
            key: batch.name or self.nation.research.designs[batch.design].name
            for key, batch in self._batches_before.items()
            if key not in self.nation.forces.batches
        }
        return self.report

"""One faction's side of a month: it carries what one package's rules hand to another's."""

from collections.abc import Sequence

from newdawn.core.calendar import Step
from newdawn.core.dice import Dice
from newdawn.core.goods import Ledger, percent_paid, summed
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order
from newdawn.economy.rules import building, consumption, mobilisation, production, structures, treasury, works
from newdawn.economy.rules.schema import COMFORTS, FORCES, PEOPLE, STRUCTURES
from newdawn.engine.docket import Docket
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.factions.rules import actions, population, support
from newdawn.factions.rules.desk import Desk
from newdawn.military.rules import batches, morale
from newdawn.research.rules import projects, technology
from newdawn.research.rules.catalogue import Catalogue


class Government:
    """What a nation has is taken as the month begins, so what it finishes works from the next."""

    def __init__(
        self, world: World, nation: Nation, orders: Sequence[Order], rules: Ruleset, dice: Dice
    ) -> None:
        self.catalogue = Catalogue(nation.research, rules)
        effects = mobilisation.national_effects(nation, self.catalogue)
        ledger = Ledger(nation.economy.stocks, treasury.credit_limit(nation, rules, effects).value)
        self.desk = Desk(
            world.month, nation, world.factions, rules, world.hexes, world.secrets, dice, effects, ledger
        )
        self.docket = Docket(self.desk, orders)
        self.report = Report(month=world.month, figures=self.desk.figures)
        self._standing = in_order(nation.economy.structures)
        self._room = population.housing(nation, rules, effects).value
        self._soldiers = batches.crews(nation, self.catalogue)
        self._drafted = self._soldiers + building.recruits(nation, self.catalogue)
        self._bills = {
            batch.id: batches.upkeep(batch, self.catalogue[batch.design], rules)
            for batch in in_order(nation.forces.batches)
        }

    def draft_and_mobilise(self) -> None:
        desk, nation = self.desk, self.desk.nation
        self.docket.carry_out(Step.DRAFT)
        desk.dues[PEOPLE] = population.civilian_needs(max(0, nation.citizens - self._soldiers), desk.rules)
        desk.dues[FORCES] = summed(self._bills.values())
        desk.dues[STRUCTURES] = structures.structure_upkeep(nation, self.catalogue)
        desk.dues[COMFORTS] = nation.economy.allocations
        self._plan = works.plan_and_draft(desk, self.catalogue, self._drafted)
        self._mobilised = mobilisation.mobilise(desk, self._plan)

    def produce(self) -> None:
        production.produce(self.desk, self._plan, self._mobilised)
        treasury.collect_income(self.desk, self._plan, self._mobilised)
        self.report.works = list(self._plan.works.values())

    def consume(self) -> None:
        self._paid = consumption.pay_dues(self.desk)

    def build(self) -> None:
        desk = self.desk
        self.docket.carry_out(Step.BUILDING)
        hands = population.workforce(desk.nation, desk.rules, desk.effects, self._drafted)
        for delivery in building.build(desk, self.catalogue, hands.value):
            batches.muster(desk.nation, *delivery, desk.rules)

    def research(self) -> None:
        self.docket.carry_out(Step.RESEARCH)
        technology.pay_commitment(self.desk)
        projects.run_projects(self.desk)

    def repair_and_test(self) -> None:
        desk, nation = self.desk, self.desk.nation
        self.docket.carry_out(Step.FIELDWORK)
        standing = [each for each in self._standing if each.id in nation.economy.structures]
        structures.maintain(
            desk, standing, self.catalogue, percent_paid(desk.dues[STRUCTURES], self._paid[STRUCTURES])
        )
        structures.risk_accidents(desk, standing, self.catalogue)
        serving = [
            *(each.design for each in standing),
            *(nation.forces.batches[key].design for key in self._bills),
        ]
        projects.count_service(nation.research, set(serving))

    def take_the_mood(self) -> None:
        desk = self.desk
        self.report.morale = morale.settle_morale(desk, batches.shares_paid(self._bills, self._paid[FORCES]))
        want = consumption.want_of(desk, self._paid[PEOPLE])
        treasury.resent_debt(desk)
        support.settle_support(desk, want, self._room)
        population.live_and_die(desk, want, self._room)
        actions.forget_old_rulings(desk)

    def end_the_year(self) -> None:
        self.report.tech_rolls = technology.roll_for_technology(self.desk)
        production.recharge_reserves(self.desk)

    def close(self) -> Report:
        self.report.ledger = self.desk.ledger.close()
        self.report.events = [event for event in self.desk.events if event.to == self.desk.nation.id]
        return self.report

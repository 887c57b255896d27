"""Orders about leaders. What needs dice or another faction is left for the month's own step."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import WEALTH
from newdawn.core.orders import Choices, Objection, Order, error, options, unknown, warning, word_options
from newdawn.leaders.rules.household import strike_off
from newdawn.leaders.rules.posts import has_vacancy, seat, system_of
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.leaders.rules.state import Leader, LeaderDesk, LeaderView, Search
from newdawn.leaders.rules.systems.character import GONE, Task
from newdawn.leaders.rules.systems.tables import CARE, Ware

Pace = Literal["steady", "urgent"]

NONE = "none"
NO_LEADERS = error("Leaders play no part in this game, or none for your faction.")


def leader_options(people: Iterable[Leader]) -> list[tuple[str, str]]:
    return [(each.id, f"{each.name} ({each.id})") for each in people]


def ware_options(wares: dict[str, Ware]) -> list[tuple[str, str]]:
    return [(key, f"{each.name} ({each.price} Wealth)") for key, each in wares.items()]


def unaffordable(price: int, view: LeaderView) -> Iterator[Objection]:
    if price > max(0, view.nation.economy.stocks.get(WEALTH, 0)):
        yield error(f"This costs {price} Wealth, and it cannot be had on credit.")


def not_at_home(called: str, view: LeaderView) -> Objection | None:
    """Why they cannot be given something to do."""
    people = view.nation.court.people
    if (leader := lookup.find(people, called)) is None:
        return unknown("leader", called, lookup.names(people))
    if not leader.hired:
        return error(f"{leader.name} is only an applicant. Hire them first.")
    return error(f"{leader.name} is a prisoner.") if leader.captor else None


class Recruit(Order):
    """Seek applicants for a post. It takes 1d6 weeks or, at an urgent pace, 1d6 days with poorer results."""

    type: Literal["recruit"] = "recruit"
    post: terms.Key
    """The calling that applicants should have."""
    pace: Annotated[Pace, *terms.WORD] = "steady"
    """Urgent recruiting always ends this month, but brings the worse and the less honest."""

    syntax = "recruit {post} [pace {pace}]"
    example = "recruit commander pace urgent"
    step = Step.COVERT

    @classmethod
    def choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"post": options(rules.leaders.posts), "pace": word_options(Pace)}

    def subject(self, view: LeaderView) -> str:
        return "whom to recruit"

    def check(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if view.nation.court.system is None:
            yield NO_LEADERS
        elif self.post not in rules.leaders.posts:
            yield unknown("post", self.post, rules.leaders.posts)
        elif view.nation.court.search:
            yield error("A recruiting cycle is still under way.")
        yield from unaffordable(rules.leaders.recruiting.price, view)

    def apply(self, desk: LeaderDesk) -> None:
        desk.ledger.post(WEALTH, -desk.rules.leaders.recruiting.price, "Recruiting")
        desk.nation.court.search = Search(self.post, self.pace == "urgent")


class LeaderOrder(Order):
    leader: terms.Name
    """By name, or by an id such as L1."""

    step = Step.COVERT
    decides: ClassVar[str]
    """What it settles about them, with `{}` for their name."""
    needs_them_at_home: ClassVar[bool] = True

    @classmethod
    def eligible(cls, view: LeaderView) -> list[Leader]:
        return [each for each in view.nation.court.leaders if not each.captor]

    @classmethod
    def further_choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {}

    @classmethod
    def choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        further = cls.further_choices(view, rules) if view.nation.court.system else {}
        return {"leader": leader_options(cls.eligible(view)), **further}

    def whom(self, view: LeaderView) -> Leader:
        return lookup.get(view.nation.court.people, self.leader)

    def subject(self, view: LeaderView) -> str | None:
        leader = lookup.find(view.nation.court.people, self.leader)
        return self.decides.format(leader.name, order=self) if leader else None

    def check(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if view.nation.court.system is None:
            yield NO_LEADERS
            return
        objection = not_at_home(self.leader, view)
        if objection and (self.needs_them_at_home or not lookup.find(view.nation.court.people, self.leader)):
            yield objection
            return
        objections = list(self.objections(self.whom(view), view, rules))
        yield from objections
        if all(each.severity != "error" for each in objections):
            yield from unaffordable(self.price(self.whom(view), view, rules), view)

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterable[Objection]:
        return ()

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return 0

    def apply(self, desk: LeaderDesk) -> None:
        leader = self.whom(desk)
        desk.ledger.post(WEALTH, -self.price(leader, desk, desk.rules), "Leaders' expenses")
        self.affect(leader, desk)

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        pass


class Dismiss(LeaderOrder):
    """Let a leader or an applicant go for good, or give up a prisoner for lost."""

    type: Literal["dismiss"] = "dismiss"

    syntax = "dismiss {leader}"
    example = "dismiss L1"
    decides = "whether to keep {}"
    needs_them_at_home = False

    @classmethod
    def eligible(cls, view: LeaderView) -> list[Leader]:
        return lookup.in_order(view.nation.court.people)

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        strike_off(desk.nation, desk.secrets, leader, desk.month, "was dismissed")


class Hire(LeaderOrder):
    """Take on an applicant. They fill the post that they applied for, if it is vacant."""

    type: Literal["hire"] = "hire"

    syntax = "hire {leader}"
    example = "hire L1"
    decides = "whether to keep {}"
    needs_them_at_home = False

    @classmethod
    def eligible(cls, view: LeaderView) -> list[Leader]:
        return view.nation.court.applicants

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if leader.hired:
            yield error(f"{leader.name} is already in your service.")
        elif len(view.nation.court.leaders) >= rules.leaders.most:
            yield error(f"A faction can have at most {rules.leaders.most} leaders.")

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return leader.salary * rules.leaders.recruiting.signing_months

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        if has_vacancy(desk.nation.court, leader.calling, desk.rules):
            seat(leader, leader.calling)
        leader.waits_until = None
        desk.tell("hired", f"{leader.name} has entered your service.")


class Vet(LeaderOrder):
    """Look into an applicant's or a leader's past. Finding nothing is no proof that there is nothing."""

    type: Literal["vet"] = "vet"

    syntax = "vet {leader}"
    example = "vet L1"
    decides = "whether to vet {}"
    needs_them_at_home = False

    @classmethod
    def eligible(cls, view: LeaderView) -> list[Leader]:
        return lookup.in_order(view.nation.court.people)

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return rules.leaders.recruiting.vetting_price


class Appoint(LeaderOrder):
    """Give a leader a post, or none. If it is full, its holder in the worst form makes way."""

    type: Literal["appoint"] = "appoint"
    post: terms.Key
    """A post, or none."""
    batch: terms.OptionalName = None
    """For a commander, the batch to travel with. Left out, it is the strongest that has no commander."""

    syntax = "appoint {leader} as {post} [with {batch}]"
    example = "appoint L1 as commander with B1"
    decides = "the post of {}"

    @classmethod
    def further_choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        designs, batches = view.nation.research.designs, lookup.in_order(view.nation.forces.batches)
        return {
            "post": [*options(rules.leaders.posts), (NONE, "No post")],
            "batch": [(each.id, f"{each.id}: {designs[each.design].name} at {each.hex}") for each in batches],
        }

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        posts, batches = rules.leaders.posts, view.nation.forces.batches
        if self.post != NONE and self.post not in posts:
            yield unknown("post", self.post, [*posts, NONE])
        elif self.batch and (self.post == NONE or posts[self.post].task != Task.COMMAND):
            yield error("Only a commander travels with a batch.")
        elif self.batch and self.batch.upper() not in batches:
            yield unknown("batch", self.batch, batches)

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        court, post = desk.nation.court, None if self.post == NONE else self.post
        if post and post != leader.post and not has_vacancy(court, post, desk.rules):
            outgoing = min(court.holders(post), key=lambda each: each.form)
            seat(outgoing, None)
            desk.tell("replaced", f"{outgoing.name} has made way for {leader.name}.")
        seat(leader, post)
        leader.resting = False
        leader.batch = self.batch.upper() if self.batch else leader.batch


class Equip(LeaderOrder):
    """Buy a leader a weapon, armor or whatever else the game's system has. It replaces its like."""

    type: Literal["equip"] = "equip"
    gear: terms.Key
    """From the tables of the game's character system."""

    syntax = "equip {leader} with {gear}"
    example = "equip L1 with winchester"
    decides = "whether {} gets {order.gear}"

    @classmethod
    def further_choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"gear": ware_options(system_of(view.nation.court, rules).wares())}

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        system = system_of(view.nation.court, rules)
        if self.gear not in system.wares():
            yield unknown("gear", self.gear, system.wares())
        elif refusal := system.refusal(leader.character, self.gear):
            yield error(refusal)

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return system_of(view.nation.court, rules).wares()[self.gear].price

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        system_of(desk.nation.court, desk.rules).equip(leader.character, self.gear)


class Teach(LeaderOrder):
    """Train a leader in a skill, month after month, or in none. It goes faster without a post."""

    type: Literal["teach"] = "teach"
    skill: terms.Key
    """One of the skills of the game's character system, or none."""
    tutor: terms.OptionalName = None
    """Another leader, whose teaching may add to the hours."""

    syntax = "teach {leader} {skill} [under {tutor}]"
    example = "teach L1 firearms under L2"
    decides = "what {} studies"

    @classmethod
    def further_choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        system = system_of(view.nation.court, rules)
        skills = [(key, system.rules.skills[key].name) for key in system.teachable()]
        return {"skill": [*skills, (NONE, "Stop studying")], "tutor": leader_options(cls.eligible(view))}

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        system = system_of(view.nation.court, rules)
        if self.skill not in (teachable := [*system.teachable(), NONE]):
            yield unknown("teachable skill", self.skill, teachable)
        if self.tutor and (objection := not_at_home(self.tutor, view)):
            yield objection
        elif self.tutor and lookup.get(view.nation.court.people, self.tutor) is leader:
            yield error(f"{leader.name} cannot be their own tutor.")

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        leader.studying = None if self.skill == NONE else self.skill
        leader.tutor = lookup.get(desk.nation.court.people, self.tutor).id if self.tutor else None


class Treat(LeaderOrder):
    """Have a leader seen by your physician, or by an orderly if you have none."""

    type: Literal["treat"] = "treat"
    remedy: terms.Key = CARE
    """Care, or a drug or an operation of the game's character system."""

    syntax = "treat {leader} [with {remedy}]"
    example = "treat L1 with care"
    decides = "whether {} gets {order.remedy}"

    @classmethod
    def further_choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"remedy": ware_options(system_of(view.nation.court, rules).remedies())}

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        system = system_of(view.nation.court, rules)
        if self.remedy not in system.remedies():
            yield unknown("remedy", self.remedy, system.remedies())
        elif system.condition(leader.character) in GONE:
            yield error(f"{leader.name} is past all help.")
        elif self.remedy == CARE and system.condition(leader.character) == "fit":
            yield error(f"{leader.name} is not hurt.")

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return system_of(view.nation.court, rules).remedies()[self.remedy].price


class Rest(LeaderOrder):
    """Relieve a leader of duty for a month, and then until they are fit. They keep their post."""

    type: Literal["rest"] = "rest"

    syntax = "rest {leader}"
    example = "rest L1"
    decides = "the post of {}"

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if leader.resting:
            yield warning(f"{leader.name} is resting already. Appointing them would end it.")

    def affect(self, leader: Leader, desk: LeaderDesk) -> None:
        leader.resting = True


class Ransom(LeaderOrder):
    """Pay what a captor asks, and have a leader back."""

    type: Literal["ransom"] = "ransom"

    syntax = "ransom {leader}"
    example = "ransom L1"
    decides = "whether to keep {}"
    needs_them_at_home = False

    @classmethod
    def eligible(cls, view: LeaderView) -> list[Leader]:
        return [each for each in view.nation.court.leaders if each.captor and each.ransom is not None]

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if leader.captor is None:
            yield error(f"{leader.name} is not a prisoner.")
        elif leader.ransom is None:
            yield error(f"{view.factions[leader.captor].name} will take no ransom for {leader.name}.")

    def price(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> int:
        return leader.ransom or 0

    def apply(self, desk: LeaderDesk) -> None:
        leader = self.whom(desk)
        desk.ledger.post(WEALTH, -self.price(leader, desk, desk.rules), "Ransom")


class Demand(Order):
    """Name your price for a prisoner, from next month. At 0 they go free, and at max no price will do."""

    type: Literal["demand"] = "demand"
    price: terms.Limit
    """In Wealth."""
    prisoner: terms.Name
    """By name, or by tag."""

    syntax = "demand {price} for {prisoner}"
    example = 'demand 40 for "Ada Voss"'
    step = Step.COVERT

    @classmethod
    def choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        prisoners = view.nation.court.prisoners.items()
        return {
            "prisoner": [
                (tag, f"{each.name} of {view.factions[each.faction].name}") for tag, each in prisoners
            ]
        }

    def tag(self, view: LeaderView) -> str | None:
        called = self.prisoner.casefold()
        prisoners = sorted(view.nation.court.prisoners.items())
        return next((tag for tag, each in prisoners if called in (tag, each.name.casefold())), None)

    def subject(self, view: LeaderView) -> str | None:
        tag = self.tag(view)
        return tag and f"the price of {view.nation.court.prisoners[tag].name} ({tag})"

    def check(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if self.tag(view) is None:
            yield unknown("prisoner", self.prisoner, lookup.names(view.nation.court.prisoners))

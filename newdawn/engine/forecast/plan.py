"""The plan: a briefing with the saved orders laid over it. It is made from the briefing alone.

The month is rehearsed once, and the nation is copied at each point where orders are checked. So a menu
offers what the check of a line of text would accept, and nothing here repeats a rule.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace
from pydantic import ValidationError

from newdawn.core.calendar import Step
from newdawn.core.cloning import clone
from newdawn.core.dice import NoDice
from newdawn.core.orders import Choices, Objection, Order, Problem
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.forecast.checking import Checked
from newdawn.engine.forecast.forecast import believed_world, forecast_from
from newdawn.engine.forecast.mentions import Thing, mentions, numbered
from newdawn.engine.month.month import resolve
from newdawn.engine.month.order_runner import objections_to, rank
from newdawn.engine.orders.naming import titled, titled_problems
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation
from newdawn.factions.rules.actions import Action
from newdawn.military.rules.organisation import Merge

# Past this many ways of filling in a form, an order is offered without being tried.
MOST_TRIED = 200

_NOTHING = "You have nothing that this order could apply to."


class Planned(NamedTuple):
    """A saved order. `line` is its place in the list, from 1."""

    line: int
    order: Order
    problems: list[Problem]

    @property
    def key(self) -> str:
        """A key by which a page can find the order again, even if the list has changed since it was drawn."""
        return f"{self.line}-{crc32(self.order.model_dump_json().encode()):08x}"


class _Recorder:
    """Watches a rehearsal, and notes the nation between kinds of order and what each order creates."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self.before: dict[Step, dict[int, Nation]] = {step: {} for step in Step}
        self.after: dict[Step, Nation] = {}
        self.created: dict[int, list[Thing]] = {}
        self._orders = orders
        self._running: tuple[int, dict[str, int]] | None = None

    def __call__(self, nation: Nation, step: Step, line: int | None) -> None:
        if self._running:
            done, counters = self._running
            self.created[done] = list(numbered(counters, nation.counters))
        self._running = None if line is None else (line, dict(nation.counters))
        if line is None:
            self.after[step] = clone(nation)
        elif (turn := rank(type(self._orders[line - 1]))) not in self.before[step]:
            self.before[step][turn] = clone(nation)


class Plan:
    def __init__(self, briefing: Briefing, orders: Sequence[Order], rules: Ruleset) -> None:
        self.start, self.orders, self.rules = briefing, list(orders), rules
        faction, self._record = briefing.nation.id, _Recorder(orders)
        outcome = resolve(believed_world(briefing), {faction: orders}, rules, NoDice(), watch=self._record)
        problems = sorted(outcome.problems[faction], key=lambda problem: problem.line)
        problems = titled_problems(problems, orders, briefing)
        self.checked = Checked(self.orders, problems, forecast_from(outcome, faction, rules))
        self._name = outcome.world.nations[faction].name
        self._choices: dict[type[Order], Choices] = {}

    @cached_property
    def briefing(self) -> Briefing:
        """The briefing once the orders are given, and before any time passes: nothing is paid or built."""
        if not self.orders:
            return self.start
        nation = self._with_orders()
        briefed = brief(believed_world(replace(self.start, nation=nation)), nation.id, self.rules, None)
        return replace(
            self.start,
            nation=nation,
            metacaps=briefed.metacaps,
            projects=briefed.projects,
            designs=briefed.designs,
            leaders=briefed.leaders,
        )

    def _with_orders(self) -> Nation:
        """Each part is taken from the point in the month where its orders have just been carried out."""
        now, after = self.start.nation, self._record.after
        founded, traded, mustered = after[Step.FOUNDING], after[Step.TRADE], after[Step.MUSTER]
        built, researched = after[Step.BUILDING], after[Step.RESEARCH]
        batches = dict(mustered.forces.batches)
        for key, moved in after[Step.MOVEMENT].forces.batches.items():
            if key in batches:
                batches[key] = replace(
                    batches[key],
                    hex=moved.hex,
                    carrier=moved.carrier,
                    destination=moved.destination,
                    route=moved.route,
                    progress=moved.progress,
                    duty=moved.duty,
                    waypoints=moved.waypoints,
                    in_step=moved.in_step,
                    holding=moved.holding,
                )
        return replace(
            now,
            name=self._name,
            traits=founded.traits,
            relations=traded.relations,
            offers=traded.offers,
            treaty_terms=traded.treaty_terms,
            deals=traded.deals,
            territory=mustered.territory,
            chart=mustered.chart,
            economy=replace(built.economy, stocks=now.economy.stocks, scrap=now.economy.scrap),
            research=replace(
                researched.research, levels=founded.research.levels, points=founded.research.points
            ),
            forces=replace(
                now.forces,
                batches=batches,
                systems=researched.forces.systems,
                rally_points=mustered.forces.rally_points,
            ),
            court=after[Step.COVERT].court,
        )

    @cached_property
    def listed(self) -> list[Planned]:
        listed = [Planned(line, order, []) for line, order in enumerate(self.orders, 1)]
        for problem in self.checked.problems:
            listed[problem.line - 1].problems.append(problem)
        return listed

    def find(self, key: str) -> Planned | None:
        """The saved order with that key or, if it has moved to another line, with that content."""
        alike = [each for each in self.listed if each.key.partition("-")[2] == key.partition("-")[2]]
        return next((each for each in alike if each.key == key), alike[0] if alike else None)

    @property
    def created(self) -> Mapping[int, Sequence[Thing]]:
        """Returns, by line, the jobs, designs, batches and so on that each order brings into being."""
        return self._record.created

    @cached_property
    def about(self) -> dict[Thing, list[Planned]]:
        """The orders that name or create each thing."""
        about: dict[Thing, list[Planned]] = {}
        for each in self.listed:
            # An order that ends a thing names something that only the month's start still has.
            named = [*mentions(each.order, self.briefing), *mentions(each.order, self.start)]
            for thing in dict.fromkeys([*named, *self.created.get(each.line, ())]):
                about.setdefault(thing, []).append(each)
        return about

    def view(self, kind: type[Order]) -> Briefing:
        """What the check of one more order of this kind would see. Only its `nation` is brought forward."""
        later = (each for turn, each in self._record.before[kind.step].items() if turn > rank(kind))
        return replace(self.start, nation=next(later, self._record.after[kind.step]))

    def choices(self, kind: type[Order]) -> Choices:
        if kind not in self._choices:
            self._choices[kind] = kind.choices(self.view(kind), self.rules)
        return self._choices[kind]

    def objections(self, order: Order) -> list[Objection]:
        """The objections to one more order, given the saved orders that are carried out before it."""
        view = self.view(type(order))
        found = objections_to(order, view, self.rules)
        return [Objection(each.severity, titled(each.message, [order], view)) for each in found]

    def applies(self, kind: type[Order], given: Mapping[str, object]) -> bool:
        """Whether the order's menus hold what is given, and something for each other field that it needs."""
        if self.start.factions[self.start.nation.id].fallen:
            return kind is Action
        for name, options in self.choices(kind).items():
            if given.get(name):
                if given[name] not in map(itemgetter(0), options):
                    return False
            elif not options and kind.model_fields[name].is_required():
                return False
        return True

    def obstacle(self, kind: type[Order], given: Mapping[str, object]) -> str | None:
        """Why no order of this kind with these fields could pass, if that is certain.

        A field that is given as "" is left out of the order.
        """
        reason = None if self.applies(kind, given) else _NOTHING
        fixed = {name: value for name, value in given.items() if value != ""}
        if fixed.get("faction") in self._rival_ids:
            fixed["faction"] = self._rival_ids[fixed["faction"]]
        for order in _filled_in(kind, fixed, self._menus(kind, but=given)):
            if (refusal := self._refusal(order)) is None:
                return None
            # The first is often a thing paired with itself, so the last is the more telling.
            reason = refusal
        return reason

    def offered(self, kind: type[Order]) -> Choices:
        """The order's menus, less the entries with which it is certain to be refused."""
        choices, menus = self.choices(kind), self._menus(kind, but={})
        if menus is None:
            return choices
        passing = [order for order in _filled_in(kind, {}, menus) if self._refusal(order) is None]
        if kind is Merge and (chained := list(self._chained_merges())):
            choices = Merge.choices(self._before(Merge), self.rules)
            passing += chained
        used = {name: {getattr(order, name) for order in passing} for name in menus}
        return {
            name: [each for each in options if name not in used or each[0] in used[name]]
            for name, options in choices.items()
        }

    def _before(self, kind: type[Order]) -> Briefing:
        """What the first saved order of this kind sees."""
        return replace(self.start, nation=self._record.before[kind.step][rank(kind)])

    def _chained_merges(self) -> Iterator[Order]:
        """Merges into a batch that a saved order merges away. They pass if they are carried out first."""
        left = self.view(Merge).nation.forces.batches
        for saved in (each for each in self.orders if isinstance(each, Merge)):
            view = self._before(Merge)
            for key in (key for key in left if key < saved.batch and key != saved.into):
                order = Merge(batch=key, into=saved.batch)
                if all(each.severity != "error" for each in order.check(view, self.rules)):
                    yield order

    @property
    def unanswered(self) -> int:
        """How many offers of treaties and deals no saved order answers."""
        nation = self.briefing.nation
        deals = [deal.id for deal in nation.deals.values() if not deal.ours and deal.since is None]
        treaties = sum(offer.to == nation.id for offer in nation.offers)
        return treaties + sum(Thing("deal", key) not in self.about for key in deals)

    @cached_property
    def _rival_ids(self) -> dict[object, str]:
        """A check finds an id at once, and a name by a search, which is slow on a page of many rivals."""
        return {rival.reference: rival.id for rival in self.start.factions.values()}

    def _refusal(self, order: Order) -> str | None:
        return next((each.message for each in self.objections(order) if each.severity == "error"), None)

    def _menus(self, kind: type[Order], but: Mapping[str, object]) -> dict[str, list[str | None]] | None:
        """What each other field could hold, where None leaves it out. None if there are too many ways."""
        choices = self.choices(kind)
        menus: dict[str, list[str | None]] = {}
        for name, field in kind.model_fields.items():
            if name == "type" or name in but:
                continue
            shape = kind.term(name).shape
            if shape in ("name", "key") and name in choices:
                keys = [key for key, _ in choices[name]]
                menus[name] = [*keys] if field.is_required() else [None, *keys]
            elif field.is_required() or shape not in ("flag", "number", "limit", "text"):
                return None
        return menus if prod(map(len, menus.values())) <= MOST_TRIED else None


def _filled_in(
    kind: type[Order], given: Mapping[str, object], menus: Mapping[str, Sequence[str | None]] | None
) -> Iterator[Order]:
    if menus is None:
        return
    for picked in product(*menus.values()):
        fields = {name: value for name, value in zip(menus, picked, strict=True) if value is not None}
        try:
            yield kind.model_validate({**fields, **given})
        except ValidationError:
            continue

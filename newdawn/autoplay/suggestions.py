"""The computer's plan at its best level, as suggestions that a person can take or leave one by one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from msgspec import Struct

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.advisers.planner import plan
from newdawn.autoplay.advisers.situation import Advice
from newdawn.autoplay.players import TEMPERAMENTS
from newdawn.core.orders import Order, Topic
from newdawn.core.storage import digest
from newdawn.core.syntax import write_order
from newdawn.diplomacy.rules.covert.orders import Agitate, Sabotage, Subvert
from newdawn.diplomacy.rules.gifts import Give
from newdawn.diplomacy.rules.treaties import DeclareWar, Propose, Renounce
from newdawn.economy.rules.production import Produce
from newdawn.economy.rules.treasury import Cash
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.checking import check
from newdawn.engine.forecast.mentions import Thing, mentions
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.worldgen.point_buy import Found
from newdawn.leaders.rules.mission_orders import Assassinate, Raid
from newdawn.leaders.rules.orders import Appoint, Dismiss, Hire
from newdawn.military.rules.batch_names import batches_called
from newdawn.military.rules.combat.warheads import Strike
from newdawn.military.rules.movement.transport import Board
from newdawn.military.rules.organisation import Merge
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.project_orders import Abandon, ResearchMetaCap

WARLIKE = "conqueror"
"""The one adviser who looks for wars to start."""

_CAUTIONS: dict[type[Order], str] = {
    DeclareWar: "This starts a war.",
    Strike: "This fires a warhead.",
    Renounce: "This ends a treaty.",
    Give: "This gives something away.",
    **dict.fromkeys((Agitate, Sabotage, Subvert, Assassinate, Raid), "This is a hostile act, and can fail."),
}
# The orders that can make another legal. Each costs one forecast to find out whether it does.
_ENABLING = (Found, Cash, DeclareWar, DrawUp, ResearchMetaCap, Abandon, Merge, Board, Hire, Appoint, Dismiss)


class Suggestion(Struct):
    """Orders that belong together, and the reason for them."""

    id: str
    """It stays the same all month, whatever you save."""
    topic: Topic
    reason: str
    orders: list[Order]
    needs: list[str] = []
    """The ids of the suggestions without which this one would be refused."""
    caution: str | None = None
    """Why it is for you to decide. Such a suggestion is never taken unless you name it."""


class Adviser:
    """One adviser's plan for a month, and what of it can still be added to a player's saved orders."""

    def __init__(self, briefing: Briefing, saved: Sequence[Order], rules: Ruleset, strategy: str) -> None:
        self._briefing, self._saved, self._rules = briefing, list(saved), rules
        temperament = replace(TEMPERAMENTS[strategy], personality=None)
        skill = SKILLS["hard"] if strategy == WARLIKE else replace(SKILLS["hard"], ambition=0)
        self.planned = _by_id(plan(temperament, briefing, rules, skill))
        """All that it would do, whatever is saved."""

    def suggestions(self) -> list[Suggestion]:
        """Returns those that are legal after the saved orders, and neither repeat nor overrule them."""
        offered = self.legal(self._undecided())
        for each in offered:
            if any(isinstance(order, _ENABLING) for order in each.orders):
                for other in self._refused([other for other in offered if other is not each]):
                    other.needs.append(each.id)
        by_id = {each.id: each for each in offered}
        for each in offered:
            if not each.caution and any(by_id[key].caution for key in with_needs([each.id], offered)):
                each.caution = "This goes with a step that is for you to decide."
        return offered

    def _undecided(self) -> list[Suggestion]:
        """Returns the plan without the orders on matters, batches or leaders that the player has seen to."""
        briefing, saved = self._briefing, self._saved
        subjects = {subject.casefold() for order in saved if (subject := order.subject(briefing))}
        suggested = [order for advice in self.planned.values() for order in advice.orders]
        busy = {thing for order in saved if order not in suggested for thing in self._staff_in(order)}

        def is_open(order: Order) -> bool:
            decided = order in saved or (order.subject(briefing) or "").casefold() in subjects
            return not decided and busy.isdisjoint(self._staff_in(order))

        return [
            Suggestion(key, orders[-1].topic, advice.reason, orders, caution=_caution(orders, briefing))
            for key, advice in self.planned.items()
            if (orders := list(filter(is_open, advice.orders)))
        ]

    def _staff_in(self, order: Order) -> Iterable[Thing]:
        for thing in mentions(order, self._briefing):
            if thing.sort == "army":
                yield from (Thing("batch", each.id) for each in batches_called(thing.id, self._briefing))
            elif thing.sort in ("batch", "leader"):
                yield thing

    def legal(self, offered: list[Suggestion]) -> list[Suggestion]:
        """Drops those that are refused, and then those that would spoil a saved order.

        A part of the plan can fail where the whole does not, as when it leaves out what would have paid.
        """
        while refused := self._refused(offered):
            offered = [each for each in offered if each not in refused]
        if self._errors(offered).keys() <= (before := self._errors([]).keys()):
            return offered
        kept: list[Suggestion] = []
        for each in offered:
            kept += [each] if self._errors([*kept, each]).keys() <= before else []
        return kept

    def refusal(self, suggestion: Suggestion, beside: list[Suggestion]) -> str:
        """Returns why a suggestion cannot be taken beside these."""
        errors = self._errors([*beside, suggestion])
        return errors[max(errors)] if errors else "It cannot be combined with the others that you chose."

    def _refused(self, offered: list[Suggestion]) -> list[Suggestion]:
        owners = [each for each in offered for _ in each.orders]
        lines = (line - len(self._saved) for line in self._errors(offered))
        refused = {owners[line - 1].id for line in lines if line > 0}
        return [each for each in offered if each.id in refused]

    def _errors(self, offered: list[Suggestion]) -> dict[int, str]:
        """Returns, by line, what is refused when these follow the saved orders."""
        orders = [*self._saved, *orders_of(offered)]
        problems = check(ParsedOrders.of(orders), self._briefing, self._rules).problems if orders else []
        return {each.line: each.message for each in problems if each.severity == "error"}


def orders_of(suggestions: Iterable[Suggestion]) -> list[Order]:
    return [order for each in suggestions for order in each.orders]


def with_needs(ids: Collection[str], offered: Sequence[Suggestion]) -> set[str]:
    """Returns these ids, and those of all that they depend on."""
    found = set(ids)
    while more := {key for each in offered if each.id in found for key in each.needs} - found:
        found |= more
    return found


def _by_id(planned: list[Advice]) -> dict[str, Advice]:
    """Joins the pieces of advice that have one reason."""
    joined: dict[str, list[Order]] = {}
    for each in planned:
        joined.setdefault(each.reason, []).extend(each.orders)
    return {
        digest([reason, list(map(write_order, orders))])[:12]: Advice(reason, orders)
        for reason, orders in joined.items()
    }


def _caution(orders: list[Order], briefing: Briefing) -> str | None:
    for order in orders:
        if isinstance(order, Propose) and order.treaty == "alliance":
            return "An ally sees what you see, and may enter your land."
        if isinstance(order, Produce) and _lowers_output(order, briefing):
            return "A limit stays until you change it. If you forget it, your stocks can run out."
        if type(order) in _CAUTIONS:
            return _CAUTIONS[type(order)]
    return None


def _lowers_output(order: Produce, briefing: Briefing) -> bool:
    limit = briefing.nation.economy.limits.get(order.product)
    return order.limit is not None and (limit is None or order.limit < limit)

"""What a player should look at before the deadline."""

from collections.abc import Iterator, Sequence

from newdawn.core import lookup
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.forecast.warnings import Concern, concerns
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.leaders.rules.orders import LeaderOrder
from newdawn.leaders.rules.posts import has_vacancy


def needs(
    briefing: Briefing, saved: Sequence[Order], ahead: Sequence[Forecast], unread: int, rules: Ruleset
) -> list[Concern]:
    """List what needs the player's attention, the gravest first. `ahead` is from `look_ahead`."""
    found = [*concerns(briefing, saved, ahead, rules), *_leaders(briefing, saved, rules)]
    if unread:
        text = "A message is unread." if unread == 1 else f"{unread} messages are unread."
        found.append(Concern("unread", "attention", text, "messages"))
    return sorted(found, key=lambda concern: concern.rank)


def _leaders(briefing: Briefing, saved: Sequence[Order], rules: Ruleset) -> Iterator[Concern]:
    """Of those whom no saved order attends to."""
    court = briefing.nation.court
    named = [lookup.find(court.people, order.leader) for order in saved if isinstance(order, LeaderOrder)]
    for each in lookup.in_order(court.people):
        if each in named:
            continue
        condition = briefing.leaders[each.id].condition
        if not each.hired:
            if each.waits_until == briefing.month and has_vacancy(court, each.calling, rules):
                post = rules.leaders.posts[each.calling].name
                text = f"{each.name} has applied to be {post}, and leaves after this month."
                yield Concern("applicant", "advice", text, "leaders", each.id)
        elif each.captor:
            if each.ransom is not None:
                captor = briefing.factions[each.captor].name
                text = f"{each.name} is held by {captor}, for a ransom of {each.ransom:,} Wealth."
                yield Concern("captive", "attention", text, "leaders", each.id)
        elif condition != "fit":
            if not each.resting:
                text = f"{each.name} is {condition}, and needs treatment or rest."
                yield Concern("wounded", "attention", text, "leaders", each.id)
        elif each.post is None and not each.studying:
            text = f"{each.name} draws a salary and holds no post."
            yield Concern("idle_leader", "advice", text, "leaders", each.id)

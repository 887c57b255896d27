"""The four missions, as orders."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from newdawn.atlas.hexes import distance
from newdawn.atlas.orders import HexName
from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import WEALTH
from newdawn.core.orders import Choices, Objection, Order, error, options, unknown
from newdawn.core.wording import counted
from newdawn.diplomacy.rules.rivals import no_such_rival, rival_options
from newdawn.leaders.rules.orders.base import NO_LEADERS, leader_options, not_at_home, unaffordable
from newdawn.leaders.rules.posts import at_hand, system_of
from newdawn.leaders.rules.schema import LeaderRules, MissionRules
from newdawn.leaders.rules.state import Leader, LeaderContext, LeaderView

Team = Annotated[terms.Names, Field(min_length=1)]


class MissionOrder(Order):
    type: Literal["raid", "assassinate", "rescue", "scavenge"]
    team: Team
    """The leaders who go. They leave their posts for the month."""

    step = Step.COVERT
    topic = "leaders"

    @classmethod
    def choices(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        court = view.nation.court
        ready = [each for each in court.leaders if at_hand(each, system_of(court, rules))]
        return {"team": leader_options(ready), **cls.aims(view, rules)}

    @classmethod
    def aims(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"faction": rival_options(view)}

    def terms_of(self, rules: LeaderRules) -> MissionRules:
        mission: MissionRules = getattr(rules.leaders.missions, self.type)
        return mission

    def members(self, view: LeaderView) -> list[Leader]:
        """The leaders of the team who still exist, in an order that the player cannot choose."""
        found = (lookup.find(view.nation.court.people, called) for called in self.team)
        return lookup.in_order({each.id: each for each in found if each})

    @abstractmethod
    def victim(self, view: LeaderView) -> str | None: ...

    def aim(self, view: LeaderView) -> str:
        """What it is aimed at, as engine ids."""
        return self.victim(view) or ""

    @abstractmethod
    def objections(self, view: LeaderView, rules: LeaderRules) -> Iterable[Objection]: ...

    def check(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        court, missions = view.nation.court, rules.leaders.missions
        if court.system is None:
            yield NO_LEADERS
            return
        yield from self.objections(view, rules)
        yield from filter(None, (not_at_home(called, view) for called in self.team))
        for each in self.members(view):
            if each.away:
                yield error(f"{each.name} is on another mission.")
            elif each.hired and not each.captor and not at_hand(each, system_of(court, rules)):
                yield error(f"{each.name} is {'resting' if each.resting else 'in no state to go'}.")
        if len(self.members(view)) > missions.team:
            yield error(f"At most {missions.team} can go on a mission.")
        if court.missions_out >= missions.per_month:
            yield error(f"A faction can send at most {counted(missions.per_month, 'mission')} a month.")
        yield from unaffordable(self.terms_of(rules).price, view)

    def apply(self, context: LeaderContext) -> None:
        context.ledger.post(WEALTH, -self.terms_of(context.rules).price, "Missions")
        context.nation.court.missions_out += 1
        for each in self.members(context):
            each.away = True


class AgainstFaction(MissionOrder):
    faction: terms.Name
    """The faction to strike at."""

    def victim(self, view: LeaderView) -> str:
        return lookup.get(view.factions, self.faction).id

    def subject(self, view: LeaderView) -> str | None:
        rival = lookup.find(view.factions, self.faction)
        return f"whom to send to {self.type} in {rival.name}" if rival else None

    def objections(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        yield from no_such_rival(self.faction, view)


class Raid(AgainstFaction):
    """Send leaders to fight their way into a rival's stores and carry off goods. They may not return."""

    type: Literal["raid"] = "raid"

    syntax = "raid {faction} with {team}"
    example = 'raid "Faction Name" with L1, L2'


class Assassinate(AgainstFaction):
    """Send leaders to kill whoever holds a post in a rival faction, if anyone does. They may not return."""

    type: Literal["assassinate"] = "assassinate"
    post: terms.Key
    """The post whose holder is to die."""

    syntax = "assassinate {post} in {faction} with {team}"
    example = 'assassinate commander in "Faction Name" with L1, L2'

    @classmethod
    def aims(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"faction": rival_options(view), "post": options(rules.leaders.posts)}

    def objections(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        yield from super().objections(view, rules)
        if self.post not in rules.leaders.posts:
            yield unknown("post", self.post, rules.leaders.posts)


class Rescue(MissionOrder):
    """Send leaders to break one of their own out of a rival's prison."""

    type: Literal["rescue"] = "rescue"
    prisoner: terms.Name
    """Your captured leader, by name or id."""

    syntax = "rescue {prisoner} with {team}"
    example = "rescue L3 with L1, L2"

    @classmethod
    def aims(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"prisoner": leader_options(each for each in view.nation.court.leaders if each.captor)}

    def captive(self, view: LeaderView) -> Leader | None:
        leader = lookup.find(view.nation.court.people, self.prisoner)
        return leader if leader and leader.captor else None

    def victim(self, view: LeaderView) -> str | None:
        captive = self.captive(view)
        return captive.captor if captive else None

    def aim(self, view: LeaderView) -> str:
        captive = self.captive(view)
        return captive.id if captive else ""

    def subject(self, view: LeaderView) -> str | None:
        captive = self.captive(view)
        return f"whether to keep {captive.name}" if captive else None

    def objections(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if self.captive(view) is None:
            held = [each.name for each in view.nation.court.leaders if each.captor]
            yield unknown("captured leader", self.prisoner, held)


class Scavenge(MissionOrder):
    """Send leaders to search a ruin that no rival holds, and to deal with whoever lives there."""

    type: Literal["scavenge"] = "scavenge"
    hex: HexName
    """A hex with ruins, near your capital."""

    syntax = "scavenge {hex} with {team}"
    example = "scavenge K12 with L1, L2"

    @staticmethod
    def obstacle(label: str, view: LeaderView, rules: LeaderRules) -> str | None:
        nation, reach = view.nation, rules.leaders.missions.reach
        seen = nation.chart.get(label)
        if seen is None or rules.map.ruins not in seen.features:
            return f"Your map shows no ruins at {view.hex_name(label)}."
        if seen.owner not in (None, nation.id):
            return f"{view.hex_name(label)} is held by {view.factions[seen.owner].name}."
        if distance(nation.capital, label) > reach:
            return f"{view.hex_name(label)} is more than {counted(reach, 'hex')} from your capital."
        if (again := nation.court.picked_clean.get(label, 0)) > view.month:
            return f"{view.hex_name(label)} is picked clean until {view.calendar.date_name(again)}."
        return None

    @classmethod
    def sites(cls, view: LeaderView, rules: LeaderRules) -> list[str]:
        ruins = sorted(label for label, seen in view.nation.chart.items() if rules.map.ruins in seen.features)
        return [label for label in ruins if cls.obstacle(label, view, rules) is None]

    @classmethod
    def aims(cls, view: LeaderView, rules: LeaderRules) -> Choices:
        return {"hex": [(label, view.hex_name(label)) for label in cls.sites(view, rules)]}

    def victim(self, view: LeaderView) -> None:
        return None

    def aim(self, view: LeaderView) -> str:
        return self.hex

    def subject(self, view: LeaderView) -> str:
        return f"whom to send to {self.hex}"

    def objections(self, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if obstacle := self.obstacle(self.hex, view, rules):
            yield error(obstacle)

"""Where the ground troops go. Battles come first, then empty land, and whoever is left marches as one."""

from functools import cached_property
from itertools import islice

from newdawn.atlas.hexes import around, distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.geography import nearest_first
from newdawn.autoplay.war.land.deployment import NEAR, Deployment
from newdawn.autoplay.war.land.objectives import LAND, is_overstretched, objectives, post, threats
from newdawn.autoplay.war.odds import EVEN, UNIT, Force, joined, price_of
from newdawn.autoplay.war.roles import LINE, PIONEER
from newdawn.core.totals import ceil_div
from newdawn.military.rules.conquest import most_claims
from newdawn.military.rules.state import Batch

# Odds, in percent. It sends up to `_CRUSHING`, since a larger force loses less.
_CRUSHING = 300
_SAFE = 130
_HOPELESS = 65
# How many hexes away troops are called to a guard, and how many hexes a party looks through for a task.
_CALL = 5
_SEARCHED = 60
_MORE_PARTIES_AT_WAR = 8
_SUPPORT_TO_SPARE = 75
# The most that a hex with no works is worth.
_BARE = 3 * LAND


class Army:
    def __init__(self, war: War, deployment: Deployment) -> None:
        self._war, self._now, self._troops = war, war.now, deployment
        self._objectives = objectives(war)
        """Those that nobody has been sent to yet."""
        self._all_objectives = dict(self._objectives)
        self._post = post(war)

    @cached_property
    def _is_busy(self) -> bool:
        """Whether there is an enemy that it can march to."""
        chart, foes = self._now.nation.chart, self._war.foes
        return any(label in chart and chart[label].owner in foes for label in self._all_objectives)

    def fight(self) -> None:
        """Attacks what it can beat, and guards its works from the rest."""
        menaced = threats(self._war)
        defended = [
            label
            for label, worth in self._objectives.items()
            if label in self._war.enemy_troops or (label in self._war.opposition and worth > _BARE)
        ]
        urgent = [
            label for label in defended if label in self._war.enemy_troops and self._nears(label, menaced)
        ]
        beaten = [label for label in urgent if self._attack(label)]
        # The weaker side cannot guard everything, and would be beaten piecemeal if it tried.
        for label, enemies in islice(menaced.items(), 1 if self._war.is_outnumbered else None):
            if any(each not in beaten for each in urgent if distance(each, label) <= NEAR) or not urgent:
                self._guard(label, enemies)
        for label in defended:
            if label not in urgent and (not self._war.is_outnumbered or self._is_near_home(label)):
                self._attack(label)

    @staticmethod
    def _nears(label: str, menaced: dict[str, Force]) -> bool:
        return not menaced.keys().isdisjoint(around(label, NEAR))

    def _attack(self, label: str) -> bool:
        """Sends troops that would all arrive in one month, if they have the odds."""
        troops, enemies = self._troops, self._war.opposition[label]
        close = [each for each in troops.idle() if label in troops.near(each)]
        for months in sorted({troops.near(each)[label] for each in close}):
            group = [each for each in close if troops.near(each)[label] == months]
            if not self._now.skill.masses:
                group = group[:1]
            if (odds := self._war.odds(troops.force(group), enemies)) >= self._now.skill.attack_odds:
                held = label in self._war.enemy_troops
                reason = f"{'attack' if held else 'take'} {self._now.hex_name(label)}, {_in_words(odds)}"
                self._commit(group, enemies, _CRUSHING, label, reason)
                self._war.attacks += [label] * held
                del self._objectives[label]
                return True
        return False

    def _guard(self, label: str, enemies: Force) -> None:
        mass = self._war.landmass
        group = [
            each
            for each in self._troops.idle()
            if distance(each.hex, label) <= (1 if self._war.is_pioneer(each) else _CALL)
            if mass.get(each.hex) == mass.get(label)
        ]
        least = _HOPELESS if label == self._post else EVEN
        if self._war.odds(self._troops.force(group), enemies) >= least:
            group.sort(key=lambda each: distance(each.hex, label))
            reason = f"guard your works at {self._now.hex_name(label)} from the enemies near them"
            self._commit(group, enemies, 2 * _SAFE, label, reason, in_order=True)

    def _commit(
        self, group: list[Batch], enemies: Force, odds: int, goal: str, reason: str, *, in_order: bool = False
    ) -> None:
        """Sends as much of a group as gives these odds: the strongest batches first, unless `in_order`."""
        troops, sent = self._troops, 0
        shares = [(self._war.odds(troops.force([each]), enemies), each) for each in group]
        for share, batch in shares if in_order else sorted(shares, key=lambda each: -each[0]):
            free = troops.free[batch.id]
            needed = ceil_div(free * (odds - sent), max(1, share))
            # A remnant would be too weak to do anything else.
            troops.assign(batch, goal, reason, needed if 3 * needed <= 2 * free else free)
            if (sent := sent + share) >= odds:
                return

    def occupy(self) -> None:
        """Sends small parties to the hexes that nobody defends: pioneers, and soldiers who can be spared."""
        now, troops = self._now, self._troops
        empty = {
            label: worth for label, worth in self._objectives.items() if label not in self._war.enemy_troops
        }
        at_war = self._is_busy
        most = now.temperament.pioneers * now.skill.expansion // 100
        # One more party than can claim is on its way, or keeps a rival out of a hex.
        most = min(most, (most_claims(now.nation, now.rules) or most) + 1)
        most = max(1, most + at_war * _MORE_PARTIES_AT_WAR * now.skill.expansion // 200)
        bordering = [
            label for label in now.borderland if label in empty and label not in self._war.opposition
        ]
        self._war.wanted[PIONEER] = min(most, len(bordering))
        limit = troops.parties + most
        pioneers = [each for each in troops.idle() if self._war.is_pioneer(each)]
        # Those that are on their way keep their tasks, and each batch gets one before any gets a second.
        for batch in (each for each in pioneers if each.progress and each.destination in empty):
            self._claim(batch, empty, limit, 1, batch.destination)
        while pioneers:
            pioneers = [
                each for each in pioneers if troops.free[each.id] and self._claim(each, empty, limit, 1)
            ]
        soldiers = [each for each in troops.idle() if not self._war.is_pioneer(each)]
        if self._war.is_outnumbered:
            soldiers = []
        for batch in soldiers if at_war else filter(self._war.is_cheap, soldiers):
            size, kept = (self._party_size(batch), self._kept_back(batch)) if at_war else (1, 0)
            while troops.free[batch.id] - size >= kept and self._claim(batch, empty, limit, size):
                pass
        if left := [label for label in bordering if label in empty]:
            self._war.sites[PIONEER] = now.rng.choose(left)

    def _claim(
        self, batch: Batch, empty: dict[str, int], limit: int, units: int, goal: str | None = None
    ) -> bool:
        troops = self._troops
        if troops.parties >= limit or (goal := goal or self._nearest_empty(batch, units, empty)) not in empty:
            return False
        assert goal is not None
        owned = (seen := self._now.nation.chart.get(goal)) and seen.owner
        why = "nobody is seen to defend" if owned else "nobody owns"
        troops.assign(batch, goal, f"take {self._now.hex_name(goal)}, which {why}", units)
        del empty[goal]
        # The main body still makes for works, which a small party could not hold.
        if self._objectives[goal] <= _BARE:
            del self._objectives[goal]
        return True

    def _nearest_empty(self, batch: Batch, units: int, empty: dict[str, int]) -> str | None:
        """Of hexes that are as near, it takes the dearest and then the outermost, which rivals may want."""
        near, capital = self._troops.near(batch), self._now.nation.capital
        party = {self._war.troop(batch): units * UNIT}

        def is_safe(label: str) -> bool:
            return label in empty and self._holds(party, label, EVEN) and label not in self._exposed

        if close := list(filter(is_safe, near)):
            return min(close, key=lambda label: (near[label], -empty[label], -distance(label, capital)))
        if not self._war.is_pioneer(batch) or not empty:
            return None
        reached = islice(nearest_first(self._troops.navigator(batch), [batch.hex]), _SEARCHED)
        return next((label for label, _ in reached if is_safe(label)), None)

    @cached_property
    def _exposed(self) -> set[str]:
        """Where a small party might be caught, if the faction cannot spare the support that defeats cost."""
        war = self._war
        if self._now.nation.support >= _SUPPORT_TO_SPARE and not war.is_outnumbered:
            return set()
        soldiers = war.intelligence.positions(set(war.foes), "ground")
        return {
            near
            for label, force in soldiers.items()
            if price_of(force) > LAND
            for near in around(label, NEAR)
        }

    def _party_size(self, batch: Batch) -> int:
        """Returns how many units would brush aside a few pioneers that had gone unseen."""
        pioneer, price = self._war.appraiser.best(PIONEER), self._now.price
        return ceil_div(5 * price(pioneer.id), price(batch.design)) if pioneer else 1

    def _kept_back(self, batch: Batch) -> int:
        """Returns how many of a batch's free units must stay together, for the enemies that it knows of."""
        war, free = self._war, self._troops.free[batch.id]
        enemies = joined(war.enemy_troops[each] for each in around(batch.hex, 4) if each in war.enemy_troops)
        needed = ceil_div(free * 2 * EVEN, max(1, war.odds(self._troops.force([batch]), enemies)))
        return needed if war.months_left <= NEAR else max(needed, free * 2 // 3)

    def advance(self) -> None:
        """Gathers whoever has no task round the strongest body, and leads that toward an objective."""
        troops, mass = self._troops, self._war.landmass
        groups: dict[str, list[Batch]] = {}
        for batch in troops.idle():
            groups.setdefault(batch.hex, []).append(batch)
        if is_overstretched(self._war) and not self._war.is_outnumbered:
            # Even a march home could take a town on its way.
            for batch in troops.idle():
                troops.assign(batch, batch.hex, "stand fast, since you can rule no more conquered people")
            return
        ranked = sorted(groups, key=lambda label: -self._price(groups[label]))
        meetings: dict[str | None, str] = {}
        effort = troops.main_effort() if self._is_busy and not self._war.is_outnumbered else None
        if effort and (not ranked or effort[1] > 2 * self._price(groups[ranked[0]])):
            meetings[mass.get(effort[0])] = effort[0]
        for here in ranked:
            if self._now.skill.masses and (meeting := meetings.get(mass.get(here))):
                self._reinforce(groups[here], meeting)
            else:
                meetings.setdefault(mass.get(here), self._lead(groups[here]))
        if site := self._post if self._war.is_outnumbered else next(iter(meetings.values()), self._post):
            self._war.sites[LINE] = site

    def _lead(self, group: list[Batch]) -> str:
        """Gives a body of troops its course. Returns where others should join it."""
        leader = max(group, key=lambda each: self._price([each]))
        goal, reason = self._course(leader, self._troops.force(group))
        for batch in group:
            self._troops.assign(batch, goal, reason)
        path = self._troops.navigator(leader).path(leader.hex, goal)
        return path.hexes[0] if path and path.hexes and goal != self._post else goal

    def _price(self, batches: list[Batch]) -> int:
        return sum(self._troops.free[each.id] * self._now.price(each.design) for each in batches)

    def _course(self, leader: Batch, force: Force) -> tuple[str, str]:
        """Returns where a body of troops should go, and why."""
        war, name = self._war, self._now.hex_name
        if (target := self._target(leader, force)) and self._can_pass(leader, force, target):
            return target, f"advance on {name(target)}, the best prize that can be won"
        if not self._holds(force, leader.hex, _HOPELESS + 20):
            refuge = self._refuge(leader, force, self._post or leader.hex)
            return refuge, f"fall back to {name(refuge)} from a stronger enemy"
        home = self._post
        if home and war.landmass.get(home) != war.landmass.get(leader.hex):
            home = war.home_near(leader.hex)
        if home and self._can_pass(leader, force, home):
            return home, f"wait at {name(home)}, where the army gathers"
        return leader.hex, f"hold {name(leader.hex)} until it is stronger"

    def _target(self, leader: Batch, force: Force) -> str | None:
        """Returns the objective that it can win with the most worth for each month's march."""
        war, chart = self._war, self._now.nation.chart
        # With a war to prepare, or with only pioneers at hand, it does not wander off after empty land.
        wanted = {
            label: worth
            for label, worth in (self._objectives or self._all_objectives).items()
            if label in war.opposition or (label in chart and chart[label].owner) or not war.wanted[PIONEER]
            if (self._is_busy or not war.victim) and (not war.is_outnumbered or self._is_near_home(label))
        }
        if not wanted:
            return None
        navigator = self._troops.navigator(leader)
        reached = [
            (wanted[label] * navigator.speed * 100 // (cost + 2 * navigator.speed), label)
            for label, cost in nearest_first(navigator, [leader.hex])
            if label in wanted
        ]
        odds = self._now.skill.attack_odds
        return next(
            (label for _, label in sorted(reached, reverse=True) if self._holds(force, label, odds)), None
        )

    def _is_near_home(self, label: str) -> bool:
        return self._post is not None and distance(label, self._post) <= NEAR

    def _holds(self, force: Force, label: str, odds: int) -> bool:
        enemies = self._war.opposition.get(label)
        return not enemies or self._war.odds(force, enemies) >= odds

    def _can_pass(self, batch: Batch, force: Force, goal: str) -> bool:
        """Returns whether there is a way, with nothing on this month's stretch that is too strong."""
        path = self._troops.navigator(batch).path(batch.hex, goal)
        near = self._troops.near(batch)
        stretch = (
            label for at, label in enumerate(path.hexes if path else ()) if not at or near.get(label) == 1
        )
        return path is not None and all(self._holds(force, label, _SAFE) for label in stretch)

    def _refuge(self, batch: Batch, force: Force, toward: str) -> str:
        """Returns the safest of its own hex and those beside it, and of equals the nearest to a goal."""
        war, navigator = self._war, self._troops.navigator(batch)
        ways = [batch.hex, *(label for label in neighbours(batch.hex) if navigator[label] is not None)]
        safety = {label: min(_SAFE, war.odds(force, war.opposition.get(label, {}))) for label in ways}
        return max(ways, key=lambda label: (safety[label], -distance(label, toward)))

    def _reinforce(self, group: list[Batch], meeting: str) -> None:
        """Sends troops to join the main body, or keeps them out of harm's way if they cannot get there."""
        force, first = self._troops.force(group), group[0]
        if not self._can_pass(first, force, meeting):
            meeting = self._refuge(first, force, meeting)
        for batch in group:
            self._troops.assign(
                batch, meeting, f"join the main army, by way of {self._now.hex_name(meeting)}"
            )


def _in_words(odds: int) -> str:
    if odds >= 10 * EVEN:
        return "where it is far the stronger"
    return f"with odds of about {odds // EVEN}.{odds % EVEN // 10} to 1"

"""Missions, played out blow by blow under the game's own system. Every roll is sealed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from newdawn.core.dice import SEALED, Dice
from newdawn.core.goods import Bill, summed
from newdawn.diplomacy.rules.covert.operations import lose_support_for_agents
from newdawn.diplomacy.rules.schema import CovertStat
from newdawn.factions.rules.support import add_support_change, policing
from newdawn.leaders.rules.deceit import expose_boast
from newdawn.leaders.rules.mission_orders import Assassinate, MissionOrder, Raid, Rescue, Scavenge
from newdawn.leaders.rules.recruiting import fresh_name
from newdawn.leaders.rules.staff import Staff
from newdawn.leaders.rules.state import Leader, Story
from newdawn.leaders.rules.systems.character import ABLE, Grade, Ordeal, Task, Trial
from newdawn.leaders.rules.systems.registry import AnyCharacter
from newdawn.leaders.rules.systems.scene import Line, Scene, UnrolledError
from newdawn.leaders.rules.systems.skirmish import Fate, Ground
from newdawn.leaders.rules.witness import among, as_seen_by, under_aliases

OURS, THEIRS = 0, 1


def run_missions(homes: Mapping[str, Staff], dice: Dice) -> None:
    sent = [
        (home, order) for home in homes.values() if home.court.missions_out for order in _missions_of(home)
    ]
    # One mission can change what another finds, so lots are drawn for which comes first.
    for home, order in dice.cup(SEALED, "missions").shuffled("turn", "Which mission comes first", sent):
        victim = order.victim(home.context)
        if isinstance(order, Rescue) and victim is None:
            home.context.warn("mission_off", "The rescue was called off: nobody was left to rescue.")
        elif isinstance(order, Scavenge) or victim in homes:
            with suppress(UnrolledError):
                _Mission(home, order, homes[victim] if victim else None).play()


def _missions_of(home: Staff) -> list[MissionOrder]:
    """Returns a faction's missions by kind and aim. The orders' own sequence depends on the names in them."""
    orders = [order for order in home.context.accepted if isinstance(order, MissionOrder)]
    kinds = [order.type for order in orders]
    return sorted(orders, key=lambda order: (kinds.index(order.type), order.aim(home.context)))


class _Mission:
    def __init__(self, home: Staff, order: MissionOrder, victim: Staff | None) -> None:
        self.home, self.order, self.victim = home, order, victim
        self.context, self.system, self.rules = home.context, home.system, home.context.rules.leaders.missions
        self.scene = home.secret_scene(f"mission/{order.type}/{order.aim(home.context)}")
        # An applicant who came this month may bear the name of a member who has just been lost.
        self.team = [each for each in order.members(home.context) if each.away and self._able(each.character)]
        self.mark: Leader | None = None
        self.left_behind: list[Leader] = []
        """Dead or alive. The victim learns who they are, and who sent them."""

    def _able(self, who: AnyCharacter) -> bool:
        return self.system.condition(who) in ABLE

    def play(self) -> None:
        if not self.team:
            self.context.warn("mission_off", f"{self._title()} was called off: nobody was fit to go.")
            return
        for each in self.team:
            expose_boast(self.home, each)
        defenders = self._defenders()
        party = [each.character for each in self.team]
        self.scene.cast(OURS, party)
        self.scene.heading("The approach")
        ground = Ground(self.order.terms_of(self.context.rules).metres, self._approach())
        names = (" and ".join(each.name for each in side) or "nobody" for side in (party, defenders))
        self.scene.narrate("It is {} against {}.".format(*names))
        fight_begins = len(self.scene.lines) - 1
        before = {id(each): self.system.injury(each) for each in (*party, *defenders)}
        verdict = self.system.skirmish([party, defenders], ground, self.scene)
        fight = slice(fight_begins, len(self.scene.lines))
        self.scene.heading("Afterwards")
        self._tend(party, verdict.winner)
        self._report_wounds(before)
        tending = slice(fight.stop, len(self.scene.lines))
        won = verdict.winner == OURS
        ending = self._succeed(verdict.fates[THEIRS]) if won else "The mission failed."
        self._come_home(verdict.fates[OURS], verdict.winner == THEIRS)
        self._tell_senders(won, ending, fight)
        if self.victim:
            lines = self.scene.lines
            seen = [*as_seen_by(THEIRS, lines[fight]), *among(THEIRS, lines[tending])]
            self._tell_victim(self.victim, won, ending, under_aliases(seen, self._aliases(defenders)))

    def _title(self) -> str:
        order, place = self.order, self.victim.context.nation.name if self.victim else ""
        if isinstance(order, Scavenge):
            return f"The search of the ruins at {self.context.hex_name(order.hex)}"
        if isinstance(order, Assassinate):
            return f"The attempt on the {self.context.rules.leaders.posts[order.post].name} of {place}"
        return f"The raid on {place}" if isinstance(order, Raid) else f"The prison break in {place}"

    def _defenders(self) -> list[AnyCharacter]:
        terms, victim, order = self.order.terms_of(self.context.rules), self.victim, self.order
        count = terms.guards
        if victim:
            watch = victim.context.effects.total(CovertStat.SECURITY).value + policing(victim.context)
            count += max(0, watch) // self.rules.security_per_guard
        if victim and isinstance(order, Assassinate):
            self.mark = next((each for each in victim.court.holders(order.post) if not each.away), None)
        people = [self.mark.character] if self.mark else []
        # One recorded draw stands for the dozens of dice that make each guard.
        casting = Scene.unrecorded(self.scene.roll(4, 256, "Who is on guard"))
        for _ in range(min(count, self.rules.most_guards)):
            name = fresh_name([each.name for each in (*self.team, *people)], self.context.rules, casting)
            people.append(self.system.create(name, Task.COMBAT, terms.calibre, casting))
        return people

    def _attempt(self, task: Task, passed: str, failed: str) -> Trial:
        able = [each.character for each in self.team if self._able(each.character)]
        who = max(able or [self.team[0].character], key=lambda each: self.system.odds(each, task).percent)
        trial = self.system.check(who, task, self.scene, vital=True)
        self.scene.show(who, trial, passed, failed)
        return trial

    def _approach(self) -> int | None:
        trial = self._attempt(Task.INTRIGUE, "gets the team in unnoticed", "is noticed on the way in")
        return OURS if trial.passed else THEIRS if trial.grade == Grade.DISASTER else None

    def _tend(self, party: Sequence[AnyCharacter], winner: int | None) -> None:
        """Those who are beaten get only what care their captors give."""
        able = [each for each in party if self._able(each) and winner != THEIRS]
        medic = max(able, key=lambda each: self.system.odds(each, Task.MEDICINE).percent, default=None)
        for each in party:
            self.system.first_aid(each, medic, self.scene)
        if self.mark:
            self.system.first_aid(self.mark.character, None, self.scene)

    def _report_wounds(self, before: Mapping[int, int]) -> None:
        exposed = [(self.home, each) for each in self.team]
        exposed += [(self.victim, self.mark)] if self.victim and self.mark else []
        for home, leader in exposed:
            who = leader.character
            if self.system.condition(who) != "dead" and self.system.injury(who) > before[id(who)]:
                down = "" if self._able(who) else ", and cannot serve until recovered"
                home.context.warn("leader_wounded", f"{leader.name} was wounded in a skirmish{down}.")

    def _undergo(self, ordeal: Ordeal) -> None:
        for each in self.team:
            if self._able(each.character):
                self._put_through(each, ordeal)

    def _put_through(self, leader: Leader, ordeal: Ordeal) -> None:
        with self.home.watching(leader, self.scene):
            self.system.undergo(leader.character, ordeal, self.scene)
            if not self._able(leader.character):
                self.system.first_aid(leader.character, None, self.scene)

    def _succeed(self, their_fates: Sequence[Fate]) -> str:
        order, victim = self.order, self.victim
        if isinstance(order, Scavenge):
            return self._search(order.hex)
        assert victim is not None
        if isinstance(order, Rescue) and (captive := order.captive(self.context)):
            captive.captor = captive.ransom = None
            self._undergo("rescue")
            return f"{captive.name} was freed."
        if isinstance(order, Raid):
            return self._plunder(victim)
        if self.mark is None:
            return "There was nobody at that post."
        if their_fates[0] == "fled":
            return f"{self.mark.name} got away."
        victim.lose(self.mark, "was assassinated")
        add_support_change(victim.context, "An assassination", self.rules.outrage)
        self._undergo("murder")
        name, self.mark = self.mark.name, None
        return f"{name} was killed."

    def _haul(self, bill: Bill) -> str:
        goods = self.context.rules.goods
        return (
            ", ".join(f"{amount} {goods[good].name}" for good, amount in bill.items() if amount) or "nothing"
        )

    def _plunder(self, victim: Staff) -> str:
        stores, share = victim.context.ledger, self.rules.plunder_share
        loot = {
            good: min(most, max(0, stores.held(good)) * share // 100)
            for good, most in self.rules.plunder.items()
        }
        stores.pay(loot, "Raiders")
        self.context.ledger.receive(loot, "Plunder")
        return f"The raiders carried off {self._haul(loot)}."

    def _search(self, label: str) -> str:
        trial = self._attempt(
            Task.SEARCH, "finds a cache that others missed", "finds only what lies in the open"
        )
        loot = summed(self.scene.choose(self.rules.finds, "What is found") for _ in range(1 + trial.grade))
        self.context.ledger.receive(loot, "Scavenging")
        self.home.court.picked_clean[label] = self.context.month + self.rules.picked_clean
        self._undergo("ruins")
        return f"The team brought back {self._haul(loot)}."

    def _come_home(self, fates: Sequence[Fate], beaten: bool) -> None:
        for leader, fate in zip(self.team, fates, strict=True):
            left_behind = beaten and fate != "fled" and self.victim is not None
            self.left_behind += [leader] * left_behind
            if not self.home.survives(leader, "on a mission"):
                continue
            if left_behind and self.victim:
                self.home.capture(leader, self.victim)
                self.scene.narrate(f"{leader.name} is taken prisoner.")
            else:
                self.home.gain_experience(leader, Task.COMBAT, self.scene)
        if self.victim and self.mark:
            self.victim.survives(self.mark, "at the hands of assassins")

    def _aliases(self, defenders: Sequence[AnyCharacter]) -> dict[str, str]:
        """What the victim calls everyone."""
        unknown = [each for each in self.team if each not in self.left_behind]
        known = [each.name for each in (*defenders, *self.left_behind)]
        numbered = {each.name: f"Intruder {number}" for number, each in enumerate(unknown, 1)}
        return numbered | {name: name for name in known}

    def _tell_senders(self, won: bool, ending: str, fight: slice) -> None:
        title, lines = self._title(), self.scene.lines
        seen = (*as_seen_by(OURS, lines[: fight.stop]), *among(OURS, lines[fight.stop :]))
        self.home.stories.append(Story(self.order.type, title, ending, _without_bare_heading(seen), OURS))
        (self.context.tell if won else self.context.warn)("mission", f"{title}: {ending}")

    def _tell_victim(self, victim: Staff, won: bool, ending: str, seen: list[Line]) -> None:
        title = self._title()
        culprits = f"Agents of {self.context.nation.name}" if self.left_behind else "Unknown intruders"
        news = f"{culprits} struck. {ending if won else 'They were driven off.'}"
        victim.stories.append(Story(self.order.type, title, news, _without_bare_heading(seen), THEIRS))
        victim.context.warn("intruders", f"{title}: {news}")
        if self.left_behind and not self.context.nation.relation(victim.context.nation.id).war:
            lose_support_for_agents(self.context, victim.context.nation.id)


def _without_bare_heading(lines: Sequence[Line]) -> tuple[Line, ...]:
    return tuple(lines[:-1] if lines[-1].heading else lines)

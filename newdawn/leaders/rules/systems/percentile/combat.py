"""A Percentile fight, second by second: attacks in order of BCS, dodges, grazes and knock-downs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from newdawn.leaders.rules.systems.character import Grade
from newdawn.leaders.rules.systems.percentile import wounds
from newdawn.leaders.rules.systems.percentile.character import (
    PercentileCharacter,
    bcs,
    dod,
    kdt,
    throw,
    walking_speed,
)
from newdawn.leaders.rules.systems.percentile.schema import ARMS, LEGS, VITALS, Area, PercentileRules, Weapon
from newdawn.leaders.rules.systems.percentile.wounds import Shock
from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.skirmish import Combatant, Ground, Skirmish

REELING_BONUS = 50
GRAZE = 10
_RUNNING = 4
_WINDED = 10
_ONE_HANDED = 20


@dataclass(eq=False)
class Being(Combatant[PercentileCharacter]):
    actions: int = 0
    taken: int = 0
    """Damage in this second."""
    prone: bool = False
    reeling: bool = False
    """They have failed a BRR, and not yet lost the action that it costs."""
    disarmed: bool = False
    useless: dict[Area, int] = field(default_factory=dict)
    """For each area that is unconscious, the second in which it wakes."""


class Melee(Skirmish[Being]):
    def __init__(
        self,
        sides: Sequence[Sequence[PercentileCharacter]],
        ground: Ground,
        rules: PercentileRules,
        scene: Scene,
    ) -> None:
        super().__init__([Being(who, side) for side in (0, 1) for who in sides[side]], ground, scene)
        self.rules, self.second = rules, 0
        for each in self.fighters:
            each.actions = rules.actions
            if each.who.dead or any(area in each.who.coma for area in VITALS):
                each.fate = "fallen"

    def play_round(self, number: int) -> None:
        self.second = number
        self.scene.heading(f"Second {number}, at {self.metres} m")
        for each in self.fighters:
            each.actions, each.taken = self.rules.actions, 0
            if each.fate == "fallen" and each.useless and not each.who.dead and not self._lame(each, VITALS):
                each.fate, each.prone = "standing", True
                self.scene.say(each.who, "comes round")
        for each in self.ambushed() if number == 1 else ():
            trial = throw("PER", each.who.attributes["per"], self.scene)
            each.actions *= self.scene.show(each.who, trial, "notices the ambush", "is caught unawares")
        for each in sorted(self.standing(), key=lambda each: -bcs(each.who, self.rules)):
            if each.fate == "standing" and each.actions and not self.over:
                each.actions -= 1
                self._act(each)

    def _lame(self, being: Being, areas: tuple[Area, ...]) -> int:
        return sum(area in being.who.coma or being.useless.get(area, 0) > self.second for area in areas)

    def _act(self, actor: Being) -> None:
        who = actor.who
        weapon = self.rules.weapons[who.weapon] if who.weapon else self.rules.fists
        if actor.reeling:
            actor.reeling = False
            self.scene.say(who, "loses an action, stunned")
        elif self._gives_up(actor):
            actor.fate = "surrendered" if actor.prone else "fled"
        elif actor.disarmed:
            actor.disarmed = False
            self.scene.say(who, f"snatches up the {weapon.name}")
        elif actor.prone and not self._lame(actor, LEGS):
            actor.prone = False
            self.scene.say(who, "gets up")
        elif self.metres > weapon.metres:
            pace = 1 if actor.prone else _RUNNING * walking_speed(who, self.rules) // 100
            self.metres = max(1, self.metres - pace)
            self.scene.say(who, f"{'crawls' if actor.prone else 'runs'} in to {self.metres} m")
        else:
            self.attack(actor, self.pick_target(actor), weapon)

    def _gives_up(self, actor: Being) -> bool:
        who = actor.who
        if self._lame(actor, ARMS) == len(ARMS):
            self.scene.say(who, "cannot lift either arm, and gives up")
            return True
        if sum(who.damage.values()) < who.attributes["hlt"] // 2:
            return False
        return not self.scene.show(
            who, throw("WIL", who.attributes["wil"], self.scene), "fights on", "gives up"
        )

    def attack(self, actor: Being, target: Being, weapon: Weapon) -> None:
        who, name = actor.who, target.who.name
        chance = who.hec + who.skills.get("melee" if weapon.muscle else "shooting", 0) + weapon.accuracy
        chance += REELING_BONUS * target.reeling - who.pain - _ONE_HANDED * self._lame(actor, ARMS)
        chance -= _WINDED * (self.second > who.attributes["end"] // 5)
        trial = throw("HEC" + f", +{REELING_BONUS} against the reeling" * target.reeling, chance, self.scene)
        if not self.scene.show(
            who, trial, f"is on target at {name} with the {weapon.name}", f"misses {name}"
        ):
            return
        if percent := self.dodge(target):
            damage = wounds.roll_damage(weapon, who, self.scene) * percent // 100
            self.hurt(target, *wounds.land(target.who, damage, self.rules, self.scene), weapon.burning)

    def dodge(self, target: Being) -> int:
        """The percentage of an attack's damage that they take."""
        if not target.actions or target.reeling:
            return 100
        trial = throw("DOD", dod(target.who, self.rules) // (2 if target.prone else 1), self.scene)
        target.actions -= trial.grade != Grade.TRIUMPH
        if trial.passed:
            percent, deed = 0, "dodges without losing an action" if trial.grade == Grade.TRIUMPH else "dodges"
        elif trial.grade == Grade.DISASTER:
            percent, deed = 200, "dodges straight into it, for double damage"
        elif -trial.margin <= GRAZE:
            percent, deed = 50, "nearly dodges, and is grazed"
        else:
            percent, deed = 100, "fails to dodge"
        self.scene.say(target.who, deed, trial.detail, trial.dice)
        return percent

    def hurt(self, target: Being, area: Area, damage: int, burning: bool) -> None:
        who = target.who
        shock = wounds.suffer(who, area, damage, burning, self.scene)
        target.taken += damage
        target.reeling |= shock > Shock.NONE
        if shock == Shock.UNCONSCIOUS:
            target.useless[area] = self.second + who.inverse_end(area)
        if who.dead or (area in VITALS and shock > Shock.STUNNED):
            target.fate = "fallen"
            return
        if shock and area in ARMS and who.weapon:
            target.disarmed |= not self._keeps(target, shock, "keeps hold of the weapon", "drops the weapon")
        if not target.prone and shock and area in LEGS:
            target.prone = not self._keeps(target, shock, "stays upright", "falls down")
        if not target.prone and target.taken > kdt(who, self.rules):
            target.prone = not self._keeps(target, Shock.NONE, "rides out the blow", "is knocked down")

    def _keeps(self, being: Being, shock: Shock, passed: str, failed: str) -> bool:
        """An AGL roll can make up for a blow or a stun, but for nothing worse."""
        if shock > Shock.STUNNED:
            self.scene.say(being.who, failed)
            return False
        return self.scene.show(
            being.who, throw("AGL", being.who.attributes["agl"], self.scene), passed, failed
        )

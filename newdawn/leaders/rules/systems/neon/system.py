"""Neon Twilight."""

from collections.abc import Sequence

from newdawn.core.totals import scaled
from newdawn.leaders.rules.systems.character import Calibre, Condition, Odds, Ordeal, Section, Trial
from newdawn.leaders.rules.systems.neon import character, wounds
from newdawn.leaders.rules.systems.neon.character import MACHINE, NeonCharacter
from newdawn.leaders.rules.systems.neon.combat import Showdown
from newdawn.leaders.rules.systems.neon.schema import NeonRules
from newdawn.leaders.rules.systems.neon.sheet import sheet
from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.skirmish import Ground, Verdict
from newdawn.leaders.rules.systems.system import System


class Neon(System[NeonCharacter, NeonRules]):
    name = "Neon Twilight"
    attribute_range = (-5, 5)
    skill_range = (0, 10)

    def roll_up(self, name: str, calling: str, calibre: Calibre, scene: Scene) -> NeonCharacter:
        rules, task = self.rules, self.rules.tasks[calling]
        attributes = {key: scene.total(2, 6, name) - 7 for key, name in rules.ATTRIBUTES.items()}
        attributes["psyche"] = max(MACHINE + 1, attributes["psyche"])
        attributes[task.attribute] = scene.total(1, 3, "Calling")
        skills = {
            key: scene.total(1, 3, "Skill") + calibre
            for key in ("firearms", "athletics", "alertness", "style")
        }
        for _ in range(2 + calibre):
            skills[scene.choose(list(rules.skills), "Skill")] = scene.total(1, 4, "Skill") + calibre
        if task.skill:
            skills[task.skill] = 2 + calibre + scene.total(1, 2, "Calling")
        flaw = scene.choose([*rules.flaws, *[None] * (1 + len(rules.flaws))], "Flaw")
        return NeonCharacter(name=name, attributes=attributes, skills=skills, flaw=flaw)

    def equip(self, who: NeonCharacter, ware: str) -> None:
        if ware in self.rules.armor:
            who.armor = ware
        else:
            who.weapon = ware

    def boast(self, claimed: int) -> int:
        return 2

    def _added(self, who: NeonCharacter, task: str) -> int:
        rule = self.rules.tasks[task]
        added = character.bonus(who, rule.attribute, rule.skill, self.rules) + rule.modifier
        if rule.audience is None:
            return added
        humanity = scaled(who.attributes["psyche"], 1, 3) * (rule.attribute != "psyche")
        return added + humanity + who.impressions.get(rule.audience, 0)

    def check(self, who: NeonCharacter, task: str, scene: Scene, *, vital: bool = False) -> Trial:
        rules, rule = self.rules, self.rules.tasks[task]
        if rule.audience:
            character.first_impression(who, rule.audience, rules, scene)
        what = character.describe(rule.attribute, rule.skill, rules)
        return character.throw(what, self._added(who, task), rule.difficulty, rules, scene)

    def odds(self, who: NeonCharacter, task: str) -> Odds:
        return character.chance(self._added(who, task), self.rules.tasks[task].difficulty)

    def condition(self, who: NeonCharacter) -> Condition:
        if who.dead:
            return "dead"
        if who.attributes["psyche"] <= MACHINE:
            return "lost"
        if not (who.physical or who.stun):
            return "fit"
        return "down" if wounds.out_cold(who, self.rules) else "hurt"

    def injury(self, who: NeonCharacter) -> int:
        return who.physical + who.stun

    def weapons(self) -> list[str]:
        return list(self.rules.weapons)

    def hit(self, who: NeonCharacter, weapon: str, scene: Scene) -> None:
        arm = self.rules.weapons[weapon]
        wounds.strike(who, arm.damage + scene.total(1, 6, "Degree of success"), arm.stun, self.rules, scene)

    def first_aid(self, who: NeonCharacter, medic: NeonCharacter | None, scene: Scene) -> None:
        wounds.fight_for_life(who, medic, self.rules, scene)

    def treat(self, who: NeonCharacter, remedy: str, medic: NeonCharacter | None, scene: Scene) -> None:
        surgery, trial = self.rules.remedies[remedy], wounds.doctor(medic, self.rules, scene)
        if not scene.show(who, trial, "comes well out of surgery", "is no better for surgery"):
            return
        if surgery.raises:
            who.attributes[surgery.raises] = min(self.attribute_range[1], who.attributes[surgery.raises] + 1)
        else:
            who.physical = max(0, who.physical - 2 * (2 + trial.margin))
        if surgery.psyche:
            wounds.erode(who, surgery.psyche, scene)

    def restore(self, who: NeonCharacter) -> None:
        who.physical = who.stun = 0
        who.dead = who.dying = who.lapsed = False
        who.attributes["psyche"] = max(MACHINE + 1, who.attributes["psyche"])

    def pass_days(self, who: NeonCharacter, days: int, resting: bool, scene: Scene) -> None:
        if who.dead:
            return
        if who.physical or who.stun:
            wounds.mend(who, days, resting, self.rules)
        who.lapsed = False
        if who.flaw and not resting and not self.rules.flaws[who.flaw].in_a_fight:
            who.lapsed = not character.overrides_flaw(who, who.flaw, self.rules, scene)

    def study(self, who: NeonCharacter, skill: str, hours: int, scene: Scene) -> None:
        hours += who.hours.get(skill, 0)
        while (level := who.skills.get(skill, 0) + 1) <= self.skill_range[1]:
            if hours < (needed := level * self.rules.hours_per_level):
                break
            who.skills[skill], hours = level, hours - needed
            scene.say(who, f"reaches {self.rules.skills[skill].name} {level}")
        who.hours[skill] = hours

    def undergo(self, who: NeonCharacter, ordeal: Ordeal, scene: Scene) -> None:
        rules = self.rules
        if ordeal in ("murder", "captivity"):
            trial = character.resist(who, "psyche", rules, scene, rules.average - 2)
            if not scene.show(who, trial, "stays human through it", f"is deadened by the {ordeal}"):
                wounds.erode(who, 1, scene)
        elif ordeal == "rescue" and who.attributes["psyche"] < 0:
            who.attributes["psyche"] += 1
            scene.say(who, "feels a little more human")
        elif ordeal in ("ruins", "battle"):
            trial = character.resist(who, "toughness", rules, scene)
            harm = "is poisoned by the ruins" if ordeal == "ruins" else "is worn out by the battle"
            if not scene.show(who, trial, f"is none the worse for the {ordeal}", harm):
                wounds.suffer(who, min(3, 1 - trial.margin), ordeal == "battle", rules, scene)

    def skirmish(self, sides: Sequence[Sequence[NeonCharacter]], ground: Ground, scene: Scene) -> Verdict:
        return Showdown(sides, ground, self.rules, scene).fight(self.rules.rounds)

    def sheet(self, who: NeonCharacter) -> list[Section]:
        return sheet(who, self.rules)

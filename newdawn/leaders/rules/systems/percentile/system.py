"""The Percentile system: ten attributes, and a body of six areas."""

from collections.abc import Sequence

from newdawn.leaders.rules.systems.character import Calibre, Condition, Odds, Ordeal, Section, Trial
from newdawn.leaders.rules.systems.percentile import wounds
from newdawn.leaders.rules.systems.percentile.character import (
    PercentileCharacter,
    chance,
    roll_attribute,
    throw,
)
from newdawn.leaders.rules.systems.percentile.combat import Melee
from newdawn.leaders.rules.systems.percentile.schema import VITALS, PercentileRules
from newdawn.leaders.rules.systems.percentile.sheet import sheet
from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.skirmish import Ground, Verdict
from newdawn.leaders.rules.systems.system import System

_PAINKILLER = "morphine"
_DULLED_DAYS = 45


class Percentile(System[PercentileCharacter, PercentileRules]):
    name = "Percentile"
    attribute_range = (1, 250)
    skill_range = (0, 60)

    def roll_up(self, name: str, calling: str, calibre: Calibre, scene: Scene) -> PercentileCharacter:
        rules = self.rules
        attributes = {key: roll_attribute(key.upper(), scene) for key in rules.ATTRIBUTES}
        race = scene.choose([key for key, each in rules.races.items() for _ in range(each.share)], "Race")
        kg = attributes["str"] + scene.total(3, 10, "Weight")
        skills = {
            scene.choose(list(rules.skills), "Skill"): scene.total(2, 10, "Skill") for _ in range(2 + calibre)
        }
        skills["shooting"] = skills.get("shooting", 0) + scene.total(1 + calibre, 10, "Shooting")
        if skill := rules.tasks[calling].skill:
            skills[skill] = 10 * calibre + scene.total(2, 10, "Calling")
        return PercentileCharacter(name=name, attributes=attributes, skills=skills, race=race, kg=kg)

    def equip(self, who: PercentileCharacter, ware: str) -> None:
        if ware in self.rules.armor:
            who.armor = ware
        else:
            who.weapon = ware

    def boast(self, claimed: int) -> int:
        return 15

    def _target(self, who: PercentileCharacter, task: str) -> int:
        rule = self.rules.tasks[task]
        looks = who.attributes["apr"] // 10 if rule.attribute == "apl" else 0
        skill = who.skills.get(rule.skill, 0) if rule.skill else 0
        return who.attributes[rule.attribute] + looks + skill + rule.modifier - who.pain

    def check(self, who: PercentileCharacter, task: str, scene: Scene, *, vital: bool = False) -> Trial:
        rule = self.rules.tasks[task]
        what = rule.attribute.upper() + (f" + {self.rules.skills[rule.skill].name}" if rule.skill else "")
        return throw(what, self._target(who, task), scene)

    def odds(self, who: PercentileCharacter, task: str) -> Odds:
        return chance(self._target(who, task))

    def condition(self, who: PercentileCharacter) -> Condition:
        if who.dead:
            return "dead"
        if any(area in who.coma for area in VITALS):
            return "down"
        return "hurt" if who.damage or who.coma or who.addicted else "fit"

    def injury(self, who: PercentileCharacter) -> int:
        return sum(who.damage.values())

    def weapons(self) -> list[str]:
        return list(self.rules.weapons)

    def hit(self, who: PercentileCharacter, weapon: str, scene: Scene) -> None:
        arm = self.rules.weapons[weapon]
        area, damage = wounds.land(who, wounds.roll_damage(arm, None, scene), self.rules, scene)
        wounds.suffer(who, area, damage, arm.burning, scene)

    def first_aid(self, who: PercentileCharacter, medic: PercentileCharacter | None, scene: Scene) -> None:
        wounds.dress(who, medic, scene)

    def treat(
        self, who: PercentileCharacter, remedy: str, medic: PercentileCharacter | None, scene: Scene
    ) -> None:
        if remedy == _PAINKILLER:
            who.dulled_days = _DULLED_DAYS
            will = throw("WIL against addiction", who.attributes["wil"], scene)
            who.addicted |= not scene.show(who, will, "feels no pain", "feels no pain, and is addicted")
        elif scene.show(
            who, wounds.doctor(medic, scene), "responds to treatment", "is no better for treatment"
        ):
            wounds.mend(who, scene.total(2, 10, "Healing"))
            who.coma = {area: days // 2 for area, days in who.coma.items() if days > 1}

    def restore(self, who: PercentileCharacter) -> None:
        who.damage, who.coma = {}, {}
        who.dead = who.addicted = False

    def pass_days(self, who: PercentileCharacter, days: int, resting: bool, scene: Scene) -> None:
        if who.dead:
            return
        if who.damage:
            wounds.mend(who, days * who.brr("torso") // (100 if resting else 200))
        who.coma = {area: left - days for area, left in who.coma.items() if left > days}
        if who.addicted and not who.dulled_days:
            will = throw("WIL against addiction", who.attributes["wil"] - 20 * (not resting), scene)
            who.addicted = not scene.show(who, will, "breaks the habit", "still craves the drug")
        who.dulled_days = max(0, who.dulled_days - days)

    def study(self, who: PercentileCharacter, skill: str, hours: int, scene: Scene) -> None:
        lessons, who.hours[skill] = divmod(who.hours.get(skill, 0) + hours, self.rules.hours_per_lesson)
        name = self.rules.skills[skill].name
        for _ in range(lessons):
            known = who.skills.get(skill, 0)
            trial = throw("LRN", who.lrn - known // 2, scene)
            if scene.show(who, trial, f"gets better at {name}", f"makes no headway in {name}"):
                who.skills[skill] = min(self.skill_range[1], known + 2 * trial.grade)

    def undergo(self, who: PercentileCharacter, ordeal: Ordeal, scene: Scene) -> None:
        if ordeal in ("ruins", "captivity"):
            trial = throw("END", who.attributes["end"], scene)
            if not scene.show(who, trial, f"is none the worse for the {ordeal}", "falls ill"):
                # Sickness weakens, and never kills by itself.
                had = who.damage.get("torso", 0)
                sick = min(had + scene.total(2, 10, "Sickness"), who.at("torso", "hlt") - 1)
                who.damage["torso"] = max(1, had, sick)

    def skirmish(
        self, sides: Sequence[Sequence[PercentileCharacter]], ground: Ground, scene: Scene
    ) -> Verdict:
        return Melee(sides, ground, self.rules, scene).fight(self.rules.rounds)

    def sheet(self, who: PercentileCharacter) -> list[Section]:
        return sheet(who, self.rules)

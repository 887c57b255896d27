"""Edits of leaders. Their dice follow from the world and a seed, so what was previewed is what is kept."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from newdawn.core import lookup, terms
from newdawn.core.orders import Choices, options, word_options
from newdawn.core.schema import Count, Key, Name
from newdawn.core.storage import digest
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, found, require_keys
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.leaders.rules.captivity import list_prisoners
from newdawn.leaders.rules.deceit import true_self
from newdawn.leaders.rules.orders import NONE, leader_options
from newdawn.leaders.rules.posts import has_vacancy, seat
from newdawn.leaders.rules.recruiting import fresh_name, roll_up
from newdawn.leaders.rules.staff import remove_leader, set_deceit
from newdawn.leaders.rules.state import Deceit, Leader
from newdawn.leaders.rules.systems.character import ABLE, GONE, Calibre, Ordeal, Task
from newdawn.leaders.rules.systems.registry import AnySystem
from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.skirmish import Ground

CalibreWord = Literal["poor", "ordinary", "seasoned"]
Score = Annotated[int, Field(strict=True, ge=-999, le=999)]
Attributes = Annotated[dict[Key, Score], *terms.tally("attribute", "score", "{key} {number}")]
Skills = Annotated[dict[Key, Score], *terms.tally("skill", "level", "{key} {number}")]

MAX_GUARDS = 8


def _system(nation: Nation, rules: Ruleset) -> AnySystem:
    if nation.court.system is None:
        raise EditRefusedError(f"{nation.name} can have no leaders.", field="faction")
    return rules.system(nation.court.system)


def _after_harm(leader: Leader, system: AnySystem, scene: Scene) -> None:
    """The dead stay on the roster until the month is played, so that the GM can think again."""
    system.first_aid(leader.character, None, scene)
    condition = system.condition(leader.character)
    scene.narrate(f"{leader.name} is {condition}.")
    if condition not in ABLE:
        leader.form = 0


class CourtEdit(NationEdit):
    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        if nation.court.system is None:
            return {field: [] for field in ("leader", "team", "calling") if field in cls.model_fields}
        system = _system(nation, rules)
        people = leader_options(lookup.in_order(nation.court.people))
        others = [option for option in options(world.factions) if option[0] != nation.id]
        offered = {
            "leader": people,
            "team": people,
            "calling": options(rules.leaders.posts),
            "post": [*options(rules.leaders.posts), (NONE, "No post")],
            "attributes": list(system.rules.ATTRIBUTES.items()),
            "skills": options(system.rules.skills),
            "task": options(system.rules.tasks),
            "gear": options(system.wares()),
            "weapon": [(key, system.wares()[key].name) for key in system.weapons()],
            "ordeal": word_options(Ordeal),
            "remedy": options(system.remedies()),
            "captor": [*others, (NONE, "Nobody")],
            "patron": [*others, (NONE, "Nobody")],
            "foes": [
                (f"{other.id}/{each.id}", f"{each.name} of {other.name}")
                for other in lookup.in_order(world.nations)
                for each in other.court.leaders
            ],
        }
        return {field: each for field, each in offered.items() if field in cls.model_fields}


class DiceEdit(CourtEdit):
    """An edit that is played out with dice."""

    seed: Count = 0
    """The seed of the dice. Another number gives other rolls."""

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        self.played(workspace)

    def played(self, workspace: Workspace) -> Scene:
        world, nation = workspace.world, workspace.nation(self.faction)
        # Names are left out, so that no renaming shifts a roll.
        people = [
            replace(each, character=replace(each.character, name=""))
            for each in lookup.in_order(nation.court.people)
        ]
        scene = Scene.unrecorded(digest([world.secrets.salt, world.month, people, self.seed]))
        self.play(nation, _system(nation, workspace.rules), workspace, scene)
        return scene

    @abstractmethod
    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None: ...


class RollUpLeader(DiceEdit):
    """Make a new character, as a leader or as an applicant."""

    type: Literal["roll_up_leader"] = "roll_up_leader"
    calling: Key
    calibre: CalibreWord = "ordinary"
    name: Name | None = None
    applicant: bool = False

    title = "Roll up a character"

    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None:
        rules = workspace.rules
        require_keys("post", [self.calling], rules.leaders.posts, "calling")
        vacant = has_vacancy(nation.court, self.calling, rules)
        leader = roll_up(nation, self.calling, Calibre[self.calibre.upper()], rules, scene)
        leader.character.name = self.name or leader.name
        if self.applicant:
            leader.waits_until = workspace.world.month + rules.leaders.recruiting.patience - 1
        elif vacant:
            seat(leader, self.calling)
        odds = system.odds(leader.character, rules.leaders.posts[self.calling].task).percent
        scene.narrate(f"{leader.name} ({leader.id}) would pass {odds}% of the checks of that post.")


class ChangeLeader(CourtEdit):
    """Change a character, or remove them. What is left out stays."""

    type: Literal["leader"] = "leader"
    leader: Name
    name: Name | None = None
    attributes: Attributes = {}
    skills: Skills = {}
    """Their skills, as their employer sees them."""
    gear: Key | None = None
    post: Key | None = None
    salary: Count | None = None
    captor: Name | None = None
    """The faction that holds them, or none."""
    patron: Name | None = None
    """The rival that they secretly serve, or none."""
    remove: bool = False

    title = "Change a character"

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        world, system = workspace.world, _system(nation, workspace.rules)
        leader = found("leader", self.leader, nation.court.people, "leader")
        if self.remove:
            remove_leader(nation, world.secrets, leader, world.month, "has gone")
        else:
            self._change_sheet(leader, system)
            self._change_standing(leader, nation, workspace)
        list_prisoners(world.nations, world.secrets)

    def _change_sheet(self, leader: Leader, system: AnySystem) -> None:
        who = leader.character
        require_keys("attribute", self.attributes, system.rules.ATTRIBUTES, "attributes")
        require_keys("skill", self.skills, system.rules.skills, "skills")
        who.name = self.name or who.name
        who.attributes |= self.attributes
        who.skills |= self.skills
        if self.gear:
            require_keys("gear", [self.gear], system.wares(), "gear")
            if refusal := system.refusal(who, self.gear):
                raise EditRefusedError(refusal, field="gear")
            system.equip(who, self.gear)

    def _change_standing(self, leader: Leader, nation: Nation, workspace: Workspace) -> None:
        secrets = workspace.world.secrets
        leader.salary = leader.salary if self.salary is None else self.salary
        if self.post:
            require_keys("post", [self.post], [*workspace.rules.leaders.posts, NONE], "post")
            seat(leader, None if self.post == NONE else self.post)
            leader.waits_until = None
        if self.captor:
            leader.captor, leader.ransom = _rival(self.captor, nation, workspace, "captor"), None
        if self.captor and leader.captor:
            seat(leader, None)
            leader.waits_until, leader.ransom = None, leader.salary * workspace.rules.leaders.ransom_months
        if self.patron:
            had = secrets.deceits.get(nation.id, {}).get(leader.id, Deceit())
            deceit = Deceit(had.skill, had.boast, _rival(self.patron, nation, workspace, "patron"))
            set_deceit(secrets, nation.id, leader.id, deceit)


def _rival(called: str, nation: Nation, workspace: Workspace, field: str) -> str | None:
    if called.casefold() == NONE:
        return None
    if (rival := workspace.nation(called, field)) is nation:
        raise EditRefusedError("Name another faction.", field=field)
    return rival.id


class LeaderDiceEdit(DiceEdit):
    leader: Name

    def whom(self, nation: Nation) -> Leader:
        return found("leader", self.leader, nation.court.people, "leader")


class TryLeader(LeaderDiceEdit):
    """Roll a check, with the skill that they truly have. It changes nothing."""

    type: Literal["test_leader"] = "test_leader"
    task: Key

    title = "Test a character"

    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None:
        require_keys("task", [self.task], system.rules.tasks, "task")
        leader = self.whom(nation)
        who = true_self(leader, workspace.world.secrets.deceits.get(nation.id, {}).get(leader.id))
        scene.narrate(
            f"{system.rules.tasks[self.task].name}: a chance of {system.odds(who, self.task).percent}%."
        )
        trial = system.check(who, self.task, scene)
        scene.say(who, f"rolls a {trial.grade.name.lower()}", trial.detail, trial.dice)


class WoundLeader(LeaderDiceEdit):
    """Hit a character with a weapon, or put them through an ordeal. An orderly gives first aid."""

    type: Literal["wound_leader"] = "wound_leader"
    weapon: Key | None = None
    ordeal: Ordeal | None = None

    title = "Wound a character"

    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None:
        leader = self.whom(nation)
        if not (self.weapon or self.ordeal):
            raise EditRefusedError("Choose a weapon or an ordeal.", field="weapon")
        if system.condition(leader.character) in GONE:
            raise EditRefusedError(f"{leader.name} is past hurting.", field="leader")
        if self.ordeal:
            system.undergo(leader.character, self.ordeal, scene)
        if self.weapon:
            require_keys("weapon", [self.weapon], system.weapons(), "weapon")
            system.hit(leader.character, self.weapon, scene)
        _after_harm(leader, system, scene)


class HealLeader(LeaderDiceEdit):
    """Give a remedy, or days of rest. With neither, all that is not permanent is undone, even death."""

    type: Literal["heal_leader"] = "heal_leader"
    remedy: Key | None = None
    days: Annotated[int, Field(strict=True, ge=1, le=365)] | None = None

    title = "Heal a character"

    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None:
        who = self.whom(nation).character
        if not (self.remedy or self.days):
            system.restore(who)
        elif system.condition(who) in GONE:
            raise EditRefusedError(f"No remedy or rest will help {who.name}. Leave both out.", field="leader")
        if self.remedy:
            require_keys("remedy", [self.remedy], system.remedies(), "remedy")
            system.treat(who, self.remedy, None, scene)
        if self.days:
            system.pass_days(who, self.days, True, scene)
        scene.narrate(f"{who.name} is {system.condition(who)}.")


class StageSkirmish(DiceEdit):
    """Have leaders fight other leaders, or guards, or both. Their wounds are real."""

    type: Literal["skirmish"] = "skirmish"
    team: Annotated[terms.Names, Field(min_length=1, max_length=MAX_GUARDS)]
    foes: Annotated[terms.Names, Field(max_length=MAX_GUARDS)] = ()
    """Leaders on the other side, each as its faction's id and its own, such as f2/L1."""
    guards: Annotated[int, Field(strict=True, ge=0, le=MAX_GUARDS)] = 0
    calibre: CalibreWord = "ordinary"
    """How able the guards are."""
    metres: Annotated[int, Field(strict=True, ge=1, le=500)] = 20
    ambush: Literal["none", "team", "foes"] = "none"
    """The side that takes the other by surprise, if either does."""

    title = "Stage a skirmish"

    def play(self, nation: Nation, system: AnySystem, workspace: Workspace, scene: Scene) -> None:
        team = [found("leader", each, nation.court.people, "team") for each in self.team]
        foes = list(self._foes(workspace))
        if len({id(each) for each in (*team, *foes)}) < len(team) + len(foes):
            raise EditRefusedError("Someone is named twice.", field="team")
        if not (foes or self.guards):
            raise EditRefusedError("Name some foes, or add some guards.", field="guards")
        sides = [[each.character for each in side] for side in (team, foes)]
        for _ in range(self.guards):
            name = fresh_name([each.name for side in sides for each in side], workspace.rules, scene)
            sides[1].append(system.create(name, Task.COMBAT, Calibre[self.calibre.upper()], scene))
        scene.lines.clear()
        verdict = system.skirmish(sides, Ground(self.metres, {"team": 0, "foes": 1}.get(self.ambush)), scene)
        scene.heading("Afterwards")
        if verdict.winner is not None:
            scene.narrate(f"{('The team holds', 'Their foes hold')[verdict.winner]} the field.")
        for each in (*team, *foes):
            _after_harm(each, system, scene)

    def _foes(self, workspace: Workspace) -> Iterator[Leader]:
        for called in self.foes:
            faction, _, leader = called.rpartition("/")
            yield found("leader", leader, workspace.nation(faction, "foes").court.people, "foes")

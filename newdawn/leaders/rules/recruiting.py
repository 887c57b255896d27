"""Recruiting cycles, and the applicants that they bring, some of whom are not what they seem."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from newdawn.core.totals import Total
from newdawn.factions.rules.state import Rival
from newdawn.leaders.rules.posts import asking_salary, system_of
from newdawn.leaders.rules.schema import LeaderRules, LeaderStat
from newdawn.leaders.rules.staff import Staff, remove_leader, set_deceit
from newdawn.leaders.rules.state import Deceit, Leader, LeaderNation, LeaderSecrets, Search
from newdawn.leaders.rules.systems.character import Calibre, Task
from newdawn.leaders.rules.systems.scene import Scene

WEEKS_A_MONTH = 4


def fresh_name(taken: Sequence[str], rules: LeaderRules, scene: Scene) -> str:
    """Returns a name that is not taken. It always rolls twice, so that no renaming can shift a later roll."""
    folded, given = {each.casefold() for each in taken}, rules.leaders.given_names
    first, family = scene.choose(range(len(given)), "Name"), scene.choose(rules.leaders.family_names, "Name")
    for name in (f"{each} {family}" for each in (*given[first:], *given[:first])):
        if name.casefold() not in folded:
            return name
    return f"{name} {len(taken) + 1}"


def roll_up(nation: LeaderNation, calling: str, calibre: Calibre, rules: LeaderRules, scene: Scene) -> Leader:
    """Adds an honest leader to the court."""
    court, system = nation.court, system_of(nation.court, rules)
    name = fresh_name([each.name for each in court.people.values()], rules, scene)
    character = system.create(name, rules.leaders.posts[calling].task, calibre, scene)
    leader = Leader(id=nation.next_id("L"), character=character, calling=calling, salary=0)
    leader.salary = asking_salary(leader, system, rules)
    court.people[leader.id] = leader
    return leader


def add_applicant(
    nation: LeaderNation,
    search: Search,
    month: int,
    factions: Mapping[str, Rival],
    secrets: LeaderSecrets,
    rules: LeaderRules,
    scene: Scene,
) -> Leader:
    """Adds an applicant, who may be a liar or a mole, and can be hired from `month`."""
    recruiting, system = rules.leaders.recruiting, system_of(nation.court, rules)
    lies, spies = (
        scene.total(1, 100, "Honesty") <= percent * (1 + search.urgent)
        for percent in (recruiting.liars, recruiting.moles)
    )
    calibre = scene.choose(recruiting.urgent_calibres if search.urgent else recruiting.calibres, "Calibre")
    # A liar's sheet is made like anyone's, and the truth taken from it, so nothing on it can give them away.
    applicant = roll_up(nation, search.calling, calibre, rules, scene)
    skill = system.rules.tasks[rules.leaders.posts[search.calling].task].skill
    claimed = applicant.character.skills.get(skill, 0) if skill else 0
    deceit = Deceit(skill, min(claimed, system.boast(claimed))) if lies and claimed else Deceit()
    rivals = [each.id for each in factions.values() if each.role == "major" and not each.fallen]
    if spies and (patrons := sorted(set(rivals) - {nation.id})):
        deceit = replace(deceit, patron=scene.choose(patrons, "Patron"))
    set_deceit(secrets, nation.id, applicant.id, deceit)
    applicant.waits_until = month + recruiting.patience - 1
    return applicant


def add_first_applicants(
    nation: LeaderNation,
    month: int,
    factions: Mapping[str, Rival],
    secrets: LeaderSecrets,
    rules: LeaderRules,
) -> None:
    """Gives a new faction its first few applicants."""
    if nation.court.system is None:
        return
    scene = Scene.unrecorded(f"{secrets.salt}/court/{nation.id}")
    for calling in rules.leaders.first_applicants:
        add_applicant(nation, Search(calling, urgent=False), month, factions, secrets, rules, scene)


def run_search(home: Staff, rivals_searching: int) -> None:
    context, court = home.context, home.court
    if (search := court.search) is None:
        return
    if search.ends is None:
        unit = "days" if search.urgent else "weeks"
        span = 1 + context.open_dice.below("leaders/search", f"The {unit} that recruiting takes", 6)
        search = court.search = replace(
            search, ends=context.month + (not search.urgent and span > WEEKS_A_MONTH)
        )
    if search.ends != context.month:
        context.tell("recruiting", "Recruiting will run on into next month.")
        return
    court.search, recruiting = None, context.rules.leaders.recruiting
    check = context.secret_dice.check("leaders/yield", "Recruiting", _prospects(home, rivals_searching))
    if not (check.passed or check.failed):
        return
    count = min(recruiting.most_applicants, 1 + max(0, check.margin) // recruiting.margin_per_applicant)
    # One recorded draw stands for the dozens of dice that make each applicant.
    seed = context.secret_dice.below("leaders/applicants", "Who applies", 2**32)
    scene = Scene.unrecorded(f"{context.secrets.salt}/{seed}")
    names = [
        add_applicant(
            context.nation, search, context.month + 1, context.factions, context.secrets, context.rules, scene
        ).name
        for _ in range(count * check.passed)
    ]
    post = context.rules.leaders.posts[search.calling].name
    context.tell("applicants", f"Applicants for {post}: {', '.join(names) or 'none came'}.")


def _prospects(home: Staff, rivals_searching: int) -> Total:
    context, nation, rules = home.context, home.context.nation, home.context.rules.leaders.recruiting
    contacts = sum(each.trade + each.alliance for each in nation.relations.values())
    skill = 0
    if recruiter := home.best_at(Task.PERSUASION):
        with home.scene(recruiter, "recruit") as scene:
            trial = home.system.check(recruiter.character, Task.PERSUASION, scene)
            scene.show(recruiter.character, trial, "talks up the service", "wins nobody over")
            skill = int(trial.grade)
    return context.effects.total(
        LeaderStat.RECRUITING,
        ("Recruiting", rules.target),
        ("Population", nation.citizens // rules.citizens_per_point),
        ("Facilities", len(nation.economy.structures) // rules.structures_per_point),
        ("Contacts", contacts // rules.contacts_per_point),
        ("Recruiter", skill),
        ("Competition", -(rivals_searching // rules.rivals_per_point)),
    )


def send_applicants_home(home: Staff) -> None:
    context = home.context
    for applicant in home.court.applicants:
        if applicant.waits_until is not None and applicant.waits_until <= context.month:
            remove_leader(context.nation, context.secrets, applicant, context.month, "")

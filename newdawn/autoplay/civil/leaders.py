"""Leaders: filling the posts that pay, looking after the hurt, and training and replacing ministers."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil import missions
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import WEALTH
from newdawn.leaders.rules.orders import Appoint, Dismiss, Hire, Ransom, Recruit, Rest, Teach, Treat, Vet
from newdawn.leaders.rules.posts import at_hand, system_of
from newdawn.leaders.rules.state import Leader
from newdawn.leaders.rules.systems.character import Task

# The Wealth that it wants within reach before it takes anyone on, or spends on more than their health.
_COMFORTABLE = 60
# Percent chances at a post: the least that it hires, that below which it sends the hurt to bed, that above
# which it looks for nobody better, and the gain for which it replaces a minister.
_COMPETENT, _UNFIT, _EXCELLENT, _BETTER = 50, 40, 85, 10
# The most that it pays for a prisoner, in usual ransoms.
_MOST_RANSOMS = 2
# A post must be worth this many times its salary to be filled, and many more to be filled as well as can be.
_WORTH_FILLING, _WORTH_GROOMING = 2, 10


def manage_leaders(survey: Survey) -> None:
    now = survey.now
    court = now.nation.court
    if court.system is None:
        return
    wanted = _posts_wanted(survey)
    busy = {each.id for each in court.leaders if _look_after(now, each, wanted)}
    if now.held(WEALTH) + now.briefing.outlook.credit_limit.value * now.skill.borrowing // 100 < _COMFORTABLE:
        return
    system = system_of(court, now.rules)
    fit = [
        each
        for each in court.leaders
        if each.id not in busy and now.briefing.leaders[each.id].condition == "fit"
    ]
    vacancies = _hire(now, wanted)
    middling = [post for each in fit if (post := _groom(survey, each))] if now.skill.grooms_ministers else []
    if (sought := vacancies or middling) and not court.search and now.attends():
        post = max(sought, key=lambda post: _worth_of(survey, post))
        now.order(
            Recruit(post=post),
            f"Look for a good {now.rules.leaders.posts[post].name}, who would be worth the salary.",
        )
    posts = now.rules.leaders.posts
    missions.employ(
        now,
        [
            each
            for each in fit
            if each.post and posts[each.post].task == Task.INTRIGUE and at_hand(each, system)
        ],
    )


def _worth_of(survey: Survey, post: str) -> float:
    return survey.worth.of_all(survey.now.rules.leaders.posts[post].modifiers)


def _posts_wanted(survey: Survey) -> list[str]:
    """Returns the posts that it wants filled, once for each holder."""
    mind, wanted = survey.now.temperament, list[str]()
    fighters = {
        Task.COMMAND: bool(mind.reach) + (mind.intrigue == "plot"),
        Task.INTRIGUE: bool(mind.reach) + (mind.intrigue != "none") + (mind.intrigue == "plot"),
    }
    for key, post in survey.now.rules.leaders.posts.items():
        pays = _worth_of(survey, key) > post.salary * _WORTH_FILLING
        wanted += [key] * min(post.seats, fighters.get(post.task, pays))
    return wanted


def _odds(now: Situation, leader: Leader) -> int:
    return now.briefing.leaders[leader.id].odds[leader.post or leader.calling]


def _look_after(now: Situation, leader: Leader, wanted: list[str]) -> bool:
    """Returns whether they have been given something to do."""
    if leader.captor:
        most = min(now.spare_wealth // 2, _MOST_RANSOMS * leader.salary * now.rules.leaders.ransom_months)
        if leader.ransom is not None and leader.ransom <= most:
            return now.order(Ransom(leader=leader.id), f"The ransom for {leader.name} is a fair one.")
        return now.rng.chance(10) and now.order(
            Dismiss(leader=leader.id), f"{leader.name} is not likely to come home."
        )
    if now.briefing.leaders[leader.id].condition != "fit":
        wounded = system_of(now.nation.court, now.rules).injury(leader.character)
        with now.because(f"{leader.name} is not fit for work."):
            if wounded:
                now.order(Treat(leader=leader.id))
            if not leader.resting and (not wounded or _odds(now, leader) < _UNFIT):
                now.order(Rest(leader=leader.id))
        return True
    if leader.post is None:
        if len(now.nation.court.holders(leader.calling)) < wanted.count(leader.calling):
            return now.order(
                Appoint(leader=leader.id, post=leader.calling),
                f"{leader.name} has no post, and one is vacant.",
            )
        return now.order(Dismiss(leader=leader.id), f"{leader.name} draws a salary and has no post.")
    failing = _odds(now, leader) < _UNFIT and not leader.resting
    return failing and now.order(Dismiss(leader=leader.id), f"{leader.name} is not up to the post.")


def _hire(now: Situation, wanted: list[str]) -> list[str]:
    """Takes on the best of the applicants that it needs, and returns the posts that are still vacant."""
    court, vacancies = now.nation.court, list(wanted)
    for each in court.leaders:
        if each.calling in vacancies:
            vacancies.remove(each.calling)
    for each in sorted(court.applicants, key=lambda each: -_odds(now, each)):
        if each.calling in vacancies and _odds(now, each) >= _COMPETENT:
            with now.because(
                f"Hire {each.name}, who would make a good {now.rules.leaders.posts[each.calling].name}."
            ):
                if now.order(Hire(leader=each.id)):
                    vacancies.remove(each.calling)
                    now.order(Vet(leader=each.id))
    return vacancies


def _groom(survey: Survey, minister: Leader) -> str | None:
    """Replaces or trains a minister who matters. Returns their post if it should look for a better one."""
    now, key = survey.now, minister.post
    post = now.rules.leaders.posts.get(key or "")
    if not (key and post) or _worth_of(survey, key) < post.salary * _WORTH_GROOMING:
        return None
    rivals = (each for each in now.nation.court.applicants if each.calling == key)
    best = max(rivals, key=lambda each: _odds(now, each), default=None)
    if best and _odds(now, best) >= _odds(now, minister) + _BETTER:
        with now.because(f"{best.name} would make a better {post.name} than {minister.name}."):
            if now.order(Hire(leader=best.id)):
                now.add(Appoint(leader=best.id, post=key))
        return None
    system = system_of(now.nation.court, now.rules)
    if not minister.studying and (skill := system.rules.tasks[post.task].skill):
        now.order(
            Teach(leader=minister.id, skill=skill), f"Study would make {minister.name} a better {post.name}."
        )
    return key if _odds(now, minister) < _EXCELLENT else None

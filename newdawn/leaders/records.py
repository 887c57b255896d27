from collections.abc import Iterable, Iterator

from newdawn.leaders.models import Leader, Mission
from newdawn.leaders.rules.missions import OURS
from newdawn.leaders.rules.posts import system_of
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.leaders.rules.state import Deceit, LeaderNation, LeaderSecrets, Story


def leaders(nation: LeaderNation, secrets: LeaderSecrets, rules: LeaderRules) -> Iterator[Leader]:
    court = nation.court
    for key, leader in court.people.items():
        deceit = secrets.deceits.get(nation.id, {}).get(key, Deceit())
        yield Leader(
            key=key,
            name=leader.name,
            system=court.system or "",
            hired=leader.hired,
            calling=leader.calling,
            post=leader.post or "",
            form=leader.form,
            condition=system_of(court, rules).condition(leader.character),
            salary=leader.salary,
            captor=leader.captor or "",
            overstates=deceit.skill or "",
            patron=deceit.patron or "",
        )


def missions(stories: Iterable[Story]) -> Iterator[Mission]:
    for story in stories:
        if story.kind not in ("month", "battle"):
            yield Mission(kind=story.kind, sent=story.side == OURS, title=story.title, ending=story.ending)

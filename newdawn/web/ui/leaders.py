"""A leader's details, prepared for a page."""

from typing import NamedTuple

from newdawn.factions.rules.conditions import in_words
from newdawn.leaders.rules.posts import Appraisal, system_of
from newdawn.leaders.rules.schema import LeaderRules, Post
from newdawn.leaders.rules.state import Court, Leader
from newdawn.leaders.rules.systems.character import Section, Task


class LeaderCard(NamedTuple):
    leader: Leader
    appraisal: Appraisal
    post: Post
    """The one that they hold, or else the one that they applied for."""
    odds: int
    """At that post."""
    effect: str
    """What their form does this month."""


def card_of(leader: Leader, appraisal: Appraisal, rules: LeaderRules) -> LeaderCard:
    key, form, leading = leader.post or leader.calling, leader.form, rules.leaders.leading
    post = rules.leaders.posts[key]
    effects = [in_words(each.times(form, "")) for each in post.modifiers]
    if post.task == Task.COMMAND:
        stats = {"Initiative": leading.initiative, "Nerve": leading.nerve, "Morale": leading.morale}
        effects += [f"{name} {form * each:+}" for name, each in stats.items() if each]
    return LeaderCard(leader, appraisal, post, appraisal.odds[key], "; ".join(effects) if form else "")


def sheet_of(leader: Leader, court: Court, rules: LeaderRules) -> list[Section]:
    return [section for section in system_of(court, rules).sheet(leader.character) if section.rows]

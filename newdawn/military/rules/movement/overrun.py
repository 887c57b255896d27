"""A token ground force is swept aside by an enemy on the march. No round is fought."""

from collections.abc import Iterable

from newdawn.core.goods import INDUSTRY
from newdawn.core.wording import counted
from newdawn.military.rules.combat.battle_reports import belligerent, file_reports
from newdawn.military.rules.combat.fighter import spot
from newdawn.military.rules.combat.losses import abandon
from newdawn.military.rules.combat.record import BattleReport
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Post, Theatre, fighter_for
from newdawn.research.rules.discoveries import try_stats
from newdawn.research.rules.history import Toll
from newdawn.research.rules.stats import DesignStat


def _on_the_ground(post: Post) -> bool:
    return "ground" in post.military.catalogue[post.force.design].tags


def _charging(post: Post) -> bool:
    military, force = post
    return isinstance(force, Batch) and force.moved and military.catalogue[force.design].holds_ground


def _strength(posts: Iterable[Post]) -> int:
    return sum(
        force.units * military.catalogue[force.design].price[INDUSTRY]
        for military, force in posts
        if isinstance(force, Batch)
    )


def overrun(theatre: Theatre, label: str, posts: list[Post]) -> list[Post]:
    """Sweeps aside a far weaker ground force that a marching enemy meets, and returns its victims."""
    standing = [post for post in posts if not post.evading]
    for victor in dict.fromkeys(post.military for post in standing):
        charge = [post for post in standing if post.military is victor and _charging(post)]
        victims = [post for post in standing if post.military.nation.id in victor.nation.enemies]
        if (
            victims
            and charge
            and all(map(_on_the_ground, victims))
            and _strength(victims) * theatre.rules.combat.overrun <= _strength(charge)
        ):
            _sweep_aside(theatre, label, posts, charge, victims)
            return victims
    return []


def _sweep_aside(
    theatre: Theatre, label: str, posts: list[Post], charge: list[Post], victims: list[Post]
) -> None:
    victor, field = charge[0].military, theatre.field(label, posts)
    assert field is not None
    present = {fighter_for(post, field.landscape, post.military.actual): post for post in posts}
    spot(list(present), field, theatre.rules)
    charging, swept = {id(post.force) for post in charge}, {id(post.force) for post in victims}
    fighters = [fighter for fighter, post in present.items() if id(post.force) in charging | swept]
    fighters.sort(key=lambda each: each.tag)
    victor.context.tell(
        "overran",
        f"Your forces overran a much weaker force at {victor.context.hex_name(label, near=True)}.",
        hex=label,
    )
    lines = []
    for fighter in fighters:
        military, force = post = present[fighter]
        assert isinstance(force, Batch)
        abandoned = passengers = 0
        if id(force) in swept:
            fighter.units, fighter.disabled, fighter.fate = 0, fighter.units, "beaten"
            abandoned = force.heads
            lost = f"and lost {counted(abandoned, 'unit')}"
            military.context.warn(
                "overrun",
                f"{force.id} was overrun at {military.context.hex_name(label, near=True)} "
                f"by {victor.nation.name}, {lost}.",
                hex=label,
                batches=[force.id],
            )
            toll = Toll(disabled=abandoned)
            try_stats(military.context, "overrun", force.design, label, {DesignStat.PROFILE}, toll)
            passengers = abandon(theatre, military, force, "overrun")
        lines.append(belligerent(fighter, post, abandoned, passengers))
    file_reports(theatre, BattleReport(label, [victor.nation.id], lines, [], overrun=True), fighters, {})

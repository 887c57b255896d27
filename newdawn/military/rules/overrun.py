"""A token ground force is swept aside by an enemy on the march. That is no battle."""

from collections.abc import Iterable

from newdawn.core.goods import INDUSTRY
from newdawn.military.rules.losses import abandon
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Post, Theatre


def _on_the_ground(post: Post) -> bool:
    return "ground" in post.command.catalogue[post.force.design].tags


def _charging(post: Post) -> bool:
    command, force = post
    return isinstance(force, Batch) and force.moved and command.catalogue[force.design].holds_ground


def _strength(posts: Iterable[Post]) -> int:
    return sum(
        force.units * command.catalogue[force.design].price[INDUSTRY]
        for command, force in posts
        if isinstance(force, Batch)
    )


def overrun(theatre: Theatre, label: str, posts: list[Post]) -> list[Post]:
    """Returns those that were swept away."""
    standing = [post for post in posts if not post.evading]
    for victor in dict.fromkeys(post.command for post in standing):
        might = _strength(post for post in standing if post.command is victor and _charging(post))
        victims = [post for post in standing if post.command.nation.id in victor.nation.enemies]
        if (
            victims
            and all(map(_on_the_ground, victims))
            and _strength(victims) * theatre.rules.combat.overrun <= might
        ):
            victor.desk.tell("overran", f"Your forces overran a token force at {label}.")
            for command, force in victims:
                assert isinstance(force, Batch)
                command.desk.warn("overrun", f"{force.id} was overrun at {label} by {victor.nation.name}.")
                abandon(theatre, command, force)
            return victims
    return []

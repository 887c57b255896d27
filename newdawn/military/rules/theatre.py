"""Every faction's forces on one map, for the steps of the month in which they meet."""

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from newdawn.atlas.state import Hex
from newdawn.core.dice import Dice
from newdawn.core.lookup import in_order
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import condition
from newdawn.military.rules.combat.fighter import UNLED, Field, Fighter, Leadership, would_fight
from newdawn.military.rules.combat.record import BattleReport
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, Wreck
from newdawn.military.rules.terrain import SURFACE, Landscape, landscape_of, layer_at
from newdawn.military.rules.upkeep import Requisition
from newdawn.research.rules.catalogue import Catalogue


@dataclass(eq=False)
class Military:
    """One faction's forces through a month."""

    context: MilitaryContext
    catalogue: Catalogue
    """Its designs as it believes them to be."""
    requisitions: dict[str, Requisition] = field(default_factory=dict)
    """For the batches that began the month."""
    posts: dict[str, str] = field(default_factory=dict)
    """Where each batch stood before movement."""
    came_from: dict[str, str] = field(default_factory=dict)
    visited: set[str] = field(default_factory=set)
    moods: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    battles: list[BattleReport] = field(default_factory=list)
    leadership: dict[str, Leadership] = field(default_factory=dict)
    """By hex, where a commander is."""
    bombarding: set[str] = field(default_factory=set)
    """The batches that were in place to bombard as the battles began."""

    @cached_property
    def nation(self) -> MilitaryNation:
        return self.context.nation

    @cached_property
    def actual(self) -> Catalogue:
        """Returns the faction's designs with their hidden flaws.

        A rule that lets the owner feel one must also reveal it.
        """
        return self.catalogue.with_flaws(self.context.secrets.flaws.get(self.nation.id, {}))

    @cached_property
    def defences(self) -> list[Structure]:
        """The armed structures that it had when they were first looked for, which is before any can fall."""
        structures = self.nation.economy.structures
        armed = {key for key in {each.design for each in structures.values()} if self.catalogue[key].weapons}
        return in_order({key: each for key, each in structures.items() if each.design in armed})

    def serving(self) -> list[Batch]:
        """The batches that serve this month. Those raised in it serve from the next."""
        batches = self.nation.forces.batches
        return [batches[key] for key in self.requisitions if key in batches]

    def note_flaws_found(self) -> None:
        """Makes the flaws that have just been revealed count for the rest of the month."""
        if self.actual is not self.catalogue:
            self.catalogue.clear()

    def change_morale(self, batch: str, reason: str, amount: int) -> None:
        self.moods.setdefault(batch, []).append((reason, amount))


class Post(NamedTuple):
    """A batch or an armed structure, with its owner."""

    military: Military
    force: Batch | Structure

    @property
    def evading(self) -> bool:
        """Whether it is evading or Broken.

        Such a batch contests nothing, so that its being there unseen never shows in what others can do.
        """
        return isinstance(self.force, Batch) and (self.force.stance == "evade" or self.force.broken)


@dataclass
class Theatre:
    militaries: Mapping[str, Military]
    hexes: Mapping[str, Hex]
    wrecks: dict[str, list[Wreck]]
    rules: MilitaryRules
    dice: Dice
    battles: list[BattleReport] = field(default_factory=list)
    """The GM's reports of the month's battles and overruns, with nothing left out."""

    def posts(self, labels: Container[str] | None = None) -> dict[str, list[Post]]:
        """Returns all that could fight in each hex, or in these. Cargo and helpless batches are left out."""
        posts: dict[str, list[Post]] = {}
        for military in self.militaries.values():
            for force in _forces(military):
                if labels is None or force.hex in labels:
                    posts.setdefault(force.hex, []).append(Post(military, force))
        return posts

    def field(self, label: str, posts: Iterable[Post]) -> Field | None:
        """The battlefield in a hex, or None if no two factions there are at war."""
        present = {post.military.nation.id for post in posts}
        if len(present) < 2:
            return None
        enemies = {key: self.militaries[key].nation.enemies & present for key in sorted(present)}
        return (
            Field(label, landscape_of(self.hexes[label], self.rules), enemies)
            if any(enemies.values())
            else None
        )

    def would_fight(self, posts: Collection[Post], field: Field) -> bool:
        """Whether these forces would fight, either as their owners believe them to be or as they are.

        So a hidden flaw can start a battle, which reveals it. It never averts one, which would not.
        """

        def as_believed() -> list[Fighter]:
            return [fighter_for(post, field.landscape, post.military.catalogue) for post in posts]

        def as_they_are() -> list[Fighter]:
            return [fighter_for(post, field.landscape, post.military.actual) for post in posts]

        return any(would_fight(fighters(), field, self.rules) for fighters in (as_believed, as_they_are))


def _forces(military: Military) -> list[Batch | Structure]:
    forces: list[Batch | Structure] = [each for each in military.serving() if each.units and not each.carrier]
    structures, catalogue = military.nation.economy.structures, military.catalogue
    for structure in military.defences:
        standing = structure.id in structures and condition(structure, catalogue[structure.design])
        if standing and structure.formed < military.context.month:
            forces.append(structure)
    return forces


def fighter_for(post: Post, landscape: Landscape, catalogue: Catalogue) -> Fighter:
    context, force = post.military.context, post.force
    specs, rules = catalogue[force.design], context.rules
    tag, rounds = context.secrets.tag(context.nation.id, force.id), rules.logistics.rounds_carried
    if isinstance(force, Structure):
        return Fighter(
            tag,
            context.nation.id,
            force.id,
            specs,
            SURFACE,
            1,
            rules.morale.start,
            rounds_left=rounds,
            damage=force.damage,
            dug_in=True,
        )
    layer = layer_at(specs, force.layer, landscape, rules)
    # A ship that fires on the land has none of its cover.
    offshore = "naval" in specs.tags and not landscape.depth and force.duty is not None
    return Fighter(
        tag,
        context.nation.id,
        force.id,
        specs,
        layer,
        force.units,
        force.morale,
        experience=force.experience,
        stance="evade" if post.evading else force.stance,
        retreat_at=force.retreat_at,
        rounds_left=max(0, rounds - force.rounds_fired) if specs.weapons else 0,
        damage=force.damage,
        dug_in=layer == SURFACE and force.stance != "attack" and not (force.moved or offshore),
        leadership=post.military.leadership.get(force.hex, UNLED),
    )

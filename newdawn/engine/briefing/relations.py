"""The wars and treaties that every faction knows of."""

from msgspec import Struct

from newdawn.core.lookup import in_order
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World
from newdawn.factions.rules.schema import RelationKind


class PublicRelation(Struct, frozen=True):
    """A war, an alliance or a trade treaty between two factions. Its terms are known only to them."""

    kind: RelationKind
    factions: tuple[str, str]


def public_relations(world: World, rules: Ruleset) -> tuple[PublicRelation, ...]:
    """Returns those of the kinds that the rules make public. Scavengers fight everyone, and are left out."""
    ranks = {each.id: rank for rank, each in enumerate(in_order(world.factions)) if each.role != "scavengers"}
    kinds = sorted(set(rules.diplomacy.public))
    return tuple(
        PublicRelation(kind, (one, other))
        for one in ranks
        if one in world.nations and (relations := world.nations[one].relations)
        for other in sorted(relations.keys() & ranks.keys(), key=ranks.__getitem__)
        if ranks[one] < ranks[other]
        for kind in kinds
        if getattr(relations[other], kind)
    )

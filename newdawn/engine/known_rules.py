"""The ruleset as a faction may know it. This is to the rules what `brief` is to the world."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation
from newdawn.research.rules.schema import PrivateTable

_Entry = tuple[PrivateTable, str]


def known_rules(rules: Ruleset, nation: Nation) -> Ruleset:
    """Returns the public rules, with the private entries that are for this faction or that it has met.

    It reads only the nation, so what a faction knows needs no record of its own and follows a rollback.
    """
    if not (rules.audiences or rules.hidden_flaws):
        return rules
    private = {(table, key): who for table, entries in rules.private.items() for key, who in entries.items()}
    own = frozenset(entry for entry, audience in private.items() if nation.id in audience)
    met = frozenset(private.keys() & _met(nation))
    return _narrowed(rules, nation.id if own else "", own | met)


def public_rules(rules: Ruleset) -> Ruleset:
    """Returns the rules that everybody knows."""
    return _narrowed(rules, "", frozenset()) if rules.audiences or rules.hidden_flaws else rules


def _met(nation: Nation) -> Iterator[_Entry]:
    """Yields each entry that the nation's own state names, since its pages must be able to look them up."""
    for metacap in nation.research.metacaps.values():
        yield from (("caps", key) for key in metacap.caps)
        yield from (("flaws", defect.flaw) for defect in metacap.flaws)
    for deal in nation.deals.values():
        for offered in (*deal.give.metacaps, *deal.get.metacaps):
            yield from (("caps", key) for key in offered.caps)
            yield from (("flaws", key) for key in offered.flaws)
    for design in nation.research.designs.values():
        yield from (("materials", key) for key in design.materials)
    for dossier in nation.dossiers.values():
        yield from (("caps", key) for key in dossier.caps)
    yield from (("traits", key) for key in nation.traits)
    yield from (("events", incident.event) for incident in nation.incidents)


# Other caches know a ruleset by its identity, so equal knowledge must give the same object.
@lru_cache(maxsize=256)
def _narrowed(rules: Ruleset, faction: str, known: frozenset[_Entry]) -> Ruleset:
    def is_known(table: PrivateTable, key: str) -> bool:
        return rules.is_for(None, table, key) or (table, key) in known

    def entries(table: PrivateTable) -> dict[str, Any]:
        return {key: entry for key, entry in getattr(rules, table).items() if is_known(table, key)}

    audiences: dict[PrivateTable, dict[str, tuple[str, ...]]] = {}
    for table, key in sorted(known):
        audiences.setdefault(table, {})[key] = (faction,) if rules.is_for(faction, table, key) else ()
    if audiences == rules.audiences and not rules.hidden_flaws:
        return rules
    events, traits = entries("events"), entries("traits")
    for key, event in events.items():
        if event.sequel and event.sequel not in events:
            events[key] = event.model_copy(update={"sequel": None})
    for key, trait in traits.items():
        excludes = tuple(each for each in trait.excludes if each in traits)
        traits[key] = trait.model_copy(update={"excludes": excludes})
    return rules.model_copy(
        update={
            "caps": entries("caps"),
            "warheads": {key: each for key, each in rules.warheads.items() if is_known("caps", key)},
            "flaws": entries("flaws"),
            "materials": entries("materials"),
            "traits": traits,
            "events": events,
            "audiences": audiences,
            "hidden_flaws": {},
        }
    )

"""The one exit to the public: all that somebody with no faction may know, and nothing else."""

from typing import Literal

from msgspec import Struct

from newdawn.atlas.old_world import OldWorld
from newdawn.atlas.places import plain_name
from newdawn.atlas.state import Hex, Place, Region
from newdawn.core.calendar import Calendar
from newdawn.core.lookup import in_order
from newdawn.engine.briefing.relations import PublicRelation, public_relations
from newdawn.engine.custom_figures import figure_value
from newdawn.engine.known_rules import public_rules
from newdawn.engine.map_knowledge import old_map_of
from newdawn.engine.plot_state import PublicNews
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import score
from newdawn.engine.world import Verdict, World
from newdawn.factions.rules.schema import RelationKind
from newdawn.factions.rules.state import Rival
from newdawn.research.rules.catalogue import Catalogue

MapDetail = Literal["none", "terrain", "borders"]
StandingsDetail = Literal["none", "ranks", "scores", "figures"]


class PublicEvent(Struct, frozen=True):
    """A world event of which every standing faction has been warned. It strikes in the coming month."""

    key: str
    name: str
    text: str


class PublicHex(Struct, frozen=True):
    terrain: str
    features: tuple[str, ...]
    owner: str | None

    def as_hex(self) -> Hex:
        return Hex(self.terrain, self.features, self.owner)


class PublicMap(Struct, frozen=True):
    """The map, with no forces, structures, reserves or contamination."""

    hexes: dict[str, PublicHex]
    places: dict[str, Place]
    regions: tuple[Region, ...]
    capitals: dict[str, str]
    """The hex of each faction's capital. It is empty unless borders are shown."""
    credit: str


class PublicStanding(Struct, frozen=True):
    """A major faction's place by score. Factions that tie share a rank. What is not shown is null."""

    faction: str
    rank: int
    score: int | None = None
    hexes: int | None = None
    citizens: int | None = None
    custom_figures: dict[str, int] = {}
    """By name, those of the GM's own figures that every faction is shown."""


class PublicView(Struct, frozen=True, kw_only=True):
    month: int
    """The month that is about to be played."""
    calendar: Calendar
    factions: dict[str, Rival]
    public_kinds: tuple[RelationKind, ...]
    """The kinds of relation that the rules make public."""
    relations: tuple[PublicRelation, ...]
    events: tuple[PublicEvent, ...]
    news: tuple[PublicNews, ...]
    """All that the plot has made public so far."""
    last_month: int | None
    """The month after which the best score wins, in a game that is won so."""
    verdict: Verdict | None
    old_map_is_known: bool
    """Every faction has the map of the terrain. In a game with full fog, none does."""
    map: PublicMap | None
    standings: tuple[PublicStanding, ...]


def public_view(
    world: World, rules: Ruleset, *, map: MapDetail = "none", standings: StandingsDetail = "none"
) -> PublicView:
    """Returns what every standing faction knows, and as much of the map and standings as is asked for."""
    return PublicView(
        month=world.month,
        calendar=world.calendar,
        factions=world.factions,
        public_kinds=rules.diplomacy.public,
        relations=public_relations(world, rules),
        events=_events(world, rules),
        news=tuple(world.public_news),
        last_month=world.victory.last_month if world.victory.kind == "score" else None,
        verdict=world.verdict,
        old_map_is_known=bool(world.old_world.map.columns),
        map=None if map == "none" else _borders(world) if map == "borders" else _terrain(world, rules),
        standings=() if standings == "none" else _standings(world, rules, standings),
    )


def _events(world: World, rules: Ruleset) -> tuple[PublicEvent, ...]:
    """An event of one nation stays private even if, by chance, it strikes them all."""
    warned = [
        {incident.event for incident in world.nations[rival.id].incidents if incident.announced}
        for rival in world.factions.values()
        # Rebels rise after the month's events are drawn.
        if not rival.fallen and rival.role != "scavengers" and not _has_just_risen(world, rival)
    ]
    return tuple(
        PublicEvent(key, event.name, event.text)
        for key in sorted(set.intersection(*warned) if warned else ())
        if (event := public_rules(rules).events.get(key)) and event.scope == "world"
    )


def _has_just_risen(world: World, rival: Rival) -> bool:
    war = world.nations[rival.id].civil_war
    return rival.role == "rebels" and war is not None and war.since == world.month - 1


def _borders(world: World) -> PublicMap:
    hexes = {label: PublicHex(each.terrain, each.features, each.owner) for label, each in world.hexes.items()}
    capitals = {key: nation.capital for key, nation in world.nations.items() if nation.territory}
    return PublicMap(hexes, _plainly_named(world.places), world.regions, capitals, world.credit)


def _terrain(world: World, rules: Ruleset) -> PublicMap:
    """Returns the old map, which does not show where anybody lives. A game with full fog is given one."""
    old = world.old_world
    if not old.map.columns:
        old = OldWorld(old_map_of(world, rules), world.places, world.regions)
    hexes = {label: PublicHex(each.terrain, each.features, None) for label, each in old.map.items()}
    return PublicMap(hexes, _plainly_named(old.places), old.regions, {}, world.credit)


def _plainly_named(places: dict[str, Place]) -> dict[str, Place]:
    return {label: Place(plain_name(label, place), place.population) for label, place in places.items()}


def _standings(world: World, rules: Ruleset, detail: StandingsDetail) -> tuple[PublicStanding, ...]:
    nations = [world.nations[each.id] for each in in_order(world.factions) if each.role == "major"]
    nations = [nation for nation in nations if not world.factions[nation.id].fallen]
    scores = {each.id: score(each, Catalogue(each.research, rules), rules).value for each in nations}
    return tuple(
        PublicStanding(
            nation.id,
            rank=1 + sum(other > scores[nation.id] for other in scores.values()),
            score=None if detail == "ranks" else scores[nation.id],
            hexes=len(nation.territory) if detail == "figures" else None,
            citizens=nation.citizens if detail == "figures" else None,
            custom_figures=_custom_figures(world, nation.id) if detail == "figures" else {},
        )
        for nation in sorted(nations, key=lambda nation: -scores[nation.id])
    )


def _custom_figures(world: World, faction: str) -> dict[str, int]:
    figures = world.secrets.custom_figures
    shown = sorted((each.name, key) for key, each in figures.items() if each.shown == "all")
    return {name: figure_value(world.secrets, key, faction).value for name, key in shown}

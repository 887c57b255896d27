"""World events and timed modifiers.

An event is drawn as one month ends and strikes as the next begins. So its victim plans in full
knowledge of it, and the forecast of that month includes it.
"""

from collections.abc import Iterable, Mapping, Sequence

from newdawn.atlas.places import Places, place_name
from newdawn.atlas.state import Reserve
from newdawn.core.dice import SEALED, Cup, Dice
from newdawn.core.modifiers import Modifier
from newdawn.core.orders import unknown
from newdawn.core.totals import Total, scaled
from newdawn.core.wording import counted
from newdawn.economy.rules.structures import wear
from newdawn.engine.schema import Ruleset, Scope, WorldEvent
from newdawn.engine.stats import modifier_faults
from newdawn.engine.world import Incident, Nation, NationContext, World
from newdawn.engine.worldgen.setup import MAX_MONTHS
from newdawn.factions.rules.conditions import impose, in_words
from newdawn.factions.rules.population import RATE, change_citizens
from newdawn.factions.rules.state import Condition
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.technology import gain_points


def add_timed_modifier(
    world: World, faction: str, label: str, modifiers: Sequence[Modifier], months: int, rules: Ruleset
) -> Condition:
    """Gives a faction timed modifiers from the month about to be played, or raises ValueError."""
    faults = list(modifier_faults(modifiers, rules))
    if not modifiers:
        faults.append("Name at least one modifier.")
    if not 1 <= months <= MAX_MONTHS:
        faults.append(f"A timed modifier lasts 1 to {MAX_MONTHS} months.")
    if faults:
        raise ValueError(" ".join(faults))
    return impose(_standing(world, faction), label, modifiers, world.month + months - 1)


def trigger_event(
    world: World, key: str, rules: Ruleset, factions: Iterable[str] | None = None, label: str | None = None
) -> None:
    """Sets an event to strike the factions named, or else all, as the coming month begins.

    `label` is its hex, or else each one's capital.
    """
    if key not in rules.events:
        raise ValueError(unknown("event", key, rules.events).message)
    nations = [_standing(world, each) for each in dict.fromkeys(factions or _exposed(world))]
    if label and (stranger := next((each for each in nations if label not in each.territory), None)):
        raise ValueError(f"{label} is not a hex of {stranger.name}.")
    for nation in nations:
        _befall(nation, Incident(key, label or nation.capital), world.month, rules)


def _standing(world: World, faction: str) -> Nation:
    if faction not in world.nations:
        raise ValueError(f"There is no faction {faction}.")
    if world.factions[faction].fallen:
        raise ValueError(f"The nation of {world.factions[faction].name} has fallen.")
    return world.nations[faction]


def _exposed(world: World) -> list[str]:
    return [key for key, rival in world.factions.items() if not rival.fallen and rival.role != "scavengers"]


def _befall(nation: Nation, incident: Incident, first_month: int, rules: Ruleset) -> None:
    event = rules.events[incident.event]
    nation.incidents.append(incident)
    if event.modifiers:
        impose(nation, event.name, event.modifiers, first_month + event.months - 1)


def news(incident: Incident, rules: Ruleset, places: Places) -> str:
    """The text that announces an event: its story, and exactly what it does."""
    event, goods, at = rules.events[incident.event], rules.goods, place_name(incident.hex, places)
    span = f"{event.months} months" if event.months > 1 else "a month"
    effects = [
        *(f"{in_words(each)} for {span}" for each in event.modifiers),
        *(f"{amount:+} {goods[good].name}" for good, amount in event.goods.items()),
        *(f"{percent}% of {goods[good].name} lost" for good, percent in event.spoils.items()),
        *([f"{event.citizens:+} to Citizens for each {RATE:,}"] if event.citizens else []),
        *(
            f"{counted(points, 'point')} of {rules.technology[key].name}"
            for key, points in event.technology.items()
        ),
        *([f"{event.damage}% damage to the structures at {at}"] if event.damage else []),
        *(f"{rules.contaminants[kind].name} at {at}" for kind in event.contamination),
        *(f"a reserve of {size} {goods[good].name} at {at}" for good, size in event.reserves.items()),
    ]
    return f"{event.name}. {event.text}" + (f" ({'; '.join(effects)}.)" if effects else "")


def draw_events(world: World, contexts: Mapping[str, NationContext], rules: Ruleset, dice: Dice) -> None:
    if not world.eventful or world.month < rules.fortune.first_month:
        return
    exposed = [contexts[key] for key in _exposed(world) if key in contexts]
    season = world.calendar.month_of_year(world.month + 1)
    if key := _draw(dice.cup(SEALED, "world"), "world", season, rules):
        for context in exposed:
            _announce(context, key, _site(context, key))
    for context in exposed:
        # Until an event comes of it, the roll concerns nobody.
        if key := _draw(dice.cup(SEALED, context.nation.id), "nation", season, rules):
            _announce(context, key, _site(context, key))


def _deck(scope: Scope, season: int, rules: Ruleset) -> tuple[str, ...]:
    return tuple(
        key
        for key, event in sorted(rules.events.items())
        if event.scope == scope and (not event.season or season in event.season)
        for _ in range(event.weight)
    )


def _draw(cup: Cup, scope: Scope, season: int, rules: Ruleset) -> str | None:
    deck = _deck(scope, season, rules)
    calm = Total.of([("A quiet month", getattr(rules.fortune.calm, scope))])
    if deck and cup.check("event", f"Whether a {scope} event occurs", calm).failed:
        return cup.choose("event/which", f"Which {scope} event occurs", deck)
    return None


def _site(context: NationContext, key: str) -> str:
    nation, event = context.nation, context.rules.events[key]
    built = sorted({each.hex for each in nation.economy.structures.values()}) if event.damage else []
    if not (event.local and nation.territory):
        return nation.capital
    return context.secret_dice.choose(
        f"event/{key}/where", f"Where {event.name} occurs", built or nation.territory
    )


def _announce(context: NationContext, key: str, label: str) -> None:
    incident = Incident(key, label, announced=True)
    _befall(context.nation, incident, context.month + 1, context.rules)
    _tell(context, incident)
    context.tell_gm("world_event", f"{context.rules.events[key].name} strikes next month.")


def _tell(context: NationContext, incident: Incident) -> None:
    """A private event has a kind of its own, so that nothing that reprints world events takes it for one."""
    kind = "world_event" if context.rules.is_for(None, "events", incident.event) else "secret_event"
    context.tell(kind, news(incident, context.rules, context.places))


def strike(context: NationContext) -> list[Incident]:
    """Applies the one-off effects of the events that are due.

    Returns their sequels, to be announced later.
    """
    due, context.nation.incidents = context.nation.incidents, []
    sequels = []
    for incident in due:
        event = context.rules.events[incident.event]
        if not incident.announced:
            _tell(context, incident)
        _strike_nation(context, event)
        if incident.hex in context.nation.territory:
            _strike_hex(context, event, incident.hex)
        if event.sequel:
            sequels.append(Incident(event.sequel, incident.hex))
    return sequels


def announce_sequels(context: NationContext, sequels: Iterable[Incident]) -> None:
    for incident in sequels:
        _announce(context, incident.event, incident.hex)


def _strike_nation(context: NationContext, event: WorldEvent) -> None:
    ledger = context.ledger
    for good, percent in event.spoils.items():
        ledger.post(good, -scaled(max(0, ledger.held(good)), percent), event.name)
    ledger.receive(event.goods, event.name)
    if event.citizens:
        change_citizens(context, event.name, scaled(context.nation.citizens, event.citizens, RATE))
    for key, points in event.technology.items():
        gain_points(context, key, points)


def _strike_hex(context: NationContext, event: WorldEvent, label: str) -> None:
    place, catalogue = context.hexes[label], Catalogue(context.nation.research, context.rules)
    for structure in context.nation.economy.structures.values():
        if structure.hex == label and event.damage:
            wear(structure, catalogue[structure.design], event.damage)
    for kind, level in event.contamination.items():
        place.contamination[kind] = max(level, place.contamination.get(kind, 0))
    for resource, size in event.reserves.items():
        reserve = place.reserves.setdefault(resource, Reserve(0, 0))
        reserve.left += size
        reserve.size += size

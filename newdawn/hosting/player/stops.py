"""What makes a game that is running on stop for its player. It reads only the player's own briefings."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.kinds import kind_of
from newdawn.engine.forecast.warnings import Concern, look_ahead
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.hosting.player.advice import needs

GRAVE = 30
"""The weight in a report from which an event stops the game."""

# These leave something to decide whatever they weigh, and a report's heading does not say what.
_ALSO = {
    "battle": "A battle was fought",
    "raided": "Raiders are plundering your land",
    "overrun": "Your troops were overrun",
    "arrived": "Troops have arrived",
    "route_blocked": "A march is blocked",
    "order_skipped": "An order was skipped",
    "reserve_found": "Your prospectors have found something",
}
# These are told again each month for as long as they last, and stop the game only as they begin.
_LASTING = {"raided", "blockaded", "bombarded", "debt", "contamination_spread"}


class Stop(Struct, frozen=True):
    """One reason for stopping. `kind` is an event's or a concern's, or else `sighting`."""

    kind: str
    text: str


def stops(before: Briefing, orders: Sequence[Order], after: Briefing, rules: Ruleset) -> list[Stop]:
    """Return what needs the player after a month. `orders` are those that it was played with."""
    sighted, concerns = list(_sightings(before, after)), _new_concerns(before, orders, after, rules)
    # Troops that are first seen on the border would be told of twice.
    others = (each for each in concerns if not (sighted and each.kind == "enemy"))
    return list(dict.fromkeys([*_events(before, after), *sighted, *others]))


def _events(before: Briefing, after: Briefing) -> Iterator[Stop]:
    if after.report is None:
        return
    yield from (Stop("plot", f"The story goes on: {episode.title}.") for episode in after.report.plot)
    known = _LASTING.intersection(each.kind for each in before.report.events) if before.report else set()
    for event in (each for each in after.report.events if each.kind not in known):
        kind = kind_of(event.kind)
        # The gazette's news is of others. If it touches the player, it also brings a concern.
        is_grave = kind.weight >= GRAVE and kind.page != "gazette" and event.kind != "plot"
        if is_grave or event.kind in _ALSO:
            yield Stop(event.kind, f"{_ALSO.get(event.kind, kind.title)}.")


def _sightings(before: Briefing, after: Briefing) -> Iterator[Stop]:
    """Yield a stop for each enemy whose troops are seen for the first time."""
    known = {each.tag for seen in before.nation.forces.observations.values() for each in seen.contacts}
    enemies, places = after.nation.enemies, dict[str, str]()
    for label, seen in sorted(after.nation.forces.observations.items()):
        for each in seen.contacts:
            if each.faction in enemies and each.armed and each.propulsion and each.tag not in known:
                places.setdefault(each.faction, after.hex_name(label, near=True))
    for faction, place in places.items():
        yield Stop("sighting", f"Enemy troops are in sight at {place}: {after.factions[faction].name}.")


def _new_concerns(
    before: Briefing, orders: Sequence[Order], after: Briefing, rules: Ruleset
) -> Iterator[Stop]:
    """A player who ran on past a warning is not stopped by it again, unless it is a danger at home."""
    accepted = set(map(_key, needs(before, orders, look_ahead(before, orders, rules), 0, rules)))
    for concern in needs(after, [], look_ahead(after, [], rules), 0, rules):
        is_pressing = concern.gravity == "danger" and concern.kind != "enemy"
        if is_pressing or (concern.gravity != "advice" and _key(concern) not in accepted):
            yield Stop(concern.kind, concern.text)


def _key(concern: Concern) -> tuple[object, ...]:
    """An offer has no subject, so only its words tell it from another."""
    return concern.kind, concern.gravity, concern.text if concern.kind == "offer" else concern.subject

"""The free nations and spare starts of a game, as somebody who is joining may see them."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.atlas.hexes import distance
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Faction, Scenario, Start
from newdawn.games.models import Game, Invitation, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.seats.joining import open_seats
from newdawn.hosting.setup.choices import opening_rules
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.openings import opening_scenario

NEARBY = 3
"""How many hexes from a capital count as its surroundings."""


class Site(Struct):
    """Where a nation begins, as the old world's maps show it.

    `place` is null if the hex has no name. `terrain` counts the hexes within three of it, by terrain.
    """

    hex: str
    place: str | None
    region: str | None
    terrain: dict[str, int]
    towns: list[str]


class FreeNation(Struct):
    """`capital` is null once the game has started, and where geography is not known to all.

    `fixed` is true if the nation is already made, so that its player does no point buy. It is null
    once the game has started.
    """

    faction: str
    name: str
    capital: Site | None = None
    fixed: bool | None = None


class Vacancies(Struct):
    """`starts` are the spare ones, to which a player may move their nation until the game starts."""

    nations: list[FreeNation]
    starts: list[Site] = []
    title: str = ""
    opening: str = ""


def vacancies_of(game: Game) -> Vacancies:
    return _describe(game, list(open_seats(game)))


def offered_by(invitation: Invitation) -> Vacancies | None:
    """Return what an invitation lets its user pick from, if it leaves them a choice."""
    is_open = invitation.role == Invitation.Role.PLAYER and invitation.seat is None
    return vacancies_of(invitation.game) if is_open else None


def _describe(game: Game, seats: list[Seat]) -> Vacancies:
    scenario = _scenario(game)
    if scenario is None:
        return Vacancies([FreeNation(seat.faction, seat.name) for seat in seats])
    rules = opening_rules(game)
    listed = ((seat.faction, scenario.factions.get(seat.faction)) for seat in seats)
    nations = [_nation(key, each, scenario, rules) for key, each in listed if each and not each.fallen]
    starts = [_site(start.hex, scenario, rules) for start in _spare_starts(scenario, rules)]
    return Vacancies(nations, starts, scenario.title, scenario.opening)


def prospect_of(seat: Seat) -> Vacancies:
    """Describe a seat's own nation, and the spare starts, while its game is in the lobby."""
    return _describe(seat.game, [seat])


def take_start(seat: Seat, label: str, *, by: User) -> None:
    """Move a seat's nation to a spare start, which leaves its own start spare."""

    def move(scenario: Scenario, rules: Ruleset) -> Scenario:
        faction = scenario.factions[seat.faction]
        if faction.start == label:
            return scenario
        if any(place.owner == seat.faction for place in scenario.hexes.values()):
            raise RefusedError(f"{faction.name} has land of its own, so only a GM can move it.")
        if label not in [start.hex for start in _spare_starts(scenario, rules)]:
            raise RefusedError("That start is not free. Somebody may have just taken it, so choose another.")
        scenario.factions[seat.faction] = replace(faction, start=label)
        return scenario

    change_scenario(seat.game, move, by=by, note=f"Chose another start for {seat.name}.")


def _scenario(game: Game) -> Scenario | None:
    if game.started:
        return None
    try:
        return opening_scenario(game)
    except RefusedError:
        return None


def _nation(key: str, faction: Faction, scenario: Scenario, rules: Ruleset) -> FreeNation:
    is_shown = scenario.known_geography and scenario.state is None
    capital = _site(faction.start, scenario, rules) if is_shown and faction.start else None
    return FreeNation(key, faction.name, capital, faction.point_buy is not None)


def _spare_starts(scenario: Scenario, rules: Ruleset) -> list[Start]:
    if scenario.state or not scenario.known_geography:
        return []
    held = scenario.owners().keys()
    return [
        start
        for start in scenario.starts
        if start.home
        and held.isdisjoint(start.hexes)
        and not any(rules.terrain[scenario.hexes[label].terrain].water for label in start.hexes)
    ]


def _site(label: str, scenario: Scenario, rules: Ruleset) -> Site:
    near = [each for each in scenario.hexes if distance(label, each) <= NEARBY]
    terrain = Counter(rules.terrain[scenario.hexes[each].terrain].name for each in near)
    towns = [scenario.places[each] for each in near if each != label and each in scenario.places]
    return Site(
        hex=label,
        place=scenario.places[label].name if label in scenario.places else None,
        region=next((region.name for region in scenario.regions if label in region.hexes), None),
        terrain=dict(terrain.most_common()),
        towns=[town.name for town in sorted(towns, key=lambda town: -town.population)[:3]],
    )

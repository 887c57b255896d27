"""The maps, nations and opening texts of the scenarios that come with the game.

Each function takes a number of seats and a seed, and raises ValueError if that many do not fit.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from newdawn.core.names import namesake
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.choices import with_setup
from newdawn.engine.scenario.document import OnEarth, Scenario, Start
from newdawn.engine.scenario.factions import new_factions
from newdawn.engine.scenario.generated import generated_scenario
from newdawn.engine.scenario.geography.earth import earth_scenario
from newdawn.engine.scenario.geography.grid import USUAL_HEXES
from newdawn.engine.scenario.geography.window import NAMED_WINDOWS
from newdawn.engine.scenario.playable.steps import make_playable
from newdawn.engine.scenario.shipped_plots import with_shipped_plot
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import Setup

MAX_SEATS = 24

# Each nation with its capital. A game with fewer seats takes the first of them.
EUROPEAN_NATIONS = {
    "Communes of the Seine": "Paris",
    "Amber Road League": "Vilnius",
    "Danube Federation": "Bucharest",
    "Republic of the Meseta": "Madrid",
    "Dnieper Grain Union": "Kyiv",
    "New Hansa": "Hamburg",
    "Fjord Cantons": "Oslo",
    "Volga Railway Authority": "Moscow",
}
AMERICAN_NATIONS = {
    "Delta Levee Board": "Memphis",
    "Headwaters Cooperative": "Minneapolis",
    "Chinook Charter": "Calgary",
    "Salt River Compact": "Phoenix",
    "Sierra Madre Republic": "Monterrey",
    "Harbor Commonwealth": "New York",
    "Front Range Command": "Denver",
    "Cascade Assembly": "Vancouver",
}
ISLAND_NATIONS = (
    "Lighthouse Keepers",
    "Pearl Coast League",
    "Breakwater Republic",
    "Windward Company",
    "Tidewater Commune",
    "Ferry Guild",
)
RIVAL_NATIONS = ("Dam Wardens", "Granary League")

_EUROPE = """\
It is March 2061, and for the first time in nineteen years the spring sowing will leave something over.

Nobody agrees on who fired first. The grid failed in an afternoon, the ports within a month, and the hard \
winters did the rest. Those who lived did so behind the ring roads of a few old cities, where somebody kept \
a pump running and somebody else kept a list.

Last autumn the radios began to answer one another. There are other governments, and each has its own idea \
of where the borders used to be. The old atlases still show every river and town. They do not show who is \
there now, or which ruins are still hot.

The governments have agreed on one thing. In five years they will meet in congress, and the strongest will \
take the chair."""

_NORTH_AMERICA = """\
It is April 2064, and the interstates are open again to anyone who can clear them.

The continent was too large to die all at once. It came apart a watershed at a time, as the fuel stopped \
coming and each city learned how far a truck can go on what is left in the tank. A few held on to a dam, a \
refinery or a rail yard, and those are now called nations.

Between them lie a thousand miles of empty towns, standing grain gone wild, and camps of people who answer \
to nobody. All of it belongs to whoever walks out and stays.

The first nation to hold enough of that land will be too large to be refused."""

_ARCHIPELAGO = """\
It is May 2090. These islands were hills when your grandparents were born.

The sea took the lowlands in a single lifetime, and the wars over what stayed dry took the ships. Since then \
each island has kept to itself, with its own wells, its own quarrels and its own raiders in the ruins.

On a clear day you can see smoke across the water. The slipways are being repaired over there, too.

There is time to put your own island in order, but not much land to spare when you have. In six years the \
islands will choose one flag for their harbours, and it will be that of the strongest."""

_DUEL = """\
It is September 2058, and there are two governments on an island that can feed one.

They were a single relief committee until the winter when the engineers locked the dam and the farmers \
locked the granary. Each has since learned to do without the other, and neither has forgiven it.

A ship from the mainland has called, the first in years. Its captain will be back in two years, and will \
treat with whichever of you is then the stronger."""


def europe(seats: int, seed: int) -> Scenario:
    setup = Setup(first_month=3, first_year=2061, victory="score", last_month=60)
    scenario = replace(_on_earth("Europe", EUROPEAN_NATIONS, setup, seats, seed), opening=_EUROPE)
    return with_shipped_plot(scenario, "europe")


def north_america(seats: int, seed: int) -> Scenario:
    # Twice an equal share, which is a quarter for the usual eight.
    share = max(15, min(60, 200 // max(1, seats)))
    setup = Setup(first_month=4, first_year=2064, victory="land", land_share=share)
    scenario = _on_earth("North America", AMERICAN_NATIONS, setup, seats, seed)
    return replace(scenario, opening=_NORTH_AMERICA)


def archipelago(seats: int, seed: int) -> Scenario:
    setup = Setup(map_shape="archipelago", first_month=5, first_year=2090, victory="score", last_month=72)
    scenario = generated_scenario(standard_ruleset(), seed, _names(ISLAND_NATIONS, seats), setup)
    return replace(scenario, title="The Archipelago", opening=_ARCHIPELAGO)


def duel(seats: int, seed: int) -> Scenario:
    if seats != len(RIVAL_NATIONS):
        raise ValueError(f"The duel is for two factions, not {seats:,}.")
    setup = Setup(first_month=9, first_year=2058, victory="score", last_month=24)
    scenario = generated_scenario(standard_ruleset(), seed, RIVAL_NATIONS, setup)
    return replace(scenario, title="The Duel", opening=_DUEL)


def _on_earth(region: str, nations: Mapping[str, str], setup: Setup, seats: int, seed: int) -> Scenario:
    """With more seats than nations, the map has more hexes, and the other starts are proposed."""
    rules = standard_ruleset()
    factions = new_factions(_names(list(nations), seats), setup, rules)
    hexes = USUAL_HEXES * max(seats, len(nations)) // len(nations)
    window = NAMED_WINDOWS[region]
    scenario = earth_scenario(rules, window, hexes, seed)
    scenario.on_earth = OnEarth(window.latitude, window.longitude, window.width_km, window.height_km, hexes)
    cities = {place.name: label for label, place in scenario.places.items()}
    scenario.factions = {
        key: replace(each, start=cities.get(nations.get(each.name, ""))) for key, each in factions.items()
    }
    scenario.starts = tuple(Start(each.start) for each in scenario.factions.values() if each.start)
    return make_playable(with_setup(scenario, setup), rules, seed)


def _names(own: Sequence[str], seats: int) -> list[str]:
    if not 1 <= seats <= MAX_SEATS:
        raise ValueError(f"This scenario is for 1 to {MAX_SEATS} factions, not {seats:,}.")
    return [*own, *(name for name in faction_names(seats) if not namesake(name, own))][:seats]

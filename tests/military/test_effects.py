"""Every cap, propulsion, technology and resource changes an outcome, in the right direction.

Each experiment plays a month without the thing and with it, and gives a figure for which more is better.
"""

import shlex

import pytest

from newdawn.atlas.state import Reserve
from newdawn.engine.rulesets.loading import standard_ruleset
from tests.cases.referee import figure, laid_out, set_up

RULES = standard_ruleset()


def played(position, orders="", dice=None):
    return laid_out(position).play(orders.replace(";", "\n"), dice=dice)


def read(table, text):
    return figure(table, shlex.split(text))


def unit(part, design, materials="", extra=""):
    """Red's design `Test`, with the Meta-Cap `Part`."""
    return f"Red knows metacap Part {part}; Red knows design Test {design} {materials}; {extra};"


def harm(table, faction):
    """The hit points that a faction's B1 lost in battle."""
    (battle,) = table.outcome.battles
    tag = table.world.secrets.tag(faction, "B1")
    line = next(each for each in battle.belligerents if each.tag == tag)
    batch = table.world.nations[faction].forces.batches.get("B1")
    return (line.disabled + 2 * line.destroyed) * 10_000 + (batch.damage if batch else 0)


def duel(red, foe="60 Tank", ground="open forest", roll=7, foe_stance="attack"):
    rules = "rule combat.rounds = 4; rule nerve.rout = 99; rule combat.burn_out = 0"
    rules += "; rule ground.deep_water.range = 4"
    return played(
        f"""{rules}; war Red Blue; hex G9 {ground}; Blue structure Airfield at G9; {red}
        Red batch 200 Test at G9 retreat_at 100; Blue batch {foe} at G9 retreat_at 100 stance {foe_stance}""",
        dice={"*/fire": roll, "*/dodge": 17},
    )


def dealt(red, **more):
    table = duel(red, **more)
    return harm(table, "f2") if table.outcome.battles else 0


def withstood(red, **more):
    table = duel(red, **more)
    return -harm(table, "f1") if table.outcome.battles else 0


def gun(caps, kind="projectile", **more):
    return unit(f"{kind}{caps}", "unit S: Treads, Part", **more)


def hull(caps, **more):
    return unit(f"armor{caps}", "unit M: Treads, Part", **more)


def marched(red, ground="open", fields=""):
    """How far a batch gets in a month down a strip of this ground, in hundredths of a hex."""
    column = "; ".join(f"hex K{row} {ground}" for row in range(3, 12))
    table = laid_out(f"{column}; {red} Red batch 1 Test at K3 stance evade {fields}")
    batch, mobility = table.nation.forces.batches["B1"], table.rules.mobility[table.specs("Test").propulsion]
    if ground.split()[0] not in mobility.costs:
        return 0
    batch.destination, batch.route = "K11", tuple(f"K{row}" for row in range(4, 12))
    batch = table.play().nation.forces.batches["B1"]
    cost = mobility.road if "highway" in ground and mobility.road else mobility.costs[ground.split()[0]]
    cost += sum(mobility.hindrances.get(feature, 0) for feature in ground.split()[1:])
    return (int(batch.hex[1:]) - 3) * 100 + batch.progress * 100 // cost


def vehicle(caps, kind="tracks", design="unit M: Part", **more):
    return unit(f"{kind}{caps}", design, **more)


def upkeep(red, good):
    table = played(f"{red} Red batch 100 Test at G3; Red stock fuel 999; Red stock wealth 9999")
    return table.lines(good)["Armed forces"]


def works(caps, good, cause, materials="", extra="", orders=""):
    site = (
        unit(f"systems{caps}", "structure M: Part", materials, extra)
        + "Red structure Test at G3; Red stock uranium_ore 500; Red stock enriched_uranium 9"
    )
    return played(site, orders).lines(good).get(cause, 0)


def people(caps, figure_name, label, materials="", extra=""):
    table = played(unit(f"systems{caps}", "structure M: Part", materials, extra) + "Red structure Test at G3")
    return table.parts(figure_name).get(label, 0)


def mined(caps, resource):
    table = set_up(
        [
            "Red knows metacap Part systems" + caps,
            "Red knows design Test structure M: Part",
            "Red structure Test at G3",
        ]
    )
    table.world.hexes["G3"].reserves[resource] = Reserve(999, 999)
    return table.play().lines(resource).get("Extraction", 0)


def struck(caps):
    stocks = "; ".join(
        f"Red stock {good} 500" for good in ("enriched_uranium", "lithium", "oil", "supplies", "food")
    )
    table = played(
        unit(f"missile{caps}", "unit L: Treads, Part", extra=stocks)
        + "war Red Blue; Red batch 1 Test at G9 stance evade",
        "strike B1 at G10",
        {"*/strike/*": 6},
    )
    return -read(table, "Blue citizens Warheads")


def legal(part, design):
    table = set_up(["Red knows metacap Part " + part])
    return not table.errors(f"design Test {design}")


def price(caps):
    table = played(gun(caps).replace("unit S", "unit XL"), "mobilise industry 36; build 1 Test")
    return table.lines("iron")["Building"]


def system(caps, position, orders, text, template="unit M: Treads, Part"):
    return read(played(unit(f"systems{caps}", template) + position, orders), text)


def room(caps):
    table = played(
        unit(f"systems{caps}", "structure M: Part")
        + "Red structure Test at G3; rule people.housed_per_hex = 0"
    )
    return table.nation.citizens


# By cap: the other caps of the Meta-Cap, and what to measure.
BETTER = {
    "range": ("", lambda caps: dealt(gun(caps), ground="rough", foe_stance="defend")),
    "speed": ("", lambda caps: marched(vehicle(caps))),
    "firepower": ("", lambda caps: dealt(gun(caps))),
    "autoloader": ("", lambda caps: dealt(gun(caps))),
    "anti_air": ("", lambda caps: dealt(gun(caps), foe="60 Bomber")),
    "guidance": ("", lambda caps: dealt(gun(caps, "missile"))),
    "fire_control": ("", lambda caps: dealt(gun(caps))),
    "torpedo": (
        "",
        lambda caps: dealt(
            unit(f"missile{caps}", "unit L: Screws, Part"), foe="60 Submarine", ground="deep_water"
        ),
    ),
    "armor": ("", lambda caps: withstood(hull(caps))),
    "composite": ("armor 1", lambda caps: withstood(hull(caps))),
    "stealth": ("", lambda caps: withstood(hull(caps))),
    "submersible": (
        "",
        lambda caps: withstood(
            vehicle(caps, "propeller", "unit L: Part, Rifles"), foe="60 Gunboat", ground="deep_water"
        ),
    ),
    "capacity": ("capacity 2", lambda caps: legal(f"turret{caps}", "unit M: Treads, Part [Cannon]")),
    "compact": ("firepower 7", lambda caps: legal(f"projectile{caps}", "unit S: Treads, Part")),
    "large": ("firepower 8", price),
    "sensors": (
        "",
        lambda caps: system(
            caps, "Red batch 1 Test at K5; Blue batch 5 Tank at K7 stance evade", "", "Red sees K7"
        ),
    ),
    "transport": (
        "",
        lambda caps: (
            system(caps, "Red batch 1 Test at G3; Red batch 4 Militia at G3", "board B2 B1", "Red B2 carrier")
            == "B1"
        ),
    ),
    "runway": (
        "",
        lambda caps: (
            -system(
                caps, "Red structure Test at G3", "build 1 Fighter", "Red told Skipped", "structure M: Part"
            )
        ),
    ),
    "instructors": (
        "",
        lambda caps: system(
            caps,
            "Red batch 1 Test at G3; Red batch 4 Militia at G3",
            "train B2 instruction",
            "Red B2 training",
        ),
    ),
    "sealing": (
        "",
        lambda caps: system(
            caps,
            "hex G3 nerve_agent 99; rule logistics.repair = 0; Red batch 99 Test at G3",
            "",
            "Red B1 units",
        ),
    ),
    "secret_police": ("", lambda caps: people(caps, "support", "Secret Police")),
    "housing": ("", room),
    "hospital": ("", lambda caps: people(caps, "citizens", "Disease")),
    "factory": ("", lambda caps: works(caps, "industry", "Mobilised", orders="mobilise industry 99")),
    "lab": ("", lambda caps: works(caps, "research", "Mobilised", orders="mobilise research 99")),
    "generator": (
        "",
        lambda caps: works(caps, "energy", "Generators on Fuel", extra="rule industry.energy = 900"),
    ),
    "renewable": ("", lambda caps: works(caps, "energy", "Renewables")),
    "reactor": ("", lambda caps: works(caps, "energy", "Reactors")),
    "enrichment": ("", lambda caps: works(caps, "enriched_uranium", "Enrichment")),
    "agriculture": ("", lambda caps: works(caps, "food", "Farming")),
    "refinery": ("", lambda caps: works(caps, "fuel", "Fuel from Oil")),
    "cannery": ("", lambda caps: works(caps, "supplies", "Canning")),
    **{f"{each}_extraction": ("", lambda caps, each=each: mined(caps, each)) for each in RULES.deposits},
    **dict.fromkeys(RULES.warheads, ("", struck)),
}
WORSE = {
    "fragile": ("armor 4", lambda caps: withstood(hull(caps))),
    "inaccurate": ("firepower 4", lambda caps: dealt(gun(caps), foe="2000 Truck")),
    "thirsty": ("speed 4", lambda caps: upkeep(vehicle(caps), "fuel")),
    "temperamental": ("speed 4", lambda caps: upkeep(vehicle(caps), "wealth")),
}


def with_and_without(cap, others, measure):
    level = min(2, RULES.caps[cap].max_level)
    raised = (
        f"{cap} {level + 2}"
        if others.startswith(cap)
        else ", ".join(filter(None, [others, f"{cap} {level}"]))
    )
    return measure(f": {raised}"), measure(f": {others}" if others else "")


@pytest.mark.parametrize("cap", RULES.caps)
def test_a_cap_changes_an_outcome(cap):
    fitted, bare = with_and_without(cap, *(BETTER | WORSE)[cap])
    assert fitted > bare if cap in BETTER else fitted < bare


def test_range_on_a_vehicle_is_more_hexes_on_its_fuel():
    def hexes(caps):
        return marched(
            vehicle(caps, "wheels", extra="rule logistics.supply_range = 0"), "open highway", "hexes_run 14"
        )

    assert hexes(": range 1") > hexes("")


def test_speed_on_a_weapon_is_more_hits():
    assert dealt(gun(": speed 2")) > dealt(gun(""))


TECHNOLOGIES = {
    "pure_mathematics": lambda at: works("", "research", "Unused", extra=at) * -1,
    "applied_mathematics": lambda at: works("", "research", "Unused", extra=at) * -1,
    "high_energy_physics": lambda at: dealt(gun(": firepower 2", "energy", extra=at)),
    "thermodynamics": lambda at: upkeep(vehicle("", extra=at), "fuel"),
    "nuclear_physics": lambda at: works(": reactor 1", "energy", "Reactors", extra=at),
    "organic_chemistry": lambda at: dealt(gun(": firepower 2", extra=at)),
    "materials_chemistry": lambda at: withstood(hull(": armor 3", extra=at)),
    "nuclear_chemistry": lambda at: works(": enrichment 2", "uranium_ore", "Enrichment", extra=at),
    "aerospace_engineering": lambda at: marched(vehicle("", "rotors", extra=at)),
    "chemical_engineering": lambda at: works("", "supplies", "Canning", extra=at),
    "structural_engineering": lambda at: (
        not set_up([at]).errors('design Test unit T: Boots, Launchers, "Machine Gun"')
    ),
    "nuclear_engineering": lambda at: -blasted(at),
    "agricultural_biology": lambda at: works("", "food", "Farming", extra=at),
    "medical_biology": lambda at: people(": hospital 2", "citizens", "Disease", extra=at),
    "microbiology": lambda at: people("", "citizens", "Disease", extra=at),
}


def blasted(at):
    """Whether Red's reactor is gone after its own small warhead lands on it."""
    position = f"""{at}; {unit("systems: reactor 1", "structure M: Part")} Red structure Test at G4
        Red knows metacap Bomb missile: fusion warhead 2; Red knows design Launcher unit L: Treads, Bomb
        Red batch 1 Launcher at G3; Red stock enriched_uranium 99; Red stock lithium 99"""
    return not played(position, "strike B1 at G4", {"*/strike/*": 6}).structures("Test")


@pytest.mark.parametrize("key", RULES.technology)
def test_a_technology_changes_an_outcome(key):
    assert TECHNOLOGIES[key](f"Red tech {key} 6") > TECHNOLOGIES[key](f"Red tech {key} 3")


def buildable(design, good, amount):
    stocks = "Red stock copper 99; Red stock silicon 99; Red stock aluminum 99; Red structure Airfield at G3"
    return not played(f"{design} {stocks}; Red stock {good} {amount}", "build 1 Test").told("job_waiting")


def bonus(measure):
    return lambda name: (measure(f"with {name}"), measure(""))


def need(design):
    return lambda name: (buildable(design, name, 99), buildable(design, name, 0))


RESOURCES = {
    "copper": [need(unit("systems: sensors 1", "unit S: Treads, Part"))],
    "silicon": [need(gun(": guidance 1", "missile"))],
    "aluminum": [need(vehicle("", "wings")), bonus(lambda use: marched(hull(": armor 9", materials=use)))],
    "lithium": [
        bonus(lambda use: upkeep(vehicle("", "rotors", materials=use), "fuel")),
        bonus(lambda use: marched(vehicle("", "rotors", "unit M: Part, Howitzer", materials=use))),
    ],
    "tungsten": [bonus(lambda use: withstood(hull(": armor 5", materials=use)))],
    "uranium_ore": [bonus(lambda use: withstood(hull(": armor 5", materials=use)))],
    "nickel": [
        bonus(lambda use: withstood(hull(": armor 6", materials=use))),
        bonus(lambda use: withstood(vehicle("", "rotors", "unit M: Part, Rifles", materials=use))),
    ],
    "gold": [
        bonus(lambda use: works(": lab 4", "research", "Mobilised", use, orders="mobilise research 99"))
    ],
    "silver": [
        bonus(lambda use: people(": hospital 4", "citizens", "Disease", use)),
        bonus(lambda use: works(": reactor 1", "energy", "Reactors", use)),
    ],
    "gems": [bonus(lambda use: dealt(gun(": firepower 2", "energy", materials=use)))],
}


@pytest.mark.parametrize("resource", sorted(set(RULES.deposits) - {"water", "oil", "coal", "timber", "iron"}))
def test_a_secondary_resource_changes_an_outcome(resource):
    for experiment in RESOURCES[resource]:
        better, plain = experiment(resource)
        assert better > plain


PROPULSIONS = [key for key, each in RULES.metacap_types.items() if each.kind == "propulsion"]
GROUND = ["walk", "wheels", "half_track", "tracks", "legs", "hover"]
NAVAL = ["propeller", "hydrofoil", "wing_in_ground"]


def bare(kind, **more):
    return vehicle("", kind, "unit T: Part" if kind == "walk" else "unit M: Part", **more)


def fastest_on(ground, rivals):
    return lambda: {each: marched(bare(each), ground) for each in rivals}


def sortie(kind, goal, base):
    table = played(f"{bare(kind)} {base} Red batch 1 Test at G2", f"move B1 to {goal}")
    return len(table.told("arrived"))


AIRFIELD = (
    "Red structure Airfield at G2; Red structure Airfield at G13; hex G13 owner Red; alliance Red Blue;"
)
FLYING = ["wings", "rockets", "rotors", "gas_bag"]

# By propulsion: a figure for it and for each of its rivals, of which its own must be the best.
RIGHT_CHOICE = {
    "wheels": fastest_on("open highway", GROUND),
    "half_track": fastest_on("rough", GROUND),
    # Legs are the best across country, but need two more levels of technology and have less Health.
    "tracks": fastest_on("open forest", [each for each in GROUND if each != "legs"]),
    "legs": fastest_on("broken", GROUND),
    "walk": lambda: {each: marched(vehicle("", each, "unit T: Part"), "broken forest") for each in GROUND},
    "hover": fastest_on("open", GROUND),
    "hydrofoil": fastest_on("shallow_water", [*NAVAL, "hover"]),
    "wing_in_ground": fastest_on("deep_water", [*NAVAL, "hover"]),
    "propeller": lambda: {each: upkeep(bare(each, extra="hex G3 shallow_water"), "fuel") for each in NAVAL},
    "wings": lambda: {each: sortie(each, "G10", AIRFIELD) for each in FLYING},
    "rockets": lambda: {
        each: sortie(each, "G13", AIRFIELD + " rule templates.unit_m.speed = 20;") for each in FLYING
    },
    "rotors": lambda: {each: sortie(each, "G7", "") for each in FLYING},
    "gas_bag": lambda: {each: upkeep(bare(each), "fuel") for each in FLYING},
}


@pytest.mark.parametrize("kind", PROPULSIONS)
def test_each_propulsion_is_somewhere_the_right_choice(kind):
    figures = RIGHT_CHOICE[kind]()
    assert figures.pop(kind) > max(figures.values())


def test_cross_country_runs_from_wheels_to_legs():
    assert len(PROPULSIONS) == 13
    distances = [marched(bare(kind), "broken") for kind in ("wheels", "half_track", "tracks", "legs")]
    assert distances == sorted(set(distances))

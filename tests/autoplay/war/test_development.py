from newdawn.core.syntax import write_order
from newdawn.research.rules.metacaps import measure
from tests.autoplay.war.positions import built, campaign, commanded, given, orders, position

GUN = 'Red knows metacap "Quick Gun" projectile: firepower 4, autoloader 3'
TANK = f'{GUN}; Red knows design "Quick Tank" unit M: Half-Tracks, "Quick Gun", "Heavy Plate"'


def projects(table, **more):
    now = commanded(table, teams=2, **more)
    started = (order for order in now.orders if order.type == "metacap")
    return [(order, order.project(now.nation.research, now.rules)) for order in started]


def test_it_draws_up_a_design_round_a_better_part():
    table = position(GUN)
    (design,) = given(table, "design", industry=1)
    assert table.metacap("Quick Gun").id in [part.metacap for part in design.parts]


def test_it_researches_a_cap_that_a_gm_has_invented():
    table = position(
        'rule [caps.zzz]\nrule name = "Zzz"\nrule summary = "Hits harder."\nrule fits = ["weapon"]\n'
        'rule modifiers = [{ stat = "rate_of_fire", op = "percent", amount = 300 }]'
    )
    assert any("zzz" in order.caps for order, _ in projects(table))


def test_it_leaps_and_rushes_only_when_it_is_pressed():
    rule = (
        'rule [caps.firepower]\nrule modifiers = [{ stat = "damage", op = "percent", amount = 60 }, '
        '{ stat = "rate_of_fire", op = "percent", amount = 60 }]\n'
        "rule [templates.unit_m]\nrule slots = 24\nrule cost = 40\nrule scale = 10"
    )
    calm = projects(position(rule), leap=0, war_rush=1)
    pressed = projects(
        position(f"{rule}; war Red Blue; hex G5 owner Blue; Blue batch 20 Tank at G5"), leap=0, war_rush=1
    )
    assert calm
    assert not any(project.growth_rolls or project.doublings for _, project in calm)
    assert any(project.growth_rolls for _, project in pressed)
    assert any(project.doublings for _, project in pressed)


def test_a_new_part_is_tested_and_its_flaw_researched_out():
    table = position(f'{TANK}; Red batch 5 "Quick Tank" at G3; Red flaw "Quick Gun" wasteful_feed')
    gun = table.metacap("Quick Gun")
    gun.base, gun.service = table.metacap("Cannon").id, 0
    assert "train B1 exercise" in orders(table, "caretaker", "easy")
    table.play("train B1 exercise", dice={"*field-test*": 3})
    assert (gun.id, ("wasteful_feed",)) in [(order.base, order.fixes) for order, _ in projects(table)]


def test_old_units_are_refitted_when_that_is_cheaper_than_building():
    old = 'Red knows design "Old Tank" unit M: Half-Tracks, Rifles, "Heavy Plate"'
    table = position(f'{TANK}; {old}; Red batch 2 "Old Tank" at G3')
    table.world.month = 2
    assert f"refit B1 to {table.design('Quick Tank').id}" in orders(table, industry=40)


def test_salvage_is_kit_bashed():
    table = position("")
    table.nation.forces.systems = dict.fromkeys(table.design("Artillery").metacaps, 3)
    assert f"kitbash 3 {table.design('Artillery').id}" in orders(table, industry=20)


def test_a_captured_part_is_studied_and_then_taken_apart():
    table = position(GUN)
    table.world.month, gun = 2, table.metacap("Quick Gun")
    gun.origin, gun.researched, table.nation.forces.systems = "tag", False, {gun.id: 3}
    assert f"study {gun.id}" in orders(table, teams=1)
    gun.researched = True
    assert f"reverse 3 {gun.id}" in orders(table, teams=1)


def test_airships_out_of_reach_bring_guns_that_reach_them():
    table = position(
        'war Red Blue; Blue knows metacap "Bag" gas bag; Blue knows design "Zeppelin" unit M: Bag, Bombs'
        "; Blue batch 6 Zeppelin at G5"
    )
    table.world.month = 3
    assert any(specs.weapons[0]["reach_up"] >= 2 for specs in built(table, "builder", industry=40))


def test_a_warhead_is_researched_once_it_can_be_and_only_by_temperament():
    table = position("war Red Blue; Red tech chemical_engineering 3; Red stock oil 100")

    def warheads(**habits):
        for table.world.month in range(1, 7):
            yield from (order for order, _ in projects(table, **habits) if "gas_warhead" in order.caps)

    assert any(warheads())
    assert not any(warheads(warheads=False))


def test_orders_of_one_month_can_all_be_carried_out():
    table = position(
        "war Red Blue; Red batch 10 Militia at G4; Red batch 9 Tank at G4; Blue batch 2 Tank at G6"
    )
    now = commanded(table, industry=40, teams=2)
    assert table.errors("\n".join(map(write_order, now.orders))) == []
    assert {"metacap", "design", "build"} <= campaign(table, 3, industry=20, teams=1)


def test_it_does_not_research_the_same_fix_twice():
    table = position(f'{TANK}; Red batch 5 "Quick Tank" at G3; Red flaw "Quick Gun" wasteful_feed')
    table.play("train B1 exercise", dice={"*field-test*": 3})
    gun = table.know("metacap Mended projectile: firepower 4, autoloader 3").metacap("Quick Gun")
    mended = table.metacap("Mended")
    mended.base, mended.fixes, mended.service, table.world.month = gun.id, ("wasteful_feed",), 0, 1
    assert gun.caps not in [order.caps for order, _ in projects(table, leap=0)]


def test_a_weapon_and_armour_grow_together_when_neither_has_room_alone():
    parts = "Red knows metacap Gun projectile: firepower 5, autoloader 5"
    parts += "; Red knows metacap Plate armor: armor 8, compact 4"
    table = position(
        f"{parts}; rule templates.unit_m.slots = 14; Red knows design Best unit M: Treads, Gun, Plate"
    )
    sizes = {
        order.metacap_type: measure(order.metacap_type, order.caps, table.rules)
        for order, _ in projects(table)
    }
    assert sizes["projectile"].rating > 10
    assert sizes["armor"].rating > 12
    assert sizes["projectile"].size + sizes["armor"].size <= table.specs("Best")["slots"]

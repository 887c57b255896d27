"""Any order that passes as text can be given, changed and removed through the pages, in the same month.

Orders are invented from the world itself and never from a menu, and a page is used only as it is drawn:
by its own links, and by picking what its menus hold.
"""

from functools import cache
from itertools import chain, islice
from random import Random

import pytest
from pydantic import ValidationError

from newdawn.core.calendar import Step
from newdawn.core.cloning import clone
from newdawn.core.syntax import write_order
from newdawn.economy.rules.state import SpecialProject
from newdawn.engine.forecast.checking import check
from newdawn.engine.forecast.forecast import rehearse
from newdawn.engine.month.order_runner import rank
from newdawn.engine.orders.naming import with_names
from newdawn.engine.orders.parsing import read_text, write_text
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.hosting.player.orders import saved_orders
from newdawn.leaders.rules.posts import system_of
from newdawn.leaders.rules.state import Prisoner
from newdawn.military.rules.duties.orders import DutyOrder
from newdawn.research.rules.captures import copy_metacap
from newdawn.research.rules.state import Defect, Fix
from tests.builders import orders_from
from tests.hosted import make_game, seat, send
from tests.leaders.court import court, engage
from tests.plots import add, dilemma
from tests.site import Page, fields_of, htmx, player_site

pytestmark = pytest.mark.django_db

SEED = 1

POSITION = """
    alliance Red Green
    trade Red Green
    hex G5 open ruins
    hex G3 open ruins
    hex G2 open ruins
    Red knows metacap Bomb missile: fission warhead 3
    Red knows design Launcher unit L: Half-Tracks, Bomb
    Red batch 6 Militia at G3
    Red batch 2 Militia at G3 army North
    Red batch 4 Truck at G3
    Red batch 1 Launcher at G8 stance evade
    Red batch 2 Militia at G4 morale 0
    Red batch 1 Militia at G2 army North
    hex H8 shallow_water
    Red batch 1 Gunboat at H8
    Red batch 1 Transport at H8
    Blue batch 3 Militia at G9
    Blue structure Bunker at G9
    Red stock wealth 5000
    Red stock gold 20
"""

# In each, the last order is refused without those before it.
DEPENDENT = [
    "war Blue\nmove B1 to G9",
    "war Blue\nstrike B4 at G9",
    "war Blue\nsplit B1 2 to G9",
    "design Hut structure S: Saws\nbuild 1 Hut",
    "design Hut structure S: Saws\nretire Hut",
    "design Guards unit T: Boots, Rifles with timber\nrefit B1 to Guards",
    'design Turncoats unit T: "Boots (Blue)"\nkitbash 1 Turncoats',
    "build 1 Militia\nbuild 2 Farm\nqueue J3 1",
    "split B1 2\nmove B10 to G5",
    "army South B1, B3\nmove South to G5 via G4",
    "hire L3\nappoint L3 as commander",
    "hire L3\nequip L3 with minimi",
    "hire L3\nteach L1 none under L3",
    "hire L3\nraid Blue with L3",
    "found raise chemical engineering 1\nmetacap Seals systems: sealing 1",
]


@cache
def position():
    """Red has something for every order to apply to."""
    table = add(court(POSITION), dilemma(months=9))
    table.play(
        "build 40 Militia\nmetacap Cannonade projectile: range 3, firepower 3, autoloader 1",
        f2="propose Red trade",
        f3="offer Red hexes D7 for 1 wealth",
    )
    world, red = table.world, table.nation
    red.forces.batches["B5"].morale = 0
    red.economy.special_projects["P1"] = SpecialProject(red.next_id("P"), "Tunnel", {"industry": 4}, 6)
    red.creation_points = table.rules.creation.points
    engage(table, "commander")
    engage(table, "commander").captor = "f2"
    engage(table, "commander", applicant=True)
    engage(table, "agent").character.wounds = {"torso": 1}
    red.court.people["L2"].ransom = 10
    held = engage(table, "commander", faction="f2")
    held.captor = "f1"
    red.court.prisoners[world.secrets.tag("f2", held.id)] = Prisoner(held.name, "f2", None)
    for name in ("Boots", "Rifles", "Cannon"):
        taken = copy_metacap(world.nations["f2"], table.metacap(name, "f2").id, red, world.secrets)
        taken.researched = name != "Cannon"
        red.forces.systems[taken.id] = 4
    table.know('design Strays unit T: "Boots (Blue)", "Rifles (Blue)"')
    flatbed = table.metacap("Flatbed")
    flatbed.flaws = (Defect("exposed_cabling", flatbed.id),)
    red.research.fixes["D1"] = Fix("D1", red.research.designs["D1"].name, {}, {})
    return table.resurvey()


def passes(orders):
    table = position()
    return check(read_text(write_text(orders)), table.briefing(), table.rules).ok


def values_for(orders):
    """By field, all that it could mean, before or after the month with these orders."""
    table = position()
    rules, briefing = table.rules, table.briefing()
    nations = [table.nation, rehearse(briefing, orders, rules).world.nations["f1"]]

    def each(things):
        return sorted(set(chain.from_iterable(map(things, nations))))

    def names(things):
        return each(lambda nation: [thing.name for thing in things(nation)])

    batches = [f"B{number}" for number in range(1, nations[1].counters["B"] + 1)]
    system = getattr(rules, table.nation.court.system)
    known = {
        "batch batches into carrier": batches,
        "target": batches + each(lambda nation: nation.economy.structures),
        "structure": each(lambda nation: nation.economy.structures),
        "job": [f"J{number}" for number in range(1, nations[1].counters["J"] + 1)],
        "deal": each(lambda nation: nation.deals),
        "design": names(lambda nation: nation.research.designs.values()),
        "metacap metacaps base parts": names(lambda nation: nation.research.metacaps.values()),
        "flawed fix": names(lambda nation: nation.research.designs.values()),
        "project": names(lambda nation: nation.research.projects),
        "leader tutor team": each(lambda nation: nation.court.people),
        "prisoner": each(lambda nation: [*nation.court.people, *nation.court.prisoners]),
        "faction to": ["Red", "Blue", "Green"],
        "hex hexes land via": each(lambda nation: nation.chart),
        "contact": each(
            lambda nation: [one.tag for seen in nation.forces.observations.values() for one in seen.contacts]
        ),
        "good goods price cost": list(rules.goods),
        "product": [*rules.goods, *rules.processes],
        "flow": list(rules.goods),
        "sector": list(rules.sectors),
        "template": list(rules.templates),
        "materials": list(rules.materials),
        "metacap_type": list(rules.metacap_types),
        "caps": list(rules.caps),
        "fixes": list(rules.flaws),
        "focus raises": list(rules.technology),
        "preset": list(rules.presets),
        "traits": list(rules.traits),
        "post": [*rules.leaders.posts, "none"],
        "skill": [*system.skills, "none"],
        "gear remedy": [
            *system_of(table.nation.court, rules).wares(),
            *system_of(table.nation.court, rules).remedies(),
        ],
        "special_project": names(lambda nation: nation.economy.special_projects.values()),
        "decision": ["pause", "resume", "cancel"],
        "kind": ["cap", "project"],
        "dilemma": ["Q1"],
        "choice": ["Open", "Shut"],
        "treaty": ["peace", "alliance", "trade"],
        "stance": ["attack", "defend", "evade"],
        "layer": ["high", "low", "surface", "shallow", "deep"],
        "drill": ["none", "instruction", "exercise"],
        "pace": ["steady", "urgent"],
    }
    return {name: values for names, values in known.items() for name in names.split()}


def invent(kind, pools, random):
    fields = {}
    for name, field in kind.model_fields.items():
        if name == "type" or not (field.is_required() or random.random() < 0.3):
            continue
        shape = kind.term(name).shape
        if shape in ("number", "limit"):
            fields[name] = random.choice([0, 1, 1, 2, 3, *[None] * (shape == "limit")])
        elif shape == "flag":
            fields[name] = True
        elif name in ("name", "text", "terms", "army"):
            fields[name] = f"Mark {random.randrange(10**6)}"
        elif shape in ("name", "key"):
            fields[name] = random.choice(pools[name])
        else:
            picked = random.sample(pools[name], random.choice([1, 1, 2]))
            fields[name] = dict.fromkeys(picked, 1) if shape == "levels" else picked
    try:
        return kind.model_validate(fields)
    except ValidationError:
        return None


def passing(kind, before, random, tries=1500):
    """Orders of this kind that pass as text after those before, and repeat none of them."""
    pools, tried = values_for(before), set()
    for _ in range(tries):
        order = invent(kind, pools, random)
        if order and write_order(order) not in tried and order not in before:
            tried.add(write_order(order))
            if passes([*before, order]):
                yield order


def filled_in(order):
    """The order as the fields of a form."""
    typed = {}
    for name, value in order.model_dump().items():
        if name == "type":
            continue
        shape = order.term(name).shape
        if shape == "levels":
            typed |= {f"{name}-key": list(value), f"{name}-level": list(value.values())}
        elif shape == "flag":
            typed[name] = ["on"] * value
        elif name == "via":
            typed["via-item"] = list(value)
        elif shape == "mounts":
            rows = [
                row
                for mount in value
                for row in ((mount["metacap"], ""), *((held, "turret") for held in mount["holds"]))
            ]
            typed |= {"parts-part": [part for part, _ in rows], "parts-place": [place for _, place in rows]}
        else:
            typed[name] = list(value) if isinstance(value, tuple) else ["" if value is None else value]
    return typed


def submit(page, order):
    """Fills in the page's form, using no control and no entry of a menu that it does not have."""
    form = page.html.select_one("form:has(.field)")
    assert form, f"{write_order(order)}: {page.text()}"
    typed = filled_in(order)
    for name, values in typed.items():
        controls = form.select(f'[name="{name}"]')
        offered = [
            each.get("value", "on")
            for each in form.select(f'[name="{name}"] option, [name="{name}"][type=checkbox]')
        ]
        for value in (str(each) for each in values if each != ""):
            assert controls, f"{write_order(order)}: the form has no {name}"
            assert not offered or value in offered, f"{write_order(order)}: {name} does not offer {value}"
    after = page.press("Save order", "form:has(.field)", **typed)
    assert after.status == 200, f"{write_order(order)}: {after.text('.error, .errorlist')}"
    return after


# Where a player would look for each order's effect. Those on the list alone have controls of their own.
PAGES = {
    "economy/": "produce burn allocate cash prospect demolish cancel build queue repeat design",
    "research/": "abandon rush commit metacap template study reverse",
    "research/catalogue/": "retire fix drop",
    "forces/": (
        "stance train merge split disband move halt board bombard blockade supply strike search kitbash "
        "army detach nickname rally"
    ),
    "economy/ledger/ forces/": "refit",
    "diplomacy/": "war propose decline renounce tell withdraw accept offer give name",
    "leaders/": "dismiss hire vet appoint rest equip teach treat ransom demand recruit call",
    "leaders/missions/": "rescue assassinate raid scavenge",
    "diplomacy/covert/": "spy agitate subvert sabotage",
    "diplomacy/actions/": "action",
    "economy/inventions/": "invent project",
    "?": "answer",
    "orders/": "found mobilise priority rename",
}
PAGES_OF = {verb: paths.split() for paths, verbs in PAGES.items() for verb in verbs.split()}


def shown(site, order):
    """The page that shows the order as planned, and the selector of its buttons there."""
    quoted = write_order(with_names(order, position().briefing()))
    for path in PAGES_OF[order.verb()]:
        page = site.open(path)
        for block in page.html.select("#saved li" if path == "orders/" else ".planned"):
            if block.code and block.code.text == quoted:
                block["id"] = "found"
                return page
    raise AssertionError(f"{write_order(order)} is not shown on {PAGES_OF[order.verb()]}")


def give_change_and_remove(before, order, other):
    game = make_game(world=clone(position().world))
    site, turn = player_site(game), game.current_turn()
    send(game, write_text(before))

    submit(site.open("orders/").follow(f'#every-order a[href*="/give/{order.verb()}/"]'), order)
    assert saved_orders(turn, seat(game)) == [*before, order]

    submit(shown(site, order).follow("#found a"), other)
    assert saved_orders(turn, seat(game)) == [*before, other]

    shown(site, other).press("Remove", "#found")
    assert saved_orders(turn, seat(game)) == before


def comes_before(one, other):
    steps = list(Step)
    return (steps.index(one.step), rank(one)) <= (steps.index(other.step), rank(other))


@pytest.mark.parametrize("kind", ORDER_TYPES, ids=lambda kind: kind.verb())
def test_any_order_that_passes_as_text_can_be_given_changed_and_removed_by_the_pages(kind):
    random = Random(f"{SEED} {kind.verb()}")
    earlier = [each for each in ORDER_TYPES if comes_before(each, kind)]
    # Earlier orders can use up what this kind needs, so it tries again with fewer of them.
    for count in (4, 2, 0):
        before = list(orders_from("war Blue")) if issubclass(kind, DutyOrder) else []
        for each in sorted(random.choices(earlier, k=count), key=ORDER_TYPES.index):
            before += islice(passing(each, before, random, tries=30), 1)
        if found := list(islice(passing(kind, before, random), 2)):
            break
    assert found, f"The position has nothing for {kind.verb()} to apply to."
    give_change_and_remove(before, found[0], found[-1])


@pytest.mark.parametrize("text", DEPENDENT)
def test_so_can_one_that_needs_an_earlier_order_of_the_same_month(text):
    *before, order = orders_from(text)
    assert passes([*before, order])
    assert not passes([order])
    give_change_and_remove(before, order, next(passing(type(order), before, Random(SEED)), order))


@pytest.mark.parametrize("seed", range(3))
def test_every_button_that_gives_an_order_is_obeyed_and_every_link_opens_a_form(seed):
    random, before = Random(f"{SEED} {seed}"), []
    for kind in sorted(random.sample(ORDER_TYPES, 6 * seed), key=ORDER_TYPES.index):
        before += islice(passing(kind, before, random, tries=30), 1)
    game = make_game(world=clone(position().world))
    site, pressed = player_site(game), 0
    send(game, write_text(before))
    paths = {*chain(*PAGES_OF.values()), "map/?hex=G9", "map/?hex=G5", "leaders/L1/", "forces/batches/B5/"}
    for path in sorted(paths - {"orders/"}):
        page = site.open(path)
        links = {link["href"] for link in page.html.select('main a[href*="/give/"]')}
        for link in random.sample(sorted(links), min(4, len(links))):
            assert site.part(link, "dialog").html.select("form"), link
        for form in page.html.select('main form[action*="/give/"]:not(:has(.field))'):
            answer = site.client.post(form["action"], fields_of(form), headers=htmx("preview"))
            pressed += 1
            refusals = Page(site.client, answer).text(".error")
            # It may still undo what a later order needs, which the form then explains.
            assert not refusals or refusals.startswith("A saved order would fail"), form
    assert pressed

import pytest
from pydantic import TypeAdapter

from newdawn.core.storage import to_json
from newdawn.engine.gm.edits import (
    AddFlaw,
    AnyEdit,
    EditRefusedError,
    Ruling,
    WaiveFlaw,
    apply_edit,
    apply_edits,
    undo,
)
from tests.builders import Table
from tests.invariants import inconsistencies


def edit(table, change):
    table.world = apply_edit(table.world, change, table.rules)
    return table


def test_an_action_goes_to_the_gm_and_the_ruling_to_its_author_alone():
    table = Table().play('action "Parley."')
    assert [event.text for event in table.outcome.events] == ["Red: action A1 awaits a ruling."]
    edit(table, Ruling(faction="f1", action="A1", text="They listen."))
    assert table.briefing().nation.actions["A1"].ruling == "They listen."
    assert table.briefing("f2").nation.actions == {}


def test_an_action_waits_for_its_ruling_which_is_then_kept_for_a_year():
    table = Table().play('action "Parley."', months=14)
    edit(table, Ruling(faction="f1", action="A1", text="No."))
    assert list(table.play(months=12).nation.actions) == ["A1"]
    assert table.play().nation.actions == {}


def test_the_gm_adds_and_waives_flaws():
    table = Table()
    target = {"faction": "f1", "metacap": table.metacap("Rifles").id, "flaw": "jamming"}
    assert edit(table, AddFlaw(**target)).hidden("Rifles") == ["jamming"]
    assert edit(table, WaiveFlaw(**target)).world == Table().world


@pytest.mark.parametrize(
    "change",
    [
        Ruling(faction="f9", action="A1", text="No."),
        Ruling(faction="f1", action="A1", text="No."),
        AddFlaw(faction="f1", metacap="M1", flaw="jamming"),
        AddFlaw(faction="f1", metacap="M999", flaw="jamming"),
        WaiveFlaw(faction="f1", metacap="M1", flaw="toxic_leak"),
    ],
)
def test_an_edit_of_what_is_not_there_is_refused(change):
    with pytest.raises(EditRefusedError):
        edit(Table(), change)


def of(kind, /, **fields):
    own = (
        {}
        if kind in ("hex", "event", "faction", "victory", "public_scores", "replace")
        else {"faction": "Red"}
    )
    return TypeAdapter(AnyEdit).validate_python({"type": kind} | own | fields)


def replacing(path, value):
    return of("replace", path=path, value=value)


SAMPLE = Table()
CAPITAL, MINE = SAMPLE.nation.capital, SAMPLE.structures("Iron Mine")[0]
WILDS = min(
    label for label, place in SAMPLE.world.hexes.items() if not place.owner and place.terrain == "open"
)
SEA = min(label for label, place in SAMPLE.world.hexes.items() if place.terrain == "deep_water")

EFFECTS = [
    (of("stocks", goods={"iron": 7}), lambda t: t.stocks["iron"] == SAMPLE.stocks["iron"] + 7),
    (of("stocks", goods={"wealth": -9}, how="set"), lambda t: t.stocks["wealth"] == -9),
    (
        of("people", support=3, name="Rose"),
        lambda t: (t.nation.support, t.world.factions["f1"].name) == (3, "Rose"),
    ),
    (of("technology", levels={"microbiology": 5}), lambda t: t.nation.research.levels["microbiology"] == 5),
    (of("metacap", name="Gun", kind="projectile", caps={"range": 3}), lambda t: t.metacap("Gun").researched),
    (
        of("design", name="Giant", template="unit_xl", parts=["Treads", "Cannon"]),
        lambda t: not t.errors(f'build 1 "Giant" at {CAPITAL}'),
    ),
    (
        of("raise_batch", design="Tank", hex=WILDS, units=4, veterancy=2),
        lambda t: WILDS in t.nation.chart and not t.errors("stance B2 attack"),
    ),
    (of("batch", batch="B1", hex=WILDS, morale=9), lambda t: t.nation.forces.batches["B1"].hex == WILDS),
    (of("batch", batch="B1", remove=True), lambda t: not t.nation.forces.batches),
    (of("raise_structure", design="Fort", hex=CAPITAL, count=2), lambda t: len(t.structures("Fort")) == 2),
    (of("structure", structure=MINE.id, remove=True), lambda t: not t.structures("Iron Mine")),
    (
        of("hex", hex=MINE.hex, owner="Blue"),
        lambda t: MINE.hex in {each.hex for each in t.world.nations["f2"].economy.structures.values()},
    ),
    (
        of("hex", hex=WILDS, owner="Red", terrain="rough", reserves={"gold": 5}),
        lambda t: (
            (t.nation.chart[WILDS].terrain, t.nation.chart[WILDS].reserves["gold"].left) == ("rough", 5)
        ),
    ),
    (of("relation", other="Blue", state="war"), lambda t: t.world.nations["f2"].enemies == {"f1"}),
    (of("event", event="great_aqueduct", factions=["Red"]), lambda t: t.play().told("world_event")),
    (of("faction", name="Late"), lambda t: t.briefing("f4").nation.territory),
    (of("public_scores", public=True), lambda t: t.briefing().scores),
    (of("victory", victory="score", last_month=1), lambda t: t.play().world.verdict),
    (replacing("nations/f1/economy/scrap", "12"), lambda t: t.nation.economy.scrap == 12),
]


@pytest.mark.parametrize(("change", "holds"), EFFECTS, ids=lambda each: getattr(each, "type", ""))
def test_an_edit_has_its_effect_leaves_a_sound_world_and_can_be_undone(change, holds):
    table = Table()
    edited = apply_edits(table.world, [change], table.rules)
    restored = undo(edited.world, edited.changes, table.rules).world
    for key, nation in restored.nations.items():
        nation.counters = table.world.nations[key].counters

    assert to_json(restored) == to_json(table.world)
    table.world = edited.world
    assert list(inconsistencies(table.world, table.rules)) == []
    assert holds(table)


@pytest.mark.parametrize(
    "change",
    [
        of("modifier", label="Harvest", stat="agriculture", amount=10, months=6),
        of("victory", victory="none"),
        of("hex", hex=WILDS, owner="Red"),
        of("hex", hex=MINE.hex, owner="Blue"),
        of("batch", batch="B1", morale=0),
    ],
    ids=lambda each: each.type,
)
def test_an_edit_neither_spends_a_factions_creation_points_nor_brings_an_event_early(change):
    table = edit(Table(), of("event", event="great_aqueduct", factions=["Red"]))
    table.nation.creation_points = 10

    edit(table, change)

    assert table.nation.creation_points == 10
    assert [each.event for each in table.nation.incidents] == ["great_aqueduct"]


def test_food_rises_by_a_tenth_for_six_months():
    # At the first level of technology no other percentage is in force.
    plain, blessed = (edit(Table(), of("technology", levels={"agricultural_biology": 1})) for _ in range(2))
    edit(blessed, of("modifier", label="Harvest", stat="agriculture", amount=10, months=6))
    capacities = [[table.play().work("food").capacity for table in (plain, blessed)] for _ in range(7)]
    assert [raised - usual for usual, raised in capacities] == [capacities[0][0] // 10] * 6 + [0]


def test_a_revealed_flaw_is_known_and_can_then_be_removed():
    table, flaw = Table(), {"metacap": "Rifles", "flaw": "jamming"}
    edited = apply_edits(table.world, [of("add_flaw", **flaw), of("reveal_flaw", **flaw)], table.rules)
    table.world = edited.world
    assert (table.hidden("Rifles"), [each.flaw for each in table.metacap("Rifles").flaws]) == (
        [],
        ["jamming"],
    )
    assert [(event.to, event.kind) for event in edited.events] == [("f1", "flaw_found")]
    assert edit(table, of("remove_flaw", **flaw)).metacap("Rifles").flaws == ()


def test_a_broken_batch_does_as_the_gm_directs():
    table = Table()
    with pytest.raises(EditRefusedError, match="is not Broken"):
        edit(table, of("direct_batch", batch="B1", defect_to="Blue"))
    edit(edit(table, of("batch", batch="B1", morale=0)), of("direct_batch", batch="B1", defect_to="Blue"))
    assert [
        len(table.play().world.nations["f1"].forces.batches),
        len(table.world.nations["f2"].forces.batches),
    ] == [0, 2]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (of("stocks", goods={"iron": -(10**6)}), "only Wealth can go below 0"),
        (of("stocks", goods={"irn": 1}), 'Did you mean "iron"'),
        (of("people", name="blue"), '"Blue" is taken'),
        (of("raise_batch", design="Tank", hex=SEA, units=1), "cannot stand on"),
        (of("raise_batch", design="Farm", hex=CAPITAL, units=1), "no unit design"),
        (of("raise_structure", design="Farm", hex=WILDS), "is not a hex of"),
        (of("hex", hex=MINE.hex, owner="nobody"), "Remove the structures"),
        (of("modifier", label="Luck", stat="luck", amount=1, months=1), "luck"),
        (
            replacing("nations/f1/support", "101"),
            "nations/f1/support: it would be 101, and must be from 0 to 100",
        ),
        (replacing("nations/f1/support", '"high"'), "Expected `int`, got `str`"),
        (replacing("nations/f1/suport", "5"), "nations/f1/suport: there is no such field"),
        (replacing("nations/f1/citizens", "1e30"), "must be whole"),
        (replacing("nations/f1/name", '"\\u0000"'), "no control characters"),
        (replacing("nations/f1/economy", "{"), "not JSON.*line 1"),
        (replacing("nations/f1/economy", "[" * 50_000), "not JSON"),
        (replacing("nations/f1/forces/batches/B1/design", '"D999"'), "B1/design: There is no design"),
        (replacing("nations/f1/relations/f2", '{"war": true}'), "both sides"),
        (replacing("nations/f1/counters/B", "0"), "no higher than the faction's counter"),
        (replacing("nations/f1/economy/mobilised", '{"industry": 1}, 2'), "not JSON"),
        (
            replacing("nations/f1/research/projects", '[{"id": "M1", "name": "X", "work": 0}]'),
            "A trial month fails",
        ),
        (replacing("factions/f2", ""), "cannot be made or unmade"),
        (replacing("month", "9"), "cannot be edited"),
    ],
)
def test_an_edit_that_would_break_the_world_is_refused_with_the_cause(change, why):
    with pytest.raises(EditRefusedError, match=why):
        edit(Table(), change)


def test_an_undo_months_later_takes_back_only_the_edit():
    table, twin = Table(), Table()
    gifts = [of("stocks", goods={"gems": 40}), of("raise_batch", design="Truck", hex=CAPITAL, units=1)]
    edited = apply_edits(table.world, gifts, table.rules)
    table.world = edited.world
    table.play('give "Blue" 5 gems', months=2)
    with pytest.raises(EditRefusedError, match="Red, stocks, Gems: it would be -5, and must be 0 or more"):
        undo(table.world, edited.changes, table.rules)

    table.stocks["gems"] += 8
    table.world = undo(table.world, edited.changes, table.rules).world

    assert (table.world.month, table.stocks["gems"]) == (3, 3)
    assert table.nation.forces.batches.keys() == twin.nation.forces.batches.keys()


def test_an_undo_of_what_has_changed_since_is_refused():
    table = Table()
    edited = apply_edits(table.world, [of("technology", levels={"microbiology": 5})], table.rules)
    table.world = edited.world
    edit(table, of("technology", levels={"microbiology": 6}))
    with pytest.raises(EditRefusedError, match="Red, technology, Microbiology: this has changed since"):
        undo(table.world, edited.changes, table.rules)

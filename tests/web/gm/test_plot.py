"""The plot's pages, used as a browser with no scripts would."""

from newdawn.engine.gm.edits import EDITS
from newdawn.engine.plot.conditions import CONDITIONS
from newdawn.engine.plot.items import Item, items_of
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.setup.plots import save_item, setting_of
from tests.builders import orders_from
from tests.hosted import gm, play, seat
from tests.plots import after, dilemma, event, figure, gold, objective
from tests.site import Page, fields_of, gm_site, player_site

EVIL = "<script>alert(1)</script>"


def stored(game):
    return items_of(setting_of(game).world.secrets.plot)


def save(game, *items):
    for item in items:
        save_item(game, Item.model_validate(item), by=gm(game))


def send(page, address, do, **typed):
    fields = fields_of(page.html.select_one(".plot-form")) | {"do": do}
    fields |= {name.replace("__", "-"): value for name, value in typed.items()}
    return Page(page.client, page.client.post(address, fields, follow=True))


def test_a_dilemma_is_made_row_by_row_and_nothing_typed_is_lost(game):
    site = gm_site(game)
    new = f"{site.root}plot/new/?kind=dilemma"
    page = send(
        site.open(new), new, "add when", title="Gates", text="*Knocking.*", when__new="figure", to="f1"
    )
    page = send(page, new, "add choice", when__0__figure="gold", when__0__value="5", choice__0__name="Open")
    page = send(page, new, "add choice-2-edits", choice__2__edits__new="stocks", choice__2__name="Shut")
    assert (page.status, stored(game), page.text(".errorlist")) == (200, {}, "")
    goods = {"choice-2-edits-0-goods-key": "gold", "choice-2-edits-0-goods-level": "-1"}
    page = send(page, new, "save", default="2", **goods)
    assert (page.status, page.text("#choice-1 .errorlist")) == (400, "This field is required.")
    page = send(send(page, new, "drop choice-1"), new, "save")
    choices = [{"name": "Open"}, {"name": "Shut", "edits": [gold(-1)]}]
    wanted = event(
        "Gates", when={"conditions": [figure("gold", 5)]}, dilemma={"choices": choices, "default": "Shut"}
    )
    assert stored(game) == {"P1": Item.model_validate(wanted | {"text": "*Knocking.*"})}
    assert "when the recipient has Gold of at least 5" in page.text()


def test_an_item_that_is_opened_and_saved_stays_as_it_was(game):
    paint = {"type": "paint", "strokes": [{"brush": "place", "hex": "G7", "name": "Novel"}]}
    edits = [
        paint,
        {"type": "modifier", "faction": "f2", "label": "Rain", "stat": "industry", "amount": -5, "months": 2},
        {"type": "raise_batch", "faction": "*", "design": "Militia", "hex": "capital", "units": 3},
        {"type": "event", "event": "rats", "factions": ["*"]},
        {"type": "hex", "hex": "G7", "features": [], "owner": "nobody"},
        {
            "type": "design",
            "faction": "*",
            "name": "Squad",
            "template": "unit_t",
            "parts": ["Boots", "Rifles"],
        },
    ]
    war = {"type": "war", "other": "f2", "negate": True}
    save(game, dilemma(months=3, edits=edits, when={"turn": 200}))
    save(
        game,
        objective(war, {"type": "holds", "place": "G7"}, months=4, match="any", when=after("P1", "Open")),
    )
    before, site = stored(game), gm_site(game)
    for key in before:
        address = f"{site.root}plot/items/{key}/change/"
        assert send(site.open(address), address, "save").path == f"{site.root}plot/items/{key}/"
    assert stored(game) == before


def test_every_condition_and_edit_on_the_menus_has_a_row(game):
    site = gm_site(game)
    new = f"{site.root}plot/new/"
    page = site.open(new)
    offered = {
        rows: [each["value"] for each in page.html.select(f"[name={rows}-new] option")]
        for rows in ("when", "edits")
    }
    assert offered["when"] == list(CONDITIONS)
    assert len(offered["edits"]) >= len(EDITS) - 3
    for rows, kinds in offered.items():
        for some in (kinds[start : start + 10] for start in range(0, len(kinds), 10)):
            shown = send(page, new, "keep", **{rows: [f"{n} {kind}" for n, kind in enumerate(some)]})
            assert len(shown.html.select(".plot-row")) == len(some)


def test_a_sequel_begins_with_its_condition_and_holds_its_item_in_place(game):
    save(game, dilemma())
    site = gm_site(game)
    new = f"{site.root}plot/new/?after=P1&answer=Open&kind=event"
    send(site.open(new), new, "save", title="Guests")
    assert stored(game)["P2"] == Item.model_validate(
        {"title": "Guests", "to": ["f1"], "when": after("P1", "Open", after=1)}
    )
    assert "sequels first: Guests" in site.open("plot/items/P1/").press("Remove").text("body")
    site.open("plot/items/P2/").press("Remove")
    assert list(stored(game)) == ["P1"]


def test_the_gm_sees_what_is_due_what_would_happen_and_what_could_not_be_done(game):
    save(game, event(EVIL, edits=[gold(-6), gold(2)]))
    site = gm_site(game)
    assert "Due this month" in site.open("plot/").text(".timeline")
    tried = site.open("plot/items/P1/").press("Try it", "#tryout")
    assert "The stock of Gold is 5" in tried.text("#tryout")
    play(game)
    pages = [site.open(path) for path in ("", "plot/", "plot/items/P1/")]
    assert "could not be made" in pages[0].text("#duties")
    assert "could not be made" in pages[1].text(".timeline")
    assert "The stock of Gold is 5" in pages[2].text("#fired")
    assert not [page for page in (*pages, tried, player_site(game).open()) if EVIL in page.source]


def test_a_player_reads_answers_and_changes_their_mind_in_the_situation_room(game):
    save(game, dilemma(), objective(figure("gold", 8)))
    play(game)
    page = player_site(game).open()
    assert 'Gates: answer this month, or "Shut" is taken.' in page.text("#needs")
    assert "Your nation has Gold of at least 8. Not yet: 5" in page.text("#objectives")
    page = page.press("Choose", "#Q1").press("Choose", "#Q1")
    assert saved_orders(game.current_turn(), seat(game)) == orders_from("answer Q1 Shut")
    assert "Gates" not in page.text("#needs")
    play(game)
    assert "They go away." in player_site(game).open().text(".episode")


def test_an_item_is_not_saved_over_one_that_another_tab_has_changed(game):
    save(game, event("Gates"))
    site = gm_site(game)
    address = site.open("plot/items/P1/").html.find("a", string="Change")["href"]
    first, second = site.open(address), site.open(address)
    send(first, address, "save", text="An hour of writing.")
    second = send(second, address, "keep", title="Doors")
    held = send(second, address, "save")
    assert (held.status, held.typed("title")) == (409, ["Doors"])
    assert "yours is not saved yet" in held.text("#overtaken")
    assert (stored(game)["P1"].title, stored(game)["P1"].text) == ("Gates", "An hour of writing.")
    send(held, address, "save")
    assert stored(game)["P1"].title == "Doors"

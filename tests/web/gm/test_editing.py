import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from newdawn.hosting.gm.secrets import world_after, world_before
from newdawn.hosting.store.briefings import rules_for
from tests.hosted import a_flaw, hidden_flaws, logged, make_game, make_leap, news, play, send, work
from tests.site import gm_site, player_site

pytestmark = pytest.mark.django_db


def world(game):
    return world_before(game.current_turn())


def edit(page, kind, /, **typed):
    fields = {f"{kind}__{name}": value for name, value in ({"reason": "A test"} | typed).items()}
    return page.press("Make the edit", f"form:has(button[value={kind}])", **fields)


def test_the_forms_of_a_faction_change_it(game):
    page, before = gm_site(game).open("edit/?faction=f2"), world(game).nations["f2"]
    for kind, typed in {
        "stocks": {"goods__key": "iron", "goods__level": "-5"},
        "people": {"support": "0"},
        "technology": {"levels__key": "microbiology", "levels__level": "5"},
        "modifier": {"label": "Harvest", "stat": "agriculture", "amount": "10", "months": "6"},
        "raise_batch": {"design": "Tank", "hex": before.capital.lower(), "units": "3"},
        "batch": {"batch": "B1", "morale": "0"},
        "raise_structure": {"design": "Fort", "hex": before.capital},
        "structure": {"structure": "S1", "remove": "on"},
        "metacap": {"name": "Gun", "kind": "projectile", "caps__key": "range", "caps__level": "2"},
        "design": {"name": "Cart", "template": "unit_s", "parts__part": "Road Wheels"},
        "relation": {"other": "f1", "state": "war"},
    }.items():
        page = edit(page, kind, **typed)
        if kind == "people":
            page = page.press("Go ahead")
        assert page.text(".errorlist") == "", kind
    page = edit(page, "direct_batch", batch="B1", defect_to="f1")

    after = world(game).nations["f2"]
    assert (after.economy.stocks["iron"], after.support) == (before.economy.stocks["iron"] - 5, 0)
    assert (after.research.levels["microbiology"], after.forces.batches["B2"].units) == (5, 3)
    assert "Harvest: Agriculture +10%, until the end of June, year 1" in page.text()
    assert news(game, "f2") == ["Harvest: Agriculture +10% for 6 months."]
    assert game.revisions.count() == 13


def test_a_refused_edit_keeps_what_was_typed_and_a_stale_page_does_no_harm(game):
    page = gm_site(game).open("edit/")
    refused = edit(page, "raise_batch", design="Tank", hex="ZZ99", units="3")
    assert (refused.status, refused.typed("raise_batch-units")) == (400, ["3"])
    assert "The map has no hex ZZ99" in refused.text("details[open] .errorlist")
    assert "required" in edit(page, "people", support="1", reason="").text(".errorlist")
    play(game)
    assert "has been published" in edit(page, "people", support="1").text(".errorlist")
    assert not game.audit.filter(kind="edit")


def test_a_hex_is_picked_on_the_map_and_edited(game):
    label = next(key for key, place in world(game).hexes.items() if place.reserves and not place.owner)
    page = gm_site(game).open("edit/map/").follow(f"svg a[data-hex={label}]")
    assert "change nothing" in edit(page, "hex").text(".errorlist")

    edit(page, "hex", terrain="rough", features=["ruins"], reserves__key="", owner="f1")

    place = world(game).hexes[label]
    assert (place.terrain, place.features, place.reserves, place.owner) == ("rough", ("ruins",), {}, "f1")


def test_the_world_takes_an_event_a_faction_and_a_goal(game):
    page = edit(gm_site(game).open("edit/world/"), "event", event="great_aqueduct", factions=["f2"])
    page = edit(edit(page, "faction", name="Latecomers"), "victory", victory="land", land_share="30")
    assert [len(nation.incidents) for nation in world(game).nations.values()] == [0, 1, 0, 0]
    assert "Hold 30% of the land" in page.text()
    assert game.seats.free().get().name == "Latecomers"


def test_the_general_editor_validates_and_its_edit_is_undone(game):
    site = gm_site(game)
    page = site.open("edit/anything/?path=nations/f1/economy").follow("a[href$='mobilised']")
    assert "Expected `int`" in page.press("Make the edit", value='{"industry": "x"}', reason="Why").text(
        ".errorlist"
    )

    page.press("Make the edit", value='{"industry": 1}', reason="A strike")

    assert world(game).nations["f1"].economy.mobilised == {"industry": 1}
    assert "changed since you opened it" in page.press("Make the edit", value="{}", reason="Late").text()
    history = site.open("edit/history/")
    field = history.html.select_one("input[name$=reason]")["name"]
    assert "Undone" in history.press("Undo", **{field: "It is over"}).text()
    assert world(game).nations["f1"].economy.mobilised == standard_ruleset().opening.mobilised


def test_the_register_sets_believed_beside_true_and_assigns_waives_reveals_and_removes(game):
    metacap = a_flaw("f2")["metacap"]
    assign = {"assign__flaw": f"{metacap} jamming", "assign__reason": "Shoddy"}
    reason = {f"f2__{metacap}__jamming__reason": "Because"}

    def assigned():
        return gm_site(game).open("flaws/?faction=f2").press("Assign", **assign)

    register = assigned()

    assert "Believed No flaw True Hidden Jamming" in register.text("#register")
    believed, true = (float(cell.text) for cell in register.html.select("#register tbody tr")[0].select("td"))
    assert true < believed
    assert "cannot be given that flaw" in assigned().text(".errorlist")
    register.press("Waive", **reason)
    assert (hidden_flaws(world(game), "f2"), news(game, "f2")) == ([], [])
    revealed = assigned().press("Reveal", **reason)
    assert "Believed Known Jamming" in revealed.text("#register")
    assert "Jamming" in news(game, "f2")[0]
    assert "No Meta-Cap in the game has a flaw" in revealed.press("Remove", **reason).text()


def test_a_flaw_that_a_held_month_brought_is_waived_before_publication():
    game = make_game(world=make_leap(), review=True)
    play(game)
    roll = gm_site(game).open("rolls/?q=flaw+roll").follow("#rolls tbody a")
    assert "being resolved again" in roll.press("Override", dice="6 6 6", reason="Fate").text()
    work()
    register = gm_site(game).open("flaws/")
    assert hidden_flaws(world_after(game.current_turn()))

    register.press("Waive", **{register.html.select_one("#register input[name$=reason]")["name"]: "Mercy"})

    assert (game.current_turn().state, hidden_flaws(world_after(game.current_turn()))) == ("review", [])


def test_a_ruling_its_roll_and_its_edit_are_one_form(game):
    send(game, 'action "Send envoys."')
    play(game)
    page = gm_site(game).open("inbox/").follow(".inbox a.button")
    gift = {"stocks__goods__key": "gems", "stocks__goods__level": "4"}

    rolled = page.press("Roll now", roll__dice="3d6", roll__audience="whispered", text="Perhaps", **gift)
    assert (rolled.status, rolled.text(".errorlist"), rolled.typed("text")) == (200, "", ["Perhaps"])
    assert "3d6 showed" in rolled.text()
    refused = rolled.press("Rule", roll__dice="d20", people__support="500")
    assert (refused.status, game.current_turn().hand_rolls.count()) == (400, 1)

    refused.press("Rule", text="The towns agree.", people__support="")

    assert (world(game).nations["f1"].economy.stocks["gems"], game.current_turn().hand_rolls.count()) == (
        4,
        2,
    )
    assert "The towns agree." in player_site(game).open().text()
    assert "The towns agree." not in player_site(game, "f2").open().source
    assert logged(game)[-1].startswith(
        "Ruling (faction: Ashford Compact; action: A1; text: The towns agree.); Stocks"
    )


def test_rules_are_uploaded_previewed_and_put_in_force(game):
    page = gm_site(game).open("rules/")
    wrong = page.press("Preview", toml='# Mine\n[people]\nworkforce = 50\nbirths = "many"')
    assert wrong.text(".errorlist").startswith("Line 4, people.births:")
    assert "line 1" in page.press("Preview", toml="births =").text(".errorlist")
    saved = SimpleUploadedFile("rules.toml", "[people]\r\nhoused_per_hex = 1\r\n".encode("utf-16"))

    seen = page.press("Preview", file=saved)

    assert "Housing:" in seen.text("#preview")
    assert "Say why" in seen.press("Put in force").text(".errorlist")
    seen.press("Put in force", reason="By vote")
    assert rules_for(game.current_turn()).people.housed_per_hex == 1
    assert "People, housed per hex: 200 → 1" in player_site(game).open().text()


def test_the_rules_in_force_download_and_open_as_toml_that_changes_nothing(game):
    site = gm_site(game)
    assert house_rules(site.open("rules/download/").source).model_dump() == standard_ruleset().model_dump()
    assert list(tomllib.loads(site.open("rules/?part=caps.range").typed("toml")[0])["caps"]) == ["range"]

import pytest

from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.gm.edits.research import GrantMetaCap
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting.gm.edits import edit_world, standing_edits
from newdawn.hosting.gm.house_rules import change_rules, preview
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.gm.undoing import take_back
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.web.gm.rules import STARTERS
from tests.hosted import gm, make_game, make_leap, news, play, seat, send

pytestmark = pytest.mark.django_db

HOUSED = standard_ruleset().people.housed_per_hex
ROOMIER = f"[people]\nhoused_per_hex = {HOUSED + 100}"


def change(game, toml):
    return change_rules(game.current_turn(), toml, "By vote", gm(game))


def test_a_preview_gives_each_factions_figures_and_changes_nothing(game):
    housing = briefing_for(game.current_turn(), seat(game)).outlook.housing.value
    seen = preview(game.current_turn(), ROOMIER)
    assert seen.changes == [f"People, housed per hex: {HOUSED} \N{RIGHTWARDS ARROW} {HOUSED + 100}"]
    # A faction starts with seven hexes.
    assert f"Housing: {housing:,} \N{RIGHTWARDS ARROW} {housing + 700:,}" in seen.effects[seat(game).name]
    assert (game.revisions.count(), news(game)) == (1, [])


def test_changes_add_up_are_told_and_leave_the_past_its_own_rules(game):
    first = play(game)
    change(game, ROOMIER)
    change(game, STARTERS["cap"])
    play(game)

    rules = rules_for(game.current_turn())
    assert (rules.people.housed_per_hex, rules_for(first).people.housed_per_hex) == (HOUSED + 100, HOUSED)
    assert send(game, 'metacap "Lined" armor: armor 1, spall liner 1').ok
    assert any(text.startswith("Reason: By vote\nCap Spall Liner is new") for text in news(game, "f2"))

    roll_back(first, "Again", reopen=True)
    assert any("Cap Spall Liner is gone" in text for text in news(game, "f2"))


def test_each_starter_is_sound_as_it_stands(game):
    *added, secret = preview(game.current_turn(), "\n".join(STARTERS.values())).changes
    assert (len(added), secret) == (4, "Event River Fair is secret")


def test_designs_and_projects_that_new_rules_forbid_stay_legal():
    game = make_game(world=make_leap())
    change(
        game,
        "[caps.range]\nmax_level = 5\nrequires = { microbiology = 6 }\n"
        "[opening.metacaps.Howitzer.caps]\nrange = 5",
    )
    change(game, "[caps.range]\nmax_level = 2\n[opening.metacaps.Howitzer.caps]\nrange = 2")
    capital = world_before(game.current_turn()).nations["f1"].capital
    send(game, f'build 1 "Artillery" at {capital}')
    play(game)

    briefing = briefing_for(game.current_turn(), seat(game))
    assert "Long Gun" in [each.name for each in briefing.nation.research.metacaps.values() if each.researched]
    assert "order_skipped" not in [event.kind for event in briefing.report.events]


def test_a_new_subcategory_starts_at_the_first_level(game):
    change(game, '[technology]\nalchemy = { name = "Alchemy", field = "Chemistry" }')
    assert play(game).state == "published"
    assert world_before(game.current_turn()).nations["f1"].research.levels["alchemy"] == 1


def test_every_error_is_named_with_its_place(game):
    with pytest.raises(EditRefusedError) as refusal:
        change(game, '[people]\nbirths = "many"\n[support]\nrestng = 4')
    assert [each.split(":")[0] for each in refusal.value.problems] == ["people.births", "support.restng"]


def test_a_change_is_undone_unless_something_has_come_to_need_it(game):
    turn = change(game, STARTERS["cap"])
    made = standing_edits(game).get()
    lined = GrantMetaCap(faction="f1", name="Lined", kind="armor", caps={"spall_liner": 1})
    edit_world(turn, lined, "A gift", gm(game))
    with pytest.raises(EditRefusedError, match='There is no cap "spall_liner"'):
        take_back(turn, made, "Too strong", gm(game))

    take_back(turn, standing_edits(game).last(), "Too strong", gm(game))
    take_back(turn, made, "Too strong", gm(game))

    assert "spall_liner" not in rules_for(game.current_turn()).caps

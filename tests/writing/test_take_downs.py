"""Taking down words that are part of the world, and so are in orders, briefings and every later month."""

from contextlib import suppress

import pytest
from django.apps import apps

from newdawn.core import storage
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.player.disputes import raise_dispute
from newdawn.hosting.player.orders import undo_orders
from newdawn.hosting.transfer.archive.container import opened
from newdawn.hosting.transfer.archive.replay import replay
from newdawn.hosting.turns.lifecycle import release_turn, run_turn
from newdawn.hosting.worker import resolution
from newdawn.web.posts.kinds import TAKE_DOWNS
from tests.hosted import as_gm, as_player, make_game, play, seat, send, work
from tests.hosting.transfer.test_archive import exported
from tests.site import gm_site, player_site
from tests.web.gm.console import lobby


def holding(word):
    """Returns the columns of the database that have the word, whether or not they are compressed."""
    found = set()
    for model in apps.get_models():
        for row in model._base_manager.values():
            for name, value in row.items():
                data = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
                with suppress(storage.DamagedError):
                    data = storage.decompress(data)
                if word.encode() in data:
                    found.add(f"{model.__name__}.{name}")
    return found


def take_down(game, path, kind):
    """As a GM does, from the page that shows it. The link is then gone."""
    link = f'a[href*="/take-down/{kind}/"]'
    page = gm_site(game).open(path).follow(link).press("Take it down", reason="Rude")
    assert (page.status, "You have taken down" in page.text("body"), page.html.select(link)) == (
        200,
        True,
        [],
    )
    return page


def replays(game, folder):
    with opened(exported(game, folder)) as archive:
        found = replay(archive)
    return (found.faults, found.unverified) == ([], []) and found.replayed


def seats_page(game, page, faction="f1"):
    return f"/games/{game.pk}/play/{faction}/{page}"


def nation(game, faction):
    return as_player(game, faction).get("turns/current/briefing/").json()["nation"]


def test_an_action_goes_from_every_month_with_its_discussion_and_the_game_still_replays(game, tmp_path):
    send(game, 'invent cap "Foul name" "Foul \\"words\\", naïve"')
    key = as_player(game).get("actions/").json()["actions"][0]["key"]
    as_gm(game).post(f"inbox/actions/f1/{key}/", {"text": "Why so Foul?"})
    roll_back(play(game), "Again", reopen=True)
    play(game)
    as_gm(game).post(
        f"turns/{game.current_turn().pk}/rulings/", {"faction": "f1", "action": "A1", "text": "No."}
    )
    play(game)
    assert {"Revision.world", "StoredBriefing.data", "OrderSheet.orders", "Message.text"} <= holding("Foul")

    page = take_down(game, f"inbox/actions/f1/{key}/", "action")
    assert holding("Foul") == set()
    assert "The GM has taken this down." in page.text()
    [action] = as_player(game).get("actions/").json()["actions"]
    assert (action["key"], action["ruling"]) == (key, "No.")
    assert replays(game, tmp_path)


def test_an_action_that_is_only_saved_cannot_be_brought_back_by_an_undo_and_a_rivals_twin_stays(game):
    for orders in ('action "Foul"', 'action "Foul"\nmobilise research 1'):
        send(game, orders)
    send(game, 'action "Foul"', "f2")
    take_down(game, seats_page(game, "diplomacy/actions/"), "action")
    undo_orders(game.current_turn(), seat(game))
    play(game)
    texts = [nation(game, faction)["actions"]["A1"]["text"] for faction in ("f1", "f2")]
    assert (texts[0][:27], texts[1]) == ("The GM has taken this down.", "Foul")


def test_a_ruling_on_a_held_result_stays_down_when_the_month_is_run_again(db, tmp_path):
    game = make_game(review=True)
    send(game, 'action "Send envoys."')
    turn = play(game)
    ruling = {"faction": "f1", "action": "A1", "text": "Foul", "at": "end"}
    assert as_gm(game).post(f"turns/{turn.pk}/rulings/", ruling).status_code == 200
    key = as_player(game).get("actions/").json()["actions"][0]["key"]
    take_down(game, f"inbox/actions/f1/{key}/", "ruling")
    release_turn(play(game))
    work()
    # What a GM has done stays in the record of it.
    assert holding("Foul") <= {"AuditEntry.text", "WorldEdit.summary"}
    assert nation(game, "f1")["actions"]["A1"]["ruling"].startswith("The GM has taken this down.")
    assert replays(game, tmp_path)


def test_a_remark_goes_from_the_report_of_its_listener_and_from_a_month_that_is_being_resolved(
    game, tmp_path
):
    send(game, 'tell f2 "Foul"')
    play(game)
    assert "Foul" in player_site(game, "f2").open().text()
    claimed = resolution.claim(run_turn(game.current_turn()))
    result = resolution.compute(claimed)
    take_down(game, seats_page(game, "diplomacy/", "f2"), "remark")
    resolution.finish(claimed, result)
    work()
    assert (holding("Foul"), game.current_turn().number) == (set(), 3)
    assert replays(game, tmp_path)


@pytest.mark.parametrize(("kind", "months"), [("offer", 0), ("terms", 1)])
def test_terms_go_and_the_treaty_is_signed_all_the_same(game, tmp_path, kind, months):
    send(game, 'propose f2 trade terms "Foul"')
    play(game)
    send(game, 'propose f1 trade terms "Foul"', "f2")
    for _ in range(months):
        play(game)
    take_down(game, seats_page(game, "diplomacy/", "f2"), kind)
    play(game)
    assert (holding("Foul"), nation(game, "f1")["relations"]["f2"]["trade"]) == (set(), True)
    assert replays(game, tmp_path)


def test_the_words_of_a_dispute_and_a_subject_go(game):
    dispute = raise_dispute(play(game), seat(game), "Foul dice")
    thread = (
        as_player(game).post("conversations/", {"to": ["gm"], "title": "Foul", "text": "Hi"}).json()["id"]
    )
    take_down(game, f"disputes/{dispute.pk}/", "dispute")
    take_down(game, f"inbox/mail/{thread}/", "subject")
    assert holding("Foul") == set()


def test_the_api_takes_each_down_once_and_only_for_a_gm(game):
    send(game, 'tell f2 "Foul"\npropose f2 trade terms "Foul"\naction "Foul"')
    play(game)
    action, [offer] = as_player(game).get("actions/").json()["actions"][0], nation(game, "f1")["offers"]
    keys = {"remark": "f1-f2-1", "offer": f"f1-f2-trade-{offer['until']}", "action": f"f1-{action['key']}"}
    for kind, key in keys.items():
        asked = {"kind": kind, "key": key, "reason": "Rude"}
        callers = (as_player(game, "f2"), as_gm(game), as_gm(game))
        assert [api.post("take-downs/", asked).status_code for api in callers] == [404, 204, 404]
        assert as_gm(game).post("take-downs/", asked | {"key": "f9-"}).status_code == 404
    assert holding("Foul") == set()
    assert "take-down" not in player_site(game).open("diplomacy/").source


@pytest.mark.parametrize("kind", TAKE_DOWNS)
def test_a_game_in_the_lobby_has_nothing_to_take_down(db, kind):
    assert gm_site(game := lobby()).open(f"/games/{game.pk}/take-down/{kind}/f1-x/").status == 404

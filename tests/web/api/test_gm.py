from tests.hosted import a_flaw, as_gm, as_player, make_game, play, work


def test_a_turn_is_run_held_edited_published_and_rolled_back(db):
    game = make_game(review=True)
    api, turn = as_gm(game), f"turns/{game.current_turn().pk}/"

    def state():
        work()
        current = api.get().json()["turn"]
        return current["number"], current["state"]

    assert api.get(turn + "world/?at=end").status_code == 409
    assert [api.post(turn + "resolve/").status_code for _ in range(2)] == [202, 409]
    assert state() == (1, "review")
    edit = {"reason": "Shoddy steel", "edit": {"type": "add_flaw", **a_flaw()}}
    assert api.post(turn + "edits/", edit).json()["state"] == "resolving"
    assert state() == (1, "review")
    assert api.post(turn + "publish/").status_code == 202
    assert state() == (2, "open")
    assert [api.post(turn + action).status_code for action in ("resolve/", "publish/")] == [409, 409]

    reopened = api.post(turn + "rollback/", {"reason": "A mistake", "reopen": True}).json()
    assert state() == (1, "open")
    assert [each["id"] for each in api.get("turns/").json()["turns"]] == [reopened["id"]]
    assert "A mistake" in as_player(game).get("notices/").json()["notices"][0]["text"]


def test_a_gm_reads_the_secret_rolls_of_a_rushed_metacap_and_its_owner_does_not(game):
    orders = 'mobilise research 100\nmetacap "Leap" projectile rush 2: range 3, firepower 3'
    assert as_player(game).put(f"turns/{game.current_turn().pk}/orders/", orders).status_code == 200
    play(game, 8)

    def read(api, route):
        return "".join(api.get(f"turns/{turn.pk}/{route}/").content.decode() for turn in game.turns.all())

    assert "Flaw roll 1 of" in read(as_gm(game), "rolls")
    assert "flaw/" in read(as_gm(game), "rolls")
    assert "flaw/" not in read(as_player(game), "dice") + read(as_player(game), "briefing")


def test_a_refused_edit_says_why(game):
    route = f"turns/{game.current_turn().pk}/edits/"
    refusal = as_gm(game).post(route, {"reason": "A test", "edit": {"type": "waive_flaw", **a_flaw()}})
    assert (refusal.status_code, refusal.json()["code"]) == (400, "edit_refused")
    assert "has no hidden flaw jamming" in refusal.json()["message"]

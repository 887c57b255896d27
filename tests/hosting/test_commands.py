import json
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command

from newdawn.core.storage import digest, to_json
from newdawn.games.models import Game
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.turns.seeds import dice_record
from tests.hosted import LONG_GUN, Api, play, seat


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def document(*arguments):
    return json.loads(run(*arguments, "--json"))


@pytest.mark.usefixtures("transactional_db")
class TestDemo:
    def test_its_logins_work_and_its_first_turn_takes_the_documented_orders(self):
        demo = document("demo", "--factions", "3")
        game, (first, second, _) = Game.objects.get(pk=demo["game"]), demo["factions"]
        orders = f"""
            mobilise industry 10
            {LONG_GUN}
            give "{second["name"]}" 5 iron
            action "Send envoys to the river towns."
        """

        answer = Api(game, None, first["token"]).put(f"turns/{game.current_turn().pk}/orders/", orders)

        assert (answer.status_code, len(answer.json()["orders"])) == (200, 4)
        assert Api(game, None, demo["gm"]["token"]).get("turns/current/world/").status_code == 200
        assert authenticate(username=first["username"], password=first["password"]) == seat(game).user
        assert (game.current_turn().deadline, game.review, game.runs_when_ready) == (None, False, True)

    def test_the_seed_fixes_the_map_but_not_the_dice(self):
        for seed in "556":
            run("demo", "--factions", "2", "--seed", seed)
        turns = [game.current_turn() for game in Game.objects.all()]
        assert len({digest(world_before(turn)) for turn in turns}) == 2
        assert len({turn.streams.first().commitment for turn in turns}) == 3

    def test_it_sets_a_games_pace(self):
        pace = ["--schedule", "0 18 * * fri", "--zone", "Asia/Tokyo", "--review", "--no-run-when-ready"]
        demo = document("demo", "--factions", "3", "--computers", "2", *pace)
        game = Game.objects.get()
        assert f"{game.current_turn().deadline:%a %H:%M}" == "Fri 09:00"
        assert (game.review, game.runs_when_ready, len(demo["factions"])) == (True, False, 1)

    def test_bad_arguments_make_nothing(self, django_user_model):
        for flag, value in [("--zone", "Mars"), ("--factions", "0"), ("--computers", "9"), ("--name", "")]:
            with pytest.raises(CommandError, match=flag):
                run("demo", flag, value)
        assert not django_user_model.objects.exists()


class TestVerify:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
    def test_a_real_record_holds(self, game, tmp_path, encoding):
        (tmp_path / "dice").write_text(to_json(dice_record(play(game), seat(game))).decode(), encoding)
        assert "Seeds checked: 2" in run("verify", tmp_path / "dice")

    def test_a_changed_seed_does_not(self, game, tmp_path):
        record = json.loads(to_json(dice_record(play(game), seat(game))))
        record["streams"][0]["seed"] = "00" * 32
        (tmp_path / "dice").write_text(json.dumps(record))
        with pytest.raises(CommandError, match="does not hold"):
            run("verify", tmp_path / "dice")

    @pytest.mark.parametrize("content", [b"", b"{}", b"\xff\0", b'{"x":' + b"[" * 9999, b'{"streams": [{}]}'])
    def test_anything_else_is_not_a_record(self, tmp_path, content):
        (tmp_path / "dice").write_bytes(content)
        with pytest.raises(CommandError, match="is not a dice record"):
            run("verify", tmp_path / "dice")

    def test_a_missing_file_is_named(self, tmp_path):
        with pytest.raises(CommandError, match="absent cannot be read"):
            run("verify", tmp_path / "absent")


class TestSimulate:
    """None of these may touch the database: pytest-django would refuse."""

    ARGUMENTS = ("simulate", "--seed", "3", "--factions", "2", "--months", "2")

    def test_it_repeats_itself_and_rotates_the_strategies(self):
        arguments = (*self.ARGUMENTS, "--games", "2", "--strategies", "idle, random")
        games = document(*arguments)["games"]
        assert games == document(*arguments)["games"]
        assert [game["factions"][0]["strategy"] for game in games] == ["idle", "random"]
        assert f"won by {games[0]['winner']}" in run(*self.ARGUMENTS, "--strategies", "idle, random")

    def test_it_rates_more_strategies_than_there_are_seats(self):
        arguments = (*self.ARGUMENTS, "--games", "2", "--strategies", "idle,random,caretaker,builder")
        ratings = document(*arguments)["ratings"]
        played = {each["strategy"]: each["games"] for each in ratings}
        assert played == {"idle": 1, "random": 2, "caretaker": 1, "builder": 0}
        printed = run(*arguments)
        assert f"{ratings[0]['rating']:.1f} +/- {ratings[0]['uncertainty']:.1f}" in printed.splitlines()[1]
        assert "builder had no seat" in printed

    @pytest.mark.parametrize(("flag", "value"), [("--strategies", "genius"), ("--ruleset", "missing.toml")])
    def test_what_it_lacks_is_named(self, flag, value):
        with pytest.raises(CommandError, match=value):
            run(*self.ARGUMENTS, flag, value)

    def test_house_rules_are_compared_with_the_standard_ones(self, tmp_path):
        (tmp_path / "rich.toml").write_text("[opening.stocks]\nwealth = 90000")
        files = ("--ruleset", str(tmp_path / "rich.toml"), "--report", str(tmp_path / "report.html"))
        result = document(*self.ARGUMENTS, "--strategies", "idle", *files)
        ours, theirs = (result[key][0]["factions"][0]["wealth"] for key in ("games", "standard_games"))
        assert ours - theirs == 90_000 - 400
        assert "rich.toml against Standard" in (tmp_path / "report.html").read_text()

    def test_balance_fails_when_a_target_is_missed(self, tmp_path):
        arguments = ("balance", "--games", "1", "--trials", "neglect")
        assert [finding["met"] for finding in document(*arguments)["findings"]] == [True]
        (tmp_path / "famine.toml").write_text("[people]\nfed_per_food = 20")
        with pytest.raises(CommandError, match="1 of 1 targets were missed"):
            run(*arguments, "--ruleset", str(tmp_path / "famine.toml"))

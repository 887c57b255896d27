"""Bits that flip in the database."""

import random

import pytest
import zstandard
from django.apps import apps
from django.core.management import CommandError
from django.db import connection, models

from newdawn.core import storage
from newdawn.core.storage import DamagedError
from newdawn.games.fields import CheckedBytesField
from newdawn.games.models import Game, OpeningScenario, OpeningSheets, Revision
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.setup import new_game
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.saved_scenarios import keep_scenario
from newdawn.hosting.store import damage, revisions
from newdawn.hosting.store.briefings import briefing_for
from tests.hosted import LONG_GUN, as_player, make_game, make_user, news, play, seat, send
from tests.hosting.test_commands import document
from tests.hosting.transfer.test_archive import campaign, exported, verdict  # noqa: F401
from tests.scenarios import valley
from tests.site import gm_site, player_site

DOCUMENTS = [
    field
    for model in apps.get_models()
    for field in model._meta.fields
    if isinstance(field, models.BinaryField)
]


def stored(row, field):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {field} FROM {row._meta.db_table} WHERE {row._meta.pk.column} = %s", [row.pk])
        return bytes(cursor.fetchone()[0])


def store(row, field, data):
    with connection.cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {field} = %s WHERE {row._meta.pk.column} = %s"
        cursor.execute(sql, [data, row.pk])


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def spoil(row, field):
    """The last bit is in the checksum, so the document is otherwise whole and only the check can notice."""
    data = stored(row, field)
    store(row, field, flipped(data, len(data) * 8 - 1))


def outcome(read):
    try:
        return read()
    except DamagedError:
        return "damaged"


def test_no_flip_gives_another_world(game):
    start = game.current_turn().start
    sound, chance = stored(start, "world"), random.Random(1)
    world = revisions.world_of(start.pk)
    found = []
    # The header is where the size and the checksum's own flag are, so each of its bits is tried as well.
    for bit in [*chance.sample(range(len(sound) * 8), 100), *range(96)]:
        store(start, "world", flipped(sound, bit))
        found.append(outcome(lambda: revisions.world_of(start.pk)))
    # A bit that the format does not use may flip without harm.
    assert all(each in ("damaged", world) for each in found)
    assert found.count("damaged") > 180


def test_no_flip_changes_any_kind_of_document(db, campaign):  # noqa: F811
    OpeningSheets.objects.create(game=campaign, month=1, grids=storage.pack(["Factions"]))
    OpeningScenario.objects.create(game=campaign, document=storage.pack(valley()))
    keep_scenario(campaign.creator, valley())
    chance = random.Random(2)
    assert len(DOCUMENTS) >= 10
    for field in DOCUMENTS:
        row = field.model.objects.exclude(**{field.name: None}).last()

        def read(row=row, field=field):
            value = field.model.objects.values_list(field.name, flat=True).get(pk=row.pk)
            return value if isinstance(field, CheckedBytesField) else storage.decompress(value)

        sound, meant = stored(row, field.name), read()
        assert zstandard.get_frame_parameters(sound).has_checksum, field
        for bit in chance.sample(range(len(sound) * 8), 20):
            store(row, field.name, flipped(sound, bit))
            assert outcome(read) in ("damaged", meant), field
        store(row, field.name, sound)


PARTS = {
    "The world at the start of February": lambda turn: (turn.start, "world"),
    "The ruleset at the start of February": lambda turn: (turn.start.ruleset, "data"),
    "A faction's briefing at the start of February": lambda turn: (turn.start.briefings.first(), "data"),
    "A seed of the dice for February": lambda turn: (turn.streams.last(), "seed"),
    "for February, year 1 are damaged": lambda turn: (turn.sheets.get(), "orders"),
}


@pytest.fixture
def february(game):
    play(game)
    send(game, LONG_GUN)
    return game.current_turn()


@pytest.mark.parametrize("named", PARTS)
def test_the_gms_page_names_the_damage_and_nothing_is_exported(game, february, named, tmp_path):
    spoil(*PARTS[named](february))

    page = gm_site(game).open()

    assert page.status == 200
    assert named in page.text()
    assert "Run now" not in page.text()
    with pytest.raises(CommandError, match=named):
        exported(game, tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert "exported" not in news(game)[-1]


@pytest.mark.parametrize("named", PARTS)
def test_no_turn_is_published_on_damaged_data_and_the_game_plays_on_after_a_rollback(game, february, named):
    january = game.turns.get(number=1)
    spoil(*PARTS[named](february))
    failed = play(game)
    assert (failed.state, "damaged" in failed.failure) == ("failed", True)
    if "ruleset" in named:
        # January has the same ruleset. A new game mends it.
        make_game()
    roll_back(january, "Damage", reopen=True)
    assert play(game, 2).state == "published"


def test_other_pages_and_the_api_say_so(game, february):
    spoil(february.start.briefings.get(faction="f1"), "data")
    spoil(february.start, "world")

    answer = as_player(game).get("turns/current/briefing/")
    player, gm = player_site(game).open(), gm_site(game).open("flaws/")

    assert (answer.status_code, answer.json()["code"]) == (503, "damaged")
    assert (player.status, gm.status) == (503, 503)
    assert "A stored briefing is damaged" in player.text()
    assert "A stored world is damaged" in gm.text()
    assert player_site(game, "f2").open().status == 200


def test_a_world_that_was_damaged_before_it_had_a_checksum_is_named_too(game, february):
    store(february.start, "world", storage.pack({"month": "February"}))
    page = gm_site(game).open()
    assert "A stored world is damaged" in page.text()
    assert "whose starting data is undamaged is January" in page.text()


def test_with_no_sound_month_the_gm_is_sent_to_the_operator(game):
    spoil(game.current_turn().start, "world")
    page = gm_site(game).open()
    assert "restore the game from a backup" in page.text()
    assert "Roll back" not in page.text()


def test_a_damaged_ruleset_stops_no_new_game_and_is_mended_by_one(game, february):
    spoil(february.start.ruleset, "data")
    make_game()
    assert damage.damaged_parts(february) == []


def test_damaged_orders_are_cleared_and_their_seat_is_told(game, february):
    send(game, 'action "Wait."', "f2")
    spoil(february.sheets.get(seat=seat(game)), "orders")

    damage.drop_damaged_orders(february)

    assert [len(saved_orders(february, seat(game, each))) for each in ("f1", "f2")] == [0, 1]
    assert "were damaged" in news(game)[-1]
    assert "were damaged" not in news(game, "f2")[-1]


def test_damaged_spreadsheets_can_be_set_aside(db):
    game = new_game.open_game(Game(name="Lobby"), make_user(), Choices())
    spoil(OpeningSheets.objects.create(game=game, month=1, grids=storage.pack([])), "grids")

    page = gm_site(game).open("setup/sheets/")

    assert page.status == 503
    assert page.press("Set the spreadsheets aside").status == 200
    assert not OpeningSheets.objects.exists()


def test_a_game_that_was_rolled_back_past_its_damage_still_moves(game, february, tmp_path):
    march = play(game).result
    roll_back(february, "Damage", reopen=True)
    spoil(march, "world")
    spoil(february.streams.first(), "seed")
    store(march.briefings.first(), "data", storage.compress(b"{"))

    written = document("export", game.pk, tmp_path / "game.zip")
    copy = Game.objects.get(pk=document("import", written["file"])["game"])

    assert written["lost"] == 3
    assert document("verify", written["file"])["replayed"] == [1]
    assert damage.damaged_parts(copy.current_turn()) == []
    worlds = [outcome(lambda each=each: revisions.world_of(each.pk)) for each in copy.revisions.all()]
    assert worlds.count("damaged") == 1


def test_damage_in_an_earlier_month_moves_with_the_game_and_leaves_that_month_unverified(
    game, february, tmp_path
):
    play(game)
    spoil(february.sheets.get(), "orders")

    path = exported(game, tmp_path)
    copy = Game.objects.get(pk=document("import", path)["game"])

    assert [verdict(path)[key] for key in ("status", "replayed", "unverified")] == ["unverified", [1], [2]]
    assert briefing_for(copy.current_turn(), seat(copy)) == briefing_for(game.current_turn(), seat(game))
    with pytest.raises(DamagedError, match="list of orders"):
        saved_orders(copy.turns.get(number=2), seat(copy))


def test_export_writes_nothing_that_import_would_refuse(game, february, tmp_path):
    Revision.objects.get(pk=february.start_id).briefings.last().delete()
    with pytest.raises(CommandError, match="lacks a briefing"):
        exported(game, tmp_path)
    assert list(tmp_path.iterdir()) == []

import base64
import io
import json
import zipfile
from contextlib import suppress

import pytest
import zstandard
from django.apps import apps
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.db.models import Value
from django.db.models.functions import Concat

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.dice import Roll
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.factions.models import Article, Conversation, Membership, Message, Record
from newdawn.games.models import Game, Token
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import endings, review
from newdawn.hosting.gm.edits import At, edit_world
from newdawn.hosting.gm.hand_rolls import Overriding, Revealing, Throw, override, reveal, roll_by_hand
from newdawn.hosting.gm.house_rules import change_rules
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.models import PublicPage, UnsentText
from newdawn.hosting.player import disputes
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.store.briefings import briefing_json
from newdawn.hosting.transfer.archive import container, documents
from newdawn.hosting.transfer.archive.contents import CARRIED, LEFT_OUT
from newdawn.hosting.transfer.archive.exporting import export_unsealed
from newdawn.hosting.turns.lifecycle import release_turn
from newdawn.hosting.turns.seeds import dice_record
from newdawn.writing.models import PostDraft
from tests.hosted import (
    LONG_GUN,
    flaw_roll,
    gm,
    make_game,
    make_leap,
    make_user,
    news,
    play,
    race,
    seat,
    send,
    work,
)
from tests.hosting.test_commands import document, run

pytestmark = pytest.mark.django_db

GEMS = ChangeStocks(faction="f1", goods={"gems": 40})


@pytest.fixture
def campaign():
    """Two months and an abandoned one, with something of every kind in them."""
    game = make_game(humans=2, computers=["builder"], world=make_leap(), review=True)
    by, red = gm(game), seat(game)
    seating.add_co_player(red, make_user(), by=by)
    seating.name_referee(game, make_user(), by=by)
    edit_world(game.current_turn(), GEMS, "A find", by)
    for _ in range(2):
        roll_by_hand(game.current_turn(), Throw(dice="d6", purpose="Weather"), by=by)
    where = flaw_roll(play(game))
    override(game.current_turn(), Overriding(**where, result="failure", reason="Fate"), by=by)
    work()
    edit_world(game.current_turn(), GEMS, "Another", by, At.END)
    review.narrate(game.current_turn(), None, "It snows.", by=by)
    first = release_turn(game.current_turn())
    work()
    reveal(first, Revealing(**where), by=by)
    disputes.raise_dispute(first, red, "Unlucky")
    change_rules(game.current_turn(), "[people]\nbirths = 7", "By vote", by)
    roll_back(play(game), "Again", reopen=True)
    release_turn(play(game))
    work()
    send(game, 'action "Wait."')
    talk = Conversation.objects.create(game=game, length=1)
    Membership.objects.create(conversation=talk, seat=red)
    Message.objects.create(conversation=talk, number=1, sender=red, month=3, text="Between us")
    article = Article.objects.create(author=red, month=2, title="Hear", text="All is well.", edited=3)
    article.earlier_versions.create(title="Hear", text="All is lost.", markdown=True)
    article.answers.create(author=red, month=3, text="So it is.")
    game.lead_stories.create(month=2, title="Dawn", text="It begins.")
    PublicPage.objects.create(game=game, delay=2)
    face = red.pictures.create(game=game, data=b"A face", digest="0", size=6, width=1, height=1)
    red.portraits.create(leader="L1", picture=face)
    red.profiles.create(month=3, version=1, colour="#ffee00", flag={"device": "star"}, factbook="Rivers")
    game.notebooks.create(user=red.user, as_gm=False, text="Between us")
    PostDraft.objects.create(game=game, user=red.user, place="messages", text="Between us")
    red.drafts.create(name="Long Gun", text=LONG_GUN)
    UnsentText.objects.create(seat=red, user=red.user, text="Between us")
    return game


def exported(game, folder):
    run("export", game.pk, folder / "game.zip")
    return folder / "game.zip"


def verdict(*files):
    """What `verify --json` prints, whatever its exit status."""
    with suppress(CommandError):
        call_command("verify", *files, "--json", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def rewritten(path, name, change):
    """A sound zip with one file changed, and a manifest that agrees with it."""
    with zipfile.ZipFile(path) as old:
        files = {each: old.read(each) for each in old.namelist()}
    rows = [json.loads(line) for line in files[f"{name}.jsonl"].splitlines()]
    change(rows)
    manifest = json.loads(files["manifest.json"])
    manifest["rows"][name] = len(rows)
    files |= {
        f"{name}.jsonl": "".join(f"{json.dumps(row)}\n" for row in rows),
        "manifest.json": json.dumps(manifest),
    }
    with zipfile.ZipFile(changed := path.with_name("changed.zip"), "w") as new:
        for each, data in files.items():
            new.writestr(each, data)
    return changed


def counts(game):
    return {
        t.model: apps.get_model(t.model)._base_manager.filter(**{t.game: game.pk}).distinct().count()
        for t in CARRIED
    }


def test_every_model_is_carried_or_left_out_on_purpose():
    ours = [model for model in apps.get_models() if model.__module__.startswith("newdawn.")]
    labels = {model._meta.label for model in ours if not issubclass(model, Record)}
    assert sorted([*(table.model for table in CARRIED), *LEFT_OUT]) == sorted(labels)
    earlier = {"accounts.User"}
    for table in CARRIED:
        earlier.add(table.model)
        meta = apps.get_model(table.model)._meta
        assert {
            f.related_model._meta.label for f in (*meta.fields, *meta.many_to_many) if f.is_relation
        } <= earlier


def test_a_game_moves_whole_and_plays_on(campaign, tmp_path):
    before = counts(campaign)
    path = exported(campaign, tmp_path)
    assert [model for model, count in before.items() if not count] == [
        "games.OpeningSheets",
        "games.OpeningScenario",
    ]

    copy = Game.objects.get(pk=document("import", path)["game"])

    # The open turn is opened again with new dice, and that is logged and announced.
    more = {
        "games.Turn": 1,
        "games.Stream": 5,
        "games.AuditEntry": 1,
        "hosting.Notice": 1,
        "hosting.OrderSheet": 1,
    }
    assert counts(copy) == {model: count + more.get(model, 0) for model, count in before.items()}
    assert (seat(copy).players, copy.referee, copy.created) == (
        seat(campaign).players,
        Game.objects.get(pk=campaign.pk).referee,
        campaign.created,
    )
    for old, new in zip(campaign.turns.standing(), copy.turns.standing(), strict=True):
        assert briefing_json(new, seat(copy)) == briefing_json(old, seat(campaign))
        assert saved_orders(new, seat(copy)) == saved_orders(old, seat(campaign))
        assert (dice_record(new, None) == dice_record(old, None)) == (old.state == "published")
    release_turn(play(copy))
    work()
    assert document("verify", exported(copy, tmp_path))["replayed"] == [1, 2, 3]


def test_it_holds_no_password_or_token_and_the_players_are_told(game, tmp_path):
    Token.objects.issue(gm(game))
    User.objects.update(password="pbkdf2-hash", email="someone@example.org")
    code = joining.invite(game, by=gm(game)).code

    with zipfile.ZipFile(path := exported(game, tmp_path)) as archive:
        everything = "".join(archive.read(name).decode() for name in archive.namelist())

    assert [
        each for each in ("pbkdf2", "example.org", Token.objects.get().digest, code) if each in everything
    ] == []
    assert "has exported this game" in news(game)[-1]
    assert path.stat().st_mode & 0o077 == 0


def test_a_namesake_gets_no_seat_unless_the_operator_says_so(game, tmp_path):
    path, namesake = exported(game, tmp_path), seat(game).user
    User.objects.filter(pk=namesake.pk).update(date_joined="2020-01-01T00:00Z")

    imported = document("import", path)
    new = next(each for each in imported["accounts"] if each["password"])

    assert (
        authenticate(**{key: new[key] for key in ("username", "password")})
        == seat(Game(pk=imported["game"])).user
        != namesake
    )
    assert seat(Game(pk=document("import", path, "--match-names")["game"])).user == namesake


def test_a_name_in_any_script_moves_and_a_deleted_account_stays_deleted(game, tmp_path):
    User.objects.filter(pk=seat(game).user_id).update(username="प्रिया")
    User.objects.filter(pk=gm(game).pk).update(username="deleted-0123456789", is_active=False)
    path = exported(game, tmp_path)
    User.objects.update(username=Concat(Value("other-"), "username"))

    imported = document("import", path)

    copy = Game.objects.get(pk=imported["game"])
    assert (seat(copy).user.username, seat(copy).user.is_active, gm(copy).is_active) == ("प्रिया", True, False)
    assert len(imported["accounts"]) == 3


def setting(field, value, row=0):
    return lambda rows: rows[row].update({field: value})


def encoded(data):
    return base64.b64encode(data).decode()


def test_a_damaged_or_oversized_archive_is_refused_whole(game, tmp_path, monkeypatch):
    play(game)
    path = exported(game, tmp_path)
    whole = path.read_bytes()
    User.objects.update(date_joined="2020-01-01T00:00Z")
    before = Game.objects.count(), User.objects.count()

    def refused(file, why):
        with pytest.raises(CommandError, match=why):
            run("import", file)
        assert (Game.objects.count(), User.objects.count()) == before

    for name, change, why in [
        ("games.Revision", setting("world", encoded(b"rubbish")), "damaged"),
        ("games.Revision", setting("parent", 10**6, row=1), "row 2 of games.Revision: its parent is not in"),
        ("games.Game", setting("name", "a\0"), "row 1 of games.Game"),
        ("games.Game", setting("name", "a" * 81), "at most 80"),
        ("games.Game", setting("name", None), "row 1 of games.Game"),
        ("games.Turn", setting("state", "won"), "state cannot be 'won'"),
        ("games.Stream", lambda rows: rows.pop(), "lacks its seeds"),
        ("hosting.StoredBriefing", lambda rows: rows.pop(), "lacks a briefing"),
        ("games.StoredRuleset", setting("digest", "0" * 64), "does not match its digest"),
    ]:
        refused(rewritten(path, name, change), why)
    for data in (b"", b"{}", whole[:-40], whole[:2000] + bytes(40) + whole[2040:]):
        (tmp_path / "bad").write_bytes(data)
        refused(tmp_path / "bad", "damaged|refused")
    refused(tmp_path / "absent", "cannot be read")
    monkeypatch.setattr(container, "MAX_DOCUMENT_BYTES", 10**6)
    swollen = setting("world", encoded(zstandard.compress(bytes(10**6 + 1))))
    refused(rewritten(path, "games.Revision", swollen), "a document in it unpacks to more than")
    monkeypatch.setattr(container, "MAX_BYTES", 1000)
    refused(path, "unpacks to more than 1,000 bytes")


def test_anyones_copy_waits_for_unsealing_and_has_no_private_words(campaign, tmp_path):
    with pytest.raises(RefusedError, match="only the server's operator"):
        export_unsealed(campaign, io.BytesIO())
    endings.unseal(endings.end_game(campaign.current_turn(), "The end.", by=gm(campaign)), by=gm(campaign))

    with (path := tmp_path / "game.zip").open("wb") as file:
        export_unsealed(Game.objects.get(pk=campaign.pk), file)

    with zipfile.ZipFile(path) as archive:
        assert not any(b"Between us" in archive.read(name) for name in archive.namelist())
    found = document("verify", path)
    assert [found[key] for key in ("replayed", "overrides", "edits", "abandoned")] == [[1, 2], 1, 3, 1]
    assert Game.objects.get(pk=document("import", path)["game"]).unsealed


def drop_the_flaw_roll(rows):
    for row in rows:
        rolls = storage.unpack(base64.b64decode(row["data"]), list[Roll])
        row["data"] = encoded(
            storage.pack([each for each in rolls if not each.purpose.startswith("Flaw roll")])
        )


def test_a_replay_shows_whatever_was_dropped_or_altered(campaign, tmp_path, capsys):
    path = exported(campaign, tmp_path)
    for name, change, why in [
        ("games.SecretRolls", drop_the_flaw_roll, "(Flaw roll 1 of 1 for Long Gun"),
        ("games.Override", lambda rows: rows.clear(), "is altered in the record"),
        ("games.HandRoll", lambda rows: rows.pop(0), "hand/1 of the stream sealed is missing"),
        ("games.WorldEdit", lambda rows: rows.pop(0), "does not follow from the month before"),
        ("games.WorldEdit", lambda rows: rows.pop(1), "account for nations/f1/economy/stocks/gems"),
        ("games.Stream", setting("seed", encoded(bytes(32)), row=4), "but the seed gives"),
    ]:
        with pytest.raises(CommandError, match="does not hold"):
            call_command("verify", rewritten(path, name, change))
        assert why in capsys.readouterr().out


def test_another_engines_month_is_replayed_and_is_unverified_only_if_it_differs(campaign, tmp_path):
    def older(rows):
        for row in rows:
            row["engine"] = "older"

    path = rewritten(exported(campaign, tmp_path), "games.Revision", older)
    assert [verdict(path)[key] for key in ("ok", "replayed", "other_engine")] == [True, [1, 2], []]

    path = rewritten(path, "games.Override", lambda rows: rows.clear())
    found = verdict(path)
    assert [found[key] for key in ("ok", "status", "faults")] == [False, "unverified", []]
    assert [found[key] for key in ("replayed", "unverified", "other_engine")] == [[2], [1], [1]]
    with pytest.raises(CommandError, match="is unverified") as ended:
        call_command("verify", path, stdout=(said := io.StringIO()))
    assert ended.value.returncode == 3
    assert "holds" not in said.getvalue()

    # No engine can make a roll that its seed does not give.
    path = rewritten(path, "games.Stream", setting("seed", encoded(bytes(32)), row=4))
    assert verdict(path)["status"] == "failed"


def test_with_nothing_to_check_nothing_is_said_to_hold(game, tmp_path):
    (record := tmp_path / "dice.json").write_bytes(
        storage.to_json(dice_record(game.current_turn(), seat(game)))
    )
    (empty := tmp_path / "empty.json").write_text('{"streams": []}')
    for path in (record, empty, exported(game, tmp_path)):
        assert [verdict(path)[key] for key in ("ok", "status")] == [False, "unverified"]


def test_saved_commitments_must_be_kept(game, tmp_path):
    saved = tmp_path / "dice.json"
    saved.write_bytes(storage.to_json(dice_record(game.current_turn(), seat(game))))
    play(game)
    play(other := make_game())

    assert verdict(exported(game, tmp_path), saved)["status"] == "verified"
    assert verdict(exported(other, tmp_path), saved)["status"] == "failed"


def test_a_finished_game_gets_new_dice_in_case_it_is_played_on(game, tmp_path):
    ended = endings.end_game(game.current_turn(), "The end.", by=gm(game))

    turn = Game.objects.get(pk=document("import", exported(game, tmp_path))["game"]).current_turn()

    assert (turn.state, turn.deadline) == ("finished", None)
    assert {each.seed for each in turn.streams.all()}.isdisjoint(each.seed for each in ended.streams.all())


def test_orders_are_saved_while_a_game_is_exported_and_while_an_archive_is_checked(
    transactional_db, game, tmp_path, monkeypatch
):
    """Another thread sends orders each time a world is read. If a lock were held, it would not return."""
    sent = []

    def send_meanwhile(data):
        sent.extend(race(lambda: send(game, f'action "Order {len(sent)}."').ok))

    monkeypatch.setitem(documents.READERS, "games.Revision.world", send_meanwhile)

    copy = Game.objects.get(pk=document("import", exported(game, tmp_path))["game"])

    # Writing the archive, checking what was written, and checking it for the import.
    assert sent == [True] * 3
    assert saved_orders(copy.current_turn(), seat(copy)) == []

"""A game's channel, and a player's report by webhook."""

from base64 import b64decode
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from newdawn.core.cloning import clone
from newdawn.engine.gm.edits import AddFlaw, apply_edit
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting import tasks
from newdawn.hosting.discord import posting, public_cards
from newdawn.hosting.discord.channel import ChannelSettings, change_channel
from newdawn.hosting.gazette.lead_stories import Story, write_story
from newdawn.hosting.gm import schedule
from newdawn.hosting.gm.hand_rolls import Revealing, Throw, reveal, roll_by_hand
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.models import WebhookPost
from newdawn.hosting.notify import webhook_queue
from newdawn.hosting.player.orders import set_ready
from newdawn.hosting.player.proclamations import Proclamation, proclaim
from newdawn.hosting.seats import seating
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.turns.lifecycle import release_turn
from newdawn.writing.markdown import from_plain
from tests.hosted import (
    a_flaw,
    as_gm,
    deploy,
    gm,
    logged,
    make_game,
    make_user,
    make_world,
    news,
    play,
    seat,
    send,
    work,
)
from tests.letters import subscribe
from tests.site import gm_site, player_site
from tests.web.discord.reading import MARKED_UP, assert_inert, source, words
from tests.web.gazette.doors import make_public

PAGE = "gazette/discord/"
DAY = timedelta(days=1)


def beat():
    tasks.remind()
    tasks.post()


def connect(game, discord, **choices):
    """Returns the channel's hook, with the greeting read."""
    hook = discord.hook()
    change_channel(game, ChannelSettings(webhook=hook.url, **choices), by=gm(game))
    beat()
    hook.posts.clear()
    return hook


def heard(hook):
    """Returns what has been posted since the last call."""
    beat()
    posts, hook.posts = hook.posts, []
    return posts


def titles(hook):
    return [post["embeds"][0]["title"].partition(": ")[2] for post in heard(hook)]


def roll(game, purpose="Omens", audience="public", **more):
    throw = Throw(dice="3d6", purpose=purpose, audience=audience, **more)
    return roll_by_hand(game.current_turn(), throw, by=gm(game))


def mapped_world():
    world = make_world()
    world.known_geography = True
    update_map_knowledge(world, standard_ruleset())
    return world


def test_a_gm_pastes_a_webhook_and_is_never_shown_it_again(game, discord, caplog):
    hook, site = discord.hook(), gm_site(game)
    assert "Paste the URL" in site.open(PAGE).press("Connect").text("#channel")
    refused = site.open(PAGE).press("Connect", webhook="https://example.org/api/webhooks/1/a")
    assert "Copy the webhook's URL from Discord" in refused.text("#channel")

    page = site.open(PAGE).press("Connect", webhook=f" {hook.url} ")
    assert titles(hook) == ["Connected"]
    page = page.press("Save", rolls=[])
    roll(game)
    play(game)

    assert titles(hook) == ["the gazette of January, year 1"]
    assert sum("Discord channel" in each for each in news(game)) == 2
    export_game(game, archive := BytesIO())
    with ZipFile(archive) as opened:
        stored = b"".join(map(opened.read, opened.namelist()))
    state = as_gm(game).get("discord/")
    assert (state.json()["connected"], state.json()["rolls"]) == (True, False)
    shown = [page.source, state.text, caplog.text, *logged(game), *news(game)]
    assert "secret-TOKEN" not in "".join(shown)
    assert b"secret-TOKEN" not in stored

    play(game)
    page.press("Disconnect")
    assert titles(hook) == []
    assert news(game)[-1] == "This game no longer posts to Discord."


def test_an_edition_is_posted_once_with_its_story_map_and_deadline(db, discord, settings):
    settings.NEWDAWN_URL = "https://dawn.example"
    game = make_game(interval=DAY, world=mapped_world())
    hook = connect(game, discord)
    write_story(game, 1, Story(title="Dawn", text="It *begins*."), by=gm(game))
    play(game)

    [post] = heard(hook)

    assert "**Dawn**\nIt begins." in source(post)
    assert f"<t:{game.current_turn().deadline.timestamp():.0f}:F>" in source(post)
    assert post["embeds"][0]["url"] == f"https://dawn.example/games/{game.pk}/gazette/?edition=1"
    assert Image.open(BytesIO(post["files"]["map.png"])).format == "PNG"
    assert heard(hook) == []
    preview = gm_site(game).open(PAGE)
    assert "Dawn It begins." in preview.text(".discord-card")
    picture = preview.html.select_one(".discord-card img")["src"].partition(",")[2]
    assert b64decode(picture) == post["files"]["map.png"]


def test_a_held_result_is_neither_posted_nor_previewed(db, discord):
    game = make_game(review=True)
    hook, own = connect(game, discord), discord.hook()
    subscribe(seat(game).user, webhook=own.url, report=True)
    write_story(game, 1, Story(title="Not yet", text="Hush."), by=gm(game))
    play(game)
    assert (heard(hook), heard(own)) == ([], [])
    assert "Not yet" not in gm_site(game).open(PAGE).source

    release_turn(game.current_turn())
    work()
    assert "Not yet" in words(*heard(hook))
    assert len(heard(own)) == 1


def test_what_is_taken_back_before_it_is_sent_is_not_posted(game, discord):
    hook = connect(game, discord)
    proclaim(seat(game), Proclamation(title="Rude", text="Words"))
    seat(game).articles.get().erase()
    roll_back(play(game), "Misread", reopen=True, by=gm(game))
    assert "The GM went back to January, year 1. Reason: Misread" in words(*heard(hook))
    play(game)
    assert titles(hook) == ["the gazette of January, year 1"]


def take_down_proclamation(game):
    answer = as_gm(game).post("take-downs/", {"kind": "proclamation", "key": "1-1", "reason": "Rude"})
    assert answer.status_code < 300
    beat()


def post_proclamations(game, *names):
    for name in names:
        proclaim(seat(game), Proclamation(title=name, text="Words"))
    beat()


@pytest.mark.parametrize("thread", ["", "?thread_id=42"])
def test_a_proclamation_that_is_taken_down_leaves_the_channel_however_old(game, discord, clock, thread):
    hook = discord.hook(threads=("42",))
    change_channel(game, ChannelSettings(webhook=hook.url + thread, deadlines=False), by=gm(game))
    post_proclamations(game, "Rude", "Civil")
    clock.advance(days=30)
    beat()
    take_down_proclamation(game)
    assert ["Civil" in words(each) for each in hook.posts[1:]] == [True]


def test_a_post_that_was_deleted_in_discord_already_does_not_break_the_webhook(game, discord):
    hook = connect(game, discord)
    post_proclamations(game, "Rude")
    hook.posts.clear()
    take_down_proclamation(game)
    assert game.webhook_posts.last().state == WebhookPost.State.SENT
    post_proclamations(game, "Civil")
    assert len(hook.posts) == 1


def test_a_deletion_is_tried_again(game, discord, clock):
    hook = connect(game, discord, deadlines=False)
    post_proclamations(game, "Rude")
    hook.answers.append((502, {}, "Bad Gateway"))
    take_down_proclamation(game)
    assert len(hook.posts) == 1
    clock.advance(minutes=2)
    assert heard(hook) == []


def test_the_gm_is_told_to_delete_what_an_earlier_webhook_posted(game, discord):
    old = connect(game, discord)
    post_proclamations(game, "Rude")
    connect(game, discord)
    take_down_proclamation(game)
    assert len(old.posts) == 1
    assert "delete it in Discord" in gm_site(game).open(PAGE).text("#posts")


def test_games_that_differ_only_in_secrets_post_the_same_bytes(db, discord, clock):
    plain = mapped_world()
    secret = apply_edit(clone(plain), AddFlaw(**a_flaw()), standard_ruleset())
    deploy(secret, "f2", 3, "Militia", secret.nations["f2"].capital)
    posts = []
    for world in (plain, secret):
        game = make_game(world=world, interval=DAY)
        make_public(game, map="borders")
        hook = connect(game, discord)
        if world is secret:
            send(game, 'action "Poison the wells."')
            roll(game, audience="secret")
            whisper = roll(game, audience="whispered", faction="f1")
            reveal(game.current_turn(), Revealing(stream="f1", key=whisper.key, faction="f2"), by=gm(game))
        clock.advance(hours=13)
        beat()
        play(game)
        posts.append(heard(hook))
        clock.advance(hours=-13)
    assert posts[0] == posts[1]
    assert [list(each["files"]) for each in posts[0]] == [[], ["map.png"]]


def test_the_map_is_no_more_than_every_player_has(db):
    fogged, known = make_game(), make_game(world=mapped_world())
    play(known, 2)
    assert public_cards.map_of(fogged, 1) is None
    assert public_cards.map_shown(known, 3) == (3, "terrain")
    terrain = public_cards.map_of(known, 3)

    make_public(known, map="borders", delay=2)
    assert public_cards.map_shown(known, 3) == (1, "borders")
    assert public_cards.map_of(known, 3) != terrain
    make_public(known, map="borders", delay=3)
    assert public_cards.map_of(known, 3) == terrain


def test_rolls_for_all_and_proclamations_are_posted_in_order_and_stay_text(db, discord):
    game = make_game(name=MARKED_UP)
    hook = connect(game, discord)
    hidden = roll(game, MARKED_UP, "secret")
    proclaim(seat(game), Proclamation(title=MARKED_UP, text=from_plain(MARKED_UP)))
    shown = roll(game, MARKED_UP)
    reveal(game.current_turn(), Revealing(stream=hidden.stream, key=hidden.key), by=gm(game))

    posts = heard(hook)

    for post, expected in zip(posts, (f"{seat(game).name} proclaims", str(shown), str(hidden)), strict=True):
        assert expected in words(post)
        assert_inert(post)


@pytest.mark.parametrize("text", ["word " * 9000, "\\*" * 9000, "🌅" * 9000], ids=["plain", "marks", "emoji"])
def test_a_long_post_fits_and_has_its_whole_text_attached(game, discord, text):
    hook = connect(game, discord)
    proclaim(seat(game), Proclamation(title="Long", text=f"{text}END"))
    [post] = heard(hook)
    assert words(post).endswith("…\n\nThe whole text is in the attached file.")
    assert post["files"]["in-full.txt"].decode().endswith(text.replace("\\", "") + "END")


def test_who_is_awaited_is_said_once_for_each_deadline(db, discord, clock):
    game = make_game(interval=2 * DAY)
    hook = connect(game, discord, warning_hours=6)
    set_ready(game.current_turn(), seat(game), True)
    clock.advance(hours=41)
    assert heard(hook) == []

    clock.advance(hours=1)
    assert f"Not ready yet: {seat(game, 'f2')} and {seat(game, 'f3')}." in words(*heard(hook))
    assert heard(hook) == []

    schedule.extend(game.current_turn(), DAY, by=gm(game))
    assert f"<t:{game.current_turn().deadline.timestamp():.0f}:R>" in source(*heard(hook))
    clock.advance(days=1)
    assert titles(hook) == ["who is awaited"]
    schedule.pause(game, by=gm(game))
    assert "is paused" in words(*heard(hook))


def test_a_short_turn_is_warned_of_half_way_and_not_if_all_are_ready(db, discord, clock):
    game = make_game(interval=timedelta(hours=2))
    hook = connect(game, discord)
    clock.advance(minutes=59)
    assert titles(hook) == []
    clock.advance(minutes=1)
    assert titles(hook) == ["who is awaited"]

    play(game)
    for each in game.seats.all():
        set_ready(game.current_turn(), each, True)
    clock.advance(minutes=90)
    assert titles(hook) == ["the gazette of January, year 1"]


@pytest.mark.parametrize("answer", [(429, {}, {"retry_after": 50}), (503, {}, "")], ids=["429", "503"])
def test_a_passing_refusal_loses_no_post_and_keeps_their_order(game, discord, clock, answer):
    hook = connect(game, discord)
    hook.answers.append(answer)
    thrown = [roll(game, purpose) for purpose in ("One", "Two")]
    assert heard(hook) + heard(hook) == []
    clock.advance(seconds=61)
    assert [words(each).splitlines()[1] for each in heard(hook)] == [*map(str, thrown)]


def test_a_deleted_webhook_is_called_once_and_the_gm_is_shown_why(game, discord, clock):
    hook = connect(game, discord)
    hook.deleted, calls = True, len(discord.calls)
    for _ in range(2):
        roll(game)
        play(game)
        beat()
        clock.advance(hours=3)
    assert len(discord.calls) == calls + 1
    page = gm_site(game).open(PAGE)
    assert "does not exist" in page.text("#webhook-fault")
    assert not page.press("Save", webhook=(fresh := discord.hook()).url).text("#webhook-fault")
    assert titles(fresh) == ["Connected"]


def test_a_post_that_may_have_arrived_is_sent_again_only_by_the_gm(game, discord, clock, settings):
    hook = connect(game, discord)
    hook.hangs, settings.NEWDAWN_DELIVERY_SECONDS = True, 0.5
    play(game)
    beat()
    hook.hangs, settings.NEWDAWN_DELIVERY_SECONDS = False, 10
    clock.advance(days=1)
    assert heard(hook) == []

    # Even if it failed a moment ago.
    WebhookPost.objects.update(due=clock.now + DAY)
    page = gm_site(game).open(PAGE)
    assert "may or may not have been posted" in page.text("#posts")
    page.press("Send it again")
    assert titles(hook) == ["the gazette of January, year 1"]


def test_a_post_that_cannot_be_written_is_given_up_and_holds_up_no_other_game(
    game, discord, clock, monkeypatch
):
    other = make_game()
    broken, sound = connect(game, discord), connect(other, discord)
    monkeypatch.setattr(public_cards, "edition_card", lambda *arguments, **options: 1 / 0)
    play(game)
    roll(game)
    roll(other)
    for tries in range(5):
        with pytest.raises(ZeroDivisionError):
            posting.send_posts()
        if not tries:
            assert (titles(broken), titles(sound)) == ([], ["The GM rolls"])
        clock.advance(hours=3)
    assert titles(broken) == ["The GM rolls"]
    assert WebhookPost.objects.get(kind="edition").state == "failed"


def test_one_channel_cannot_fill_the_queue(game, discord, monkeypatch):
    monkeypatch.setattr(webhook_queue, "MAX_WAITING", 2)
    hook, own = connect(game, discord), discord.hook()
    subscribe(seat(game).user, webhook=own.url, report=True)
    for _ in range(3):
        roll(game)
    play(game)
    assert (titles(hook), len(heard(own))) == (["The GM rolls"] * 2, 1)


class TestReports:
    def test_only_a_player_who_chose_it_is_sent_their_own(self, war, discord):
        own, other = discord.hook(), discord.hook()
        player_site(war).open("/settings/").press("Save", webhook=own.url, report="on")
        subscribe(seat(war, "f2").user, webhook=other.url)
        play(war)
        [post] = heard(own)
        assert f"{seat(war).name}: the report of January, year 1" in words(post)
        assert seat(war, "f2").name in words(post)
        assert heard(own) + heard(other) == []

    @pytest.mark.parametrize("sharer", ["a rival", "the game"])
    def test_none_goes_to_a_webhook_that_others_use(self, game, discord, sharer):
        hook = (
            connect(game, discord, editions=False, deadlines=False)
            if sharer == "the game"
            else discord.hook()
        )
        if sharer == "a rival":
            subscribe(
                seat(game, "f2").user, webhook=hook.url.replace("discord.com/api", "discordapp.com/api/v9")
            )
        subscribe(seat(game).user, webhook=hook.url, report=True)
        play(game)
        assert heard(hook) == []
        assert "also uses your webhook" in player_site(game).open("/settings/").text("#report-fault")

    def test_a_co_player_may_share_the_webhook_and_is_not_shown_it(self, game, discord):
        hook, friend = discord.hook(), make_user()
        seating.add_co_player(seat(game), friend, by=gm(game))
        subscribe(seat(game).user, webhook=hook.url, report=True)
        site = player_site(game)
        site.client.force_login(friend)
        assert "secret-TOKEN" not in site.open("/settings/").source
        subscribe(friend, webhook=hook.url)
        play(game)
        assert len(heard(hook)) == 1

    def test_a_player_who_has_lost_the_seat_is_sent_nothing(self, game, discord):
        subscribe(seat(game).user, webhook=(hook := discord.hook()).url, report=True)
        play(game)
        seating.vacate(seat(game), by=gm(game))
        assert heard(hook) == []

"""A secret that reaches a player is the worst fault."""

import random
from difflib import unified_diff

from django.core.cache import cache
from django.db import transaction

from newdawn.games import ids
from newdawn.hosting.models import Topic
from tests.hosted import as_gm, as_player, gm, make_game, make_user, seat
from tests.letters import Clock, subscribe
from tests.web.api.calls import ROUTES
from tests.web.api.routes import For
from tests.web.secrecy.doors import Answer, arguments, asked, opened, routes, signed_in
from tests.web.secrecy.games import Plain, Secretive

# They name what this game does not have: an invitation, a scenario, a free seat, a solo game, an ending
# or a Discord application.
NOT_FOUND = {"invitation", "api:invitation", "download_scenario", "api:listed_scenario"}
NOT_FOUND |= {"play:ending", "api:ending"}
NOT_FOUND |= {"join", "bots:discard", "api:run_on", "discord_interactions"}
FOR_GMS = {f"api:{name}" for (_, name), route in ROUTES.items() if route.audience == For.GM}
FOR_GMS |= {"nations:gm_notes", "posts:take_down"}
ABOUT_NO_GAME = {"api:schema", "api:docs", "reference"}
# Outside the console, only these give a GM who plays more than they give the seat.
TELL_A_GM_MORE = {"api:notices", "api:pictures", "api:post_drafts"}
PAGES_WITH_MAIL = {"play:nation", "play:messages", "play:conversation", "play:actions", "play:action"}


def seen(played, readers, keys):
    """All that each reader is sent while the third month is open, and then while its result is held."""
    game, player = played.game, seat(played.game).user
    known = arguments(game, keys) | {("calendar", "key"): [player.subscription.calendar_key]}
    answers = {}

    def keep(who, found):
        answers.update({(who, *door): each for door, each in found.items()})

    keep("player", first := opened(readers["player"], known, dict(routes())))
    # The player has shown that these answer no GET, or only a GM's. The tests of access try every reader.
    closed = {name for (name, _), each in first.items() if each.status == 405 or is_for_gms(name)}
    doors = {name: path for name, path in routes() if name not in closed | ABOUT_NO_GAME}
    for who in ("spectator", "visitor"):
        keep(who, opened(readers[who], known, doors))
    keep("player, asking", asked(readers["player"], game, keys, played.seed_ids))
    played.hold_third_month()
    # A spectator is sent only what the player or the visitor is.
    keep("visitor, held", opened(readers["visitor"], known, doors, only_first=True))
    letters = list(player.letters.values_list("subject", "text", "path"))
    assert letters
    # A GM who plays is sent all that a player is, and so reads for both wherever a GM is told no more.
    told_more = {name: doors[name] for name in TELL_A_GM_MORE}
    keep("player, held", opened(readers["player"], known, told_more, only_first=True))
    seat(game).co_players.add(gm(game))
    own = {name: path for name, path in doors.items() if name not in told_more}
    keep("GM who plays, held", opened(readers["gm"], known, own, only_first=True))
    played.hand_over(readers["deputy"].user)
    # What is drawn from a turn's briefing is the same for a deputy as for the player.
    personal = {name: path for name, path in doors.items() if not is_from_a_briefing(name, path)}
    keep("deputy", opened(readers["deputy"], known, personal))
    return answers | {("player, by mail", "letters", ""): Answer(200, {}, str(letters).encode())}


def is_for_gms(name):
    return name.startswith("gm:") or name in FOR_GMS


def is_from_a_briefing(name, path):
    is_page = name.startswith(("play:", "rulebook:", "watch:")) and name not in PAGES_WITH_MAIL
    return is_page or "turn>" in path


def shut_to_the_player(answers):
    """Returns the routes that refused the player at every address, less those that are a GM's."""
    tried = {(name, each.status) for (who, name, _), each in answers.items() if who == "player"}
    let_in = {name for name, status in tried if status in (200, 204, 302, 405)}
    return {name for name, _ in tried if not is_for_gms(name)} - let_in


def difference(plain, secretive):
    lines = (
        str(each).replace("\\n", "\n").replace('","', '",\n"').splitlines() for each in (plain, secretive)
    )
    return "\n".join(line[:300] for line in list(unified_diff(*lines, n=0, lineterm=""))[2:8])


def test_two_games_that_differ_only_in_secrets_give_the_same_bytes_at_every_door(db, monkeypatch, settings):
    """Both go on from one start, with the same clock and the same ids, so that even ETags must be equal."""
    settings.NEWDAWN_API_LIMITS = dict.fromkeys(settings.NEWDAWN_API_LIMITS, 100_000)
    Clock(monkeypatch)
    chance = random.Random(0)
    monkeypatch.setattr(
        ids, "get_random_string", lambda size, letters: "".join(chance.choices(letters, k=size))
    )
    game = make_game(review=True)
    game.spectators.add(spectator := make_user())
    subscribe(player := seat(game).user, mail=list(Topic))
    subscribe(spectator)
    readers = {"player": signed_in(player), "spectator": signed_in(spectator), "visitor": signed_in(None)}
    readers |= {"gm": signed_in(gm(game)), "deputy": signed_in(make_user())}
    for who in ("gm", "deputy"):
        subscribe(readers[who].user)

    clients = as_gm(game), as_player(game), as_player(game, "f2")
    games, answers = [kind(game, clients, chance.seed) for kind in (Secretive, Plain)], []
    for played in games:
        with transaction.atomic():
            played.play_two_months()
            # The secrets' own addresses are tried in the plain game too, where they name nothing.
            answers.append(seen(played, readers, games[0].keys))
            transaction.set_rollback(True)
        cache.clear()

    secretive, plain = answers
    leaks = [door for door, each in plain.items() if each != secretive.get(door)]
    first = (f"{door}\n{difference(plain[door], secretive.get(door))}" for door in leaks[:5])
    assert not leaks, "\n".join([f"These routes differ: {sorted({door[:2] for door in leaks})}", *first])
    # Two refusals, or two errors, would be equal too.
    assert shut_to_the_player(plain) == NOT_FOUND
    for who in ("GM who plays, held", "deputy"):
        assert plain[who, "play:nation", f"/games/{game.pk}/play/f1/"].status == 200
    assert [door for door, each in plain.items() if each.status >= 500] == []

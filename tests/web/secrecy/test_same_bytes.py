"""A secret that reaches a player is the worst fault."""

import random
from difflib import unified_diff

from django.core.cache import cache
from django.db import transaction

from newdawn.games import ids
from newdawn.hosting.models import Topic
from tests.hosted import as_gm, as_player, make_game, make_user, seat
from tests.letters import Clock, subscribe
from tests.web.api.calls import ROUTES
from tests.web.api.routes import For
from tests.web.secrecy.doors import Answer, arguments, asked, opened, signed_in
from tests.web.secrecy.games import Plain, Secretive

# They name what this game does not have: an invitation, a scenario, a battle, a free seat or a solo game.
NOT_FOUND = {"invitation", "api:invitation", "download_scenario", "api:listed_scenario", "play:battle"}
NOT_FOUND |= {"play:ending", "api:ending"}
NOT_FOUND |= {"join", "bots:discard"}
FOR_GMS_OUTSIDE_THE_CONSOLE = {"nations:gm_notes", "posts:take_down"}


def seen(played, readers, keys):
    """All that each reader is sent while the third month is open, and then while its result is held."""
    game, player = played.game, seat(played.game).user
    known = arguments(game, keys) | {("calendar", "key"): [player.subscription.calendar_key]}
    answers = {}

    def keep(who, found):
        answers.update({(who, *door): each for door, each in found.items()})

    for who, client in readers.items():
        keep(who, opened(client, known))
    keep("player, asking", asked(readers["player"], game, keys, played.seed_ids))
    played.hold_third_month()
    # A spectator is sent only what the player or the visitor is.
    for who in ("player", "visitor"):
        keep(f"{who}, held", opened(readers[who], known, only_first=True))
    letters = list(player.letters.values_list("subject", "text", "path"))
    assert letters
    return answers | {("player, by mail", "letters", ""): Answer(200, {}, str(letters).encode())}


def shut_to_the_player(answers):
    """Returns the routes that refused the player at every address, less those that are a GM's."""
    tried = {(name, each.status) for (who, name, _), each in answers.items() if who == "player"}
    for_gms = {f"api:{name}" for (_, name), route in ROUTES.items() if route.audience == For.GM}
    let_in = {name for name, status in tried if status in (200, 204, 302, 405)}
    return (
        {name for name, _ in tried if not name.startswith("gm:")}
        - let_in
        - for_gms
        - FOR_GMS_OUTSIDE_THE_CONSOLE
    )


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
    assert [door for door, each in plain.items() if each.status >= 500] == []

"""Telling every player when a GM who also plays reads what their own faction could not."""

from newdawn.accounts.models import User
from newdawn.games.access import Access
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.models import Notice
from newdawn.hosting.turns.audit_log import Kind, record

TITLE = "A GM who plays has opened secrets"

# By the name of the console's page or the API's route. One that is in neither table counts as secret.
_NO_SECRETS = {
    *("seats", "seat", "schedule", "ruleset", "setup", "step", "sheets", "template"),
    "gm_notes",
    "take_downs",
    "public_page",
    "discord",
    *("resolve", "publish", "rollback", "narrative"),
}
_SECRETS = {
    "the world as it really is": ("world", "map", "map_editor", "edit", "many", "general"),
    "every faction's figures": ("standings", "figures"),
    "the plot": ("plot", "plot_item", "new_plot_item", "edit_plot_item", "try_plot_item"),
    "the secret rolls": ("rolls", "roll", "overrides", "reveals"),
    "the hidden flaws": ("flaws",),
    "every battle's full report": ("battles",),
    "every faction's leaders": ("leaders", "leader"),
    "every faction's actions": ("action", "rulings", "discussion"),
    "the inbox": ("inbox", "mail", "mail_done", "write"),
    "the GMs' pictures": ("pictures",),
    "the GMs' edits": ("history", "edits", "undo_edit"),
    "the house rules' effect on each faction": ("rules", "house_rules", "preview_rules"),
    "the console's Turn page": ("turn",),
    "a result that is not yet published": ("held",),
    "the gazette before it is printed": ("gazette", "lead_story"),
    "a dry run": ("dry_run",),
    "a month's digest": ("digest",),
    "the replay": ("replay", "archive"),
    "the whole game, to save it as a scenario": ("scenario", "save_scenario"),
    "the disputes": ("dispute",),
    "the audit log": ("audit",),
}
_WHAT = {route: what for what, routes in _SECRETS.items() for route in routes}


def note_route(access: Access, user: User, route: str | None) -> None:
    """Note that a GM has used a GM-only page or route, unless it holds no secrets."""
    if route not in _NO_SECRETS:
        _note(access, user, _WHAT.get(route or "", "another part of the console"))


def note_seat(access: Access, user: User, seat: Seat) -> None:
    if seat != access.gm_plays:
        _note(access, user, f"the seat of {seat.name}")


def _note(access: Access, user: User, what: str) -> None:
    """Each GM has one notice a month, with a line for each thing. It sends no mail."""
    game, plays = access.game, access.gm_plays
    if plays is None or game.sandbox or game.unsealed or not game.started:
        return
    heading, line = f"This month {user}, who plays {plays.name}, has opened:", f"\N{BULLET} {what}"
    if (notice := _notice(game, heading)) and line in notice.text.splitlines():
        return
    with locked_game(game.pk) as game:
        notice = _notice(game, heading) or Notice(
            game=game,
            turn=game.current_turn(),
            public=True,
            kind=Notice.Kind.ANNOUNCEMENT,
            title=TITLE,
            text=heading,
        )
        if line not in notice.text.splitlines():
            notice.text += f"\n{line}"
            notice.save()
            record(game, user, Kind.SEATS, f"Opened {what}, while playing {plays.name}.")


def _notice(game: Game, heading: str) -> Notice | None:
    return game.notices.filter(turn__in=game.turns.current(), title=TITLE, text__startswith=heading).first()

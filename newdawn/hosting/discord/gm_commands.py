"""The slash commands that are a GM's alone. Each refuses anyone else."""

from collections.abc import Mapping

from newdawn.accounts.models import User
from newdawn.games.access import Access
from newdawn.games.models import Turn
from newdawn.hosting.discord.cards import Card, Paragraph
from newdawn.hosting.discord.public_cards import awaited_card
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import read_log
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand


def awaited(access: Access, turn: Turn) -> Card:
    _require_gm(access)
    return awaited_card(turn)


def roll(access: Access, turn: Turn, options: Mapping[str, object], *, by: User) -> Card:
    _require_gm(access)
    throw = Throw.model_validate(options)
    read_log.note_route(access, by, "rolls")
    thrown = roll_by_hand(turn, throw, by=by)
    heard = {"secret": "in secret", "whispered": f"for {thrown.seat} alone", "public": "in public"}
    return Card(f"You roll {heard[throw.audience]}", (Paragraph(str(thrown)),))


def _require_gm(access: Access) -> None:
    if not access.is_gm:
        raise RefusedError(f"Only a GM of {access.game.name} can do that.")

"""What Discord sends to the endpoint, and the answers that it takes."""

import re
from enum import IntEnum
from typing import Annotated, Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from msgspec import Meta, Struct

from newdawn.games.models import Game
from newdawn.hosting.discord.cards import Card
from newdawn.hosting.discord.order_box import BOX_LENGTH, Box
from newdawn.hosting.notify.discord_api import NO_MENTIONS

MAX_AGE_SECONDS = 300

Answer = dict[str, Any]
Snowflake = Annotated[str, Meta(pattern=r"^[0-9]{1,32}\Z")]

_ONLY_THE_CALLER = 1 << 6
_LABEL, _TEXT_INPUT, _MANY_LINES = 18, 4, 2


class Asking(IntEnum):
    PING = 1
    COMMAND = 2
    AUTOCOMPLETE = 4
    MODAL_SUBMITTED = 5


class Answering(IntEnum):
    PONG = 1
    MESSAGE = 4
    LATER = 5
    CHOICES = 8
    MODAL = 9


class Person(Struct):
    id: Snowflake


class Member(Struct):
    user: Person


class Option(Struct):
    name: str
    value: str | int | bool


class Input(Struct):
    value: str


class Label(Struct):
    component: Input


class Data(Struct, frozen=True):
    name: str = ""
    options: tuple[Option, ...] = ()
    custom_id: str = ""
    components: tuple[Label, ...] = ()


class Interaction(Struct):
    id: Snowflake
    type: int
    token: Annotated[str, Meta(pattern=r"^[\w.:=-]*\Z")] = ""
    data: Data = Data()
    channel_id: str = ""
    member: Member | None = None
    """The caller in a server, as `user` is in a direct message."""
    user: Person | None = None

    @property
    def caller(self) -> str:
        person = self.member.user if self.member else self.user
        return person.id if person else ""

    @property
    def options(self) -> dict[str, Any]:
        return {each.name: each.value for each in self.data.options}


def is_from_discord(request: HttpRequest) -> bool:
    """Return whether Discord signed the request, and did so in the last few minutes."""
    stamp, signature = (request.headers.get(f"X-Signature-{name}", "") for name in ("Timestamp", "Ed25519"))
    if (
        not re.fullmatch(r"[0-9]{1,12}", stamp)
        or abs(timezone.now().timestamp() - int(stamp)) > MAX_AGE_SECONDS
    ):
        return False
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(settings.NEWDAWN_DISCORD_PUBLIC_KEY))
    try:
        key.verify(bytes.fromhex(signature), stamp.encode() + request.body)
    except (InvalidSignature, ValueError):
        return False
    return True


def pong() -> Answer:
    return {"type": Answering.PONG}


def private_message(card: Card) -> Answer:
    return {"type": Answering.MESSAGE, "data": {**card.message(), **NO_MENTIONS, "flags": _ONLY_THE_CALLER}}


def private_message_later() -> Answer:
    return {"type": Answering.LATER, "data": {"flags": _ONLY_THE_CALLER}}


def choice_of(games: list[Game]) -> Answer:
    # A name is shown as plain text. Half of Discord's 100 characters fits even if each counts as two.
    choices = [{"name": each.name[:50], "value": each.pk} for each in games]
    return {"type": Answering.CHOICES, "data": {"choices": choices}}


def orders_modal(key: str, month: str, box: Box) -> Answer:
    field = {
        "type": _TEXT_INPUT,
        "custom_id": "text",
        "style": _MANY_LINES,
        "required": False,
        "max_length": BOX_LENGTH,
        "placeholder": "mobilise industry 10",
    }
    label = {
        "type": _LABEL,
        "label": "What you typed last, which was not saved" if box.is_kept else "Your whole list",
        "description": "One order a line. It replaces the list that is saved.",
        "component": field | ({"value": box.text} if box.text else {}),
    }
    modal = {"custom_id": key, "title": f"Orders for {month}"[:45], "components": [label]}
    return {"type": Answering.MODAL, "data": modal}

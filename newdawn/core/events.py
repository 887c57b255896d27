"""What happened, in a sentence."""

from msgspec import Struct


class Event(Struct, frozen=True):
    """Something that happened, told to the faction `to` or else only to the GM.

    `kind` is a stable code for programs.
    """

    kind: str
    text: str
    to: str | None = None
    warning: bool = False
    subject: str | None = None
    """The key or id of what it is about, such as a sector, a line of production, a batch or a deal."""
    hex: str | None = None
    """Where it happened."""
    batches: tuple[str, ...] = ()
    """The ids of the faction's own batches that the text mentions."""

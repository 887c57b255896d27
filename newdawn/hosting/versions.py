"""Keeping one tab, or one co-player, from saving over text that another has saved since."""

from hashlib import sha256

from newdawn.hosting.errors import RefusedError


class TextChangedError(RefusedError):
    def __init__(self, saved: str) -> None:
        super().__init__("The saved text has changed since you read it, so nothing was saved.")
        self.saved = saved


def text_version(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def require_unchanged(saved: str, new: str, version: str | None) -> None:
    """Raises TextChangedError if saving `new` would lose text that its writer has not seen."""
    if version not in (None, text_version(saved)) and new != saved:
        raise TextChangedError(saved)

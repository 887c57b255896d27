"""A post or a reply as plain text, and as the embed that Discord is sent.

A card's text is escaped here and nowhere else, so whatever users have written stays text.
"""

from bisect import bisect
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.conf import settings

from newdawn.hosting.notify.discord_api import length
from newdawn.hosting.notify.escaping import for_markdown

MAX_TITLE, MAX_DESCRIPTION = 256, 4096
PICTURE_FILE, FULL_TEXT_FILE = "map.png", "in-full.txt"

_SUNRISE = 0xF6B24E
_GAP = "\n\n"


@dataclass(frozen=True)
class Paragraph:
    text: str
    heading: str = ""
    moment: datetime | None = None
    """It ends the text, and each reader sees it in their own time zone."""

    def markdown(self) -> str:
        text = for_markdown(self.text)
        if self.moment:
            seconds = f"{self.moment.timestamp():.0f}"
            text += f" <t:{seconds}:F> (<t:{seconds}:R>)."
        return "\n".join(filter(None, (self.heading and f"**{for_markdown(self.heading)}**", text)))


_CUT_SHORT = Paragraph("The whole text is in the attached file.")


@dataclass(frozen=True)
class Card:
    title: str
    paragraphs: tuple[Paragraph, ...] = ()
    closing: Paragraph | None = None
    """A short last paragraph, which is kept however much else is cut."""
    path: str = ""
    """The page that the title links to."""
    picture: bytes | None = None

    @cached_property
    def is_cut(self) -> bool:
        return length(_joined([*self.paragraphs, *self._last])) > MAX_DESCRIPTION

    @cached_property
    def shown(self) -> list[Paragraph]:
        """The paragraphs as they are posted."""
        if not self.is_cut:
            return [*self.paragraphs, *self._last]
        kept: list[Paragraph] = []
        ending = [_CUT_SHORT, *self._last]
        for paragraph in self.paragraphs:
            # The 1 is for the line break under a heading.
            room = MAX_DESCRIPTION - length(_joined([*kept, replace(paragraph, text=""), *ending])) - 1
            if room < 1:
                break
            kept.append(replace(paragraph, text=_cut(paragraph.text, room)))
            if kept[-1] != paragraph:
                break
        return [*kept, *ending]

    @property
    def _last(self) -> list[Paragraph]:
        return [self.closing] if self.closing else []

    def message(self) -> dict[str, Any]:
        embed: dict[str, Any] = {"title": for_markdown(_cut(self.title, MAX_TITLE)), "color": _SUNRISE}
        if description := _joined(self.shown):
            embed["description"] = description
        if self.path and settings.NEWDAWN_URL:
            embed["url"] = settings.NEWDAWN_URL + self.path
        if self.picture:
            embed["image"] = {"url": f"attachment://{PICTURE_FILE}"}
        return {"embeds": [embed]}

    def files(self) -> dict[str, bytes]:
        files = {PICTURE_FILE: self.picture} if self.picture else {}
        if self.is_cut:
            parts = (f"{each.heading}\n{each.text}".strip() for each in self.paragraphs)
            files[FULL_TEXT_FILE] = _GAP.join((self.title, *parts)).encode()
        return files


def bullets(lines: list[str], heading: str = "") -> Paragraph:
    return Paragraph("\n".join(f"\N{BULLET} {line}" for line in lines), heading)


def _joined(paragraphs: list[Paragraph]) -> str:
    return _GAP.join(each.markdown() for each in paragraphs)


def _cut(text: str, room: int) -> str:
    """Return as much of a text as fits the room once it is escaped."""
    if len(text) <= room and length(for_markdown(text)) <= room:
        return text
    fitting = bisect(range(room), room, key=lambda count: length(for_markdown(f"{text[:count]}…")))
    return f"{text[: fitting - 1]}…"

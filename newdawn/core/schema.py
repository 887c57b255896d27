"""Bounded building blocks for all that people send: orders and rulesets."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic_core import ErrorDetails, PydanticCustomError

from newdawn.core.decoding import tidy

MAX_AMOUNT = 1_000_000_000
MAX_NAME = 60
MAX_LINE = 400
MAX_TEXT = 4000
MAX_MARKDOWN = 50_000

# Unicode's control characters and surrogates, except the tab and the line feed.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SPELLINGS = {"aluminium": "aluminum", "armour": "armor", "manoeuvre": "maneuver", "defense": "defence"}


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


def as_key(value: object) -> object:
    """Normalises a key, so that `Uranium Ore`, `uranium-ore` and `uranium_ore` are the same."""
    if not isinstance(value, str):
        return value
    words = re.split(r"[\s_\-\u2010-\u2015]+", value.strip().lower())
    return "_".join(_SPELLINGS.get(word, word) for word in words)


def _printable(text: str) -> str:
    if found := _CONTROL.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise PydanticCustomError("control", "Remove the control character {code}", {"code": code})
    return text


def _one_line(value: object) -> object:
    return unicodedata.normalize("NFC", " ".join(tidy(value).split())) if isinstance(value, str) else value


def _plain_lines(value: object) -> object:
    return tidy(value).strip() if isinstance(value, str) else value


Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40), BeforeValidator(as_key)]
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_NAME),
    AfterValidator(_printable),
    BeforeValidator(_one_line),
]
Line = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_LINE),
    AfterValidator(_printable),
    BeforeValidator(_one_line),
]
Prose = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_TEXT),
    AfterValidator(_printable),
    BeforeValidator(_plain_lines),
]
Markdown = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_MARKDOWN),
    AfterValidator(_printable),
    BeforeValidator(_plain_lines),
]

Count = Annotated[int, Field(strict=True, ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Field(strict=True, ge=1, le=MAX_AMOUNT)]
Signed = Annotated[int, Field(strict=True, ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]
Target = Annotated[int, Field(strict=True, ge=3, le=18)]


def describe(fault: ErrorDetails, skip: int = 0) -> str:
    """A validation fault as `place: cause`, less the first `skip` parts of its path."""
    place = ".".join(str(part)[:MAX_NAME] for part in fault["loc"][skip:] if part != "[key]")
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "string_pattern_mismatch":
        cause = f"{str(fault['input'])[:MAX_NAME]!r} is not in the expected form"
    return f"{place}: {cause}." if place else f"{cause}."

"""The kinds of field that an order has. Each knows how it is typed and how it is printed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from newdawn.core import schema
from newdawn.core.tokens import OrderSyntaxError, Tokens, quote

MAX_LEVEL = 30
MAX_LISTED = 30

Shape = Literal[
    "flag", "number", "limit", "name", "text", "markdown", "key", "keys", "names", "levels", "mounts"
]

_NUMBER = re.compile(r"[+\-\u2212]?\d[\d,.]*")
_WHOLE = re.compile(r"[+\-\u2212]?(?:\d{1,60}|(?!0)\d{1,3}(?:,\d{3}){1,20})")


@dataclass(frozen=True)
class Term:
    """How one kind of field is read and written. `shape` tells a form which widget suits it."""

    shape: Shape
    read: Callable[[Tokens, str], Any]
    write: Callable[[Any], str]
    columns: tuple[str, ...] = ()
    """For the shape "levels": what is listed, and what is said of each."""


def _at_number(tokens: Tokens) -> bool:
    token = tokens.peek()
    return token is not None and token.kind == "word" and _NUMBER.fullmatch(token.text) is not None


def read_number(tokens: Tokens, what: str) -> int:
    token = tokens.peek()
    if token is None or token.kind != "word" or not _WHOLE.fullmatch(token.text):
        fault = tokens.expected(f"a whole number for {what}")
        if token and re.fullmatch(r"\d+[,.]\d+", token.text):
            raise OrderSyntaxError(f"{fault}, which is ambiguous. Write it with no comma or full stop")
        raise fault
    return int(tokens.take().replace(",", "").replace("\u2212", "-"))


def read_limit(tokens: Tokens, what: str) -> int | None:
    return None if tokens.skip("max") else read_number(tokens, f"{what} (or max)")


def read_name(tokens: Tokens, what: str) -> str:
    token = tokens.peek()
    if token is None or token.kind == "mark":
        raise tokens.expected(what)
    return tokens.take()


def read_key(tokens: Tokens, what: str) -> str:
    """Reads a key, which may be several bare words, such as `uranium ore`."""
    words: list[str] = []
    while (token := tokens.peek()) and token.kind == "word" and not _at_number(tokens):
        if words and token.text.lower() in tokens.keywords:
            break
        words.append(tokens.take())
    if not words and _at_number(tokens):
        raise tokens.expected(what)
    return " ".join(words) or read_name(tokens, what)


def write_key(key: str) -> str:
    return key.replace("_", " ")


def listed(read: Callable[[Tokens, str], Any]) -> Callable[[Tokens, str], list[Any]]:
    def read_all(tokens: Tokens, what: str) -> list[Any]:
        items = [read(tokens, what)]
        while tokens.skip(",") and tokens:
            items.append(read(tokens, what))
        return items

    return read_all


def joined(write: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda items: ", ".join(map(write, items))


def tally(thing: str, measure: str, pattern: str) -> tuple[object, ...]:
    """The annotations of a field with a number for each of several things: a level for each cap, say."""

    def read_one(tokens: Tokens, what: str) -> tuple[str, int]:
        # Both `range 3` and `+3 Range` are in use.
        if _at_number(tokens):
            number = read_number(tokens, f"the {measure}")
            return read_key(tokens, f"a {thing}"), number
        key = read_key(tokens, f"a {thing}")
        return key, read_number(tokens, f"the {measure} of {key[: schema.MAX_NAME]}")

    def read(tokens: Tokens, what: str) -> dict[str, int]:
        numbers: dict[str, int] = {}
        for key, number in listed(read_one)(tokens, what):
            if key in numbers:
                raise OrderSyntaxError(f"{quote(key[: schema.MAX_NAME])} is named twice")
            numbers[key] = number
        return numbers

    def write(numbers: dict[str, int]) -> str:
        return ", ".join(pattern.format(key=write_key(key), number=each) for key, each in numbers.items())

    def distinct(value: object) -> object:
        if isinstance(value, dict) and len({schema.as_key(key) for key in value}) < len(value):
            raise ValueError(f"A {thing} is named twice")
        return value

    return (
        Field(max_length=MAX_LISTED),
        BeforeValidator(distinct),
        Term("levels", read, write, (thing, measure)),
    )


def _write_name(name: str) -> str:
    """An id such as K12 needs no quotes."""
    return name if re.fullmatch(r"[A-Z]+[0-9]+", name) else quote(name)


def upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


NUMBER = Term("number", read_number, str)
KEY = Term("key", read_key, write_key)
NAME = Term("name", read_name, _write_name)
NAMES = (Field(max_length=MAX_LISTED), Term("names", listed(read_name), joined(_write_name)))

# For a field with a fixed set of words: Annotated[SomeEnum, *WORD].
WORD = (BeforeValidator(schema.as_key), KEY)

Flag = Annotated[bool, Field(strict=True), Term("flag", lambda tokens, what: True, lambda _: "")]
"""It is set by a clause that is only the field's name, such as `[repeat]`."""
Amount = Annotated[schema.Count, NUMBER]
Quantity = Annotated[schema.Positive, NUMBER]
Limit = Annotated[schema.Count | None, Term("limit", read_limit, lambda n: "max" if n is None else str(n))]
Key = Annotated[schema.Key, KEY]
Keys = Annotated[
    tuple[schema.Key, ...], Field(max_length=MAX_LISTED), Term("keys", listed(read_key), joined(write_key))
]
_Id = Annotated[str, StringConstraints(pattern=r"^[A-Z][0-9]{1,9}$"), BeforeValidator(upper)]
Id = Annotated[_Id, NAME]
Name = Annotated[schema.Name, NAME]
OptionalName = Annotated[schema.Name | None, NAME]
Names = Annotated[tuple[schema.Name, ...], *NAMES]
Ids = Annotated[tuple[_Id, ...], *NAMES]
Line = Annotated[schema.Line, Term("name", read_name, quote)]
Markdown = Annotated[schema.Markdown, Term("markdown", read_name, quote)]
ShortMarkdown = Annotated[schema.Prose | None, Term("text", read_name, quote)]
"""It may be left out, and has no pictures."""
Level = Annotated[int, Field(strict=True, ge=1, le=MAX_LEVEL)]
Levels = Annotated[dict[schema.Key, Level], *tally("cap", "level", "{key} {number}")]
Goods = Annotated[dict[schema.Key, schema.Positive], *tally("good", "amount", "{number} {key}")]

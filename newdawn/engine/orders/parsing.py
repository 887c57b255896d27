"""Orders from text or JSON. Whatever the bytes, the result is a ParsedOrders and never an exception."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from newdawn.core.decoding import as_text, decode
from newdawn.core.orders import Order, Problem, nearest, unknown
from newdawn.core.pasting import document_kind, readings, unwrap
from newdawn.core.schema import MAX_MARKDOWN, MAX_NAME, describe
from newdawn.core.syntax import read_fields, usage, write_order
from newdawn.core.tokens import OrderSyntaxError, Tokens
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.research.rules.designs import Placement

MAX_BYTES = 1_000_000
MAX_ORDERS = 2000
# Each part, cap or good that an order lists is looked up, so it is these that make a check slow.
MAX_ITEMS = 5000
# An action's text, in which each character may need a backslash, and the rest of its order.
MAX_LINE = 2 * MAX_MARKDOWN + 10_000
MAX_FAULTS = 10
# The JSON parser's own limit. No order goes deeper than 6.
MAX_NESTING = 200
# A text with this many problems is no spreadsheet, and trying each line as one would be slow.
_HOPELESS = 100

_BY_ALIAS = {alias: kind for kind in ORDER_TYPES for alias in kind.aliases}
_BY_VERB = _BY_ALIAS | {kind.verb(): kind for kind in ORDER_TYPES}
# One order's verb may be another's alias: `decline` turns down a treaty, or a deal.
_SECOND_MEANING = {alias: kind for alias, kind in _BY_ALIAS.items() if _BY_VERB[alias] is not kind}


@dataclass
class ParsedOrders:
    """The orders that could be read, the line of each, and what could not be read."""

    orders: list[Order] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @classmethod
    def of(cls, orders: Iterable[Order]) -> Self:
        listed = list(orders)
        if len(listed) > MAX_ORDERS:
            return cls.refused(_TOO_MANY)
        return cls(listed, list(range(1, len(listed) + 1)))

    @classmethod
    def refused(cls, message: str) -> Self:
        return cls(problems=[Problem(0, "error", message)])

    def fail(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, "error", message))

    def kind_called(self, line: int, verb: str) -> type[Order] | None:
        kind = _BY_VERB.get(verb.lower())
        if kind is None:
            self.fail(line, unknown("order", verb[:MAX_NAME], _BY_VERB).message)
        return kind

    def add(self, line: int, kind: type[Order], fields: Mapping[str, Any]) -> None:
        try:
            self.orders.append(kind.model_validate({**fields, "type": kind.verb()}))
            self.lines.append(line)
        except ValidationError as faults:
            for fault in faults.errors()[:MAX_FAULTS]:
                self.fail(line, describe(fault) + _hint(fault, kind))

    def extend(self, other: "ParsedOrders") -> None:
        self.orders += other.orders
        self.lines += other.lines
        self.problems += other.problems


def _hint(fault: ErrorDetails, kind: type[Order]) -> str:
    """The nearest name, for a mistyped field or one of a fixed set of words."""
    if fault["type"] == "extra_forbidden":
        given, known = fault["loc"][-1], list(kind.model_fields)
    elif fault["type"] in ("literal_error", "enum"):
        given, known = fault["input"], re.findall(r"'(\w+)'", fault["msg"])
    else:
        return ""
    return f' Did you mean "{meant}"?' if (meant := nearest(str(given), known)) else ""


_TOO_LONG = f"Orders can take at most {MAX_BYTES:,} bytes."
_TOO_MANY = f"A faction can give at most {MAX_ORDERS:,} orders a month."
_TOO_FULL = f"The lists inside a month's orders can name at most {MAX_ITEMS:,} things in all."


def read_text(data: str | bytes) -> ParsedOrders:
    if kind := document_kind(data):
        return ParsedOrders.refused(
            f"This file is {kind}. Save it as plain text or CSV, or copy and paste from it."
        )
    if len(data) > MAX_BYTES:
        return ParsedOrders.refused(_TOO_LONG)
    text = decode(data)
    if text.lstrip().startswith("{"):
        return ParsedOrders.refused(
            "This looks like JSON. Send it as application/json, or write one order a line."
        )
    lines = list(islice(_order_lines(text), MAX_ORDERS + 1))
    if len(lines) > MAX_ORDERS:
        return ParsedOrders.refused(_TOO_MANY)
    parsed = ParsedOrders()
    for number, line in lines:
        if len(line) > MAX_LINE:
            parsed.fail(number, f"A line holds at most {MAX_LINE:,} characters.")
        else:
            parsed.extend((_read_line if len(parsed.problems) < _HOPELESS else _read_plainly)(number, line))
    return _unless_too_full(parsed)


def _unless_too_full(parsed: ParsedOrders) -> ParsedOrders:
    items = sum(_items_in(value) for order in parsed.orders for _, value in order)
    return ParsedOrders.refused(_TOO_FULL) if items > MAX_ITEMS else parsed


def _items_in(value: object) -> int:
    if isinstance(value, Placement):
        return len(value.holds)
    return len(value) + sum(map(_items_in, value)) if isinstance(value, tuple | dict) else 0


def _order_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, pasted in enumerate(text.split("\n"), 1):
        line = unwrap(pasted) if pasted else ""
        # A spreadsheet puts quotes round a comment that has a comma in it.
        if line and not line.startswith(("#", '"#')):
            yield number, line


def _read_line(number: int, line: str) -> ParsedOrders:
    """The first reading that makes sense, or else the problems of the first that starts with an order."""
    refusals = {}
    for reading in readings(line):
        if reading not in refusals:
            refusals[reading] = read = _read_plainly(number, reading)
            if not read.problems:
                return read
    return refusals[max(refusals, key=lambda reading: reading.partition(" ")[0].lower() in _BY_VERB)]


def _read_plainly(number: int, line: str) -> ParsedOrders:
    parsed = _read_as(None, number, line)
    if parsed.problems and (other := _SECOND_MEANING.get(line.partition(" ")[0].lower())):
        return second if not (second := _read_as(other, number, line)).problems else parsed
    return parsed


def _read_as(meant: type[Order] | None, number: int, line: str) -> ParsedOrders:
    """Reads the line as that kind of order or, given none, as the kind that its verb names."""
    parsed, kind = ParsedOrders(), None
    try:
        tokens = Tokens(line)
        verb = tokens.take() if tokens else ""
        if kind := meant or parsed.kind_called(number, verb):
            parsed.add(number, kind, read_fields(kind, tokens))
    except OrderSyntaxError as fault:
        parsed.fail(number, f"{fault}. The form is: {usage(kind)}" if kind else f"{fault}.")
    return parsed


def read_json(data: str | bytes) -> ParsedOrders:
    if len(data) > MAX_BYTES:
        return ParsedOrders.refused(_TOO_LONG)
    try:
        body = from_json(as_text(data), allow_inf_nan=False)
    except ValueError as fault:
        cause = str(fault).replace("recursion limit exceeded", f"it is nested more than {MAX_NESTING} deep")
        return ParsedOrders.refused(f"This cannot be read as JSON: {cause}.")
    if not isinstance(body, dict) or set(body) != {"orders"} or not isinstance(body["orders"], list):
        return ParsedOrders.refused('The body must be {"orders": [...]}, and nothing else.')
    if len(body["orders"]) > MAX_ORDERS:
        return ParsedOrders.refused(_TOO_MANY)
    parsed = ParsedOrders()
    for position, fields in enumerate(body["orders"], 1):
        if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
            parsed.fail(position, 'An order is an object with a "type".')
        elif kind := parsed.kind_called(position, fields["type"]):
            other = _SECOND_MEANING.get(fields["type"].lower())
            meant = other if other and fields.keys() == other.model_fields.keys() else kind
            parsed.add(position, meant, _whole(fields))
    return _unless_too_full(parsed)


def _whole(value: Any) -> Any:
    """To JSON Schema, 2.0 is an integer."""
    if isinstance(value, dict):
        return {key: _whole(each) for key, each in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write_text(orders: Iterable[Order]) -> str:
    return "".join(f"{write_order(order)}\n" for order in orders)

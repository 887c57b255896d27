"""Orders from text or JSON. Whatever the bytes, the result is a Draft and never an exception."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import from_json

from newdawn.core.decoding import decode
from newdawn.core.orders import Order, Problem, unknown
from newdawn.core.schema import MAX_NAME, describe
from newdawn.core.syntax import read_fields, usage, write_order
from newdawn.core.tokens import OrderSyntaxError, Tokens
from newdawn.engine.orders import ORDER_TYPES

MAX_BYTES = 1_000_000
MAX_ORDERS = 2000
MAX_LINE = 10_000

_BY_VERB = {verb: kind for kind in ORDER_TYPES for verb in (kind.verb(), *kind.aliases)}


@dataclass
class Draft:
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
            for fault in faults.errors():
                self.fail(line, describe(fault))


_TOO_LONG = f"Orders can take at most {MAX_BYTES:,} bytes."
_TOO_MANY = f"A faction can give at most {MAX_ORDERS:,} orders a month."


def read_text(data: str | bytes) -> Draft:
    if len(data) > MAX_BYTES:
        return Draft.refused(_TOO_LONG)
    numbered = enumerate((line.strip() for line in decode(data).split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    if len(lines) > MAX_ORDERS:
        return Draft.refused(_TOO_MANY)
    draft = Draft()
    for number, line in lines:
        if len(line) > MAX_LINE:
            draft.fail(number, f"A line holds at most {MAX_LINE:,} characters.")
        else:
            _read_line(draft, number, line)
    return draft


def _read_line(draft: Draft, number: int, line: str) -> None:
    kind = None
    try:
        tokens = Tokens(line)
        if kind := draft.kind_called(number, tokens.take()):
            draft.add(number, kind, read_fields(kind, tokens))
    except OrderSyntaxError as fault:
        draft.fail(number, f"{fault}. The form is: {usage(kind)}" if kind else f"{fault}.")


def read_json(data: str | bytes) -> Draft:
    if len(data) > MAX_BYTES:
        return Draft.refused(_TOO_LONG)
    try:
        body = from_json(decode(data), allow_inf_nan=False)
    except ValueError as fault:
        return Draft.refused(f"This is not JSON: {fault}.")
    if not isinstance(body, dict) or set(body) != {"orders"} or not isinstance(body["orders"], list):
        return Draft.refused('The body must be {"orders": [...]}, and nothing else.')
    if len(body["orders"]) > MAX_ORDERS:
        return Draft.refused(_TOO_MANY)
    draft = Draft()
    for position, fields in enumerate(body["orders"], 1):
        if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
            draft.fail(position, 'An order is an object with a "type".')
        elif kind := draft.kind_called(position, fields["type"]):
            draft.add(position, kind, fields)
    return draft


def write_text(orders: Iterable[Order]) -> str:
    return "".join(f"{write_order(order)}\n" for order in orders)

"""Reading and printing an order by its `syntax` line."""

import re
from typing import Any, NamedTuple

from newdawn.core.orders import Order, nearest
from newdawn.core.tokens import OrderSyntaxError, Tokens, quote


class _Grammar(NamedTuple):
    head: tuple[str, ...]
    clauses: tuple[tuple[str, ...], ...]
    keywords: frozenset[str]


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\{\w+\}|\w+|:", text))


def _field(piece: str) -> str | None:
    return piece[1:-1] if piece.startswith("{") else None


def _clause(text: str) -> tuple[str, ...]:
    """A word by itself is a flag, and sets the field of that name."""
    pieces = _pieces(text)
    return (*pieces, f"{{{text}}}") if len(pieces) == 1 else pieces


def _grammar(syntax: str) -> _Grammar:
    head = _pieces(syntax.partition("[")[0])[1:]
    clauses = tuple(_clause(clause) for clause in re.findall(r"\[(.*?)\]", syntax))
    literals = {piece for piece in _pieces(syntax)[1:] if not _field(piece)}
    return _Grammar(head, clauses, frozenset({*literals, "max"}))


def read_fields(kind: type[Order], tokens: Tokens) -> dict[str, Any]:
    """The fields after the verb, not yet validated. Optional clauses may come in any order."""
    grammar = _grammar(kind.syntax)
    tokens.keywords = grammar.keywords
    fields: dict[str, Any] = {}

    def read(pieces: tuple[str, ...]) -> None:
        for piece in pieces:
            if field := _field(piece):
                fields[field] = kind.term(field).read(tokens, f"the {field.replace('_', ' ')}")
            elif not tokens.skip(piece):
                raise _stray(tokens, [piece])

    read(grammar.head)
    unread = list(grammar.clauses)
    while tokens:
        clause = next((clause for clause in unread if tokens.skip(clause[0])), None)
        if clause is None:
            raise _stray(tokens, [each[0] for each in unread], "nothing more")
        unread.remove(clause)
        read(clause[1:])
    return fields


def _stray(tokens: Tokens, wanted: list[str], *otherwise: str) -> OrderSyntaxError:
    """For a word that fits nowhere, with the likely cause."""
    fault = tokens.expected(" or ".join([*map(quote, wanted), *otherwise]))
    token = tokens.peek()
    if token is None or token.kind != "word":
        return fault
    # A key of several words will have swallowed a mistyped keyword, and stopped at its number.
    wordy = token.text[0].isalpha()
    if meant := nearest(token.text if wordy else tokens.taken, wanted):
        return OrderSyntaxError(f"{fault} (did you mean {quote(meant)}?)")
    return OrderSyntaxError(f"{fault} (a name with spaces needs quotes)") if wordy else fault


def write_order(order: Order) -> str:
    grammar = _grammar(order.syntax)
    given = order.model_dump(exclude_defaults=True)
    clauses = [clause for clause in grammar.clauses if any(_field(piece) in given for piece in clause)]
    line = order.verb()
    for piece in (*grammar.head, *(piece for clause in clauses for piece in clause)):
        field = _field(piece)
        word = order.term(field).write(getattr(order, field)) if field else piece
        line += word if piece == ":" or not word else f" {word}"
    return line


def usage(kind: type[Order]) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: match[1].upper(), kind.syntax)

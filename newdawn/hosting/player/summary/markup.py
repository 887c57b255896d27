"""The two ways in which words that somebody chose get into a summary."""

import re
from collections.abc import Mapping, Sequence

from newdawn.core.tokens import quote
from newdawn.hosting.notify.escaping import for_markdown


def name(called: str) -> str:
    """Writes a name as an order takes it. A code span needs no escapes, which would spoil it for copying."""
    fence = "`" * (1 + max(map(len, re.findall("`+", called)), default=0))
    return f"{fence}{quote(called)}{fence}"


def prose(text: str) -> str:
    """Writes a sentence on one line, with nothing in it that Markdown would act on."""
    return for_markdown(" ".join(text.split()))


def amounts(by_key: Mapping[str, int]) -> str:
    return ", ".join(f"{key} {amount}" for key, amount in by_key.items())


def at_most(count: int, lines: Sequence[str], rest_in: str) -> list[str]:
    """Returns the first lines, and says how many more there are and which route has them."""
    if len(lines) <= count + 1:
        return list(lines)
    return [*lines[:count], f"{len(lines) - count} more are in `{rest_in}`."]

"""The ranges of the habits in a `Temperament` or a `Skill`, so that a lab can search them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, get_args, get_origin, get_type_hints


class Between(NamedTuple):
    """Annotates a whole-number habit with the least and the most that make sense."""

    least: int
    most: int


Percent = Annotated[int, Between(0, 100)]


def searchable(table: type) -> Iterator[tuple[str, Sequence[object]]]:
    """Yields each habit of a table that has a range, or is a switch or a choice, with its possible values."""
    for name, hint in get_type_hints(table, include_extras=True).items():
        if hint is bool:
            yield name, (False, True)
        elif get_origin(hint) is Literal:
            yield name, get_args(hint)
        elif get_origin(hint) is Annotated and isinstance(bounds := get_args(hint)[1], Between):
            yield name, range(bounds.least, bounds.most + 1)

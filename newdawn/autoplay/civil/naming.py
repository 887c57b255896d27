"""Names for the things that a computer player designs."""

from collections.abc import Iterable
from itertools import chain, count

from newdawn.core.schema import MAX_NAME


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """Returns the name that is wanted, with a mark's number after it if it is taken."""
    stem, folded = wanted[: MAX_NAME - len(" Mk 9999")].strip(), {each.casefold() for each in taken}
    names = chain([stem], (f"{stem} Mk {number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in folded)

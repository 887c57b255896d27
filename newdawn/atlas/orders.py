"""A hex as a field of an order."""

from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from newdawn.core import terms

_Label = Annotated[
    str, StringConstraints(pattern=r"^[A-Z]{1,3}[1-9][0-9]{0,3}$"), BeforeValidator(terms.upper)
]

HexLabel = Annotated[_Label, terms.NAME]
OptionalHexLabel = Annotated[_Label | None, terms.NAME]
HexLabels = Annotated[tuple[_Label, ...], *terms.NAMES]

"""A hex as a field of an order or an edit, where a place's name serves as well as a label."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, StringConstraints, WithJsonSchema

from newdawn.atlas.hexes import is_label
from newdawn.atlas.places import PlaceIndex, Places, label_in
from newdawn.core import schema, terms
from newdawn.core.orders import Objection, error, nearest

ModelT = TypeVar("ModelT", bound=BaseModel)

HexLabel = Annotated[
    str, StringConstraints(pattern=r"^[A-Z]{1,3}[1-9][0-9]{0,3}$"), BeforeValidator(terms.upper)
]

_MAY_BE_A_PLACE = object()
# The API's schema shows no limit, so that it plainly allows all that it did when only labels served.
_Called = Annotated[
    schema.Name, AfterValidator(lambda called: label_in(called) or called), WithJsonSchema({"type": "string"})
]

HexName = Annotated[_Called, terms.NAME, _MAY_BE_A_PLACE]
OptionalHexName = Annotated[_Called | None, terms.NAME, _MAY_BE_A_PLACE]
HexNames = Annotated[tuple[_Called, ...], *terms.NAMES, _MAY_BE_A_PLACE]


def with_labels(model: ModelT, index: PlaceIndex) -> ModelT:
    """The order or edit with each place's label for its name, so that no renaming can change its meaning.

    A name that is not found is left as it is, for `unknown_places` to report.
    """
    changes: dict[str, object] = {}
    for field, names in _named_places(model):
        labels = tuple(index.find(name) or name for name in names)
        changes[field] = labels if isinstance(getattr(model, field), tuple) else labels[0]
    return model.model_copy(update=changes) if changes else model


def unknown_places(model: BaseModel, places: Places) -> Iterator[tuple[str, Objection]]:
    """Returns each field in which `with_labels` had to leave a name, and what to tell its writer."""
    for field, names in _named_places(model):
        name = next(each for each in names if not is_label(each))
        meant = nearest(name, (place.name for place in places.values()))
        hint = f'Did you mean "{meant}"?' if meant else "Give a place's name, or a hex's label such as K12."
        yield field, error(f'Your map has no place called "{name}". {hint}')


def _named_places(model: BaseModel) -> Iterator[tuple[str, tuple[str, ...]]]:
    for field in _hex_fields(type(model)):
        value = getattr(model, field)
        if isinstance(value, str):
            if value and not is_label(value):
                yield field, (value,)
        elif value and not all(map(is_label, value)):
            yield field, value


# Pydantic is slow to list a class's fields, and every order of a month is asked.
@cache
def _hex_fields(kind: type[BaseModel]) -> tuple[str, ...]:
    return tuple(name for name, field in kind.model_fields.items() if _MAY_BE_A_PLACE in field.metadata)

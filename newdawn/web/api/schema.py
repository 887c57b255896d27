"""OpenAPI from the classes that really parse and make the bodies: pydantic's and msgspec's."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel

from newdawn.engine.orders.parsing import MAX_ORDERS
from newdawn.engine.orders.registry import OrderList
from newdawn.engine.plot.items import Item
from newdawn.web.api.auth import BearerAuthentication
from newdawn.web.api.errors import Error
from newdawn.web.api.portable import portable
from newdawn.web.api.wire import JSON, Query
from newdawn.web.once.submissions import HEADER, MAX_KEY_LENGTH

Components = dict[str, dict[str, Any]]

COMPONENTS = "#/components/schemas/"

FACTION = OpenApiParameter("faction", description="For a GM: the id or name of the faction to act as.")
IF_MATCH = OpenApiParameter(
    "If-Match", location="header", description="Save only if a GET would still give this ETag."
)

_IDEMPOTENCY_KEY = OpenApiParameter(
    HEADER,
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    location="header",
    description="Any new value, such as a UUID. Sent again, the call gets its first answer and acts once.",
)
_ANY_ORDER = {"$ref": f"{COMPONENTS}Order"}
# The fields in which a Struct keeps plot items as plain documents.
_STORED_ITEMS = {"Plot": "items", "Scenario": "plot"}
_ETAG = {"ETag": {"description": "A hash of the body, for If-None-Match.", "schema": {"type": "string"}}}
_RATE_LIMITED = {
    "description": "Too many calls this minute.",
    "headers": {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [_IDEMPOTENCY_KEY] if self.method == "POST" else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(Error, "response").ref  # type: ignore[arg-type]
            operation["responses"]["4XX"] = {"description": "Refused.", "content": {JSON: {"schema": error}}}
            operation["responses"]["429"] = operation["responses"]["4XX"] | _RATE_LIMITED
            if self.method == "GET":
                operation["responses"]["304"] = {"description": "It still has the ETag in If-None-Match."}
                operation["responses"]["200"]["headers"] = _ETAG
        return operation


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class ModelExtension(OpenApiSerializerExtension):
    """Describes pydantic models in the schema.

    An order and the thing that it makes may share a name, so what people send is marked as input.
    """

    target_class = BaseModel
    match_subclasses = True
    priority = 1

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return f"{self.target.__name__}{'Input' if direction == 'request' else ''}"

    def get_identity(self, auto_schema: AutoSchema, direction: str) -> ComponentIdentity:
        return ComponentIdentity(self.map_serializer(auto_schema, direction))

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        schema, parts = (_as_input if direction == "request" else _as_answer)(self.target)
        _register(auto_schema, parts)
        return schema


class StructExtension(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: str) -> ComponentIdentity:
        return ComponentIdentity(self._components(auto_schema)[self.target.__name__])

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        components = self._components(auto_schema)
        _register(auto_schema, components)
        return components[self.target.__name__]

    def _components(self, auto_schema: AutoSchema) -> Components:
        _, components = msgspec.json.schema_components(
            [self.target],
            ref_template=COMPONENTS + "{name}",
            # Orders and plot items are the only models that a Struct holds.
            schema_hook=lambda model: (_item_schema if model is Item else _order_schema)(auto_schema),
        )
        for name in components.keys() & _STORED_ITEMS:
            stored = components[name]["properties"][_STORED_ITEMS[name]]
            stored["additionalProperties"] = _item_schema(auto_schema)
        sparse = set(_omitting_defaults(msgspec.Struct))
        return {
            name: portable(each if name in sparse else _always_sent(each))
            for name, each in components.items()
        }


def query_parameters(query: type[Query]) -> list[OpenApiParameter]:
    schema = query.model_json_schema()
    return [
        OpenApiParameter(
            name, field, required=name in schema.get("required", ()), description=field.get("description", "")
        )
        for name, field in schema["properties"].items()
    ]


def _item_schema(auto_schema: AutoSchema) -> dict[str, Any]:
    return dict(auto_schema.resolve_serializer(Item, "request").ref)  # type: ignore[arg-type]


def _order_schema(auto_schema: AutoSchema) -> dict[str, Any]:
    _register(auto_schema, _as_input(OrderList)[1])
    return _ANY_ORDER


# Many routes share a model, and its schema is slow to make.
@cache
def _as_input(model: type[BaseModel]) -> tuple[dict[str, Any], Components]:
    schema = model.model_json_schema(ref_template=COMPONENTS + "{model}Input")
    parts = {f"{name}Input": _tag_required(part) for name, part in schema.pop("$defs", {}).items()}
    if model is OrderList:
        listed = schema["properties"]["orders"]
        parts["Order"], listed["items"], listed["maxItems"] = listed["items"], _ANY_ORDER, MAX_ORDERS
    return _portable(_tag_required(schema), parts)


@cache
def _as_answer(model: type[BaseModel]) -> tuple[dict[str, Any], Components]:
    """Its parts are named after it: a ruleset's Template is RulesetTemplate."""
    prefix = model.__name__
    schema = model.model_json_schema(ref_template=COMPONENTS + prefix + "{model}", mode="serialization")
    parts = {prefix + name: _always_sent(part) for name, part in schema.pop("$defs", {}).items()}
    return _portable(_always_sent(schema), parts)


def _portable(schema: dict[str, Any], parts: Components) -> tuple[dict[str, Any], Components]:
    return portable(schema), {name: portable(part) for name, part in parts.items()}


def _omitting_defaults(base: type[msgspec.Struct]) -> Iterator[str]:
    for kind in base.__subclasses__():
        if kind.__struct_config__.omit_defaults:
            yield kind.__name__
        yield from _omitting_defaults(kind)


def _always_sent(schema: dict[str, Any]) -> dict[str, Any]:
    """A field's default is for the server's own use, and the field is sent all the same."""
    if "properties" not in schema:
        return schema
    fields = {
        name: {key: value for key, value in field.items() if key != "default"}
        for name, field in schema["properties"].items()
    }
    return schema | {"properties": fields, "required": list(fields)}


def _tag_required(schema: dict[str, Any]) -> dict[str, Any]:
    """Requires the field that tells an order, an edit or a stroke from the others that a list can hold."""
    required = schema.get("required", [])
    tags = [name for name, field in schema.get("properties", {}).items() if "const" in field]
    missing = [name for name in tags if name in ("type", "brush") and name not in required]
    return schema | {"required": [*missing, *required]} if missing else schema


def _register(auto_schema: AutoSchema, components: Components) -> None:
    """A schema is its own identity, so two classes of one name draw a warning instead of being confused."""
    for name, schema in components.items():
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(schema))
        auto_schema.registry.register_on_missing(component)

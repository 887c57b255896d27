"""OpenAPI from the classes that really parse and make the bodies: pydantic's and msgspec's."""

from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel

from newdawn.engine.orders import OrderList
from newdawn.web.api.auth import BearerAuthentication
from newdawn.web.api.errors import Error
from newdawn.web.api.wire import JSON

COMPONENTS = "#/components/schemas/"

FACTION = OpenApiParameter("faction", description="For a GM: the id or name of the faction to act as.")
IF_MATCH = OpenApiParameter(
    "If-Match", location="header", description="Save only if the list still has this ETag."
)


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(Error, "response").ref  # type: ignore[arg-type]
            operation["responses"]["4XX"] = {"description": "Refused.", "content": {JSON: {"schema": error}}}
            if self.method == "GET":
                operation["responses"]["304"] = {"description": "It still has the ETag in If-None-Match."}
        return operation


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class ModelExtension(OpenApiSerializerExtension):
    """An order and the thing that it makes may share a name, so what people send is marked as input."""

    target_class = BaseModel
    match_subclasses = True
    priority = 1

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return f"{self.target.__name__}Input"

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        return _model_schema(auto_schema, self.target)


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

    def _components(self, auto_schema: AutoSchema) -> dict[str, dict[str, Any]]:
        return msgspec.json.schema_components(
            [self.target],
            ref_template=COMPONENTS + "{name}",
            # Orders are the only models that a Struct holds.
            schema_hook=lambda _: _model_schema(auto_schema, OrderList)["properties"]["orders"]["items"],
        )[1]


def _model_schema(auto_schema: AutoSchema, model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema(ref_template=COMPONENTS + "{model}Input")
    _register(auto_schema, {f"{name}Input": part for name, part in schema.pop("$defs", {}).items()})
    return schema


def _register(auto_schema: AutoSchema, components: dict[str, dict[str, Any]]) -> None:
    """A schema is its own identity, so two classes of one name draw a warning instead of being confused."""
    for name, schema in components.items():
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(schema))
        auto_schema.registry.register_on_missing(component)

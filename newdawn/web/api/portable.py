"""Rewrites the schema in those forms of JSON Schema that client generators read correctly."""

import json
from typing import Any

JsonSchema = dict[str, Any]

_PICTURES = {"image/svg+xml": "text/xml", "image/webp": "application/octet-stream"}


def portable(schema: JsonSchema) -> JsonSchema:
    # Generators name a class by its title, and an order often has the title of the thing that it makes.
    result = {key: value for key, value in schema.items() if key != "title"}
    # A tuple's maxItems says the same.
    if result.get("items") is False:
        del result["items"]
    # They would give no type to the values.
    if patterns := result.pop("patternProperties", None):
        ((pattern, values),) = patterns.items()
        result["additionalProperties"] = values
        result["propertyNames"] = result.get("propertyNames", {}) | {"pattern": pattern}
    for key in ("items", "additionalProperties"):
        if isinstance(result.get(key), dict):
            result[key] = portable(result[key])
    for key in ("anyOf", "oneOf", "prefixItems"):
        if key in result:
            result[key] = [portable(each) for each in result[key]]
    if "properties" in result:
        result["properties"] = {
            name: _field(name, field if name in result.get("required", ()) else _default_in_words(field))
            for name, field in result["properties"].items()
        }
    return result


def simplify_media_types(document: dict[str, Any]) -> None:
    """Adjust the media types for a generator that cannot send plain text, and knows no kind of picture."""
    for operation in (each for path in document["paths"].values() for each in path.values()):
        operation.get("requestBody", {}).get("content", {}).pop("text/plain", None)
        for answer in operation["responses"].values():
            for kind, known in _PICTURES.items():
                if picture := answer.get("content", {}).pop(kind, None):
                    answer["content"][known] = picture


def _field(name: str, field: JsonSchema) -> JsonSchema:
    """With no title, the class of Ruleset's `terrain` would take the name of its values, RulesetTerrain."""
    field = portable(field)
    return field | {"title": f"{name} by key"} if field.get("additionalProperties") else field


def _default_in_words(field: JsonSchema) -> JsonSchema:
    """openapi-typescript makes a field that has a default a required one."""
    rest = {key: value for key, value in field.items() if key != "default"}
    if field.get("default") in (None, "", (), [], {}):
        return rest
    words = f"{field.get('description', '')} Default: `{json.dumps(field['default'])}`."
    return rest | {"description": words.strip()}

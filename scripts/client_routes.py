"""Writes the client's routes.py, which has a typed method for each operation in the API's schema."""

import re
import textwrap
from typing import Any

Part = dict[str, Any]

API, GAME = "/api/v1/", "/api/v1/games/{game}/"
JSON = "application/json"
PAGING = ("page", "limit", "before")
TYPES = {"string": "str", "integer": "int", "boolean": "bool", "array": "list[str]"}

MODULE = '''\
"""A method for each route of the API. Made by scripts/client-types: do not edit it."""

from collections.abc import Iterator
from typing import Any, cast
from urllib.parse import quote

from newdawn_client import types
from newdawn_client.scope import Scope, given


class Routes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope


class ClientRoutes(Routes):
{client}

class GameRoutes(Routes):
{game}'''


def routes_module(schema: Part) -> str:
    methods: dict[str, list[str]] = {API: [], GAME: []}
    for path, operations in schema["paths"].items():
        prefix = GAME if path.startswith(GAME) else API
        for verb, operation in operations.items():
            route = path.removeprefix(prefix)
            methods[prefix].append(_method(verb.upper(), route, operation, schema["components"]["schemas"]))
    client, game = (textwrap.indent("\n".join(each), "    ") for each in methods.values())
    return MODULE.format(client=client, game=game)


def _method(verb: str, route: str, operation: Part, components: Part) -> str:
    """The arguments are those of the path, then the body, then the turn, and then the query by keyword."""
    parameters = {each["name"]: each for each in operation.get("parameters", ()) if each["in"] == "path"}
    in_path = [name for name in re.findall(r"\{(\w+)\}", route) if name != "turn"]
    arguments = ["self", *(f"{name}: {_type(parameters[name]['schema'])}" for name in in_path)]
    for name in in_path:
        if parameters[name]["schema"]["type"] == "string":
            route = route.replace(f"{{{name}}}", f"{{quote({name})}}")
    options = [f'f"{route}"']
    if content := operation.get("requestBody", {}).get("content"):
        kind, option = _body(content)
        arguments.append(f"body: {kind}")
        options.append(option)
    if "{turn}" in route:
        arguments.append('turn: str = "current"' if verb == "GET" else "turn: str")
    if query := [each for each in operation.get("parameters", ()) if _is_argument(each)]:
        arguments += ["*", *map(_keyword, query)]
        options.append(f"params=given({', '.join('{0}={0}'.format(each['name']) for each in query)})")
    returned, statement = _answer(verb, options, operation, components)
    words = "\n    ".join(textwrap.wrap(operation["description"].partition("\n\n")[0], 96))
    head = f"def {operation['operationId']}({', '.join(arguments)}) -> {returned}:"
    return f'{head}\n    """{words} """\n    {statement}\n'


def _is_argument(parameter: Part) -> bool:
    """Lists are read to their end, and a Game sends its own `faction`."""
    return parameter["in"] == "query" and parameter["name"] not in (*PAGING, "faction")


def _keyword(parameter: Part) -> str:
    optional = "" if parameter.get("required") else " | None = None"
    return f"{parameter['name']}: {_type(parameter['schema'])}{optional}"


def _type(shape: Part) -> str:
    if "$ref" in shape:
        return f"types.{shape['$ref'].rpartition('/')[2]}"
    return TYPES.get(shape.get("type", ""), "Any")


def _body(content: Part) -> tuple[str, str]:
    if JSON in content:
        return _type(content[JSON]["schema"]), "json=body"
    return "bytes", f'content=body, headers={{"Content-Type": "{next(iter(content))}"}}'


def _answer(verb: str, options: list[str], operation: Part, components: Part) -> tuple[str, str]:
    """Returns the method's type, and its one statement."""
    success = next(each for status, each in operation["responses"].items() if status.startswith("2"))
    content, call = success.get("content"), ", ".join([f'"{verb}"', *options])
    if not content:
        return "None", f"self._scope.send({call})"
    if JSON not in content:
        media_type = next(iter(content))
        kind, part = ("str", "text") if media_type.startswith("text/") else ("bytes", "content")
        return kind, f'return self._scope.send({call}, media_type="{media_type}").{part}'
    kind = _type(content[JSON]["schema"])
    fields = components.get(kind.removeprefix("types."), {}).get("properties", {})
    if "next" in fields:
        [key] = [name for name, field in fields.items() if "items" in field]
        paged = ", ".join([options[0], f'"{key}"', *options[1:]])
        return f"Iterator[{_type(fields[key]['items'])}]", f"return self._scope.pages({paged})"
    return kind, f"return cast({kind}, self._scope.json({call}))"

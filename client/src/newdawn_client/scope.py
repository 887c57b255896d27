"""Calls to the routes under one prefix, such as a game's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx

from newdawn_client.connection import Connection


@dataclass(frozen=True)
class Scope:
    connection: Connection
    prefix: str = ""
    params: Mapping[str, str] = field(default_factory=dict)
    """They go with every call."""

    def send(self, method: str, route: str, **options: Any) -> httpx.Response:
        params = httpx.QueryParams(self.params).merge(options.pop("params", None))
        url = httpx.URL(self.prefix + route).copy_merge_params(params)
        return self.connection.send(method, str(url), **options)

    def json(self, method: str, route: str, **options: Any) -> Any:
        response = self.send(method, route, **options)
        return response.json() if response.content else None

    def pages(self, route: str, key: str, **options: Any) -> Iterator[Any]:
        """Yield the items under `key` in each page of a list."""
        page = self.json("GET", route, **options)
        yield from page[key]
        while page["next"]:
            page = self.connection.send("GET", self.connection.address_of(page["next"])).json()
            yield from page[key]


def given(**params: object) -> dict[str, object]:
    """Return the parameters that were not left out."""
    return {name: value for name, value in params.items() if value is not None}

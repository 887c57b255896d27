"""For the few queries that nearly every request makes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

ModelT = TypeVar("ModelT", bound=Model)


class _Blank(NamedTuple):
    position: int


class Prepared(Generic[ModelT]):
    """Turns a function that builds a queryset into one that fetches its first row, or None.

    Django takes several times longer to write SQL than the database takes to run it, so it is written once.
    The function is given blanks, and so may use its arguments only as the values of exact lookups.
    """

    def __init__(self, build: Callable[..., QuerySet[ModelT]]) -> None:
        self._build = build

    def __call__(self, *values: Any) -> ModelT | None:
        query = self._query
        filled = [values[each.position] if isinstance(each, _Blank) else each for each in query.parameters]
        with connection.cursor() as cursor:
            cursor.execute(query.sql, filled)
            rows = cursor.fetchall()
        found: ModelT | None = query.instance(rows[0]) if rows else None
        return found

    @cached_property
    def _query(self) -> "_Query":
        blanks = (RawSQL("%s", [_Blank(n)]) for n in range(len(signature(self._build).parameters)))
        return _Query(self._build(*blanks)[:1].query.get_compiler(DEFAULT_DB_ALIAS))


class _Query:
    """It leans on Django's SQL compiler, which is not public, so a test holds it to what the ORM gives."""

    def __init__(self, compiler: Any) -> None:
        self._compiler = compiler
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self._names = [column.target.attname for column in columns]
        self._converters = compiler.get_converters(columns)

    def instance(self, stored: Sequence[Any]) -> Any:
        (row,) = self._compiler.apply_converters([stored], self._converters)
        return self._instance(self._compiler.klass_info, row)

    def _instance(self, table: dict[str, Any], row: Sequence[Any]) -> Any:
        own = slice(table["select_fields"][0], table["select_fields"][-1] + 1)
        if all(value is None for value in row[own]):
            return None
        instance = table["model"].from_db(DEFAULT_DB_ALIAS, self._names[own], row[own])
        for related in table.get("related_klass_infos", ()):
            related["local_setter"](instance, self._instance(related, row))
        return instance

"""Reading and storing rulesets."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from newdawn.core.decoding import decode
from newdawn.core.orders import nearest
from newdawn.core.schema import as_key, describe
from newdawn.engine.rulesets.typography import respelt, straightened
from newdawn.engine.rulesets.validation import ruleset_faults, useless_entries
from newdawn.engine.schema import Ruleset
from newdawn.research.rules.schema import PrivateTable

__all__ = [
    "Ruleset",
    "RulesetError",
    "dump_ruleset",
    "house_rules",
    "load_ruleset",
    "saved_house_rules",
    "standard_ruleset",
]

MAX_BYTES = 1_000_000


class RulesetError(ValueError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged, and anything else is replaced."""
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _overlay(under[key], value) if both_tables else value
    return merged


def _read(name: str, data: str | bytes, like: Mapping[str, Any]) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise RulesetError([f"{name}: a ruleset file holds at most {MAX_BYTES:,} bytes."])
    try:
        return dict(respelt(tomllib.loads(straightened(decode(data))), like))
    except ValueError as fault:
        raise RulesetError([f"{name}: {fault}."]) from None
    except RecursionError:
        raise RulesetError([f"{name}: it is nested too deeply."]) from None


# Parsing the files would double the time that a check of house rules takes.
@cache
def _standard_tables() -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for file in sorted(
        (files("newdawn.engine") / "rulesets" / "standard").iterdir(), key=lambda file: file.name
    ):
        tables = _overlay(tables, tomllib.loads(file.read_text("utf-8")))
    return tables


def _validated(tables: dict[str, Any]) -> Ruleset:
    """Where one of a few fixed words is wanted, such as `percent`, any letter case will do."""
    try:
        return Ruleset.model_validate(tables)
    except ValidationError as faults:
        for fault in (each for each in faults.errors() if each["type"] in ("literal_error", "enum")):
            with suppress(LookupError, TypeError):
                table: Any = tables
                for step in fault["loc"][:-1]:
                    table = table[step]
                table[fault["loc"][-1]] = as_key(fault["input"])
    return Ruleset.model_validate(tables)


def _keys_at(value: object, path: Sequence[int | str]) -> Iterator[str]:
    """Yields the keys of the table at a path. An entry may be new, so every other stands in for it."""
    if not path:
        if isinstance(value, BaseModel):
            yield from type(value).model_fields
        elif is_dataclass(value):
            yield from (each.name for each in fields(value))
    elif isinstance(value, Mapping | tuple | list):
        for entry in value.values() if isinstance(value, Mapping) else value:
            yield from _keys_at(entry, path[1:])
    else:
        yield from _keys_at(getattr(value, str(path[0]), None), path[1:])


def _described(fault: ErrorDetails, like: Ruleset | None) -> str:
    if fault["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        return describe(fault)
    *table, key = fault["loc"]
    meant = nearest(str(key), dict.fromkeys(_keys_at(like, table)))
    hint = f' Did you mean "{meant}"?' if meant else ""
    return describe({**fault, "msg": "There is no such key"}) + hint


def _audiences(under: Mapping[str, Any], over: Mapping[str, Any], only_for: Sequence[str]) -> dict[str, Any]:
    """Returns the audiences that a change has unless its own TOML gives others."""
    found: dict[str, dict[str, list[str]]] = {}
    for table in get_args(PrivateTable):
        for key in over[table] if isinstance(over.get(table), dict) else ():
            before = under.get("audiences", {}).get(table, {}).get(key)
            if key not in under[table] and (only_for or table == "events"):
                found.setdefault(table, {})[key] = sorted(set(only_for))
            elif isinstance(before, list):
                found.setdefault(table, {})[key] = sorted({*before, *only_for})
    return {"audiences": found}


def _arms_kept(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Returns the scavengers' later designs that remain, if the house rules replace the stock designs."""
    match over, under["scavengers"]:
        case {"opening": {"designs": [*designs]}}, {"growth": {"arms": arms}}:
            names = [each.get("name") for each in designs if isinstance(each, dict)]
            return {"scavengers": {"growth": {"arms": [each for each in arms if each["design"] in names]}}}
    return {}


def house_rules(
    toml: str | bytes, name: str = "House rules", base: Ruleset | None = None, only_for: Sequence[str] = ()
) -> Ruleset:
    """Returns `base`, or else the standard ruleset, with a GM's additions and changes laid over it.

    What is added is private to the factions in `only_for`, if there are any. A new event is always private.
    """
    rules = saved_house_rules(toml, name, base, only_for)
    inherited = useless_entries(base) if base else []
    if problems := [each for each in useless_entries(rules) if each not in inherited]:
        raise RulesetError(problems)
    return rules


def saved_house_rules(
    toml: str | bytes, name: str = "House rules", base: Ruleset | None = None, only_for: Sequence[str] = ()
) -> Ruleset:
    """Loads house rules that a game has already accepted. They need only be playable."""
    under = base.model_dump(mode="json") if base else _standard_tables()
    over = _read(name, toml, under)
    try:
        under = _overlay(_overlay(under, _audiences(under, over, only_for)), _arms_kept(under, over))
        rules = _validated(_overlay(under, over))
    except ValidationError as faults:
        # With nothing laid over them, it is the standard rules that are failing to load.
        like = base or (standard_ruleset() if over else None)
        raise RulesetError([_described(fault, like) for fault in faults.errors()]) from None
    if problems := ruleset_faults(rules):
        raise RulesetError(problems)
    return rules


# Other caches know a ruleset by its identity, so there is only one copy.
@cache
def standard_ruleset() -> Ruleset:
    return house_rules("")


def dump_ruleset(rules: Ruleset) -> bytes:
    return rules.model_dump_json().encode()


# Every page and turn needs its ruleset, and validating one takes longer than some pages do.
@lru_cache(maxsize=64)
def load_ruleset(data: bytes) -> Ruleset:
    return Ruleset.model_validate_json(data)

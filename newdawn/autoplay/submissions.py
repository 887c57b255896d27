"""What a bot sends, dealt with as the client's runner and the server deal with it between them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from newdawn.core.decoding import decode
from newdawn.core.orders import Order, Problem
from newdawn.core.storage import to_json
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.checking import Checked, check
from newdawn.engine.orders.parsing import read_json, read_text
from newdawn.engine.rulesets.loading import Ruleset

Json = dict[str, Any]


class Kept(NamedTuple):
    orders: list[Order]
    problems: list[Problem]
    """Each has the line that it had in the list as it was sent."""


def as_json(document: object) -> Any:
    """Returns a document as a client has it after parsing the API's answer."""
    return msgspec.json.decode(to_json(document))


def items_of(answer: Any) -> list[Any]:
    """Returns the lines or the JSON orders in a string, an iterable of either, or the API's whole body."""
    if isinstance(answer, Mapping):
        answer = answer.get("orders", [answer])
    items = [answer] if isinstance(answer, str) else list(answer or ())
    items = msgspec.json.decode(msgspec.json.encode(items))
    return decode("\n".join(items)).split("\n") if _is_text(items) else items


def check_answer(answer: Any, briefing: Briefing, rules: Ruleset) -> Checked:
    return _check(items_of(answer), briefing, rules)


def keep_sound(answer: Any, briefing: Briefing, rules: Ruleset) -> Kept:
    """Drops orders with errors until the rest stand. Raises ValueError if the list as a whole has one."""
    if briefing.factions[briefing.nation.id].fallen:
        return Kept([], [])
    left, dropped = dict(enumerate(items_of(answer), 1)), list[Problem]()
    while True:
        checked, lines = _check(list(left.values()), briefing, rules), [0, *left]
        problems = [replace(each, line=lines[each.line]) for each in checked.problems]
        if checked.ok:
            return Kept(checked.orders, sorted([*dropped, *problems], key=lambda each: each.line))
        for error in (each for each in problems if each.severity == "error"):
            if not error.line:
                raise ValueError(error.message)
            dropped.append(error)
            left.pop(error.line, None)


def _is_text(items: list[Any]) -> bool:
    return all(isinstance(item, str) for item in items)


def _check(items: list[Any], briefing: Briefing, rules: Ruleset) -> Checked:
    if _is_text(items):
        return check(read_text("\n".join(items)), briefing, rules)
    return check(read_json(msgspec.json.encode({"orders": items})), briefing, rules)

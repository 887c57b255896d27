"""What the order classes say of themselves, arranged by topic."""

from dataclasses import dataclass
from inspect import cleandoc

from newdawn.core.orders import Order
from newdawn.core.syntax import usage
from newdawn.engine.orders import ORDER_TYPES
from newdawn.web.ui.templatetags.figures import words

TOPICS = {"economy": "Economy", "research": "Research", "military": "Forces", "factions": "Diplomacy"}

# An order's topic is its package, but for these, which players look for elsewhere.
_MOVED = {"build": "economy", "give": "factions"}


@dataclass(frozen=True)
class Entry:
    kind: type[Order]
    verb: str
    title: str
    topic: str
    summary: str
    usage: str
    example: str
    fields: dict[str, str]


def _entry(kind: type[Order]) -> Entry:
    verb = kind.verb()
    return Entry(
        kind=kind,
        verb=verb,
        title=words(verb),
        topic=_MOVED.get(verb, kind.__module__.split(".")[1]),
        summary=cleandoc(kind.__doc__ or ""),
        usage=usage(kind),
        example=kind.example,
        fields={name: field.description or "" for name, field in kind.model_fields.items() if name != "type"},
    )


ENTRIES = {kind.verb(): _entry(kind) for kind in sorted(ORDER_TYPES, key=lambda kind: kind.verb())}


def verbs_of(topic: str) -> list[str]:
    return [verb for verb, entry in ENTRIES.items() if entry.topic == topic]


def chapters() -> dict[str, list[Entry]]:
    """By title. A package that TOPICS does not name gets a chapter all the same."""
    topics = dict.fromkeys([*TOPICS, *(entry.topic for entry in ENTRIES.values())])
    return {TOPICS.get(topic, words(topic)): [ENTRIES[verb] for verb in verbs_of(topic)] for topic in topics}

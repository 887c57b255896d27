"""What the order classes say of themselves, arranged by topic."""

from collections.abc import Collection
from dataclasses import dataclass
from inspect import cleandoc

from newdawn.core.orders import Order, Topic
from newdawn.core.syntax import usage
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.web.ui.templatetags.figures import words

TOPICS: dict[Topic, str] = {
    "founding": "The first month",
    "economy": "Economy",
    "research": "Research",
    "military": "Forces",
    "diplomacy": "Diplomacy",
    "leaders": "Leaders",
    "covert": "Covert operations",
}

# Where the verb alone would not say what the order does.
_TITLES = {
    "accept": "Accept a deal",
    "action": "Free-text action",
    "allocate": "Civilian goods",
    "army": "Form an army",
    "burn": "Limit a fuel",
    "call": "Rename a leader",
    "cancel": "Cancel a job",
    "cash": "Cash valuables",
    "commit": "Commit to technology",
    "decline": "Decline a treaty",
    "design": "Draw up a design",
    "detach": "Leave an army",
    "drop": "Cancel a fix",
    "fix": "Fix flaws and refit",
    "found": "Create your faction",
    "give": "Send a gift",
    "invent": "Propose an invention",
    "metacap": "Research a Meta-Cap",
    "name": "Rename your nation",
    "nickname": "Name a batch",
    "offer": "Offer a deal",
    "produce": "Limit output",
    "project": "Pause, resume or cancel a special project",
    "propose": "Propose a treaty",
    "queue": "Reorder the queue",
    "rally": "Set a rally point",
    "renounce": "End a treaty",
    "repeat": "Repeat a job",
    "reverse": "Reverse-engineer",
    "supply": "Supply by sea",
    "tell": "Send a remark",
    "template": "Research a template",
    "war": "Declare war",
    "withdraw": "Leave a deal",
}


@dataclass(frozen=True)
class Entry:
    kind: type[Order]
    verb: str
    title: str
    summary: str
    usage: str
    example: str
    fields: dict[str, str]

    @property
    def gist(self) -> str:
        return self.summary.partition(". ")[0].removesuffix(".") + "."


def _entry(kind: type[Order]) -> Entry:
    verb = kind.verb()
    return Entry(
        kind=kind,
        verb=verb,
        title=_TITLES.get(verb, words(verb)),
        summary=cleandoc(kind.__doc__ or ""),
        usage=usage(kind),
        example=kind.example,
        fields={name: field.description or "" for name, field in kind.model_fields.items() if name != "type"},
    )


ENTRIES = {kind.verb(): _entry(kind) for kind in sorted(ORDER_TYPES, key=lambda kind: kind.verb())}


def entries_of(topic: Topic, but: Collection[str] = ()) -> list[Entry]:
    return [entry for verb, entry in ENTRIES.items() if entry.kind.topic == topic and verb not in but]


def chapters() -> dict[str, list[Entry]]:
    """Groups the entries under the titles of their topics."""
    return {title: entries_of(topic) for topic, title in TOPICS.items()}

"""Changing a username where the server has written it into a game's history.

Only the server's own sentences are changed. A username may be any word, such as "Food" or a faction's name,
so replacing it wherever it stands would let anyone garble the audit log.
"""

import re

from newdawn.games.models import AuditEntry
from newdawn.hosting.models import Letter, Notice

# Each place where an entry or a notice names a user, as what comes before the name and what comes after.
_PLACES = (
    ("^(?:The bot )?", "(?:, who is also a GM,)? now plays "),
    (", in place of ", r"\.$"),
    ("^", " no longer plays "),
    ("^", " is (?:away|back), "),
    ("^", " (?:asks you|has declined) to play "),
    ("^", "(?:, who .+,)? is (?:now|no longer) a (?:co-player|GM|spectator)"),
    ("^", r" is the referee\.$"),
    ("^Declined the application of ", r"\.$"),
    ("^This month ", ", who plays "),
    ("^", " has printed a proclamation "),
    ("^", " (?:added|removed|saved the draft|discarded the draft): "),
    ("^", r" (?:put the orders in|marked you as|made [0-9]+ more\.) "),
)


def rename_in_history(old: str, new: str) -> None:
    places = [re.compile(f"({before}){re.escape(old)}(?={after})", re.MULTILINE) for before, after in _PLACES]
    for model in (AuditEntry, Notice, Letter):
        for key, was in model.objects.filter(text__contains=old).values_list("pk", "text"):
            text = was
            for place in places:
                text = place.sub(lambda found: found[1] + new, text)
            if text != was:
                model.objects.filter(pk=key).update(text=text)

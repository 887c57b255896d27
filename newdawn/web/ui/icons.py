"""Which icon stands for each good, and for each kind of event and headline."""

import re
from importlib.resources import files

GOODS = frozenset(re.findall(r'id="(\w+)"', (files("newdawn.web.ui") / "static/ui/goods.svg").read_text()))

# By icon, the kinds that it stands for. A kind that is not here goes by its first word.
_KINDS = {
    "anchor": "beachhead blockaded blockading cargo duty lane stranded unloaded",
    "battles": "battle casualties guards intruders overran overrun raided scavengers bands war",
    "build": "built cancelled demolished job special structure",
    "chain": "leader_captured leader_freed prisoner ransom ransomed",
    "coins": "deal debt terms trade unpaid",
    "crown": "capital faction founded first goal nation new_faction verdict victory",
    "danger": "accident breakdown flaw no_runway order left_out refused route_blocked name_refused",
    "designer": "designed frame",
    "edit": "edit gm renamed",
    "eye": "agents agitated covert liar sabotage sabotaged spied vetted",
    "fire": "anarchy civil contaminated contamination plundered structure_damaged structure_lost",
    "flag": "captured claimed claims_wait hex",
    "forces": "army recruiting regrouped rested split sent_home rallied",
    "gazette": "plot quiet secret_event story",
    "gift": "gift",
    "leaders": "applicants hired leader mission replaced",
    "medal": "exercise experience training",
    "messages": "action remark",
    "move": "arrived marching route waiting rally_point army",
    "people": "citizens defected defectors support team",
    "relic": "relic rumour systems",
    "research": "breakthrough commitment project researched reverse rush short_team study tech",
    "retreat": "abandoned broke broken fled rally retreated",
    "schedule": "last new_year",
    "search": "reserve search searching survey",
    "shortage": "cut_off exhausted neglect out_of_fuel shortage unsupplied",
    "skull": "batch_lost fallen leader_lost",
    "star": "public_scores",
    "storm": "condition world",
    "target": "bombarded bombardment strike struck",
    "treaty": "alliance civil_war_over offer peace treaty truce",
    "wrench": "fix mended refitted repaired salvaged",
}
_ICONS = {kind: icon for icon, kinds in _KINDS.items() for kind in kinds.split()}


def icon_for(kind: str) -> str:
    """Returns the name of the icon for a kind of event or of headline."""
    return _ICONS.get(kind) or _ICONS.get(kind.partition("_")[0], "dot")


def good_symbol(good: str) -> str:
    """Returns a good's id in goods.svg. A GM's own good is a crate."""
    return good if good in GOODS else "crate"

"""A cap that a GM prices in a form, for one faction. It becomes a house rule like any other."""

import re
import unicodedata
from typing import Annotated, Any, get_args

import tomli_w
from pydantic import Field

from newdawn.core import terms
from newdawn.core.goods import FLOWS
from newdawn.core.names import name_fault
from newdawn.core.orders import Choices, options
from newdawn.core.schema import Count, Key, Name, Positive, Prose, Schema, Signed, as_key
from newdawn.core.units import PARTS_IN_ONE
from newdawn.engine.gm.edits.base import EditRefusedError, require_keys
from newdawn.engine.rulesets.loading import Ruleset, RulesetError, house_rules
from newdawn.engine.stats import national_stats
from newdawn.research.rules.metacaps import type_tags
from newdawn.research.rules.schema import Host, Kind, TechLevel
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.research.rules.waste import wasted_in_metacap

Stats = Annotated[dict[Key, Signed], Field(max_length=terms.MAX_LISTED)]

# In a line of orders, a number or one of these words ends a cap's name.
_ENDS_A_NAME = re.compile(r" (?=\d|(?:from|fix|rush|max)\b)")
_PARTS = {10: "tenths", 1000: "thousandths"}


class NewCap(Schema):
    """Its effects and its price count once for each level."""

    name: Name
    summary: Prose
    """What the faction's rulebook and designer say of it."""
    fits: Annotated[tuple[Key, ...], Field(min_length=1, max_length=terms.MAX_LISTED)]
    """The kinds or types of Meta-Cap that can have it."""
    host: Host | None = None
    """Whether it works only in units or only in structures. Left out, it works in both."""
    max_level: terms.Level = 3
    percents: Stats = {}
    """The stats that each level changes by a percentage."""
    amounts: Stats = {}
    """The stats that each level adds an amount to."""
    extra_cost: Count = 0
    """What each level adds to a design's cost, on top of the 1 that any cap adds."""
    needs: Annotated[dict[Key, Positive], Field(max_length=terms.MAX_LISTED)] = {}
    """The goods that each level needs for every unit or structure built, in hundredths."""
    requires: Annotated[dict[Key, TechLevel], Field(max_length=terms.MAX_LISTED)] = {}
    """The technology that the faction needs before it can research the cap."""
    hidden_flaw: Key | None = None
    """Every new Meta-Cap with the cap has this flaw, and its owner must find it out."""

    @classmethod
    def choices(cls, rules: Ruleset) -> Choices:
        stats = sorted({*map(str, (*DesignStat, *PartStat, *national_stats(rules)))})
        effects = [(stat, stat.replace("_", " ").capitalize()) for stat in stats]
        kinds = [(kind, f"Any {kind}") for kind in get_args(Kind)]
        types = [each for each in options(rules.metacap_types) if each[0] not in get_args(Kind)]
        return {
            "fits": [*kinds, *types],
            "percents": effects,
            "amounts": [
                (stat, f"{label}, in {_PARTS[PARTS_IN_ONE[stat]]}" if stat in PARTS_IN_ONE else label)
                for stat, label in effects
            ],
            "needs": [each for each in options(rules.goods) if each[0] not in FLOWS],
            "requires": options(rules.technology),
            "hidden_flaw": sorted(options(rules.flaws), key=lambda each: each[1]),
        }

    @property
    def key(self) -> str:
        """The name as a player types it in an order."""
        plain = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode().lower()
        words = " ".join(re.findall(r"[a-z0-9]+", plain.replace("'", ""))).lstrip("0123456789 ")
        return str(as_key(_ENDS_A_NAME.sub("", words)))[:40].rstrip("_")

    def added_to(self, rules: Ruleset, faction: str) -> Ruleset:
        """Returns the rules with this cap in them for that faction alone, or raises EditRefusedError."""
        if not self.key:
            raise EditRefusedError(
                "A cap's name needs a Latin letter, so that orders can name it.", field="name"
            )
        # A number after the key would tell the faction that a rival has a cap of this name.
        taken = f"The key {self.key} is taken." if self.key in rules.caps else None
        if fault := name_fault(self.name, [each.name for each in rules.caps.values()], letters="") or taken:
            raise EditRefusedError(fault, field="name")
        for field, offered in self.choices(rules).items():
            given = getattr(self, field) or ()
            require_keys("choice", [given] if isinstance(given, str) else given, dict(offered), field)
        try:
            changed = house_rules(tomli_w.dumps(self._tables()), base=rules, only_for=[faction])
        except RulesetError as faults:
            raise EditRefusedError(*faults.problems) from None
        if not self._is_of_use(changed):
            raise EditRefusedError(
                "With these effects it would improve no design that it fits, so nobody could research it. "
                "One level must make a difference: a percentage of a small stat, such as Accuracy, can round "
                "to nothing, so give that stat an amount instead."
            )
        return changed

    def _tables(self) -> dict[str, Any]:
        amounts = self.amounts | {"cost": self.amounts.get("cost", 0) + self.extra_cost}
        modifiers = [
            {"stat": stat, "amount": amount, "op": op}
            for op, stats in (("percent", self.percents), ("add", amounts))
            for stat, amount in stats.items()
            if amount
        ]
        fields = {"name", "summary", "fits", "host", "max_level", "needs", "requires"}
        cap = self.model_dump(mode="json", include=fields, exclude_none=True) | {"modifiers": modifiers}
        # Tags decide which flaws and materials suit it, as they do for the standard caps.
        cap["tags"] = ["civil" if self.host == "structure" else "field"] if "systems" in self.fits else []
        flaws = {self.key: self.hidden_flaw} if self.hidden_flaw else {}
        return {"caps": {self.key: cap}, "hidden_flaws": flaws}

    def _is_of_use(self, rules: Ruleset) -> bool:
        fitting = [key for key in rules.metacap_types if type_tags(key, rules).intersection(self.fits)]
        return any(
            all(each.severity != "error" for each in wasted_in_metacap(key, {self.key: 1}, rules))
            for key in fitting
        )

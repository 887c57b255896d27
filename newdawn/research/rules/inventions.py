"""Private caps: who may research with one, and the flaw that a GM may have hidden in it."""

from newdawn.research.rules.flaws import hidden_in, set_hidden
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import Defect, MetaCap, ResearchContext, ResearchNation


def can_use_cap(nation: ResearchNation, cap: str, rules: ResearchRules) -> bool:
    """Whether the cap is for this faction, or is in a Meta-Cap that it has bought or studied."""
    held = nation.research.metacaps.values()
    return rules.is_for(nation.id, "caps", cap) or any(each.researched and cap in each.caps for each in held)


def add_flaws_of_caps(context: ResearchContext, metacap: MetaCap) -> None:
    """Gives a new Meta-Cap the flaws that are hidden in its caps.

    A cap that it keeps from its base brings none, since that flaw has been inherited or researched out.
    """
    faction, rules = context.nation.id, context.rules
    kept = context.nation.research.metacaps[metacap.base].caps if metacap.base else {}
    for cap in sorted((metacap.caps.keys() - kept.keys()) & rules.hidden_flaws.keys()):
        flaw, hidden = rules.hidden_flaws[cap], hidden_in(context.secrets, faction, metacap.id)
        if all(defect.flaw != flaw for defect in (*metacap.flaws, *hidden)):
            set_hidden(context.secrets, faction, metacap.id, (*hidden, Defect(flaw, metacap.id)))
            context.tell_gm("flaw_assigned", f"{metacap.name} has a hidden flaw: {rules.flaws[flaw].name}.")

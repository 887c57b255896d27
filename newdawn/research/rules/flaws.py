"""Hidden flaws: how a Meta-Cap comes by them."""

from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Effects
from newdawn.core.totals import Total
from newdawn.research.rules.metacaps import tags_of
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import Defect, MetaCap, ResearchContext, ResearchSecrets
from newdawn.research.rules.stats import ResearchStat
from newdawn.research.rules.trials import note_risk

# A frame has no caps, so what it carries decides which flaws suit it.
_FRAME_TAGS = {"unit": "field", "structure": "civil"}


def hidden_in(secrets: ResearchSecrets, faction: str, metacap: str) -> tuple[Defect, ...]:
    return secrets.flaws.get(faction, {}).get(metacap, ())


def set_hidden(secrets: ResearchSecrets, faction: str, metacap: str, defects: tuple[Defect, ...]) -> None:
    held = secrets.flaws.setdefault(faction, {})
    held[metacap] = defects
    if not defects:
        del held[metacap]
    if not held:
        del secrets.flaws[faction]


def possible_flaws(metacap: MetaCap, hidden: tuple[Defect, ...], rules: ResearchRules) -> list[str]:
    """The flaws that a Meta-Cap could get: those that suit it and that it does not have yet."""
    tags = tags_of(metacap.type, metacap.caps, rules)
    if metacap.frame_of:
        tags.add(_FRAME_TAGS[rules.templates[metacap.frame_of].host])
    present = {defect.flaw for defect in (*metacap.flaws, *hidden)}
    return [key for key, flaw in rules.flaws.items() if tags.intersection(flaw.fits) and key not in present]


def inherit_flaws(context: ResearchContext, metacap: MetaCap) -> None:
    if metacap.base is None:
        return
    base = context.nation.research.metacaps[metacap.base]
    metacap.flaws = tuple(defect for defect in base.flaws if defect.flaw not in metacap.fixes)
    set_hidden(
        context.secrets, context.nation.id, metacap.id, hidden_in(context.secrets, context.nation.id, base.id)
    )


def design_target(rules: ResearchRules, effects: Effects) -> Total:
    usual, best = rules.projects.design_target, rules.projects.best_design_target
    target = effects.total(ResearchStat.DESIGN_CHECK, ("Design check", usual))
    return target if best is None else target.within(0, max(best, usual))


def roll_for_flaws(context: ResearchContext, metacap: MetaCap, cause: str, rolls: int) -> None:
    rules, faction = context.rules, context.nation.id
    target = design_target(rules, context.effects)
    note_risk(context, metacap, rolls, target.value)
    prefix = f"flaw/{_signature(context, metacap)}/{cause}"
    for number in range(1, rolls + 1):
        purpose = f"Flaw roll {number} of {rolls} for {metacap.name} ({cause})"
        if not context.secret_dice.check(f"{prefix}/{number}", purpose, target).failed:
            continue
        hidden = hidden_in(context.secrets, faction, metacap.id)
        suitable = possible_flaws(metacap, hidden, rules)
        if possible := [key for key in suitable if rules.is_for(faction, "flaws", key)]:
            flaw = context.secret_dice.choose(
                f"{prefix}/{number}/which", f"Which flaw {metacap.name} has", possible
            )
            set_hidden(context.secrets, faction, metacap.id, (*hidden, Defect(flaw, metacap.id)))
            context.tell_gm("flaw_assigned", f"{metacap.name} has a hidden flaw: {rules.flaws[flaw].name}.")


def _signature(context: ResearchContext, metacap: MetaCap) -> str:
    """What it is rather than its id, which an extra order in the same month would shift."""
    twins = [
        each.id
        for each in in_order(context.nation.research.metacaps)
        if (each.type, each.caps, each.frame_of) == (metacap.type, metacap.caps, metacap.frame_of)
    ]
    caps = "".join(f"+{key}{level}" for key, level in sorted(metacap.caps.items()))
    return f"{metacap.frame_of or metacap.type}{caps}/{twins.index(metacap.id) + 1}"

"""Keeps the record of risks and trials, where the ruleset asks for one."""

from collections.abc import Iterable

from msgspec.structs import replace

from newdawn.research.rules.history import Provenance, Risk, Source, Trial, TrialKind
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import MetaCap, Research, ResearchContext


def provenance(source: Source, rules: ResearchRules) -> Provenance | None:
    """Returns the record with which a new Meta-Cap begins, or None if the game keeps no records."""
    return Provenance(source) if rules.projects.keep_records else None


def note_risk(context: ResearchContext, metacap: MetaCap, rolls: int, target: int) -> None:
    """Records rolls for flaws. Those of one month, as for growth and for haste, make one risk."""
    if not rolls or metacap.provenance is None:
        return
    risks = list(metacap.provenance.risks)
    if risks and risks[-1].month == context.month:
        rolls += risks.pop().rolls
    risks.append(Risk(context.month, rolls, target, tuple(defect.flaw for defect in metacap.flaws)))
    metacap.provenance = replace(metacap.provenance, risks=tuple(risks))


def note_trial(
    context: ResearchContext,
    kind: TrialKind,
    designs: Iterable[str],
    label: str | None = None,
    metacap: str | None = None,
    stats: Iterable[str] = (),
) -> None:
    """Records a trial. Call it whether or not there is a flaw to find."""
    research, month = context.nation.research, context.month
    if not context.rules.projects.keep_records or not (tried := tuple(sorted(set(designs)))):
        return
    trial = Trial(kind, tried, month, month, label, metacap, tuple(sorted(map(str, stats))))
    if trial in research.trials:
        return
    for index, earlier in enumerate(research.trials if label is None else ()):
        if (earlier.kind, earlier.designs, earlier.until) == (kind, tried, month - 1):
            longer = replace(earlier, until=month)
            research.trials = (*research.trials[:index], longer, *research.trials[index + 1 :])
            return
    research.trials = (*research.trials, trial)


def tried_in(trial: Trial, research: Research) -> set[str]:
    """Returns the Meta-Caps that a trial put to the test."""
    if trial.metacap:
        return {trial.metacap}
    designs = (research.designs[key] for key in trial.designs if key in research.designs)
    return {part for design in designs for part in design.flaw_bearers}


def bearing(metacap: str, designs: Iterable[str], research: Research) -> tuple[str, ...]:
    """Returns those of the designs that have the Meta-Cap."""
    return tuple(key for key in sorted(set(designs)) if metacap in research.designs[key].flaw_bearers)

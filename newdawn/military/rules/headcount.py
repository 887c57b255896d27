"""The month's change in a faction's units, itemised as the change in its citizens is."""

from typing import Literal

from newdawn.core.totals import NOTHING, Part, Total
from newdawn.core.wording import counted, series
from newdawn.military.rules.state import Batch, MilitaryContext

UNITS = "units"
"""Its key among a report's figures. A disabled unit still counts."""

Cause = Literal[
    "built",
    "kitbashed",
    "gathered",
    "joined",
    "left",
    "disbanded",
    "destroyed",
    "abandoned",
    "aboard",
    "overrun",
    "surrendered",
    "scattered",
]

_LABELS: dict[Cause, str] = {
    "built": "Built",
    "kitbashed": "Kit-bashed",
    "gathered": "Took up arms",
    "joined": "Came from another faction",
    "left": "Went to another faction",
    "disbanded": "Disbanded",
    "destroyed": "Destroyed",
    "abandoned": "Left behind",
    "aboard": "Lost with their carrier",
    "overrun": "Overrun",
    "surrendered": "Surrendered",
    "scattered": "Scattered",
}


def count_units(context: MilitaryContext, cause: Cause, change: int) -> None:
    """Records units that the faction has gained or, if `change` is negative, lost."""
    if change:
        parts = context.figures.get(UNITS, NOTHING).parts
        context.figures[UNITS] = Total.joining([*parts, Part(_LABELS[cause], change, cause)])


def tell_casualties(
    context: MilitaryContext, batch: Batch, disabled: int, destroyed: int, where: str
) -> None:
    """Warns of a batch's casualties, if it had any. `where` ends the sentence: "in the strike on G5"."""
    counts = {"destroyed": destroyed, "disabled": disabled}
    if toll := [f"{counted(count, 'unit')} {fate}" for fate, count in counts.items() if count]:
        context.warn(
            "casualties", f"{batch.id} had {series(toll)} {where}.", hex=batch.hex, batches=[batch.id]
        )

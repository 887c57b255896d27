"""Custom figures for the tests that two worlds which differ only in secrets look the same."""

from newdawn.engine.gm.edits import apply_edits
from newdawn.engine.gm.edits.custom_figures import ChangeFigure, DefineFigure
from newdawn.engine.gm.edits.fate import AddModifier
from newdawn.engine.rulesets.loading import standard_ruleset

# All that the first faction may not know: a hidden figure, and a rival's value of one that is shown.
SECRET_FIGURE_EDITS = (
    DefineFigure(name="Dread", monthly=3, events={"drought": 9}),
    ChangeFigure(faction="f1", figure="Dread", amount=20, label="An omen"),
    AddModifier(faction="f1", label="A curse", stat="dread", amount=2, op="add", months=9),
    ChangeFigure(faction="f2", figure="Legitimacy", amount=-7, label="A scandal"),
    AddModifier(faction="f2", label="A pretender", stat="legitimacy", amount=-10, months=9),
)
SHOWN_FIGURE = DefineFigure(name="Legitimacy", shown="owner", start=50, monthly=1)


def with_figures(plain, secretive):
    """Gives both worlds a figure that is shown to its owner, and the second the secret edits too."""
    rules = standard_ruleset()
    return (
        apply_edits(plain, [SHOWN_FIGURE], rules).world,
        apply_edits(secretive, [SHOWN_FIGURE, *SECRET_FIGURE_EDITS], rules).world,
    )

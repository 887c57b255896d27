"""Short ways to write a plot."""

from newdawn.engine.gm.edits import apply_edits
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.plot.items import Item
from newdawn.engine.rulesets.loading import standard_ruleset
from tests.builders import Table


def gold(amount, faction="*"):
    """Nothing in a quiet month makes or uses Gold, and each faction starts with 5."""
    return {"type": "stocks", "faction": faction, "goods": {"gold": amount}}


def figure(name, value, compare="at_least", **more):
    return {"type": "figure", "figure": name, "compare": compare, "value": value, **more}


def after(item, answer=None, **more):
    return {"conditions": [{"type": "item", "item": item, "answer": answer, **more}]}


def event(title="Omen", **fields):
    return {"title": title, "text": f"The text of {title}.", "to": ["f1"], **fields}


def dilemma(title="Gates", months=1, price=2, **fields):
    choices = [
        {"name": "Open", "text": "It costs Gold.", "outcome": "They come in.", "edits": [gold(-price)]},
        {"name": "Shut", "outcome": "They go away.", "edits": [gold(1)]},
    ]
    return event(title, dilemma={"choices": choices, "default": "Shut", "months": months}, **fields)


def objective(*conditions, title="Hoard", months=None, match="all", **fields):
    goal = {"conditions": conditions, "months": months, "match": match}
    return event(title, objective=goal | {"outcome": "Well done.", "edits": [gold(100)]}, **fields)


def add(table, *items, key=None):
    edits = [SavePlotItem(id=key, item=Item.model_validate(each)) for each in items]
    table.world = apply_edits(table.world, edits, table.rules, trial=False).world
    return table


def plotted(*items):
    return add(Table(), *items)


# All that the first faction may not know: what is to come for it, and all that rivals are sent.
SECRET_PLOT_EDITS = tuple(
    SavePlotItem(item=Item.model_validate(each))
    for each in (
        event("Comet", when={"turn": 40}, edits=[gold(9)]),
        event("Comet", to=[], public=True, when={"turn": 40}),
        dilemma("Bribe", when={"conditions": [figure("gold", 999)]}),
        objective(figure("gold", 1), title="Usurp", when={"turn": 40}),
        event("Windfall", to=["f2"], edits=[gold(3)]),
        dilemma("Hostage", to=["f2", "f3"]),
        objective(figure("gold", 1), figure("gold", 1, faction="f1"), title="Usurp", to=["f2"]),
        event("Broken", to=["f2"], edits=[gold(-999)]),
    )
)


def with_plots(plain, secretive):
    """Gives both worlds a dilemma and an objective that the first faction is sent, and the second more.

    In the second, the two have other ids, and other hidden outcomes.
    """
    rules, worlds = standard_ruleset(), []
    for world, secrets, price in ((plain, (), 1), (secretive, SECRET_PLOT_EDITS, 999)):
        shared = (dilemma(months=9, price=price), objective(figure("gold", 50)))
        edits = [*secrets, *(SavePlotItem(item=Item.model_validate(each)) for each in shared)]
        worlds.append(apply_edits(world, edits, rules, trial=False).world)
    return worlds

"""Short ways to write a plot."""

from newdawn.engine.gm.edits import apply_edits
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.plot.items import Item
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

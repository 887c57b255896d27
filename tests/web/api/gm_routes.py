"""Who each of a GM's routes is for."""

from newdawn.atlas.state import Hex
from newdawn.engine.plot.items import Item
from newdawn.engine.scenario.document import Scenario
from newdawn.hosting.setup.plots import save_item
from newdawn.hosting.setup.saved_scenarios import keep_scenario
from tests.hosted import gm, make_user
from tests.web.api.routes import For, Route
from tests.writing.posts import a_proclamation, an_action, mail_to_the_gm


def anothers_scenario(game):
    return {"scenario": keep_scenario(make_user(), Scenario(hexes={"A1": Hex("open")})).pk}


def a_plot_item(game):
    return {"item": save_item(game, Item(title="Omen"), by=gm(game))}


ROUTES = {
    ("GET", "plot"): Route(For.GM),
    ("POST", "plot"): Route(For.GM, {"title": "Omen"}, 201),
    ("GET", "plot_item"): Route(For.GM, None, 200, a_plot_item),
    ("PUT", "plot_item"): Route(For.GM, {"title": "Portent"}, 200, a_plot_item),
    ("DELETE", "plot_item"): Route(For.GM, None, 204, a_plot_item),
    ("POST", "try_plot_item"): Route(For.GM, {}, 200, a_plot_item, asks=True),
    ("GET", "inbox"): Route(For.GM),
    ("POST", "write"): Route(For.GM, {"to": ["f1"], "text": "A word"}, 201),
    ("GET", "mail"): Route(For.GM, arrange=mail_to_the_gm),
    ("POST", "mail"): Route(For.GM, {"text": "Yes"}, 201, mail_to_the_gm),
    ("PUT", "mail_done"): Route(For.GM, {"up_to": 1}, 204, mail_to_the_gm),
    ("GET", "discussion"): Route(For.GM, arrange=an_action),
    ("POST", "discussion"): Route(For.GM, {"text": "How?"}, 201, an_action),
    ("POST", "take_downs"): Route(
        For.GM, {"kind": "proclamation", "key": "1-1", "reason": "Rude"}, 204, a_proclamation
    ),
    ("PUT", "computer_seat"): Route(For.GM, {"strategy": "trader"}, 409, lambda game: {"faction": "f1"}),
    ("GET", "world"): Route(For.GM),
    ("GET", "standings"): Route(For.GM),
    ("GET", "rolls"): Route(For.GM),
    ("POST", "resolve"): Route(For.GM, status=202),
    ("POST", "publish"): Route(For.GM, status=409),
    ("POST", "rollback"): Route(For.GM, {"reason": "A test"}),
    ("POST", "dry_run"): Route(For.GM),
    ("GET", "digest"): Route(For.GM, status=409),
    ("PUT", "narrative"): Route(For.GM, {"text": "It rains."}),
    ("POST", "rolls"): Route(For.GM, {"dice": "3d6", "purpose": "Weather"}, 201),
    ("POST", "overrides"): Route(For.GM, {"stream": "f1", "key": "f1/x", "reason": "A test"}, 409),
    ("POST", "reveals"): Route(For.GM, {"stream": "f1", "key": "f1/x"}, 409),
    ("GET", "audit"): Route(For.GM),
    ("GET", "edits"): Route(For.GM),
    ("POST", "edits"): Route(For.GM, {}, 400),
    ("POST", "undo_edit"): Route(For.GM, {}, 400),
    ("POST", "rulings"): Route(For.GM, {}, 400),
    ("POST", "house_rules"): Route(For.GM, {"toml": "=", "reason": "A test"}, 400),
    ("POST", "preview_rules"): Route(For.GM, {"toml": "="}, 400, asks=True),
    ("GET", "scenario"): Route(For.GM),
    ("PUT", "scenario"): Route(For.GM, {}, 400),
    ("DELETE", "scenario"): Route(For.GM, None, 409),
    ("POST", "choose_scenario"): Route(For.GM, {}, 400),
    ("POST", "save_scenario"): Route(For.GM, {}, 201),
    ("GET", "scenarios"): Route(For.ACCOUNT),
    ("POST", "scenarios"): Route(For.ACCOUNT, {"hexes": {"A1": {"terrain": "open"}}}, 201),
    ("GET", "listed_scenario"): Route(For.ACCOUNT, None, 404, anothers_scenario),
    ("DELETE", "listed_scenario"): Route(For.ACCOUNT, None, 404, anothers_scenario),
}

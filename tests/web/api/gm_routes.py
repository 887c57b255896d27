"""Who each of a GM's routes is for."""

from tests.web.api.routes import For, Route

ROUTES = {
    ("GET", "world"): Route(For.GM),
    ("GET", "rolls"): Route(For.GM),
    ("POST", "resolve"): Route(For.GM, status=202),
    ("POST", "publish"): Route(For.GM, status=409),
    ("POST", "rollback"): Route(For.GM, {"reason": "A test"}),
    ("POST", "edits"): Route(For.GM, {}, 400),
}

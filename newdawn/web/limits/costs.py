"""Which requests are costly. A page counts against the same limit as the API's route for the same thing."""

from django.urls import ResolverMatch

PUBLIC_PAGES = "public_pages"

# The limit a minute that a page counts against. A view of the API names its own, in `costly`.
COSTLY_PAGES = {
    ("POST", "play:wargame"): "war_games",
    ("GET", "play:odds"): "war_games",
    ("POST", "play:order_several"): "checks",
    ("POST", "play:design_trials"): "war_games",
    ("GET", "play:suggest"): "suggestions",
    ("POST", "play:suggest"): "suggestions",
    ("GET", "play:nation"): "checks",
    ("GET", "play:standings"): "checks",
    ("GET", "play:ending"): "checks",
    ("GET", "play:service_record"): "checks",
    ("POST", "play:give"): "checks",
    ("POST", "play:founding"): "checks",
    ("POST", "play:designer"): "checks",
    ("POST", "play:drawing_board"): "checks",
    ("POST", "play:text"): "checks",
    ("POST", "play:plan"): "checks",
    ("POST", "gm:turn"): "checks",
    ("POST", "gm:plot_item"): "checks",
    ("POST", "posts:preview"): "checks",
    ("POST", "posts:upload"): "checks",
    ("POST", "nations:flag"): "checks",
    ("POST", "play:leader"): "checks",
    ("POST", "new_game"): "new_games",
    ("POST", "bots:practice"): "new_games",
    ("POST", "solo"): "new_games",
    ("POST", "gm:sheets"): "new_games",
    ("POST", "gm:step"): "checks",
    ("POST", "gm:scenario"): "new_games",
    ("POST", "scenarios"): "new_games",
    ("GET", "download_scenario"): "new_games",
    ("GET", "gm:archive"): "new_games",
}

# Saving orders is never among these, so it never waits behind one. The console's forms are heavy too.
HEAVY = {
    ("POST", "play:wargame"),
    ("GET", "play:odds"),
    ("GET", "api:odds"),
    ("POST", "play:design_trials"),
    ("GET", "play:suggest"),
    ("POST", "bots:practice"),
    ("POST", "solo"),
    ("POST", "scenarios"),
    ("GET", "download_scenario"),
    ("GET", "join"),
    ("POST", "table"),
    ("GET", "invitation"),
    ("GET", "api:vacancies"),
    ("GET", "api:invitation"),
    ("POST", "api:take_start"),
    ("GET", "gm:step"),
    ("GET", "gm:discord"),
    ("GET", "gm:map_editor"),
    ("GET", "gm:sheets"),
    ("GET", "gm:template"),
    ("GET", "gm:archive"),
    ("POST", "posts:upload"),
    ("POST", "nations:flag"),
    ("POST", "play:leader"),
    ("POST", "api:pictures"),
    ("POST", "api:wargame"),
    ("POST", "api:check"),
    ("GET", "api:suggestion"),
    ("GET", "api:suggestions"),
    ("POST", "api:sandboxes"),
    ("POST", "api:step_back"),
    ("POST", "api:dry_run"),
    *((method, f"api:{name}") for method in ("GET", "POST") for name in ("plot", "plot_item")),
    ("POST", "api:try_plot_item"),
    *(("GET", f"gm:{name}") for name in ("plot", "plot_item", "new_plot_item", "edit_plot_item")),
    ("POST", "api:edits"),
    ("POST", "api:undo_edit"),
    ("POST", "api:rulings"),
    ("POST", "api:house_rules"),
    ("POST", "api:preview_rules"),
    ("POST", "api:rollback"),
    ("POST", "api:scenarios"),
    ("GET", "api:listed_scenario"),
    ("GET", "api:scenario"),
    ("POST", "api:scenario"),
    ("POST", "api:choose_scenario"),
    ("POST", "api:save_scenario"),
}


def rate_limits_of(method: str, match: ResolverMatch) -> list[str]:
    """Return the keys in NEWDAWN_API_LIMITS that a request counts against."""
    if is_public(match):
        return [PUBLIC_PAGES]
    if match.app_name == "api":
        kind = getattr(getattr(match.func, "view_class", None), "costly", {}).get(
            "GET" if method == "HEAD" else method
        )
        return ["requests", kind] if kind else ["requests"]
    kind = COSTLY_PAGES.get((_read_or_write(method), match.view_name))
    return [kind] if kind else []


def is_public(match: ResolverMatch) -> bool:
    """Return whether it is a game's public page, or one of the API's routes for that."""
    return match.route.removeprefix("api/v1/").startswith("watch/")


def is_heavy(method: str, match: ResolverMatch) -> bool:
    method = _read_or_write(method)
    return (method, match.view_name) in HEAVY or (match.app_name == "gm" and method == "POST")


def _read_or_write(method: str) -> str:
    return "GET" if method in ("GET", "HEAD") else "POST"

from django.urls import URLPattern, URLResolver, include, path, re_path

from newdawn.web.api import docs, errors, games, gm_urls, play

app_name = "api"

turn = [
    path("", games.TurnView.as_view(), name="turn"),
    path("briefing/", play.BriefingView.as_view(), name="briefing"),
    path("orders/", play.OrdersView.as_view(), name="orders"),
    path("check/", play.CheckView.as_view(), name="check"),
    path("ready/", play.ReadyView.as_view(), name="ready"),
    path("dice/", play.DiceView.as_view(), name="dice"),
    *gm_urls.turn,
]

game: list[URLPattern | URLResolver] = [
    path("", games.OverviewView.as_view(), name="game"),
    path("notices/", games.NoticesView.as_view(), name="notices"),
    path("metacaps/evaluate/", games.EvaluateView.as_view(), name="evaluate"),
    path("wargame/", games.WarGameView.as_view(), name="wargame"),
    path("turns/", games.TurnsView.as_view(), name="turns"),
    path("turns/<slug:turn>/", include(turn)),
    *gm_urls.game,
]

urlpatterns = [
    path("schema/", docs.schema, name="schema"),
    path("docs/", docs.browser, name="docs"),
    path("games/", games.GamesView.as_view(), name="games"),
    path("games/<slug:game>/", include(game)),
    re_path("", errors.no_route),
]

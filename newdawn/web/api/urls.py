from django.urls import URLPattern, URLResolver, include, path, re_path

from newdawn.web.api import account, docs, errors, games, lobby, nations
from newdawn.web.api.gm import urls
from newdawn.web.api.player import (
    advice,
    away,
    calculators,
    disputes,
    exports,
    kept_orders,
    messages,
    orders,
    practice,
    seat,
)

app_name = "api"

turn = [
    path("", games.TurnView.as_view(), name="turn"),
    path("briefing/", orders.BriefingView.as_view(), name="briefing"),
    path("orders/", orders.OrdersView.as_view(), name="orders"),
    path("orders/undo/", orders.UndoView.as_view(), name="undo_orders"),
    path("check/", orders.CheckView.as_view(), name="check"),
    path("ready/", orders.ReadyView.as_view(), name="ready"),
    path("options/", advice.OptionsView.as_view(), name="options"),
    path("suggestion/", advice.SuggestionView.as_view(), name="suggestion"),
    path("situation/", advice.SituationView.as_view(), name="situation"),
    path("report/", exports.ReportView.as_view(), name="report"),
    path("tables/<slug:table>/", exports.TableView.as_view(), name="table"),
    path("map/", exports.MapView.as_view(), name="map"),
    path("history/", advice.HistoryView.as_view(), name="history"),
    path("ruleset/", games.RulesView.as_view(), name="ruleset"),
    path("dice/", orders.DiceView.as_view(), name="dice"),
    path("disputes/", disputes.DisputesView.as_view(), name="own_disputes"),
    path("step-back/", practice.StepBackView.as_view(), name="step_back"),
    *urls.turn,
]

own_seat = [
    path("", seat.SeatView.as_view(), name="seat"),
    path("away/", away.AwayView.as_view(), name="away"),
    path("notes/", nations.NotesView.as_view(), name="notes"),
    path("bot/", seat.BotView.as_view(), name="bot"),
    path("founding/", seat.FactionNameView.as_view(), name="founding"),
    path("invitations/", seat.CoPlayerInvitationsView.as_view(), name="seat_invitations"),
    path("invitations/<slug:code>/", seat.CoPlayerInvitationView.as_view(), name="seat_invitation"),
    path("co-players/<str:username>/", seat.CoPlayerView.as_view(), name="co_player"),
]

game: list[URLPattern | URLResolver] = [
    path("", games.OverviewView.as_view(), name="game"),
    path("turns/", games.TurnsView.as_view(), name="turns"),
    path("turns/<slug:turn>/", include(turn)),
    path("notices/", games.NoticesView.as_view(), name="notices"),
    path("metacaps/evaluate/", calculators.EvaluateView.as_view(), name="evaluate"),
    path("metacaps/estimate/", calculators.EstimateView.as_view(), name="estimate"),
    path("designs/evaluate/", calculators.DesignView.as_view(), name="design"),
    path("founding/evaluate/", calculators.FoundingView.as_view(), name="quote"),
    path("wargame/", calculators.WarGameView.as_view(), name="wargame"),
    path("kept-orders/", kept_orders.KeptOrdersView.as_view(), name="kept_orders"),
    path("drafts/", calculators.DraftsView.as_view(), name="drafts"),
    path("conversations/", messages.ConversationsView.as_view(), name="conversations"),
    path("conversations/<slug:conversation>/", messages.ConversationView.as_view(), name="conversation"),
    path("conversations/<slug:conversation>/read/", messages.ReadView.as_view(), name="read"),
    path("gazette/", messages.GazetteView.as_view(), name="gazette"),
    path("proclamations/", messages.ProclaimView.as_view(), name="proclamations"),
    path("nations/", nations.NationsView.as_view(), name="nations"),
    path("nations/<slug:nation>/", nations.NationView.as_view(), name="nation"),
    path("profile/colour/", nations.ColourView.as_view(), name="colour"),
    path("profile/flag/", nations.FlagView.as_view(), name="flag"),
    path("profile/flag/picture/", nations.FlagPictureView.as_view(), name="flag_picture"),
    path("profile/factbook/", nations.FactbookView.as_view(), name="factbook"),
    path("portraits/", nations.PortraitsView.as_view(), name="portraits"),
    path("portraits/<slug:leader>/", nations.PortraitView.as_view(), name="portrait"),
    path("notes/", nations.GMNotesView.as_view(), name="gm_notes"),
    path("seat/", include(own_seat)),
    *urls.game,
]

urlpatterns = [
    path("games/", lobby.GamesView.as_view(), name="games"),
    path("games/<slug:game>/", include(game)),
    path("lobby/", lobby.LobbyView.as_view(), name="lobby"),
    path("lobby/<slug:game>/", lobby.ListingView.as_view(), name="listing"),
    path("lobby/<slug:game>/vacancies/", lobby.VacanciesView.as_view(), name="vacancies"),
    path("lobby/<slug:game>/start/", lobby.StartView.as_view(), name="take_start"),
    path("lobby/<slug:game>/join/", lobby.JoinView.as_view(), name="join"),
    path("lobby/<slug:game>/leave/", lobby.LeaveView.as_view(), name="leave"),
    path("invitations/<slug:code>/", lobby.InvitationView.as_view(), name="invitation"),
    path("sandboxes/", practice.PracticeGamesView.as_view(), name="sandboxes"),
    path("sandboxes/<slug:game>/", practice.PracticeGameView.as_view(), name="sandbox"),
    *urls.account,
    path("me/", account.MeView.as_view(), name="me"),
    path("me/preferences/", account.PreferencesView.as_view(), name="preferences"),
    path("me/calendar/", account.CalendarView.as_view(), name="calendar"),
    path("me/deputy-requests/", away.DeputyRequestsView.as_view(), name="deputy_requests"),
    path(
        "me/deputy-requests/<slug:game>/<slug:faction>/",
        away.DeputyRequestView.as_view(),
        name="deputy_request",
    ),
    path("tokens/", account.TokensView.as_view(), name="tokens"),
    path("tokens/<slug:token>/", account.RevokeView.as_view(), name="token"),
    path("schema/", docs.schema, name="schema"),
    path("docs/", docs.browser, name="docs"),
    re_path("", errors.no_route),
]

"""A GM's routes: their own, under a game, and under one of its turns."""

from django.urls import path

from newdawn.web.api.gm import discord, edits, inbox, plot, scenarios, seats, standings, turns

account = [
    path("scenarios/", scenarios.ScenariosView.as_view(), name="scenarios"),
    path("scenarios/<slug:scenario>/", scenarios.ScenarioView.as_view(), name="listed_scenario"),
]

game = [
    path("plot/", plot.PlotView.as_view(), name="plot"),
    path("plot/<slug:item>/", plot.PlotItemView.as_view(), name="plot_item"),
    path("plot/<slug:item>/try/", plot.TryPlotItemView.as_view(), name="try_plot_item"),
    path("inbox/", inbox.InboxView.as_view(), name="inbox"),
    path("inbox/mail/", inbox.WriteView.as_view(), name="write"),
    path("inbox/mail/<slug:conversation>/", inbox.MailView.as_view(), name="mail"),
    path("inbox/mail/<slug:conversation>/read/", inbox.DoneView.as_view(), name="mail_done"),
    path("inbox/actions/<slug:faction>/<slug:action>/", inbox.ActionView.as_view(), name="discussion"),
    path("seats/<slug:faction>/computer/", seats.ComputerSeatView.as_view(), name="computer_seat"),
    path("discord/", discord.ChannelView.as_view(), name="discord"),
    path("take-downs/", inbox.TakeDownsView.as_view(), name="take_downs"),
    path("scenario/", scenarios.GameScenarioView.as_view(), name="scenario"),
    path("scenario/choose/", scenarios.ChooseScenarioView.as_view(), name="choose_scenario"),
    path("scenario/save/", scenarios.SaveScenarioView.as_view(), name="save_scenario"),
]

turn = [
    path("resolve/", turns.ResolveView.as_view(), name="resolve"),
    path("publish/", turns.PublishView.as_view(), name="publish"),
    path("rollback/", turns.RollbackView.as_view(), name="rollback"),
    path("dry-run/", turns.DryRunView.as_view(), name="dry_run"),
    path("digest/", turns.DigestView.as_view(), name="digest"),
    path("narrative/", turns.NarrativeView.as_view(), name="narrative"),
    path("overrides/", turns.OverridesView.as_view(), name="overrides"),
    path("reveals/", turns.RevealsView.as_view(), name="reveals"),
    path("audit/", turns.AuditView.as_view(), name="audit"),
    path("edits/", edits.EditsView.as_view(), name="edits"),
    path("edits/undo/", edits.UndoView.as_view(), name="undo_edit"),
    path("rulings/", edits.RulingsView.as_view(), name="rulings"),
    path("house-rules/", edits.HouseRulesView.as_view(), name="house_rules"),
    path("house-rules/preview/", edits.HouseRulesPreviewView.as_view(), name="preview_rules"),
    path("world/", turns.WorldView.as_view(), name="world"),
    path("standings/", standings.StandingsView.as_view(), name="standings"),
    path("rolls/", turns.RollsView.as_view(), name="rolls"),
]

from django.urls import path

from newdawn.web.gm import discord, gazette, rules
from newdawn.web.gm.edits import figures, flaws, general, leaders, many, map_editor, map_page, nations
from newdawn.web.gm.inbox import actions, disputes, inbox
from newdawn.web.gm.plot import pages as plot
from newdawn.web.gm.seats import seat, seats
from newdawn.web.gm.setup import scenarios, sheets, wizard
from newdawn.web.gm.turns import battles, replay, rolls, schedule, turns

app_name = "gm"

urlpatterns = [
    path("", turns.turn, name="turn"),
    path("setup/", wizard.setup, name="setup"),
    path("setup/sheets/", sheets.sheets, name="sheets"),
    path("setup/sheets/template/", sheets.download, name="template"),
    path("setup/<slug:step>/", wizard.setup, name="step"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/write/", inbox.write, name="write"),
    path("inbox/mail/<slug:conversation>/", inbox.conversation, name="mail"),
    path("inbox/actions/<slug:faction>/<slug:action>/", inbox.discussion, name="discussion"),
    path("actions/<slug:faction>/<slug:key>/", actions.action, name="action"),
    path("plot/", plot.plot, name="plot"),
    path("plot/new/", plot.edit, name="new_plot_item"),
    path("plot/items/<slug:item>/", plot.show, name="plot_item"),
    path("plot/items/<slug:item>/change/", plot.edit, name="edit_plot_item"),
    path("rolls/", rolls.rolls, name="rolls"),
    path("rolls/one/", rolls.roll, name="roll"),
    path("flaws/", flaws.flaws, name="flaws"),
    path("battles/", battles.battles, name="battles"),
    path("leaders/", leaders.roster, name="leaders"),
    path("leaders/<slug:leader>/", leaders.sheet, name="leader"),
    path("edit/", nations.faction, name="edit"),
    path("edit/many/", many.many, name="many"),
    path("edit/figures/", figures.figures, name="figures"),
    path("edit/map/", map_page.atlas, name="map"),
    path("edit/map/paint/", map_editor.editor, name="map_editor"),
    path("edit/world/", nations.world, name="world"),
    path("edit/anything/", general.general, name="general"),
    path("edit/history/", general.history, name="history"),
    path("rules/", rules.rules, name="rules"),
    path("rules/download/", rules.download, name="ruleset"),
    path("gazette/", gazette.lead_story, name="gazette"),
    path("gazette/public/", gazette.public_page_settings, name="public_page"),
    path("gazette/discord/", discord.discord_channel, name="discord"),
    path("seats/", seats.seats, name="seats"),
    path("seats/<slug:faction>/", seat.seat, name="seat"),
    path("schedule/", schedule.schedule, name="schedule"),
    path("replay/", replay.replay, name="replay"),
    path("replay/archive/", replay.archive, name="archive"),
    path("scenario/", scenarios.save, name="scenario"),
    path("disputes/<int:number>/", disputes.dispute, name="dispute"),
    path("audit/", replay.audit, name="audit"),
]

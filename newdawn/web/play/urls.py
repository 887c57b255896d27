from django.urls import path

from newdawn.web.play import dice, diplomacy, exports, forces, leaders, point_buy, situation, standings
from newdawn.web.play.armies import odds, several
from newdawn.web.play.economy import economy, special_projects
from newdawn.web.play.map import page as map_page
from newdawn.web.play.orders import advice, order_form, orders, text_editor, withdrawing
from newdawn.web.play.research import designer, research, service_records, wargame
from newdawn.web.play.solo import opening, running
from newdawn.web.play.writing import actions, gazette, messages, proclamations

app_name = "play"

urlpatterns = [
    path("", situation.situation, name="nation"),
    path("standings/", standings.standings_page, name="standings"),
    path("ending/", standings.ending_page, name="ending"),
    path("founding/", point_buy.founding, name="founding"),
    path("map/", map_page.atlas, name="map"),
    path("economy/", economy.economy, name="economy"),
    path("economy/plan/", economy.plan, name="plan"),
    path("economy/inventions/", special_projects.inventions, name="inventions"),
    path("economy/ledger/", economy.ledger, name="ledger"),
    path("economy/trends/", economy.trends, name="trends"),
    path("research/", research.research, name="research"),
    path("research/catalogue/", research.catalogue, name="catalogue"),
    path("research/records/<slug:subject>/", service_records.service_record, name="service_record"),
    path("designer/", designer.metacaps, name="designer"),
    path("designer/designs/", designer.designs, name="drawing_board"),
    path("designer/designs/trials/", designer.trials, name="design_trials"),
    path("designer/discard/", designer.discard, name="discard_draft"),
    path("forces/", forces.forces, name="forces"),
    path("forces/batches/<slug:key>/", forces.batch, name="batch"),
    path("forces/order/", several.order_several, name="order_several"),
    path("forces/odds/", odds.odds, name="odds"),
    path("forces/battles/", forces.battles, name="battles"),
    path("forces/battles/<slug:label>/", forces.battle, name="battle"),
    path("forces/wargame/", wargame.wargame, name="wargame"),
    path("leaders/", leaders.roster, name="leaders"),
    path("leaders/missions/", leaders.missions, name="missions"),
    path("leaders/<slug:key>/", leaders.sheet, name="leader"),
    path("diplomacy/", diplomacy.diplomacy, name="diplomacy"),
    path("diplomacy/covert/", diplomacy.covert, name="covert"),
    path("diplomacy/actions/", actions.actions, name="actions"),
    path("diplomacy/actions/<slug:action>/", actions.action, name="action"),
    path("messages/", messages.inbox, name="messages"),
    path("messages/<slug:key>/", messages.conversation, name="conversation"),
    path("gazette/", gazette.gazette_page, name="gazette"),
    path("proclamations/", proclamations.proclaim, name="proclaim"),
    path("proclamations/<slug:proclamation>/", proclamations.proclamation, name="proclamation"),
    path("orders/", orders.orders, name="orders"),
    path("orders/text/", text_editor.as_text, name="text"),
    path("orders/suggested/", advice.suggest, name="suggest"),
    path("orders/give/<slug:verb>/", order_form.give, name="give"),
    path("orders/remove/<int:line>/", withdrawing.remove, name="remove"),
    path("orders/undo/", orders.undo, name="undo"),
    path("opening/", opening.opening, name="opening"),
    path("run-on/", running.start, name="run_on"),
    path("run-on/stop/", running.stop, name="stop_running"),
    path("ready/", orders.ready, name="ready"),
    path("forum/", exports.forum, name="forum"),
    path("forum/map.svg", exports.picture, name="picture"),
    path("forum/<slug:name>.csv", exports.table, name="table"),
    path("dice/", dice.dice, name="dice"),
    path("dice/record/", dice.download, name="dice_record"),
]

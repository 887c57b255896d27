from django.urls import path

from newdawn.web.play import atlas, dice, diplomacy, economy, forces, nation, orders, research, wargame

app_name = "play"

urlpatterns = [
    path("", nation.nation, name="nation"),
    path("economy/", economy.economy, name="economy"),
    path("research/", research.research, name="research"),
    path("research/calculator/", research.calculator, name="calculator"),
    path("forces/", forces.forces, name="forces"),
    path("forces/battles/<slug:label>/", forces.battle, name="battle"),
    path("forces/wargame/", wargame.wargame, name="wargame"),
    path("diplomacy/", diplomacy.diplomacy, name="diplomacy"),
    path("map/", atlas.atlas, name="map"),
    path("orders/", orders.orders, name="orders"),
    path("orders/text/", orders.as_text, name="text"),
    path("orders/give/<slug:verb>/", orders.give, name="give"),
    path("orders/remove/<int:line>/", orders.remove, name="remove"),
    path("ready/", orders.ready, name="ready"),
    path("dice/", dice.dice, name="dice"),
    path("dice/record/", dice.download, name="dice_record"),
]

from django.urls import path

from newdawn.web.gm import actions, battles, flaws, rolls, turns

app_name = "gm"

urlpatterns = [
    path("", turns.turn, name="turn"),
    path("turns/<slug:turn>/run/", turns.run, name="run"),
    path("turns/<slug:turn>/publish/", turns.publish, name="publish"),
    path("rolls/", rolls.rolls, name="rolls"),
    path("flaws/", flaws.flaws, name="flaws"),
    path("flaws/add/", flaws.add, name="add_flaw"),
    path("flaws/waive/", flaws.waive, name="waive_flaw"),
    path("battles/", battles.battles, name="battles"),
    path("actions/", actions.actions, name="actions"),
]

from django.urls import path

from newdawn.web.nations import editing, factbooks, notes

app_name = "nations"

urlpatterns = [
    path("nations/", factbooks.nations, name="list"),
    path("nations/<slug:faction>/", factbooks.factbook, name="factbook"),
    path("nations/<slug:faction>/flag/", editing.flag, name="flag"),
    path("nations/<slug:faction>/write/", editing.write, name="write"),
    path("notes/", notes.notes, {"as_gm": False}, name="notes"),
    path("notes/gm/", notes.notes, {"as_gm": True}, name="gm_notes"),
]

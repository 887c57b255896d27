from django.urls import path

from newdawn.web.rulebook import views

app_name = "rulebook"

urlpatterns = [
    path("rules/", views.standard, name="contents"),
    path("rules/<slug:chapter>/", views.standard, name="chapter"),
    path("games/<slug:game>/rules/", views.of_game, name="contents"),
    path("games/<slug:game>/rules/<slug:chapter>/", views.of_game, name="chapter"),
]

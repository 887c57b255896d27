"""The public pages of one game."""

from django.urls import path

from newdawn.web.gazette import watch

app_name = "watch"

urlpatterns = [
    path("", watch.gazette, name="gazette"),
    path("nations/", watch.nations, name="nations"),
    path("nations/<slug:faction>/", watch.factbook, name="factbook"),
    path("map/", watch.map_page, name="map"),
]

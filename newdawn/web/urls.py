from django.urls import include, path

from newdawn.web.gazette import spectators
from newdawn.web.gm.setup import scenarios, wizard
from newdawn.web.health import healthz, readyz
from newdawn.web.ui import views

urlpatterns = [
    # Patterns are tried in order, and bots make the most requests.
    path("api/v1/", include("newdawn.web.api.urls")),
    path("", include("newdawn.web.lobby.urls")),
    path("", include("newdawn.web.rulebook.urls")),
    path("new/", wizard.new_game, name="new_game"),
    path("scenarios/", scenarios.library, name="scenarios"),
    path("scenarios/<slug:key>.json", scenarios.download, name="download_scenario"),
    path("orders/", views.reference, name="reference"),
    path("games/<slug:game>/pulse/<slug:turn>/<slug:state>/", views.pulse, name="pulse"),
    path("games/<slug:game>/play/<slug:faction>/", include("newdawn.web.play.urls")),
    path("games/<slug:game>/", include("newdawn.web.nations.urls")),
    path("games/<slug:game>/gm/", include("newdawn.web.gm.urls")),
    path("games/<slug:game>/", include("newdawn.web.posts.urls")),
    path("games/<slug:game>/gazette/", spectators.gazette, name="gazette"),
    path("watch/<slug:game>/", include("newdawn.web.gazette.urls")),
    path("bots/", include("newdawn.web.bots.urls")),
    path("", include("newdawn.web.discord.urls")),
    path("healthz", healthz),
    path("readyz", readyz),
]

from django.urls import include, path

from newdawn.web.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", include("newdawn.web.api.urls")),
]

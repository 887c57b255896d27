"""Briefings over HTTP, beside a bare DRF view that serves the same stored bytes to anyone."""

import socket
import sys
import time
from http.client import HTTPConnection
from statistics import median
from threading import Thread

import zstandard
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.test import override_settings
from django.urls import include, path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView
from waitress.server import create_server

from newdawn.benchmarks.pages import usual_campaign
from newdawn.hosting.models import StoredBriefing

_ROUNDS = 9
_CALLS = 200


class BriefingRates(Struct):
    bytes: int
    briefings_a_second: int
    bare_a_second: int

    def __str__(self) -> str:
        share = self.briefings_a_second / self.bare_a_second
        return (
            f"{self.briefings_a_second} briefings a second, each of {self.bytes:,} bytes: "
            f"{share:.0%} of the bare view's {self.bare_a_second}."
        )


class BareView(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    def get(self, request: Request, key: int) -> HttpResponse:
        return HttpResponse(zstandard.decompress(StoredBriefing.objects.get(pk=key).data), "application/json")


urlpatterns = [path("bare/<int:key>/", BareView.as_view()), path("", include(settings.ROOT_URLCONF))]


def time_briefings() -> BriefingRates:
    played = usual_campaign()
    stored = StoredBriefing.objects.get(revision=played.game.current_turn().start_id, faction="f1")
    addresses = [f"/api/v1/games/{played.game.pk}/turns/current/briefing/", f"/bare/{stored.pk}/"]
    expected = zstandard.decompress(stored.data)
    with override_settings(ROOT_URLCONF=__name__, NEWDAWN_API_LIMITS={"requests": sys.maxsize}):
        listener = socket.create_server(("127.0.0.1", 0))
        server = create_server(get_wsgi_application(), sockets=[listener], threads=1)
        Thread(target=server.run, daemon=True).start()
        client = HTTPConnection(*listener.getsockname())
        rounds = [[_rate(client, each, played.token, expected) for each in addresses] for _ in range(_ROUNDS)]
    return BriefingRates(len(expected), *(round(median(rates)) for rates in zip(*rounds, strict=True)))


def _rate(client: HTTPConnection, address: str, token: str, expected: bytes) -> float:
    began = time.perf_counter()
    for _ in range(_CALLS):
        client.request("GET", address, headers={"Authorization": f"Bearer {token}"})
        if client.getresponse().read() != expected:
            raise RuntimeError(f"{address} did not serve the briefing.")
    return _CALLS / (time.perf_counter() - began)

"""A GM's routes: under a game, and under one of its turns."""

from django.urls import URLPattern, path

from newdawn.web.api import gm

game: list[URLPattern] = []

turn = [
    path("resolve/", gm.ResolveView.as_view(), name="resolve"),
    path("publish/", gm.PublishView.as_view(), name="publish"),
    path("rollback/", gm.RollbackView.as_view(), name="rollback"),
    path("edits/", gm.EditsView.as_view(), name="edits"),
    path("world/", gm.WorldView.as_view(), name="world"),
    path("rolls/", gm.RollsView.as_view(), name="rolls"),
]

"""A GM's routes: under a game, and under one of its turns."""

from django.urls import URLPattern, path

from newdawn.web.api import gm, gm_edits

game: list[URLPattern] = []

turn = [
    path("resolve/", gm.ResolveView.as_view(), name="resolve"),
    path("publish/", gm.PublishView.as_view(), name="publish"),
    path("rollback/", gm.RollbackView.as_view(), name="rollback"),
    path("dry-run/", gm.DryRunView.as_view(), name="dry_run"),
    path("digest/", gm.DigestView.as_view(), name="digest"),
    path("narrative/", gm.NarrativeView.as_view(), name="narrative"),
    path("overrides/", gm.OverridesView.as_view(), name="overrides"),
    path("reveals/", gm.RevealsView.as_view(), name="reveals"),
    path("audit/", gm.AuditView.as_view(), name="audit"),
    path("edits/", gm_edits.EditsView.as_view(), name="edits"),
    path("edits/undo/", gm_edits.UndoView.as_view(), name="undo_edit"),
    path("rulings/", gm_edits.RulingsView.as_view(), name="rulings"),
    path("house-rules/", gm_edits.HouseRulesView.as_view(), name="house_rules"),
    path("house-rules/preview/", gm_edits.HouseRulesPreviewView.as_view(), name="preview_rules"),
    path("world/", gm.WorldView.as_view(), name="world"),
    path("rolls/", gm.RollsView.as_view(), name="rolls"),
]

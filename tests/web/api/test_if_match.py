"""Two tabs, or two programs, do not save over each other."""

import pytest

from newdawn.engine.plot.items import Item
from newdawn.hosting.setup import plots
from newdawn.hosting.store import revisions
from newdawn.hosting.versions import TextChangedError, text_version
from tests.hosted import as_gm, gm
from tests.hosting.gm.test_unlocked_work import meanwhile
from tests.plots import event


@pytest.mark.parametrize("route", ["plot/P1/", "editions/1/lead-story/"])
def test_a_put_with_an_old_etag_saves_nothing(game, route):
    api = as_gm(game)
    api.post("plot/", event())
    api.put(route, {"title": "First", "text": "Words"})
    read = {"If-Match": api.get(route)["ETag"]}
    assert api.put(route, {"title": "Second", "text": "Words"}, **read).status_code in (200, 204)
    late = api.put(route, {"title": "Third", "text": "Words"}, **read)
    assert (late.status_code, late.json()["code"]) == (412, "changed")
    assert b"Second" in api.get(route).content


def test_an_item_that_is_saved_while_another_save_is_worked_out_is_not_lost(game, monkeypatch):
    first, ours, theirs = (Item(title=title) for title in ("First", "Ours", "Theirs"))
    key, version = plots.save_item(game, first, by=gm(game)), text_version(plots.text_of(first))
    meanwhile(
        monkeypatch, revisions, "pack", lambda: plots.save_item(game, theirs, key, version, by=gm(game))
    )
    with pytest.raises(TextChangedError):
        plots.save_item(game, ours, key, version, by=gm(game))
    assert as_gm(game).get(f"plot/{key}/").json()["item"]["title"] == "Theirs"

"""The console's form for the gazette's lead story."""

from tests.site import gm_site


def test_a_story_is_not_saved_over_one_from_another_tab(game):
    site = gm_site(game)
    first, second = site.open("gazette/"), site.open("gazette/")
    first.press("Save it", title="Spring", text="An hour of writing.")
    held = second.press("Save it", title="Thaw", text="Mine.")
    assert (held.status, held.typed("text")) == (409, ["Mine."])
    assert held.text("#overtaken textarea") == "Spring An hour of writing."
    assert game.lead_stories.get().title == "Spring"
    held.press("Save it")
    assert game.lead_stories.get().title == "Thaw"

"""The editor of posts, with its scripts running."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from newdawn.writing.models import PostDraft
from tests.hosted import gm, make_game, seat
from tests.web.browser.test_accessibility import faults_on
from tests.writing.pictures import png


@pytest.fixture
def game(live_server):
    return make_game()


def drafts():
    return list(PostDraft.objects.exclude(text="").values_list("text", flat=True))


def test_a_post_with_a_picture_outlives_its_tab_and_a_refusal(window, game):
    address, page, asked = f"/games/{game.pk}/play/f1/messages/", window(seat(game).user), []
    context = page.context
    context.on("request", lambda request: asked.append(request.url))
    page.goto(address)
    box = page.get_by_label("Message", exact=True)
    box.fill("Hail")
    box.select_text()
    page.get_by_role("button", name="Bold").click()
    box.press("Control+End")
    page.locator("[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": png(size=(900, 300))}
    )
    expect(box).to_have_value(re.compile(r"\*\*Hail\*\*\n!\[Picture\]\(picture:\w+\)\n"))
    box.fill(text := box.input_value() + "![Far](https://example.invalid/far.png)")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[data-previewed] img")).to_have_js_property("naturalWidth", 900)
    expect(page.get_by_text("Draft saved.")).to_be_visible()
    assert faults_on(page) == []
    assert page.evaluate("localStorage.length") == 0
    page.close()

    page = context.new_page()
    page.goto(address)
    page.get_by_role("button", name="Put it back").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Send").click()
    expect(page.locator(".errorlist")).to_be_visible()
    assert [each.strip() for each in drafts()] == [text]
    page.get_by_label("The GM", exact=True).check()
    page.get_by_role("button", name="Send").dblclick()
    expect(page.locator(".said strong", has_text="Hail")).to_have_count(1)
    assert drafts() == []
    assert not [each for each in asked if "example.invalid" in each]


def test_axe_finds_nothing_serious_in_a_proclamation_or_the_inbox(window, game):
    page = window(seat(game).user)
    page.goto(f"/games/{game.pk}/play/f1/proclamations/")
    page.get_by_role("textbox", name="Headline").fill("On the river")
    page.get_by_role("textbox", name="Text").fill("# Citizens\n\n- one\n- two\n\n> quoted")
    with page.expect_navigation():
        page.get_by_role("button", name="Print it").click()
    page.goto(f"/games/{game.pk}/play/f1/proclamations/1-1/")
    page.get_by_label("Your answer").fill("We *stand* by it.")
    with page.expect_navigation():
        page.get_by_role("button", name="Print the answer").click()
    assert faults_on(page) == []
    page.goto(f"/games/{game.pk}/play/f1/diplomacy/actions/")
    page.get_by_role("textbox", name="Text").fill("Build a **road** to the coast.")
    with page.expect_navigation():
        page.get_by_role("button", name="Save order").click()

    console = window(gm(game))
    console.goto(f"/games/{game.pk}/gm/inbox/")
    assert faults_on(console) == []
    console.locator(".inbox a").first.click()
    console.get_by_label("Your reply").fill("Who pays?")
    with console.expect_navigation():
        console.get_by_role("button", name="Send").click()
    assert faults_on(console) == []


def test_a_live_preview_is_not_taken_for_posting_and_an_expired_sign_in_is_said(window, game):
    page = window(seat(game).user)
    page.goto(f"/games/{game.pk}/play/f1/orders/give/action/")
    page.get_by_role("textbox", name="Text").fill("Dig a well.")
    expect(page.get_by_text("Draft saved.")).to_be_visible()
    assert drafts() == ["Dig a well."]
    Session.objects.all().delete()
    page.get_by_role("textbox", name="Text").fill("Dig two wells.")
    expect(page.get_by_text("The draft is not saved. Your sign-in has expired")).to_be_visible()

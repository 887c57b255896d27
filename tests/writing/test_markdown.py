import random
import string

import pytest
from bs4 import BeautifulSoup

from newdawn.writing.markdown import excerpt, from_plain, to_html, to_plain

KEY = "bcdfghjkmnpq"


def drawn(text):
    return BeautifulSoup(to_html(text, lambda key: f"/pictures/{key}/"), "html.parser")


def test_the_usual_marks_are_drawn():
    page = drawn("# Edict\n**We** *will* ~~not~~\nmarch\n\n- one\n\n> said\n\n| a |\n|--:|\n| 1 |")
    assert [each.name for each in page.find_all(True)] == [
        *("h3", "p", "strong", "em", "s", "br", "ul", "li", "blockquote", "p"),
        *("table", "thead", "tr", "th", "tbody", "tr", "td"),
    ]
    assert page.td.attrs == {"data-align": "right"}


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", '<img src="x" onerror="y">', "a < b & c"])
def test_html_stays_text(text):
    page = drawn(text)
    assert ([each.name for each in page.find_all(True)], page.p.text) == (["p"], text)


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "JaVa&#x53;cript:x", "data:text/html,x", "ftp://a"]
)
def test_a_link_leads_only_to_the_web_or_to_mail(address):
    assert not drawn(f"[here]({address}) ![there]({address})").select("[href], [src]")


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/a.png",
        "//example.org/a.png",
        "/accounts/logout/",
        "data:image/png;base64,AAAA",
        f"picture:{KEY}/../x",
        "http://[",
        f"picture:{KEY}0",
    ],
)
def test_only_a_stored_picture_is_loaded(address):
    page = drawn(f"![far]({address}) [![near](picture:{KEY})](https://example.org/)")
    assert [(each["src"], each["alt"]) for each in page.select("[src]")] == [(f"/pictures/{KEY}/", "near")]
    assert "far" in page.text


def test_an_indented_paragraph_is_not_code():
    assert drawn("    Once upon a *time*").p.em.text == "time"


def test_a_short_post_cannot_make_a_huge_table():
    text = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300
    assert len(to_html(text, str)) < 5 * len(text)


def test_an_excerpt_is_one_line_of_words():
    assert excerpt(f"# Edict\n\nWe **march**.\n![A map](picture:{KEY})") == "Edict We march. [A map]"
    assert excerpt("word " * 10_000, 12) == "word word w…"


def test_plain_text_can_be_edited_as_markdown_and_read_the_same():
    chance = random.Random(1)
    for _ in range(200):
        lines = ("".join(chance.choices(string.punctuation + "a1 ", k=8)).strip() for _ in range(3))
        text = "\n".join(filter(None, lines))
        assert to_plain(from_plain(text)) == text
        assert {each.name for each in drawn(from_plain(text)).find_all(True)} <= {"p", "br"}

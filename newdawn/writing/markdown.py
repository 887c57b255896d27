"""The Markdown of posts, as safe HTML and as plain words."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

import nh3
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.token import Token

from newdawn.games.ids import ID_LENGTH

PICTURE = "picture:"
"""A post names a picture by this and its key. The game is left out, since an import may change its id."""

_PICTURE_ADDRESS = re.compile(rf"{PICTURE}([a-z0-9]{{{ID_LENGTH}}})")
_LINK_SCHEMES = {"http", "https", "mailto"}
# A post stands under its page's own headings.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6"}

MAX_CELLS = 20_000


def _dialect(*extras: str) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 10})
    # Writers indent paragraphs and draw lines of dashes, and mean neither code nor a heading by it.
    # With references, a short post could repeat one long address until it filled a page.
    return parser.enable(["strikethrough", *extras]).disable(["code", "lheading", "reference"])


_parser, _parser_without_tables = _dialect("table"), _dialect()
_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "em", "strong", "s"),
        *("a", "img", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
        "th": {"data-align"},
        "td": {"data-align"},
    },
    # A reader with a keyboard must be able to scroll what is wider than the page.
    set_tag_attribute_values={"img": {"loading": "lazy"}, "table": {"tabindex": "0"}},
    url_schemes=_LINK_SCHEMES,
    link_rel="nofollow noopener noreferrer ugc",
)


def to_html(text: str, picture_url: Callable[[str], str]) -> str:
    """Return a post as HTML that runs nothing and loads only from `picture_url`, which is given a key."""
    tokens = _parse(text)
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        # The content security policy allows no style attribute.
        if style := token.attrs.pop("style", None):
            token.attrs["data-align"] = str(style).removeprefix("text-align:")
        if token.children:
            token.children = [shown for child in token.children for shown in _local(child, picture_url)]
    return _cleaner.clean(_parser.renderer.render(tokens, _parser.options, {}))


def to_plain(text: str) -> str:
    """Return a post's words with no marks, a line for each paragraph. A picture becomes its caption."""
    blocks = (_words(token) for token in _parse(text) if token.content)
    return "\n".join(block.strip() for block in blocks)


def excerpt(text: str, length: int = 200) -> str:
    """Return the start of a post as one line of plain text, which its user must still escape."""
    return Truncator(" ".join(to_plain(text[: length * 10]).split())).chars(length)


def from_plain(text: str) -> str:
    """Return Markdown that is drawn as this text was written."""
    return re.sub(r"[!#&()*+\-.<=>\[\\\]_`|~]", r"\\\g<0>", text)


def picture_keys(text: str) -> list[str]:
    """Return the key of each picture that a text names."""
    return list(dict.fromkeys(_PICTURE_ADDRESS.findall(text)))


def _parse(text: str) -> list[Token]:
    """A table's short rows are filled out with cells, so a small text could make millions of them."""
    lines = text.splitlines()
    most_cells = len(lines) * max((line.count("|") for line in lines), default=0)
    return (_parser if most_cells <= MAX_CELLS else _parser_without_tables).parse(text)


def _local(token: Token, picture_url: Callable[[str], str]) -> Iterator[Token]:
    """Yield the token, or a link in place of a picture from anywhere but the game's own store."""
    if token.type != "image":
        yield token
        return
    address = str(token.attrs["src"])
    if found := _PICTURE_ADDRESS.fullmatch(address):
        token.attrs["src"] = picture_url(found[1])
        yield token
        return
    yield Token("link_open", "a", 1, attrs={"href": address})
    yield Token("text", "", 0, content=f"{_caption(token)} ({_host(address)})")
    yield Token("link_close", "a", -1)


def _host(address: str) -> str:
    try:
        return urlsplit(address).hostname or "link"
    except ValueError:
        return "link"


def _caption(image: Token) -> str:
    return "".join(map(_words, image.children or ())) or "Picture"


def _words(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_words, token.children or ()))
        case "image":
            return f"[{_caption(token)}]"
        case "softbreak" | "hardbreak":
            return "\n"
    return token.content

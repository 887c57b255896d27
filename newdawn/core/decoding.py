"""Text from whatever bytes an editor saved."""

import re

import chardet

# Unicode and the code pages of Windows. Rarer encodings would win by chance on a short text.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{number}" for number in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
_ASCII_LINE = re.compile(rb"^[ -~\t\r]{8,}\n", re.MULTILINE)


def as_text(data: str | bytes) -> str:
    """Decodes bytes in their detected encoding. Unlike `tidy`, it drops no character, as JSON needs."""
    if isinstance(data, str):
        return data.encode(errors="replace").decode()
    # The game's own words are English, and whole lines of them would outweigh one name in Russian.
    sample = _ASCII_LINE.sub(b"", data)
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def decode(data: str | bytes) -> str:
    return tidy(as_text(data).removesuffix("\x1a"))


def tidy(text: str) -> str:
    """Drops the characters that take no room, and makes every line end a line feed."""
    if text.isprintable():
        return text
    visible = re.sub("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]", "", text)
    return re.sub("\r+\n?|[\v\f\u2028\u2029\x85]", "\n", visible)

"""Text from whatever bytes an editor saved."""

import codecs
import re

# UTF-32 goes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows as a zero beside each Latin letter.
    if data[1::2].count(0) > len(data) // 4:
        return "utf-16-le"
    if data[::2].count(0) > len(data) // 4:
        return "utf-16-be"
    return "utf-8"


def _text(data: bytes) -> str:
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def decode(data: str | bytes) -> str:
    """Bytes that are not Unicode are read as Windows-1252."""
    whole = _text(data) if isinstance(data, bytes) else data.encode(errors="replace").decode()
    return tidy(whole.removesuffix("\x1a"))


def tidy(text: str) -> str:
    """Drops the characters that take no room, and makes every line end a line feed."""
    visible = re.sub("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]", "", text)
    return re.sub("\r+\n?|[\v\f\u2028\u2029\x85]", "\n", visible)

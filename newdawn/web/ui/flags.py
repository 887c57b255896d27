"""Each faction's emblem: a colour, and a device for those who cannot tell colours apart."""

import re
from typing import NamedTuple

SHIELD = "M-10-11h20V2Q10 8 0 11.5-10 8-10 2z"
COLOURS = 8

# Eleven of them, so that a device and a colour come round together only after 88 factions.
_DEVICES = (
    "M-4 4a4 4 0 0 1 8 0zM0-8l1.4 6.5h-2.8zM-6.5-5-2.2-1l-1.7 1.6zM6.5-5 2.2-1l1.7 1.6z",
    "m0-8 2.1 4.8 5.2.5-3.9 3.5 1.1 5.1L0 3.2l-4.5 2.7 1.1-5.1-3.9-3.5 5.2-.5z",
    "M-6-7h3v2.5h1.5V-7h3v2.5H3V-7h3v5H4v7h-8v-7h-2z",
    "M2-8-5 0h4l-1 7 7-9H1z",
    "m0-8 6 7-6 7-6-7z",
    "M-7-2 0-8l7 6v3L0-4.5-7 1zM-5 3 0-1l5 4v3L0 2l-5 4z",
    "M2-7a6.2 6.2 0 1 0 4.5 9A5.2 5.2 0 0 1 2-7z",
    "M-2-7h4v4h4v4H2v5h-4V1h-4v-4h4z",
    "m0-8 4.5 6H2l4 5H1v4h-2V3h-5l4-5h-2.5z",
    "M0-8Q5-2 5 1a5 5 0 0 1-10 0Q-5-2 0-8z",
    "M-7-6l4 4 3-5 3 5 4-4L5 4H-5z",
)


class Flag(NamedTuple):
    colour: int
    device: str


def flag_of(faction: str) -> Flag:
    number = int(re.sub(r"\D", "", faction) or 0) - 1
    return Flag(number % COLOURS, _DEVICES[number % len(_DEVICES)])

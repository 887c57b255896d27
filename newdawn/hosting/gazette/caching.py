"""Keeping what is slow to work out from a world, since anyone may ask for it again and again."""

from collections.abc import Callable

from django.core.cache import cache

from newdawn.core.storage import compress, decompress

SECONDS = 7 * 24 * 3600


def cached(key: str, version: str, make: Callable[[], bytes]) -> bytes:
    """Return what was kept under the key for this version, or else make it and keep it.

    A new version replaces the old one, because the database's cache seldom deletes what has expired.
    """
    kept_version, data = cache.get(key, (None, b""))
    if kept_version == version:
        return decompress(data, "copy of the gazette")
    made = make()
    cache.set(key, (version, compress(made)), SECONDS)
    return made

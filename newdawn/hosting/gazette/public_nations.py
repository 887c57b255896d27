"""The nations as the public page shows them: with the names, flags and factbooks of its month."""

from msgspec.structs import replace

from newdawn.core.lookup import in_order
from newdawn.hosting.gazette.public_page import PublicGame
from newdawn.hosting.nations.profiles import NationProfile, profiles_of


def public_nations(public: PublicGame) -> dict[str, NationProfile]:
    if public.view is None:
        return {}
    profiles = profiles_of(public.game.pk, public.month)
    return {
        rival.id: replace(profiles[rival.id], name=rival.name, fallen=rival.fallen)
        for rival in in_order(public.view.factions)
        if rival.id in profiles and rival.role != "scavengers"
    }

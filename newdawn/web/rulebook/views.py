"""The rulebook. Each chapter is a template in rulebook/chapters, and takes every figure from `rules`."""

from itertools import pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from newdawn.core.checks import THROWS, passes
from newdawn.engine.rulesets.loading import Ruleset, standard_ruleset
from newdawn.engine.worldgen.collapse import per_mille
from newdawn.engine.worldgen.relics import usable_kinds
from newdawn.games.access import Access
from newdawn.hosting.setup.choices import public_opening_rules
from newdawn.hosting.store.briefings import rules_for_reader
from newdawn.web.ui.access import onlooker_view
from newdawn.web.ui.glossary import TERMS

CHAPTERS = {
    "month": "The month",
    "factions": "Factions",
    "people": "People and support",
    "economy": "The economy",
    "research": "Research",
    "designs": "Designs",
    "caps": "Caps and flaws",
    "map": "The map",
    "forces": "Forces",
    "battle": "Battle",
    "diplomacy": "Diplomacy",
    "world": "Events and victory",
    "leaders": "Leaders",
    "reflex": "Reflex",
    "percentile": "Percentile",
    "traveller": "Traveller",
    "neon": "Neon Twilight",
}


@require_safe
def standard(request: HttpRequest, chapter: str = "") -> HttpResponse:
    return _open(request, standard_ruleset(), chapter, rulebook=reverse("rulebook:contents"))


@require_safe
@onlooker_view
def of_game(request: HttpRequest, access: Access, chapter: str = "") -> HttpResponse:
    game = access.game
    rules = rules_for_reader(access.turn(), access) if game.started else public_opening_rules(game)
    return _open(request, rules, chapter, rulebook=reverse("rulebook:contents", args=[game.pk]), game=game)


def _open(request: HttpRequest, rules: Ruleset, chapter: str, **context: Any) -> HttpResponse:
    if chapter and chapter not in CHAPTERS:
        raise Http404("The rulebook has no such chapter.")
    keys = ["", *CHAPTERS]
    context |= {
        "rules": rules,
        "chapters": CHAPTERS,
        "chapter": chapter,
        "following": dict(pairwise(keys)).get(chapter),
        "terms": sorted(TERMS, key=str.casefold),
        "odds": {target: round(100 * passes(target) / THROWS) for target in range(4, 17)},
        "relic_kinds": usable_kinds(rules),
        "toll": per_mille(rules),
    }
    return render(
        request, f"rulebook/chapters/{chapter}.html" if chapter else "rulebook/contents.html", context
    )

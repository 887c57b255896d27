"""The flaw register: what each faction believes of its Meta-Caps, beside the truth."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from newdawn.core.lookup import in_order
from newdawn.engine.edits import AddFlaw, WaiveFlaw
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.games.access import Access
from newdawn.hosting.briefings import rules_for
from newdawn.hosting.truth import world_before
from newdawn.research.rules.flaws import hidden_in, possible_flaws
from newdawn.research.rules.state import Defect, MetaCap
from newdawn.web.gm.console import gm_view, make_edit, show
from newdawn.web.ui.forms import Form


@dataclass(frozen=True)
class Line:
    nation: Nation
    metacap: MetaCap
    hidden: tuple[Defect, ...]
    possible: list[str]


class FlawForm(Form):
    faction = forms.CharField()
    metacap = forms.CharField()
    flaw = forms.CharField()


@gm_view
@require_safe
def flaws(request: HttpRequest, access: Access) -> HttpResponse:
    turn = access.turn()
    world, rules = world_before(turn), rules_for(turn)
    nations = in_order(world.nations)
    lines = [line for nation in nations for line in _lines(world, nation, rules)]
    chosen = world.nations.get(request.GET.get("faction", ""), nations[0])
    return show(
        request,
        access,
        "flaws",
        rules=rules,
        nations=nations,
        chosen=chosen,
        flawed=[line for line in lines if line.hidden or line.metacap.flaws],
        open_to_flaws=[line for line in lines if line.nation is chosen and line.possible],
    )


def _lines(world: World, nation: Nation, rules: Ruleset) -> list[Line]:
    lines = []
    for metacap in reversed(in_order(nation.research.metacaps)):
        hidden = hidden_in(world.secrets, nation.id, metacap.id)
        possible = possible_flaws(metacap, hidden, rules) if metacap.researched else []
        lines.append(Line(nation, metacap, hidden, possible))
    return lines


@gm_view
@require_POST
def add(request: HttpRequest, access: Access) -> HttpResponse:
    return _edit(request, access, AddFlaw, "added")


@gm_view
@require_POST
def waive(request: HttpRequest, access: Access) -> HttpResponse:
    return _edit(request, access, WaiveFlaw, "waived")


def _edit(request: HttpRequest, access: Access, kind: type[AddFlaw | WaiveFlaw], done: str) -> HttpResponse:
    form = FlawForm(request.POST)
    edit = form.build(kind, form.cleaned_data) if form.is_valid() else None
    if edit and make_edit(request, access, form, edit, f"{edit.flaw} {done}: {edit.faction} {edit.metacap}"):
        messages.success(request, f"The flaw is {done}. Its owner is told nothing.")
    for name, errors in form.errors.items():
        place = f"{form[name].label}: " if name in form.fields else ""
        messages.error(request, place + " ".join(map(str, errors)))
    return redirect("gm:flaws", access.game.pk)

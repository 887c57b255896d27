"""One edit for many factions."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpResponse

from newdawn.core.lookup import in_order
from newdawn.engine.gm.edits import Edit, custom_figures, fate, nations, research
from newdawn.engine.gm.edits.many import EACH
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import EditForm, edit_form, try_edits
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.widgets import Menu

# Each with the fields that could not be the same for two factions.
FOR_MANY: Mapping[type[Edit], tuple[str, ...]] = {
    nations.ChangeStocks: (),
    custom_figures.ChangeFigure: (),
    nations.ChangePeople: ("capital", "name"),
    research.SetTechnology: (),
    fate.AddModifier: (),
    research.GrantMetaCap: (),
    fate.SetRelation: (),
}


def form_for_many(console: Console, kind: type[Edit]) -> EditForm:
    """Return an edit's form with a list of factions to tick. The major ones begin ticked."""
    given: dict[str, Any] = {"faction": EACH, **dict.fromkeys(FOR_MANY[kind])}
    form = edit_form(console, kind, given=given)
    standing = [each for each in in_order(console.world.factions) if not each.fallen]
    named = [(each.id, each.name) for each in standing]
    majors = [each.id for each in standing if each.role == "major"]
    ticks: forms.Field = ListField(named, label="For each of", initial=majors)
    form.fields = {"each": ticks, **form.fields}
    if "other" in form.fields:
        form.fields["other"].widget = Menu(named)
    return form


@gm_view
def many(console: Console) -> HttpResponse:
    made = (form_for_many(console, kind) for kind in FOR_MANY)
    usable = [form for form in made if form.is_usable or form.is_bound]
    return try_edits(console, usable) or console.render("many", tab="edit", forms=usable)

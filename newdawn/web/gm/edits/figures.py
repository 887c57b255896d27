"""Defining custom figures, and seeing every faction's values of them."""

from django.http import HttpResponse
from msgspec.structs import asdict

from newdawn.core.lookup import in_order
from newdawn.engine.custom_figures import figure_value
from newdawn.engine.gm.edits.custom_figures import ChangeFigure, DefineFigure, RemoveFigure
from newdawn.factions.rules.custom_figures import CustomFigure
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import EditForm, edit_form, edit_forms, try_edits
from newdawn.web.gm.edits.many import form_for_many
from newdawn.web.ui.widgets import Menu

SHOWN = {
    "hidden": "Hidden from every player",
    "owner": "Each faction sees its own",
    "all": "All see every faction's",
}


def _definition_form(
    console: Console, key: str | None = None, figure: CustomFigure | None = None
) -> EditForm:
    form = edit_form(
        console,
        DefineFigure,
        key=f"redefine-{key}" if key else "",
        given={"replaces": figure.name if figure else None},
        initial=asdict(figure) if figure else None,
    )
    form.title = "Change its definition" if figure else "A new figure"
    form.fields["shown"].widget, form.fields["shown"].help_text = Menu(list(SHOWN.items()), blank=None), ""
    return form


@gm_view
def figures(console: Console) -> HttpResponse:
    world, secrets = console.world, console.world.secrets
    factions = [each for each in in_order(world.factions) if each.role != "scavengers"]
    definitions = {key: _definition_form(console, key, each) for key, each in secrets.custom_figures.items()}
    forms = [_definition_form(console)]
    if definitions:
        forms += [form_for_many(console, ChangeFigure), *edit_forms(console, [RemoveFigure])]
    listed = [
        (each, SHOWN[each.shown], definitions[key], [(f, figure_value(secrets, key, f.id)) for f in factions])
        for key, each in secrets.custom_figures.items()
    ]
    return try_edits(console, [*forms, *definitions.values()]) or console.render(
        "figures", tab="edit", forms=forms, listed=listed
    )

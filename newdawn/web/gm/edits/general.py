"""The general editor, and the history of edits with their undoing."""

import json
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from msgspec import UNSET

from newdawn.core.storage import digest
from newdawn.core.wording import counted
from newdawn.engine.gm.edits.document import as_document, node_at
from newdawn.engine.gm.edits.general import Replace
from newdawn.engine.gm.path_names import place_in_words
from newdawn.hosting.gm.edits import changes_of, standing_edits
from newdawn.hosting.gm.undoing import take_back
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import make_edit
from newdawn.web.gm.forms import ReasonForm, SilenceField

MAX_SHOWN = 100_000
MAX_CHANGES_SHOWN = 30
PAGE = 20


class ReplaceForm(ReasonForm):
    value = forms.CharField(
        required=False,
        label="Its JSON",
        help_text="Empty it to remove the entry.",
        widget=forms.Textarea({"rows": 18, "class": "code", "spellcheck": "false"}),
    )
    seen = forms.CharField(widget=forms.HiddenInput)
    silent = SilenceField()
    field_order = ["value"]


@gm_view
def general(console: Console) -> HttpResponse:
    path = [step for step in console.request.GET.get("path", "").split("/") if step]
    node = node_at(as_document(console.world), path)
    if node is UNSET:
        raise Http404("The world has nothing there.")
    text = json.dumps(node, indent=2, ensure_ascii=False)
    form = ReplaceForm(console.sent("replace"), initial={"value": text, "seen": digest(node)})
    if form.is_valid():
        values = form.cleaned_data
        if values["seen"] != digest(node):
            form.add_error(None, "This has changed since you opened it. Copy your text, and load it again.")
        elif edit := form.build(Replace, {"path": "/".join(path), "value": values["value"]}):
            with console.attempt(form):
                made = make_edit(console, edit, form)
                return made if values["value"] else console.done("", f"?path={'/'.join(path[:-1])}")
    return console.render(
        "general",
        tab="edit",
        trail=[(step, "/".join(path[: depth + 1])) for depth, step in enumerate(path)],
        children=[("/".join([*path, key]), key, _glimpse(child)) for key, child in _children(node)],
        form=form if path and len(text) <= MAX_SHOWN else None,
    )


def _children(node: Any) -> list[tuple[str, Any]]:
    if isinstance(node, dict):
        return list(node.items())
    return [(str(place), child) for place, child in enumerate(node)] if isinstance(node, list) else []


def _glimpse(node: Any) -> str:
    if isinstance(node, dict) and isinstance(node.get("name"), str):
        return str(node["name"])
    if isinstance(node, dict | list):
        return counted(len(node), "entry")
    return json.dumps(node, ensure_ascii=False)[:60]


@gm_view
def history(console: Console) -> HttpResponse:
    standing = standing_edits(console.game).select_related("turn", "author")
    undone = set(standing.values_list("undoes", flat=True))
    page = Paginator(standing.reverse(), PAGE).get_page(console.request.GET.get("page"))
    rows, document = [], as_document(console.world)
    for entry in page:
        form = ReasonForm(console.sent(f"undo-{entry.pk}"), prefix=f"undo-{entry.pk}")
        if form.is_valid():
            with console.attempt(form):
                take_back(console.named_turn, entry, form.cleaned_data["reason"], console.user)
                return console.done("The edit is undone.")
        changes = [each for each in changes_of(entry) if not each.is_derived][:MAX_CHANGES_SHOWN]
        shown = [
            (place_in_words(each.path, console.rules, document), _shown(each.before), _shown(each.after))
            for each in changes
        ]
        rows.append((entry, shown, None if entry.pk in undone else form))
    return console.render("history", tab="edit", rows=rows, page=page)


def _shown(value: Any) -> str:
    return "nothing" if value is UNSET else _glimpse(value)

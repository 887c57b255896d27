"""Any edit's form, and making the edit that was sent."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.forms import BaseForm
from django.http import HttpResponse, QueryDict

from newdawn.engine.gm.edits import Edit
from newdawn.engine.gm.edits.many import chosen_factions, describe_edits
from newdawn.engine.world import Nation
from newdawn.hosting.gm.edits import At, edit_world
from newdawn.web.gm.console import Console
from newdawn.web.gm.forms import ProseField, SchemaForm, SilenceField


class EditForm(SchemaForm[Edit]):
    def __init__(
        self,
        console: Console,
        kind: type[Edit],
        data: QueryDict | None,
        *,
        nation: Nation | None = None,
        given: Mapping[str, Any] | None = None,
        key: str = "",
        **kwargs: Any,
    ) -> None:
        nation = nation or console.nation
        self.key, self.title, self.summary = key or key_of(kind), kind.title, kind.__doc__
        own = {"faction": nation.id} if "faction" in kind.model_fields else {}
        choices = kind.choices(console.world, nation, console.rules)
        kwargs.setdefault("prefix", self.key)
        super().__init__(kind, data, given=own | dict(given or {}), choices=choices, **kwargs)


def key_of(kind: type[Edit]) -> str:
    return str(kind.model_fields["type"].default)


def edit_form(console: Console, kind: type[Edit], key: str = "", **kwargs: Any) -> EditForm:
    """Return an edit's form. It needs a `key` of its own if its page has another of the same kind."""
    form = EditForm(console, kind, console.sent(key or key_of(kind)), key=key, **kwargs)
    form.fields["reason"] = ProseField(rows=1, help_text="For the audit log. No player is told it.")
    form.fields["silent"] = SilenceField()
    return form


def edit_forms(console: Console, kinds: Iterable[type[Edit]]) -> list[EditForm]:
    forms = (edit_form(console, kind) for kind in kinds)
    return [form for form in forms if form.is_usable or form.is_bound]


def try_edits(console: Console, forms: Iterable[EditForm]) -> HttpResponse | None:
    """Make the edit of whichever form was sent, and return the redirect if that succeeds."""
    for form in forms:
        if edit := form.made():
            with console.attempt(form):
                return make_edit(console, edit, form)
    return None


def make_edit(console: Console, edit: Edit, form: BaseForm) -> HttpResponse:
    """Make an edit. The form gives the reason and may say whether to be silent, and for which factions."""
    reason, silent = form.cleaned_data["reason"], form.cleaned_data.get("silent", False)
    each = chosen_factions(console.world, [edit], form.cleaned_data.get("each", ()))
    done = describe_edits([edit], each, console.world.factions)
    edit_world(console.named_turn, edit, reason, console.user, console.at, silent=silent, factions=each)
    where = " in the held result" if console.at == At.END else ""
    return console.done(f"Done{where}: {done}.")

"""The designer's pages: an editor, an estimate that follows every change, and the faction's drafts."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from newdawn.autoplay.war.estimates.match_ups import match_ups
from newdawn.core.orders import Order
from newdawn.engine.forecast.estimates import IllegalDesignError
from newdawn.engine.forecast.tech_odds import year_end_odds
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player.drafts import Sketch, discard_draft, drafts_of, save_draft, sketches_of
from newdawn.research.rules.evaluation import IllegalMetaCapError
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.web.play.drawing_board.editor import DesignEditor
from newdawn.web.play.orders.saving import NotSavedError, add_order, go_back
from newdawn.web.play.research.design_editors import Editor, MetaCapEditor, side_by_side
from newdawn.web.play.research.research import subjects
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.forms import OrderForm

_UNTITLED = "Untitled"
_FRAGMENTS = {"estimate": "designer/changes", "editor": "designer/editor"}


def sketches(visit: Visit) -> list[Order]:
    return sketches_of(visit.seat, visit.saved)


@reads_and_writes
@seat_view
def metacaps(visit: Visit) -> HttpResponse:
    return _work(visit, MetaCapEditor(visit, sketches(visit)))


@reads_and_writes
@seat_view
def designs(visit: Visit) -> HttpResponse:
    return _work(visit, DesignEditor(visit, sketches(visit)))


@require_POST
@seat_view
def trials(visit: Visit) -> HttpResponse:
    """Show the design that was sent, with how it would fare against the forces that have been met."""
    return _work(visit, DesignEditor(visit, sketches(visit)), tried=True)


@require_POST
@seat_view
def discard(visit: Visit) -> HttpResponse:
    discard_draft(visit.seat, visit.request.POST.get("name", ""), by=visit.user)
    return go_back(visit)


def _work(visit: Visit, editor: Editor, *, tried: bool = False) -> HttpResponse:
    drafts = [each for each in drafts_of(visit.seat) if isinstance(each, editor.kind)]
    if visit.request.method != "POST":
        asked = visit.request.GET
        draft = next((each for each in drafts if each.name == asked.get("draft")), None)
        initial = draft.model_dump() if draft else editor.revision_of(asked.get("from", ""))
        return _show(
            editor, editor.form(None, initial), drafts, asked.get("against") or asked.get("from", "")
        )
    sent = editor.changed(visit.request.POST)
    form, against = editor.form(sent, {}), sent.get("against", "")
    try:
        if response := _act(editor, form, sent.get("act")):
            return response
    except NotSavedError as refusal:
        return _show(editor, form, drafts, against, status=refusal.status, refusal=refusal)
    # Nothing was asked but to work it out, so an empty field is not yet a fault.
    form.errors.clear()
    return _show(editor, form, drafts, against, tried=tried)


def _act(editor: Editor, form: OrderForm, act: str | None) -> HttpResponse | None:
    visit = editor.visit
    if act == "order":
        add_order(visit, form)
        return redirect(visit.url("research" if isinstance(editor, MetaCapEditor) else "orders"))
    if act not in ("draft", "wargame"):
        return None
    if not form.is_valid() or not isinstance(form.order, Sketch):
        raise NotSavedError("This draft has errors, so it was not saved.", 400)
    try:
        save_draft(visit.seat, form.order, by=visit.user)
    except RefusedError as refusal:
        raise NotSavedError(str(refusal)) from refusal
    messages.success(visit.request, f"The draft {form.order.name} is saved.")
    if act == "wargame":
        return redirect(visit.link("wargame", attacker=form.order.name))
    return redirect(visit.link(editor.page, draft=form.order.name))


def _show(
    editor: Editor, form: OrderForm, drafts: list[Any], against: str, *, tried: bool = False, **context: Any
) -> HttpResponse:
    visit = editor.visit
    rivals = editor.rivals()
    context |= {
        "editor": editor,
        "form": form,
        "address": visit.url(editor.page),
        "rivals": rivals,
        "against": against if against in rivals else "",
    }
    context |= _estimate(editor, form, context["against"])
    context |= editor.extras(form, context.get("order"))
    if tried and context.get("can_fight"):
        context["match_ups"] = list(match_ups(context["specs"], visit.briefing, visit.rules))
    if visit.wanted in _FRAGMENTS:
        return visit.fragment(_FRAGMENTS[visit.wanted], **context)
    return visit.render(
        "designer",
        tab="designer",
        drafts=drafts,
        subjects=subjects(visit),
        top_level=MAX_TECH_LEVEL,
        odds=year_end_odds(visit.planned, visit.saved, visit.rules),
        **context,
    )


def _estimate(editor: Editor, form: OrderForm, against: str) -> dict[str, Any]:
    """It needs no name to be worked out."""
    if form.is_bound and isinstance(form.data, QueryDict):
        typed = form.data.copy()
        typed["name"] = typed.get("name") or _UNTITLED
        trial = editor.form(typed, {})
        order = trial.order if trial.is_valid() else None
        faults = [each for each in trial.errors.as_data().items() if each[1][0].code != "required"]
        problems = [
            f"{trial[name].label}: {errors[0].messages[0]}" for name, errors in faults if name in trial.fields
        ]
    else:
        ready = {"name": _UNTITLED, **form.initial}
        complete = all(
            name in ready for name, field in editor.kind.model_fields.items() if field.is_required()
        )
        order, problems = editor.kind.model_validate(ready) if complete else None, []
    if order is None:
        return {"problems": problems}
    try:
        estimate = editor.estimate(order)
    except (IllegalMetaCapError, IllegalDesignError) as illegal:
        return {"problems": illegal.problems}
    return estimate | {
        "order": order,
        "rows": side_by_side(estimate["figures"], editor.figures_of(against) if against else {}),
    }

"""The saved list with its forecast, and every way of changing it."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from newdawn.core.decoding import decode
from newdawn.core.orders import Order, Problem
from newdawn.core.syntax import write_order
from newdawn.engine.reading import Draft, read_text, write_text
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.orders import check_orders, set_ready
from newdawn.web.play.economy import stocks
from newdawn.web.play.saving import NotSavedError, require_fresh, require_same_turn, save
from newdawn.web.play.visit import TABS, Visit, seat_view
from newdawn.web.ui.doors import reads_and_writes
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.manual import ENTRIES, chapters


@require_safe
@seat_view
def orders(visit: Visit) -> HttpResponse:
    problems = visit.checked.problems if visit.checked else []
    return visit.render(
        "orders",
        listed=[
            (order, [problem for problem in problems if problem.line == line])
            for line, order in enumerate(visit.saved, 1)
        ],
        stocks=stocks(visit),
        chapters={
            title: [visit.form(entry.verb) for entry in entries]
            for title, entries in chapters().items()
            if visit.is_open and entries
        },
    )


@reads_and_writes
@seat_view
def give(visit: Visit, verb: str) -> HttpResponse:
    if verb not in ENTRIES:
        raise Http404("There is no such order.")
    if visit.request.method != "POST":
        return visit.render("give", tab="orders", form=visit.form(verb))
    form = visit.form(verb, visit.request.POST)
    try:
        require_fresh(visit)
        _add(visit, form)
    except NotSavedError as refusal:
        return visit.render("give", tab=_origin(visit), status=refusal.status, form=form, refusal=refusal)
    return redirect(visit.url(_origin(visit)))


def _add(visit: Visit, form: OrderForm) -> None:
    if not form.is_valid() or form.order is None:
        raise NotSavedError("This order has errors, so nothing was saved.", 400)
    order = form.order
    replaced = [each for each in visit.saved if _decide_the_same(each, order, visit)]
    listed = [*(each for each in visit.saved if each not in replaced), order]
    try:
        checked = save(visit, Draft.of(listed))
    except NotSavedError as refusal:
        for problem in refusal.problems:
            if problem.line in (0, len(listed)):
                form.add_error(None, problem.message)
            elif problem.severity == "error":
                form.add_error(None, _of_saved(problem, listed))
        raise
    instead = "".join(f" (in place of: {write_order(each)})" for each in replaced)
    messages.success(visit.request, f"Saved: {write_order(order)}{instead}")
    for problem in checked.problems:
        if problem.line == len(listed):
            messages.warning(visit.request, problem.message)


def _decide_the_same(one: Order, other: Order, visit: Visit) -> bool:
    first, second = one.subject(visit.briefing), other.subject(visit.briefing)
    return first is not None and second is not None and first.casefold() == second.casefold()


def _of_saved(problem: Problem, listed: Sequence[Order]) -> str:
    return f"A saved order would fail: {write_order(listed[problem.line - 1])}. {problem.message}"


@require_POST
@seat_view
def remove(visit: Visit, line: int) -> HttpResponse:
    kept = [order for number, order in enumerate(visit.saved, 1) if number != line]
    try:
        require_fresh(visit)
        if len(kept) == len(visit.saved):
            raise Http404("There is no such saved order.")
        save(visit, Draft.of(kept))
    except NotSavedError as refusal:
        causes = [_of_saved(each, kept) for each in refusal.problems if each.severity == "error"]
        advice = ["Remove that one first, or edit the list as text."] if causes else [str(refusal)]
        messages.error(visit.request, " ".join(["Nothing was removed.", *causes, *advice]))
    else:
        messages.success(visit.request, f"Removed: {write_order(visit.saved[line - 1])}")
    return redirect(visit.url("orders"))


@reads_and_writes
@seat_view
def as_text(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.render("text", tab="orders", text=write_text(visit.saved))
    text = visit.request.POST.get("text", "")
    draft = read_text(text)
    try:
        require_fresh(visit)
        if "check" in visit.request.POST:
            # The forecast on this page is then of the text, and not of the saved list.
            visit.checked = check_orders(visit.turn, visit.seat, draft)
            problems = _beside_lines(visit.checked.problems, text)
            return visit.render("text", tab="orders", text=text, problems=problems, stocks=stocks(visit))
        save(visit, draft)
    except NotSavedError as refusal:
        problems = _beside_lines(refusal.problems, text)
        return visit.render(
            "text", tab="orders", status=refusal.status, text=text, problems=problems, refusal=refusal
        )
    messages.success(visit.request, "Your orders are saved.")
    return redirect(visit.url("orders"))


def _beside_lines(problems: Sequence[Problem], text: str) -> list[tuple[Problem, str]]:
    lines = ["", *decode(text).split("\n")]
    return [(problem, lines[problem.line]) for problem in problems]


@require_POST
@seat_view
def ready(visit: Visit) -> HttpResponse:
    try:
        require_same_turn(visit)
        set_ready(visit.turn, visit.seat, visit.request.POST.get("ready") == "yes")
    except (NotSavedError, TurnStateError) as refusal:
        messages.error(visit.request, str(refusal))
    return redirect(visit.url("nation"))


def _origin(visit: Visit) -> str:
    """The page that the form was on."""
    tab = visit.request.POST.get("tab", "")
    return tab if tab in TABS else "orders"

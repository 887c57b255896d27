"""The plot's timeline, one item with its tryout, and the form that makes or changes an item."""

from itertools import groupby
from typing import Any, cast, get_args

from django.http import Http404, HttpResponse

from newdawn.engine.plot.checking import earlier_items
from newdawn.engine.plot.conditions import RECIPIENT, Facts
from newdawn.engine.plot.items import Kind
from newdawn.engine.plot.month import recipients
from newdawn.engine.plot.timeline import PlotEntry, timeline
from newdawn.engine.plot.trying import try_item
from newdawn.engine.plot_state import Document
from newdawn.factions.rules.state import Rival
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup import plots
from newdawn.hosting.versions import TextChangedError
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.plot.forms import ItemForm


def _facts(console: Console) -> Facts:
    world, rules = plots.setting_of(console.game)
    return Facts(world, rules, world.month)


def _render(console: Console, page: str, facts: Facts, **context: Any) -> HttpResponse:
    world = facts.world
    return console.render(
        f"plot/{page}",
        tab="plot",
        calendar=world.calendar,
        factions=world.factions,
        now=world.month,
        **context,
    )


@lobby_view
def plot(console: Console) -> HttpResponse:
    try:
        facts = _facts(console)
    except RefusedError as refusal:
        return console.render("plot/timeline", tab="plot", unready=str(refusal))
    entries = timeline(facts.world, facts.rules)
    undated = [
        each for each in entries if each.state == "waiting" and each.month == facts.month and not each.due
    ]
    dated = (each for each in entries if each not in undated)
    months = [(month, list(group)) for month, group in groupby(dated, key=lambda each: each.month)]
    return _render(console, "timeline", facts, months=months, undated=undated)


def _found(console: Console, key: str | None) -> tuple[Facts, list[PlotEntry], PlotEntry | None]:
    try:
        facts = _facts(console)
    except RefusedError as refusal:
        raise Http404(str(refusal)) from None
    entries = timeline(facts.world, facts.rules)
    entry = next((each for each in entries if each.id == key), None)
    if key and entry is None:
        raise Http404("The plot has no such item.")
    return facts, entries, entry


@lobby_view
def show(console: Console, item: str) -> HttpResponse:
    facts, entries, entry = _found(console, item)
    assert entry is not None
    world, shown, context = facts.world, entry.item, dict[str, Any]()
    if console.pressed == "remove":
        with console.attempt():
            plots.remove_item(console.game, item, by=console.user)
            return console.done(f"{shown.title} is removed from the plot.", console.url("plot"))
    elif console.pressed == "try":
        with console.attempt():
            tried = console.request.POST.get("faction") or None
            context = {
                "tryouts": try_item(world, item, shown, tried, facts.rules),
                "tried": tried,
                "status": 200,
            }
    names = {**world.factions, RECIPIENT: Rival(RECIPIENT, "the recipient")}
    edits = [[each.describe(names) for each in listed] for listed in shown.edit_lists()]
    return _render(
        console,
        "item",
        facts,
        entry=entry,
        item=shown,
        edits=edits[0],
        choices=list(zip(shown.dilemma.choices, edits[1:], strict=True)) if shown.dilemma else [],
        goal=shown.objective.words(facts) if shown.objective else "",
        rewards=edits[-1] if shown.objective else [],
        sequels=[each for each in entries if item in earlier_items(each.item) and each is not entry],
        recipients=recipients(shown, world),
        **context,
    )


@lobby_view
def edit(console: Console, item: str | None = None) -> HttpResponse:
    """Shows the form of an item. Its buttons that add and remove rows only show it again."""
    facts, entries, entry = _found(console, item)
    asked = console.request.GET.get("kind", "event")
    kind = entry.item.kind if entry else cast(Kind, asked if asked in get_args(Kind) else "event")
    initial = entry.item.document() if entry else _new_item(console, entries)
    sent = console.request.POST if console.request.method == "POST" else None
    form, status = ItemForm(kind, facts, sent, initial, plots.text_of(entry.item if entry else None)), 200
    if console.pressed != "save":
        form.keep_as_typed()
    else:
        status = 400
        if made := form.made():
            with console.attempt(form.main):
                try:
                    version = form.main.cleaned_data["version"]
                    saved = plots.save_item(console.game, made, item, version, by=console.user)
                    return console.done(f"{made.title} is saved.", console.url("plot_item", saved))
                except TextChangedError as conflict:
                    form.main.overtake(conflict)
                    status = 409
    return _render(console, "form", facts, form=form, entry=entry, status=status)


def _new_item(console: Console, entries: list[PlotEntry]) -> Document:
    """With `?after=`, and perhaps `?answer=`, it begins as a sequel."""
    asked = console.request.GET
    if (earlier := next((each for each in entries if each.id == asked.get("after")), None)) is None:
        return {}
    condition = {"type": "item", "item": earlier.id, "answer": asked.get("answer"), "after": 1}
    return {"to": list(earlier.item.to), "when": {"conditions": [condition]}}

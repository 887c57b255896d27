"""The game month by month, without fog, and the log of what its GMs did."""

import tempfile
from typing import cast

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse

from newdawn.engine.orders.parsing import write_text
from newdawn.engine.orders.registry import load_orders
from newdawn.games.models import AuditEntry
from newdawn.hosting.gm.review import digest_of
from newdawn.hosting.gm.secrets import world_after
from newdawn.hosting.store.revisions import rules_of
from newdawn.hosting.transfer.archive.exporting import export_unsealed
from newdawn.web.gm.console import Console, unsealed_view
from newdawn.web.gm.edits.map_page import part_of_map, true_chart
from newdawn.web.ui.maps.view import asked_view

PAGE = 50


@unsealed_view
def replay(console: Console) -> HttpResponse:
    played, turn = console.months()
    if turn is None:
        return console.render("replay", played=played)
    view, source = asked_view(console.request), f"{console.url('replay')}?turn={turn.pk}"
    chart = true_chart(world_after(turn), rules_of(turn.start_id), source=source, view=view)
    if view:
        return part_of_map(console, chart)
    sheets = turn.sheets.exclude(orders=None).select_related("seat").order_by("seat")
    standing = console.game.turns.standing().exclude(result=None)
    return console.render(
        "replay",
        played=played,
        turn=turn,
        earlier=standing.filter(number=turn.number - 1).first(),
        later=standing.filter(number=turn.number + 1).first(),
        digest=digest_of(turn),
        chart=chart,
        orders=[(sheet.seat, write_text(load_orders(sheet.orders))) for sheet in sheets if sheet.orders],
    )


@unsealed_view
def archive(console: Console) -> HttpResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with console.attempt():
        export_unsealed(console.game, file)
        file.seek(0)
        streamed = FileResponse(file, as_attachment=True, filename=f"newdawn-{console.game.pk}.zip")
        return cast(HttpResponse, streamed)
    file.close()
    return console.done("", console.url("replay"))


def _audit(console: Console) -> HttpResponse:
    asked = console.request.GET
    entries = console.game.audit.filter(text__icontains=asked.get("q", "").replace("\0", ""))
    if asked.get("kind") in AuditEntry.Kind.values:
        entries = entries.filter(kind=asked["kind"])
    page = Paginator(entries.select_related("actor"), PAGE).get_page(asked.get("page"))
    return console.render("audit", page=page, kinds=AuditEntry.Kind.choices)


audit = unsealed_view(_audit, in_lobby=True)

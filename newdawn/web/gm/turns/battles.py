"""A month's battles, with every side's designs and all that went unseen."""

from django.http import Http404, HttpResponse

from newdawn.hosting.gm.battles import full_reports
from newdawn.hosting.gm.secrets import world_after
from newdawn.hosting.store.revisions import rules_of
from newdawn.web.gm.console import Console, unsealed_view
from newdawn.web.ui.battle import Story


@unsealed_view
def battles(console: Console) -> HttpResponse:
    played, turn = console.months()
    if turn is None:
        return console.render("battles")
    world = world_after(turn)
    rules = rules_of(turn.start_id)
    stories = [Story(report, world.factions, world.places, rules) for report in full_reports(turn)]
    label = console.request.GET.get("hex") or next((each.report.hex for each in stories), "")
    shown = [each for each in stories if each.report.hex == label]
    if label and not shown:
        raise Http404("There was no battle there.")
    return console.render(
        "battles",
        played=played,
        turn=turn,
        rules=rules,
        stories=stories,
        shown=shown,
    )

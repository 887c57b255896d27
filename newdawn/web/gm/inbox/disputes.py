"""Disputed results. The referee sees the sealed rolls of a disputed month, and of no other."""

from django.http import Http404, HttpResponse

from newdawn.games.models import Dispute
from newdawn.hosting.player.disputes import give_finding
from newdawn.hosting.turns.seeds import faults_of_all
from newdawn.web.gm.console import Console, referee_view
from newdawn.web.gm.forms import ProseField
from newdawn.web.gm.turns.rolls import roll_log
from newdawn.web.ui.forms import Form


class FindingForm(Form):
    finding = ProseField(
        rows=4, help_text="The faction and the GMs read this. Say whether the result stands, and no secret."
    )


@referee_view
def dispute(console: Console, number: int) -> HttpResponse:
    found = Dispute.objects.filter(turn__game=console.game, pk=number).first()
    if found is None:
        raise Http404("There is no such dispute.")
    form = FindingForm(console.sent("find"))
    if form.is_valid():
        with console.attempt(form):
            give_finding(found, form.cleaned_data["finding"], by=console.user)
            return console.done("Your finding is sent.")
    is_referee = console.game.referee_id == console.user.pk
    return console.render(
        "dispute",
        tab="inbox",
        dispute=found,
        faults=faults_of_all(found.turn),
        form=form if is_referee and not found.finding else None,
        **roll_log(console, [found.turn]),
    )

"""Every faction's leaders, with what they hide, and the GM's ways of trying and changing them."""

import secrets
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from newdawn.core.cloning import clone
from newdawn.core.lookup import in_order
from newdawn.engine.gm.edits import Edit
from newdawn.engine.gm.edits.base import Workspace
from newdawn.engine.gm.edits.leaders import (
    ChangeLeader,
    DiceEdit,
    HealLeader,
    RollUpLeader,
    StageSkirmish,
    TryLeader,
    WoundLeader,
)
from newdawn.hosting.nations.portraits import portraits_of
from newdawn.leaders.rules.posts import appraise, system_of
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import EditForm, key_of, make_edit
from newdawn.web.gm.forms import ProseField, SilenceField
from newdawn.web.ui.leaders import card_of, sheet_of


class LeaderForm(EditForm):
    """The form of an edit to a leader.

    One that rolls dice can be tried first. Each try has new dice, and keeping it uses the last.
    """

    def __init__(self, console: Console, kind: type[Edit], **given: str) -> None:
        key = key_of(kind)
        self.can_try, self.can_keep = issubclass(kind, DiceEdit), kind is not TryLeader
        self.trying = self.can_try and (console.pressed == f"try_{key}" or not self.can_keep)
        sent, seed = console.sent(key, f"try_{key}"), secrets.randbelow(10**9)
        if sent and self.trying:
            sent = sent.copy()
            sent[f"{key}-seed"] = str(seed)
        super().__init__(console, kind, sent, given=given, initial={"seed": seed})
        if self.can_try:
            self.fields["seed"] = forms.IntegerField(widget=forms.HiddenInput)
        if self.can_keep:
            self.fields["reason"] = ProseField(
                rows=1, required=not self.trying, help_text="For the audit log, if you keep it."
            )
            self.fields["silent"] = SilenceField()


def _respond(console: Console, page: str, offered: list[LeaderForm], **context: Any) -> HttpResponse:
    for form in offered:
        if edit := form.made():
            with console.attempt(form):
                if not (form.trying and isinstance(edit, DiceEdit)):
                    done = make_edit(console, edit, form)
                    if isinstance(edit, ChangeLeader) and edit.remove:
                        return redirect(f"{console.url('leaders')}?faction={console.nation.id}")
                    return done
                scene = edit.played(Workspace(clone(console.world), console.rules))
                context |= {"tried": form, "lines": scene.lines, "status": 200}
    usable = [form for form in offered if form.is_usable or form.is_bound]
    return console.render(
        page, tab="leaders", forms=usable, nation=console.nation, rules=console.rules, **context
    )


@gm_view
def roster(console: Console) -> HttpResponse:
    court, rules = console.nation.court, console.rules
    appraisals, deceits = appraise(court, rules), console.world.secrets.deceits.get(console.nation.id, {})
    return _respond(
        console,
        "leaders",
        [LeaderForm(console, kind) for kind in (RollUpLeader, StageSkirmish)],
        system=system_of(court, rules) if court.system else None,
        people=[
            (card_of(each, appraisals[each.id], rules), deceits.get(each.id))
            for each in in_order(court.people)
        ],
    )


@gm_view
def sheet(console: Console, leader: str) -> HttpResponse:
    court, rules = console.nation.court, console.rules
    if (person := court.people.get(leader)) is None:
        raise Http404("That faction has no such leader.")
    return _respond(
        console,
        "leaders/sheet",
        [
            LeaderForm(console, kind, leader=leader)
            for kind in (TryLeader, WoundLeader, HealLeader, ChangeLeader)
        ],
        system=system_of(court, rules),
        each=card_of(person, appraise(court, rules)[leader], rules),
        deceit=console.world.secrets.deceits.get(console.nation.id, {}).get(leader),
        sections=sheet_of(person, court, rules),
        portrait=portraits_of(console.game.pk, console.nation.id).get(leader),
    )

"""Ruling on a free-text action. A ruling, its rolls and its edits are one form."""

from typing import Any

from django.forms import HiddenInput, IntegerField
from django.http import Http404, HttpResponse

from newdawn.engine.gm.edits import Edit, Ruling
from newdawn.engine.gm.edits.fate import TriggerEvent
from newdawn.hosting.gm import mail
from newdawn.hosting.gm.edits import At
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand
from newdawn.hosting.gm.rulings import rule
from newdawn.hosting.player.actions import tracked_sent
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import EditForm
from newdawn.web.gm.edits.nations import OF_A_FACTION
from newdawn.web.gm.forms import SchemaForm, SilenceField
from newdawn.web.gm.inbox.pricing import Pricing
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.forms import Form
from newdawn.writing.markdown import from_plain


class RulingForm(Form):
    use_required_attribute = False

    text = MarkdownField(rows=4, label="Ruling", help_text="The faction reads this.")
    silent = SilenceField()
    read = IntegerField(widget=HiddenInput, required=False)
    """The last message of the discussion that the page showed. The ruling answers it."""


@gm_view
def action(console: Console, faction: str, key: str) -> HttpResponse:
    """Show a free-text action, and take the GM's ruling on it.

    Rolling keeps all that was typed, so that the ruling can follow from the dice.
    """
    nation = console.world.nations.get(faction)
    if nation is None or key not in nation.actions:
        raise Http404("There is no such action.")
    sent, purpose = console.sent("roll", "rule"), f"Action {key} of {nation.name}"
    optional: dict[str, Any] = {"use_required_attribute": False}
    [shown] = tracked_sent(console.game, faction, [nation.actions[key]])
    thread = mail.thread_of(console.game, shown.conversation) if shown.conversation else None
    written = shown.ruling if shown.ruling_markdown else from_plain(shown.ruling or "")
    ruling = RulingForm(sent, initial={"text": written, "read": thread.conversation.length if thread else 0})
    given = {"faction": faction, "purpose": purpose}
    dice = SchemaForm(Throw, sent, given=given, prefix="roll", **optional)
    forms = [
        EditForm(console, kind, sent, nation=nation, **optional) for kind in (*OF_A_FACTION, TriggerEvent)
    ]
    pricing = Pricing(console, nation, nation.actions[key], sent)
    filled = [form for form in forms if form.is_filled]
    status = 400 if sent else 200
    if console.pressed == "roll":
        _keep_as_typed(ruling, *forms, *pricing.forms)
        if throw := dice.made():
            with console.attempt(dice):
                roll_by_hand(console.named_turn, throw, by=console.user)
                dice = SchemaForm(Throw, None, given=given, prefix="roll", **optional)
                status = 200
    elif sent:
        _keep_as_typed(
            *(form for form in forms if form not in filled), *([] if dice["dice"].data else [dice])
        )
        if _ruled(console, ruling, dice, filled, pricing, faction=faction, action=key):
            if shown.conversation:
                mail.mark_done(console.game, shown.conversation, ruling.cleaned_data["read"] or 0)
            when = "once you publish" if console.at == At.END else "now"
            return console.done(
                f"The ruling is made, and the player can read it {when}.", console.url("inbox")
            )
    return console.render(
        "action",
        tab="inbox",
        status=status,
        nation=nation,
        action=nation.actions[key],
        shown=shown,
        thread=thread,
        ruling=ruling,
        dice=dice,
        pricing=pricing,
        forms=[form for form in forms if form.is_usable],
        rolled=console.turn.hand_rolls.filter(purpose=purpose),
    )


def _ruled(
    console: Console,
    form: RulingForm,
    dice: SchemaForm[Throw],
    filled: list[EditForm],
    pricing: Pricing,
    faction: str,
    action: str,
) -> bool:
    throws = [throw] if dice["dice"].data and (throw := dice.made()) else []
    edits: list[Edit] = [edit for each in filled if (edit := each.made())]
    if not pricing.is_valid() or not form.is_valid() or dice.errors or any(each.errors for each in filled):
        return False
    with console.attempt(form):
        ruling = Ruling(faction=faction, action=action, text=form.cleaned_data["text"])
        silent = form.cleaned_data["silent"]
        turn, edits = console.named_turn, [*edits, *pricing.edits]
        rule(turn, ruling, throws, edits, by=console.user, at=console.at, silent=silent, cap=pricing.new_cap)
        return True
    return False


def _keep_as_typed(*forms: Form) -> None:
    """They are shown again, and not judged."""
    for form in forms:
        form.errors.clear()

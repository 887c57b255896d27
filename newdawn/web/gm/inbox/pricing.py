"""The part of a ruling's form in which the GM prices a new cap or a special project."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from newdawn.core.schema import MAX_TEXT
from newdawn.economy.rules.proposals import payable_goods
from newdawn.engine.gm.edits import Edit
from newdawn.engine.gm.edits.fate import AddModifier
from newdawn.engine.gm.edits.forces import RaiseBatch
from newdawn.engine.gm.edits.land import RaiseStructure
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.engine.gm.edits.research import SetTechnology
from newdawn.engine.gm.edits.special_projects import ProjectTerms
from newdawn.engine.plot.rewards import PricedProject, Reward
from newdawn.engine.rulesets.new_caps import NewCap
from newdawn.engine.world import Nation
from newdawn.factions.rules.state import FreeAction, InventionKind
from newdawn.web.gm.console import Console
from newdawn.web.gm.edits.editing import EditForm, key_of
from newdawn.web.gm.forms import SchemaForm
from newdawn.web.ui.forms import Form
from newdawn.writing.markdown import to_plain

# The reward is a plot item, so the Plot page can give it any other edit.
REWARDS = (AddModifier, ChangeStocks, SetTechnology, RaiseStructure, RaiseBatch)

_LABELS = {
    "cap": {
        "summary": "Description",
        "host": "Works in",
        "max_level": "Highest level",
        "percents": "Effects, in percent",
        "amounts": "Effects, as amounts",
        "needs": "Materials",
        "requires": "Technology",
    },
    "project": {
        "text": "Description",
        "cost": "Monthly cost",
        "paused": "Wait for the player to start it",
        "flaw": "Hidden flaw",
        "overrun": "Months of overrun",
    },
    "reward": {"text": "What the faction reads when it is finished"},
}


class DecisionForm(Form):
    """It has no default, since the proposal fills the price in and must not be granted by a slip."""

    grant = forms.TypedChoiceField(
        label="The proposal",
        choices=[("yes", "Grant it, at the price that you set"), ("no", "Do not grant it")],
        coerce="yes".__eq__,
        widget=forms.RadioSelect,
        error_messages={"required": "Say whether you grant the proposal."},
    )


class Pricing:
    """The forms, and what they come to. An action that is no proposal can be priced too."""

    def __init__(self, console: Console, nation: Nation, action: FreeAction, sent: QueryDict | None) -> None:
        self.proposal, self._faction = action.proposal, nation.id
        optional: dict[str, Any] = {"use_required_attribute": False}
        self.decision = DecisionForm(sent, **optional) if action.proposal else None
        self.cap = SchemaForm(
            NewCap,
            sent,
            choices=NewCap.choices(console.rules),
            prefix="cap",
            initial=_proposed(action, "cap"),
            **optional,
        )
        self.project = SchemaForm(
            ProjectTerms,
            sent,
            choices={"cost": payable_goods(console.rules)},
            prefix="project",
            initial=_proposed(action, "project"),
            **optional,
        )
        self.reward = SchemaForm(Reward, sent, only=["text"], prefix="reward", **optional)
        for form in (self.cap, self.project, self.reward):
            for name, label in _LABELS[form.prefix or ""].items():
                form.fields[name].label = label
        rewards = (
            EditForm(console, kind, sent, nation=nation, prefix=f"reward-{key_of(kind)}", **optional)
            for kind in REWARDS
        )
        self.rewards = [form for form in rewards if form.is_usable]
        self.new_cap: NewCap | None = None
        self.edits: list[Edit] = []

    @property
    def forms(self) -> list[Form]:
        return [*filter(None, [self.decision]), self.cap, self.project, self.reward, *self.rewards]

    @property
    def has_project(self) -> bool:
        return self.project.is_filled or self.reward.is_filled or any(form.is_filled for form in self.rewards)

    def is_valid(self) -> bool:
        """Return whether all that is to be granted is sound, and set `new_cap` and `edits` from it."""
        judged: list[Form] = [*filter(None, [self.decision])]
        if self._is_granted("cap", is_filled=self.cap.is_filled):
            judged.append(self.cap)
            self.new_cap = self.cap.made()
        if self._is_granted("project", is_filled=self.has_project):
            filled = [form for form in self.rewards if form.is_filled]
            judged += [self.project, self.reward, *filled]
            terms, story = self.project.made(), self.reward.made()
            edits = tuple(edit for form in filled if (edit := form.made()))
            if terms and story:
                reward = story.model_copy(update={"edits": edits})
                self.edits = PricedProject(**dict(terms), reward=reward).edits_for(self._faction)
        for form in self.forms:
            if form not in judged:
                form.errors.clear()
        return not any(form.errors for form in judged)

    def _is_granted(self, kind: InventionKind, *, is_filled: bool) -> bool:
        if self.decision and self.proposal and self.proposal.kind == kind:
            return self.decision.is_valid() and bool(self.decision.cleaned_data["grant"])
        return is_filled


def _proposed(action: FreeAction, kind: InventionKind) -> dict[str, Any]:
    proposal = action.proposal
    if proposal is None or proposal.kind != kind:
        return {}
    # A proposal is Markdown, and what is granted is described in plain text.
    text = Truncator(to_plain(action.text)).chars(MAX_TEXT)
    return {
        "name": proposal.name,
        "summary": text,
        "text": text,
        "months": proposal.months,
        "cost": proposal.cost,
    }

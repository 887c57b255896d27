from typing import get_args

from django import forms
from django.http import QueryDict

from newdawn.accounts.models import User
from newdawn.core.schema import MAX_NAME
from newdawn.engine.scenario.shipped import SHIPPED
from newdawn.games.access import games_of
from newdawn.games.models import Seat
from newdawn.hosting.seats.tokens import TokenRequest
from newdawn.hosting.setup.practice import MAX_FACTIONS, Opponent, Practice
from newdawn.web.ui.forms import Form


class TokenForm(Form):
    name = forms.CharField(max_length=MAX_NAME, help_text="So that you can tell it from your others.")
    game = forms.ChoiceField(
        label="For",
        required=False,
        help_text="For a game that you play, it has your seat and no GM's powers.",
    )
    read_only = forms.BooleanField(
        required=False, help_text="It can read briefings and check orders, and can change nothing."
    )

    wanted: TokenRequest | None = None

    def __init__(self, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="token-%s")
        games = [(game.pk, game.name) for game in games_of(user, onlookers=True)]
        self.fields["game"].choices = [("", "All my games, and new practice games"), *games]  # type: ignore[attr-defined]

    def clean(self) -> None:
        self.wanted = self.build(TokenRequest, _filled_in(self))


class PracticeForm(Form):
    """The form for a practice game. Every field may be left out, so a lone button can start one."""

    name = forms.CharField(max_length=MAX_NAME, required=False, initial=Practice().name)
    nation = forms.CharField(
        label="Your nation's name", max_length=MAX_NAME, required=False, help_text="Blank for a made-up one."
    )
    scenario = forms.ChoiceField(label="World", required=False)
    factions = forms.IntegerField(
        min_value=2,
        max_value=MAX_FACTIONS,
        required=False,
        help_text=f"Blank for the scenario's own number, or {Practice().factions} on a generated map.",
    )
    opponents = forms.ChoiceField(
        choices=[("", "A mix"), *((name, name.title()) for name in get_args(Opponent))], required=False
    )
    difficulty = forms.ChoiceField(
        label="Their level",
        choices=Seat.Difficulty.choices,
        initial=Practice().difficulty,
        required=False,
        help_text="A higher level plays better, and gets no bonus.",
    )
    seed = forms.IntegerField(
        label="Map number",
        required=False,
        help_text="The same number gives the same map. Blank for a new one.",
    )

    practice: Practice | None = None

    def __init__(self, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="practice-%s")
        shipped = [(name, each.title) for name, each in SHIPPED.items()]
        own = user.scenarios.values_list("pk", "title")
        self.fields["scenario"].choices = [("", "A generated map"), *shipped, *own]  # type: ignore[attr-defined]

    def clean_opponents(self) -> list[str]:
        return [name] if (name := self.cleaned_data["opponents"]) else []

    def clean(self) -> None:
        self.practice = self.build(Practice, _filled_in(self))


def _filled_in(form: Form) -> dict[str, object]:
    return {name: value for name, value in form.cleaned_data.items() if value not in forms.Field.empty_values}

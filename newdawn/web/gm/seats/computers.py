"""The form on which a GM chooses the computer's strategy and level for each seat that has no player."""

from collections.abc import Iterator

from django import forms

from newdawn.autoplay.players import STRATEGIES
from newdawn.games.models import Seat
from newdawn.hosting.seats.computer_seats import ComputerChoice, choose_computers
from newdawn.web.gm.console import Console
from newdawn.web.ui.forms import Form


class ComputersForm(Form):
    def __init__(self, console: Console, *other_buttons: str) -> None:
        super().__init__(console.sent("computers", *other_buttons), prefix="computers")
        self._console = console
        self.seats = list(console.game.seats.filter(user=None, fallen=False))
        for seat in self.seats:
            strategies = dict.fromkeys([*STRATEGIES, *filter(None, [seat.computer])])
            # The hidden initial values let a stale page change only what its reader changed.
            self.fields[f"{seat.faction}-strategy"] = forms.ChoiceField(
                label=seat.name,
                choices=[("", "Free for a player"), *((each, each.capitalize()) for each in strategies)],
                initial=seat.computer,
                required=False,
                show_hidden_initial=True,
            )
            self.fields[f"{seat.faction}-difficulty"] = forms.ChoiceField(
                label="Level",
                choices=Seat.Difficulty.choices,
                initial=seat.difficulty,
                required=False,
                show_hidden_initial=True,
                widget=forms.Select({"aria-label": f"Level of {seat.name}"}),
            )

    def rows(self) -> Iterator[tuple[Seat, forms.BoundField, forms.BoundField]]:
        for seat in self.seats:
            yield seat, self[f"{seat.faction}-strategy"], self[f"{seat.faction}-difficulty"]

    def save(self) -> None:
        def chosen(field: forms.BoundField, stored: str) -> str:
            return self.cleaned_data[field.name] if field.name in changed else stored

        changed = {name for name in self.changed_data if self[name].html_name in self.data}
        choices = {
            seat.faction: ComputerChoice.model_validate(
                {
                    "strategy": chosen(strategy, seat.computer) or None,
                    "difficulty": chosen(level, seat.difficulty) or seat.difficulty,
                }
            )
            for seat, strategy, level in self.rows()
            if changed & {strategy.name, level.name}
        }
        if choices:
            choose_computers(self._console.game, choices, by=self._console.user)

"""One seat: who plays it, and the orders that it has saved."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.http import HttpResponse

from newdawn.autoplay.players import STRATEGIES
from newdawn.core.syntax import write_order
from newdawn.games.models import Seat
from newdawn.hosting.gm import read_log, review
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.seats import seating
from newdawn.hosting.seats.absences import CARETAKER
from newdawn.hosting.setup import naming
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.forms import NameField, UserField
from newdawn.web.ui.forms import Form


class PlayerForm(Form):
    user = UserField()
    bot = forms.BooleanField(required=False, label="It is a bot")


class CoPlayerForm(Form):
    user = UserField()


class ComputerForm(Form):
    strategy = forms.ChoiceField(
        choices=[(each, each.capitalize()) for each in (CARETAKER, *STRATEGIES)],
        help_text="A caretaker keeps the economy going and defends, and starts nothing.",
    )
    difficulty = forms.ChoiceField(
        label="Level",
        choices=Seat.Difficulty.choices,
        help_text="A higher level plays better, and gets no bonus.",
    )


class RenameForm(Form):
    name = NameField()


@lobby_view
def seat(console: Console, faction: str) -> HttpResponse:
    chosen, by = console.access.seat_of(faction), console.user
    read_log.note_seat(console.access, by, chosen)
    player = PlayerForm(console.sent("player"), prefix="player")
    sharer = CoPlayerForm(console.sent("share"), prefix="share")
    computer = ComputerForm(
        console.sent("computer"), initial={"strategy": chosen.computer, "difficulty": chosen.difficulty}
    )
    rename = RenameForm(console.sent("rename"), initial={"name": chosen.name})
    form = next((each for each in (player, sharer, computer, rename) if each.is_valid()), None)
    button = _buttons(console, chosen).get(console.pressed)
    if form or button:
        with console.attempt(form):
            if button:
                button(by=by)
            elif form is player:
                seating.seat_player(chosen, by=by, **player.cleaned_data)
            elif form is sharer:
                seating.add_co_player(chosen, by=by, **sharer.cleaned_data)
            elif form is computer:
                strategy, level = (computer.cleaned_data[name] for name in ("strategy", "difficulty"))
                seating.vacate(chosen, by=by, computer=strategy, difficulty=level)
            else:
                naming.found_faction(chosen, rename.cleaned_data["name"], by=by)
            return console.done("Done.")
    orders = saved_orders(console.turn, chosen) if console.game.started else []
    return console.render(
        "seat",
        tab="seats",
        seat=chosen,
        orders=[write_order(order) for order in orders],
        player=player,
        sharer=sharer,
        computer=computer,
        rename=rename,
    )


def _buttons(console: Console, seat: Seat) -> dict[str, Callable[..., object]]:
    return {
        "vacate": partial(seating.vacate, seat),
        "bot": partial(seating.mark_bot, seat, True),
        "person": partial(seating.mark_bot, seat, False),
        "clear": lambda by: review.clear_orders(console.named_turn, seat, by=by),
        **{
            f"unshare {each.pk}": partial(seating.remove_co_player, seat, each)
            for each in seat.co_players.all()
        },
    }

"""Who is in the game: applications, invitations, GMs, spectators and the referee."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone

from newdawn.games.access import seats_in_play
from newdawn.games.models import Application, Game, Invitation, Seat
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.seats.absences import missed_in_a_row
from newdawn.hosting.setup import new_game
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.forms import NameField, ProseField, UserField
from newdawn.web.gm.seats.computers import ComputersForm
from newdawn.web.ui.forms import Form

_ROLES: dict[str, Callable[..., None]] = {
    "spectator": seating.add_spectator,
    "gm": seating.add_gm,
    "referee": seating.name_referee,
}


class ListingForm(Form):
    name = NameField()
    description = ProseField(rows=3, required=False, help_text="What a player reads before joining.")
    admission = forms.ChoiceField(label="Who may join", choices=Game.Admission.choices)

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        super().__init__(data, initial={name: getattr(game, name) for name in self.base_fields})


class InviteForm(Form):
    role = forms.ChoiceField(label="Invite a", choices=Invitation.Role.choices)
    seat = forms.ModelChoiceField(Seat.objects.none(), required=False, empty_label="Any that is free")
    uses = forms.IntegerField(min_value=1, max_value=500, initial=1, label="How many people may use it")
    days = forms.IntegerField(
        min_value=1, max_value=366, initial=joining.INVITATION_DAYS, label="For how many days"
    )

    def __init__(self, console: Console) -> None:
        super().__init__(console.sent("invite"), prefix="invite")
        field = self.fields["seat"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = console.game.seats.all()


class AppointForm(Form):
    user = UserField()
    role = forms.ChoiceField(
        label="As",
        choices=[("spectator", "Spectator"), ("gm", "Co-GM"), ("referee", "Referee")],
        help_text="A co-GM sees every secret. The referee sees the rolls of a disputed month.",
    )


@lobby_view
def seats(console: Console) -> HttpResponse:
    game, by = console.game, console.user
    invite, appoint = InviteForm(console), AppointForm(console.sent("appoint"), prefix="appoint")
    listing = ListingForm(console.sent("listing"), game)
    computers = ComputersForm(console)
    form = next((each for each in (invite, appoint, listing, computers) if each.is_valid()), None)
    button = _buttons(console).get(console.pressed) if console.pressed else None
    if form or button:
        with console.attempt(form):
            if button:
                button(by=by)
            elif form is invite:
                joining.invite(
                    game, by=by, **invite.cleaned_data | {"role": Invitation.Role(invite["role"].data)}
                )
            elif form is computers:
                computers.save()
            elif form is appoint:
                _ROLES[appoint.cleaned_data["role"]](game, appoint.cleaned_data["user"], by=by)
            else:
                new_game.relist(game, by=by, **listing.cleaned_data)
            return console.done("Done.", "" if game.gms.contains(by) else reverse("games"))
    missed = missed_in_a_row(game)
    live = game.invitations.filter(uses_left__gt=0, expires__gt=timezone.now()).select_related("seat")
    return console.render(
        "seats",
        seats=[
            (each, missed[each])
            for each in seats_in_play(game).select_related("user").prefetch_related("co_players")
        ],
        applications=game.applications.filter(state=Application.State.PENDING).select_related("user"),
        greetings=game.applications.filter(state=Application.State.APPROVED)
        .exclude(message="")
        .select_related("user"),
        invitations=[
            (each, console.request.build_absolute_uri(reverse("invitation", args=[each.code])))
            for each in live
        ],
        invite=invite,
        appoint=appoint,
        listing=listing,
        computers=computers,
    )


def _buttons(console: Console) -> dict[str, Callable[..., object]]:
    """By value, those that the page has."""
    game = console.game
    buttons: dict[str, Callable[..., object]] = {
        f"unreferee {game.referee_id}": partial(seating.name_referee, game, None)
    }
    for application in game.applications.all():
        buttons[f"approve {application.pk}"] = partial(joining.approve, application)
        buttons[f"decline {application.pk}"] = partial(joining.decline, application)
    buttons |= {f"revoke {each.pk}": partial(joining.revoke, each) for each in game.invitations.all()}
    buttons |= {f"ungm {each.pk}": partial(seating.remove_gm, game, each) for each in game.gms.all()}
    return buttons | {
        f"unwatch {each.pk}": partial(seating.remove_spectator, game, each) for each in game.spectators.all()
    }

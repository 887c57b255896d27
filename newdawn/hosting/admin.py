"""Games in the Django admin. Each change goes through the service that the GM's console uses."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from newdawn.accounts.models import User
from newdawn.games.admin import ReadOnlyAdmin
from newdawn.games.models import Game, Seat
from newdawn.games.validators import validate_schedule
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import schedule
from newdawn.hosting.seats import seating
from newdawn.hosting.setup.new_game import relist
from newdawn.hosting.turns.cron import describe_cron, likely_slip

_REFUSAL = "newdawn.refusal"


class ChangesForm(forms.ModelForm[Any]):
    """A form that can tell which fields were changed on the page.

    The page sends back what it showed, so a field that was left alone undoes nobody's later change.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.base_fields:
            self.fields[name].show_hidden_initial = True


class GameForm(ChangesForm):
    meant = forms.BooleanField(required=False, label="Keep an unusual schedule")

    def clean(self) -> None:
        super().clean()
        cron = self.cleaned_data.get("schedule") if "schedule" in self.changed_data else None
        if not cron or self.cleaned_data.get("meant"):
            return
        try:
            validate_schedule(cron)
        except ValidationError:
            return  # The model's own validation comes next, and says why.
        if reason := likely_slip(cron):
            self.add_error("schedule", f"Should turns close {describe_cron(cron)}? {reason}")


class SeatInline(admin.TabularInline[Seat, Game]):
    model = Seat
    form = ChangesForm
    fields = ["faction", "name", "user", "co_players", "computer", "difficulty"]
    readonly_fields = ["faction", "name", "co_players", "computer", "difficulty"]
    autocomplete_fields = ["user"]
    can_delete = False
    max_num = 0


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["name", "id", "schedule", "zone", "review", "runs_when_ready", "created"]
    search_fields = ["name", "id"]
    form = GameForm
    fields = ["name", "gms", "schedule", "meant", "interval", "zone", "review", "runs_when_ready"]
    autocomplete_fields = ["gms"]
    inlines = [SeatInline]
    has_change_permission = admin.ModelAdmin.has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Refuse to filter by the set-up, which would give away the map's seed."""
        return not lookup.startswith("setup") and super().lookup_allowed(lookup, value, request)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Show or save the form. A refusal rolls back the whole save, and is then shown as the form's
        error.
        """
        try:
            return super().changeform_view(request, *args, **kwargs)
        except RefusedError as refusal:
            request.META[_REFUSAL] = str(refusal)
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> type[forms.ModelForm[Any]]:
        class Refused(GameForm):
            def clean(self) -> None:
                raise ValidationError(request.META[_REFUSAL])

        form = Refused if _REFUSAL in request.META else GameForm
        return super().get_form(request, *args, **kwargs | {"form": form})

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        by, changed = _operator(request), {name: form.cleaned_data[name] for name in form.changed_data}
        if "name" in changed:
            relist(obj, name=obj.name, description=obj.description, admission=obj.admission, by=by)
        if "gms" in changed:
            _set_gms(obj, set(changed["gms"]), by)
        schedule.set_pace(obj, changed, by=by)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        for formset in formsets:
            _reseat({seat.pk: seat.user for seat in formset.save(commit=False)}, _operator(request))


def _operator(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _set_gms(game: Game, wanted: set[User], by: User) -> None:
    present = set(game.gms.all())
    for user in sorted(wanted - present, key=str):
        seating.add_gm(game, user, by=by)
    for user in sorted(present - wanted, key=str):
        seating.remove_gm(game, user, by=by)


def _reseat(wanted: dict[int, User | None], by: User) -> None:
    seats = [seat for seat in Seat.objects.filter(pk__in=wanted) if seat.user != wanted[seat.pk]]
    for seat in seats:
        # A player who moves leaves their seat first, as nobody may hold two.
        if seat.user and (wanted[seat.pk] is None or seat.user in wanted.values()):
            seating.vacate(seat, by=by)
    for seat in seats:
        if user := wanted[seat.pk]:
            seating.seat_player(seat, user, by=by)

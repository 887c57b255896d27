from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from newdawn.games.models import Game, Seat, Token, Turn


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class SeatInline(admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["faction", "name", "user", "computer"]
    readonly_fields = ["faction", "name", "computer"]
    autocomplete_fields = ["user"]
    can_delete = False
    max_num = 0


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    """The operator may change who runs and plays a game, and its pace from the next turn on."""

    list_display = ["name", "id", "schedule", "zone", "review", "runs_when_ready", "created"]
    search_fields = ["name", "id"]
    fields = ["name", "gms", "schedule", "zone", "review", "runs_when_ready"]
    autocomplete_fields = ["gms"]
    inlines = [SeatInline]
    has_change_permission = admin.ModelAdmin.has_change_permission

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        # Emptied first, or a player who moves would hold two seats for a moment.
        Seat.objects.filter(pk__in=[row.instance.pk for row in formset if row.has_changed()]).update(
            user=None
        )
        super().save_formset(request, form, formset, change)


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin):
    list_display = ["id", "game", "number", "state", "deadline", "attempt"]
    list_filter = ["state", "game"]
    exclude = ["start", "result"]


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    """To revoke a token, delete it."""

    list_display = ["user", "game", "seat", "read_only", "created"]
    list_filter = ["game", "read_only"]
    list_select_related = ["user", "game", "seat"]
    has_delete_permission = admin.ModelAdmin.has_delete_permission

from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar, Literal, Self, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from newdawn.core.calendar import Calendar
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.validators import validate_schedule, validate_zone

if TYPE_CHECKING:
    from newdawn.accounts.models import User
    from newdawn.games.models.turn import Turn

_SPAN = [MinValueValidator(timedelta(minutes=1)), MaxValueValidator(timedelta(days=366))]


class Game(models.Model):
    """One game and its settings. Until it starts it waits in the lobby, with seats and no turn."""

    class Admission(models.TextChoices):
        INVITATION = "invitation", "By invitation only"
        APPLICATION = "application", "Listed in the lobby, and a GM approves each player"
        OPEN = "open", "Listed in the lobby, and anyone may take a free seat"

    class Absence(models.TextChoices):
        COMPUTER = "computer", "The caretaker plays until the player is back"
        TELL_GMS = "vacate", "The same, and tell me, so that I can look for another player"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=80)
    description = models.TextField(max_length=4000, blank=True)
    admission = models.CharField(max_length=12, choices=Admission, default=Admission.INVITATION)
    sandbox = models.BooleanField(default=False, help_text="One user's private practice game.")
    lessons = models.BooleanField(default=False, help_text="Its first year teaches its one player the game.")

    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        "games_created",
        null=True,
        blank=True,
        help_text="Whose limits it counts against.",
    )
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="games_run", verbose_name="GMs")
    spectators = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="games_watched", blank=True)
    referee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "games_refereed", null=True, blank=True
    )

    setup = models.JSONField(default=dict, blank=True, help_text="What the opening world is made from.")

    schedule = models.CharField(
        max_length=100,
        blank=True,
        validators=[validate_schedule],
        help_text="Deadlines, as a cron expression. With no interval either, the GM runs each turn.",
    )
    interval = models.DurationField(null=True, blank=True, validators=_SPAN)
    zone = models.CharField(max_length=64, default="UTC", validators=[validate_zone])
    skipped = models.JSONField(default=list, blank=True, help_text="Local dates that have no deadline.")
    grace = models.DurationField(
        null=True, blank=True, validators=_SPAN, help_text="How long past a deadline to wait for orders."
    )
    paused = models.DateTimeField(null=True, blank=True, help_text="Since when.")
    runs_when_ready = models.BooleanField(default=False, help_text="Run a turn once every player is ready.")
    review = models.BooleanField(default=False, help_text="Hold each result until a GM publishes it.")
    review_limit = models.DurationField(
        null=True, blank=True, validators=_SPAN, help_text="How long until a held result publishes itself."
    )
    absence_limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text="How many turns in a row a player may miss before being marked as away.",
    )
    absence = models.CharField(max_length=10, choices=Absence, default=Absence.COMPUTER)

    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True, blank=True)
    unsealed = models.DateTimeField(
        null=True, blank=True, help_text="When its secrets were opened, for good."
    )

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.schedule and self.interval:
            raise ValidationError("A game has set days or an interval, not both.")

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.setup.get("first_month", 1), self.setup.get("first_year", 1))

    def current_turn(self) -> "Turn":
        """Return a started game's one current turn. The revision that it starts from is the game's head."""
        return self.turns.current().get()


class SeatQuerySet(models.QuerySet["Seat"]):
    def played_by(self, user: "User") -> Self:
        return self.filter(models.Q(user=user) | models.Q(pk__in=user.shared_seats.values("pk")))

    def free(self) -> Self:
        """Keep the seats that a new player may take."""
        return self.filter(user=None, computer="", fallen=False)

    def awaited(self) -> Self:
        """Keep the seats whose orders a turn waits for."""
        return self.filter(fallen=False).exclude(user=None).exclude(away=Seat.Away.CARETAKER)


class PlayableSeats(models.Manager["Seat"]):
    def get_queryset(self) -> SeatQuerySet:
        return SeatQuerySet(self.model, using=self._db).filter(kind=Seat.Kind.PLAYABLE)

    def played_by(self, user: "User") -> SeatQuerySet:
        return self.get_queryset().played_by(user)

    def free(self) -> SeatQuerySet:
        return self.get_queryset().free()

    def awaited(self) -> SeatQuerySet:
        return self.get_queryset().awaited()


class Seat(models.Model):
    """Who gives a faction's orders. Every faction has one, and `game.seats` holds those meant for players."""

    class Kind(models.TextChoices):
        PLAYABLE = "playable"
        EXTRA = "extra", "Scavengers, rebels or a minor faction"
        GONE = "gone", "Its faction was undone or rolled back"

    class Away(models.TextChoices):
        NO = "", "Its player is not away"
        CARETAKER = "caretaker", "The caretaker plays it"
        DEPUTY = "deputy", "A deputy plays it"

    class Difficulty(models.TextChoices):
        EASY = "easy"
        NORMAL = "normal"
        HARD = "hard"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    faction = models.CharField(max_length=16, help_text="The faction's id in the world.")
    name = models.CharField(max_length=80, help_text="The faction's name.")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.PLAYABLE)
    fallen = models.BooleanField(default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "seats", null=True, blank=True)
    co_players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_seats", blank=True)
    bot = models.BooleanField(default=False, help_text="Its user is a program.")
    since = models.PositiveIntegerField(default=0, help_text="The turn in which its user took it.")
    computer = models.CharField(max_length=32, blank=True, help_text="The strategy that plays it for nobody.")
    difficulty = models.CharField(
        max_length=6, choices=Difficulty, default=Difficulty.NORMAL, help_text="How well that strategy plays."
    )
    team = models.CharField(
        max_length=80, blank=True, default="", help_text="The name of its faction's team."
    )
    won = models.BooleanField(default=False, help_text="The game's verdict names its faction as a winner.")

    away = models.CharField(max_length=10, choices=Away, blank=True, default=Away.NO)
    away_until = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Null if its user is away for having missed turns."
    )
    deputy = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        "seats_as_deputy",
        null=True,
        blank=True,
        help_text="Who has been asked to play it meanwhile. One who agrees is a co-player for that time.",
    )
    deputy_reads_messages = models.BooleanField(default=False)
    past_deputies = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)

    objects: ClassVar[PlayableSeats] = PlayableSeats()
    every: ClassVar[models.Manager["Seat"]] = models.Manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "faction"], name="one_seat_per_faction"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def players(self) -> list["User"]:
        """The seat's holder, and then its co-players."""
        return [self.user, *self.co_players.all()] if self.user else []

    @property
    def level(self) -> Literal["easy", "normal", "hard"] | None:
        """The difficulty of the strategy that plays it, if one does."""
        return cast('Literal["easy", "normal", "hard"]', self.difficulty) if self.computer else None

    @property
    def is_awaited(self) -> bool:
        return bool(self.user_id) and not self.fallen and self.away != Seat.Away.CARETAKER

    def has_deputy(self, user: "User") -> bool:
        return self.away == Seat.Away.DEPUTY and self.deputy_id == user.pk

    def shows_messages_to(self, user: "User") -> bool:
        """Whether one who may see this seat may also read and write its private messages."""
        return self.deputy_reads_messages or not self.has_deputy(user)

"""The GM's own dice: rolling by hand, overriding a roll, and revealing one."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from newdawn.accounts.models import User
from newdawn.core.checks import judge
from newdawn.core.dice import BATTLES, MAX_SIDES, SEALED, Roll, faces
from newdawn.core.lookup import find
from newdawn.core.schema import Name, Prose, Schema
from newdawn.core.wording import counted
from newdawn.games.access import seats_in_play
from newdawn.games.locking import locked
from newdawn.games.models import Game, HandRoll, Seat, Turn
from newdawn.hosting.errors import RefusedError, require_current, require_state
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.notify.webhook_queue import queue_roll
from newdawn.hosting.store.briefings import require_standing
from newdawn.hosting.store.revisions import rolls_of
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.lifecycle import begin_attempt

MAX_DICE = 100

RollKey = Annotated[str, StringConstraints(pattern=r"^[ -~]+$", max_length=1000)]

_NOTATION = re.compile(r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,4})?")


def _notation(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = "".join(value.lower().split()).replace("\N{MINUS SIGN}", "-").replace("d%", "d100")
    match = _NOTATION.fullmatch(text)
    if not match or not 1 <= int(match[1] or 1) <= MAX_DICE or not 2 <= int(match[2]) <= MAX_SIDES:
        raise ValueError(f"Write dice like 3d6 or d20+2: up to {MAX_DICE} of 2 to {MAX_SIDES} sides")
    return text


class Throw(Schema):
    dice: Annotated[str, BeforeValidator(_notation)]
    """Such as `3d6`, `d100` or `2d6+1`."""
    purpose: Prose
    target: Annotated[int, Field(strict=True, ge=-10_000, le=100_000)] | None = None
    """It succeeds at or under this. Plain 3d6 is judged as a check, with criticals."""
    audience: Literal["secret", "whispered", "public"] = "secret"
    faction: Name | None = None
    """Who hears a whisper, or whom the roll concerns."""

    @model_validator(mode="after")
    def _has_a_hearer(self) -> Self:
        if self.audience == "whispered" and self.faction is None:
            raise ValueError("Name the faction that hears the whisper")
        return self


class Overriding(Schema):
    """A change to one roll of a held result.

    Give `dice` or, for a check, the `result` that is wanted. With neither, an override is withdrawn.
    """

    stream: RollKey
    key: RollKey
    dice: Annotated[tuple[Annotated[int, Field(strict=True)], ...], Field(max_length=MAX_DICE)] = ()
    result: Literal["critical success", "success", "failure", "critical failure"] | None = None
    reason: Prose
    """Shown beside the roll to whoever may see that roll."""


class Revealing(Schema):
    stream: RollKey
    key: RollKey
    faction: Name | None = None
    """Who is shown it. By default, everyone."""


def roll_by_hand(turn: Turn, throw: Throw, *, by: User) -> HandRoll:
    """Roll dice for the GM: in secret, whispered to one faction, or in public.

    Each stream numbers its own rolls, so no gap tells a player of a roll that was not for them.
    """
    with locked(turn) as turn:
        require_current(turn, otherwise="dice are rolled in the current turn")
        seat = seat_called(turn.game, throw.faction)
        hearer = seat.faction if seat else ""
        name = {"public": BATTLES, "whispered": hearer, "secret": SEALED}[throw.audience]
        stream = turn.streams.filter(name=name).first() or turn.streams.get(name=SEALED)
        key = f"hand/{turn.hand_rolls.filter(stream=stream.name).count() + 1}"
        match = _NOTATION.fullmatch(throw.dice)
        assert match is not None
        thrown = turn.hand_rolls.create(
            stream=stream.name,
            key=key,
            sides=int(match[2]),
            dice=list(faces(bytes(stream.seed), key, int(match[1] or 1), int(match[2]))),
            modifier=int(match[3] or 0),
            target=throw.target,
            purpose=throw.purpose,
            audience=throw.audience,
            seat=seat,
            author=by,
        )
        record(turn.game, by, Kind.DICE, f"Rolled by hand ({throw.audience}). {thrown}")
        if throw.audience == "public":
            announce(turn.game, str(thrown), title="The GM rolls")
            queue_roll(turn.game, "The GM rolls", str(thrown))
        elif throw.audience == "whispered" and seat:
            announce(turn.game, str(thrown), seats=[seat], title="The GM rolls, for your ears only")
    return thrown


def override(turn: Turn, wanted: Overriding, *, by: User) -> Turn:
    """Override a roll, or withdraw an override, and have the held month resolved again.

    Every other roll shows the dice that it did.
    """
    with locked(turn) as turn:
        require_state(turn, Turn.State.REVIEW, otherwise="only a held result's rolls can be overridden")
        if wanted.dice or wanted.result:
            roll = _roll_in(turn, wanted.stream, wanted.key)
            dice = _dice_for(roll, wanted)
            turn.overrides.update_or_create(
                stream=roll.stream,
                key=roll.key,
                defaults={"dice": dice, "reason": wanted.reason, "author": by},
            )
            done = f"Overrode {roll.purpose}: {_faces(dice)} in place of {_faces(roll.dice)}."
        elif turn.overrides.filter(stream=wanted.stream, key=wanted.key).delete()[0]:
            done = f"Withdrew the override of {wanted.key}."
        else:
            raise RefusedError("Give the dice or the result that is to count.")
        record(turn.game, by, Kind.DICE, f"{done} Reason: {wanted.reason}")
        begin_attempt(turn)
    return turn


def reveal(turn: Turn, wanted: Revealing, *, by: User) -> None:
    with locked(turn) as turn:
        require_standing(turn)
        seat = seat_called(turn.game, wanted.faction)
        if thrown := turn.hand_rolls.filter(stream=wanted.stream, key=wanted.key).first():
            text = str(thrown)
        else:
            require_state(
                turn, Turn.State.PUBLISHED, otherwise="its rolls can be revealed once it is published"
            )
            text = describe_roll(_roll_in(turn, wanted.stream, wanted.key))
        turn.reveals.create(seat=seat, stream=wanted.stream, key=wanted.key, text=text)
        record(turn.game, by, Kind.DICE, f"Revealed to {seat.name if seat else 'everyone'}: {text}")
        title = f"A roll of {turn.date} is revealed"
        announce(turn.game, text, seats=[seat] if seat else None, title=title)
        if seat is None:
            queue_roll(turn.game, title, text)


def describe_roll(roll: Roll) -> str:
    text = f"{roll.purpose}: {len(roll.dice)}d{roll.sides} showed {_faces(roll.dice)}"
    if roll.override:
        text += f", and the GM made it {_faces(roll.override)}"
    return text + (f", against {roll.target.value}: {roll.result}." if roll.target else ".")


def seat_called(game: Game, faction: str | None) -> Seat | None:
    if faction is None:
        return None
    if seat := find({each.faction: each for each in seats_in_play(game)}, faction):
        return seat
    raise RefusedError(f"There is no faction {faction}.")


def _roll_in(turn: Turn, stream: str, key: str) -> Roll:
    for roll in rolls_of(turn.result_id, [stream]) if turn.result_id else ():
        if roll.key == key:
            return roll
    raise RefusedError(f"This month has no roll {key} in the stream {stream}.")


def _dice_for(roll: Roll, wanted: Overriding) -> tuple[int, ...]:
    if wanted.dice:
        if len(wanted.dice) != len(roll.dice) or not all(1 <= face <= roll.sides for face in wanted.dice):
            raise RefusedError(
                f"This roll takes {counted(len(roll.dice), 'die,', 'dice, each')} from 1 to {roll.sides}."
            )
        return wanted.dice
    if roll.target is None or (len(roll.dice), roll.sides) != (3, 6):
        raise RefusedError("This roll is not a 3d6 check, so give its dice.")
    fitting = [total for total in range(3, 19) if judge(roll.target.value, total).result == wanted.result]
    if not fitting:
        raise RefusedError(f"No dice give a plain {wanted.result} against {roll.target.value}.")
    total = min(fitting, key=lambda each: abs(each - sum(roll.dice)))
    return tuple((total + die) // 3 for die in range(3))


def _faces(dice: tuple[int, ...]) -> str:
    return ", ".join(map(str, dice))

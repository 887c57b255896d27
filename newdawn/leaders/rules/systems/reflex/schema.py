"""Reflex's part of the ruleset."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from newdawn.core.schema import Count, Key, Name, Positive, Schema
from newdawn.leaders.rules.systems.tables import Entry, Few, Margins, Some, SystemRules, Ware, dangling

Band = Literal["personal", "gunfighting", "cqb", "tight", "medium", "open", "sniping"]
BANDS: tuple[Band, ...] = get_args(Band)
Location = Literal["head", "torso", "arms", "legs"]
Aspect = Literal["force", "luck"]
Speed = tuple[Some, Some, Some]
"""The ticks that a hip, a snap and an aimed shot take."""

NERVES = ("cuf", "ooda")


class Image(Schema):
    aspect: Aspect
    bonus: Some
    culture: Key | None = None
    """Only an observer who shares it is impressed."""
    survival_points: Few = 0


class Firearm(Ware):
    type: Name
    caliber: Name
    capacity: Positive
    action: Literal["bolt", "lever", "semi", "automatic"]
    rof: Annotated[tuple[Some, ...], Field(min_length=1)]
    """Rounds a shot: 1 is S, and 4 is B4."""
    damage: Few
    penetration: tuple[Some, Some]
    """Within its optimum range, and beyond. Stage I knows only the first."""
    range: tuple[Band, Band]
    """Optimum and maximum."""
    by_band: dict[Band, tuple[Few, Some]] = {}
    """Stage III's damage and penetration. A band that is left out is as in Stage II."""
    speed: Speed
    recoil: Few
    folded_speed: Speed | None = None
    folded_recoil: Few | None = None
    bulk: Few
    grams: Count
    barter_value: Count
    street_price: Count
    tracer: bool = False
    explosive: bool = False
    durability: Few = 7
    reliability: Few = 0
    """Added to Durability against breakdowns."""
    scarcity: Some = 1
    """Multiplies the price of spare parts."""
    image: Image | None = None


class Armor(Ware):
    protection: dict[Location, Few]
    grams: Count


class Rating(Entry):
    points: Some


class Load(Entry):
    percent: Count
    """Of carrying capacity, at most."""
    initiative: Some


class LifePath(Entry):
    military: bool = False
    years: Some
    requires: dict[Key, Some] = {}
    """The least of each attribute."""
    after: tuple[Key, ...] = ()
    """One of these must have come first."""
    repeatable: bool = True
    skills: dict[Key, Some] = {}
    attributes: dict[Key, Some] = {}
    reputation: dict[Aspect, Some] = {}
    culture: Key | None = None


class Threats(Schema):
    """How many threat conditions each thing counts as."""

    fighting: Few
    under_fire: Few
    ambushed: Few
    outnumbered: Few
    explosion: Few
    unarmed: Few
    comrade_down: Few
    wound_level: Few


class Ticks(Schema):
    move: Some
    reload: Some
    strike: Some
    cower: Some
    pressing: Few
    """Initiative gained by pressing against a side that holds."""


class ReflexRules(SystemRules):
    ATTRIBUTES = {
        "awa": "Awareness (AWA)",
        "cdn": "Coordination (CDN)",
        "fit": "Fitness (FIT)",
        "mus": "Muscle (MUS)",
        "cog": "Cognition (COG)",
        "edu": "Education (EDU)",
        "per": "Personality (PER)",
        "res": "Resolve (RES)",
        "cuf": "Coolness Under Fire (CUF)",
        "ooda": "Observe-Orient-Decide-Act (OODA)",
    }
    NAMED_SKILLS = ("firearms", "hand_to_hand", "intimidation", "medicine")

    stage: Literal[1, 2, 3]
    """How much detail firearms have."""
    margins: Margins
    ratings: Annotated[tuple[Rating, ...], Field(min_length=1, max_length=6)]
    """The first rolls one die, and each after it one more."""
    hours_per_point: Positive
    phases: tuple[Some, Some, Some]
    """In the life of a poor, an ordinary and a seasoned character."""
    upbringing: dict[Key, Some]
    """The skill points that everyone has at 18."""
    life_paths: dict[Key, LifePath]
    firearms: dict[Key, Firearm]
    armor: dict[Key, Armor]
    spare_parts: Count
    bands: dict[Band, Positive]
    """Where each ends, in metres."""
    loads: Annotated[tuple[Load, ...], Field(min_length=1)]
    ticks: Ticks
    threats: Threats
    semi_automatic_rounds: Some
    """What such a weapon fires to suppress."""
    spacing: Positive
    """Between those who share cover, in centimetres."""
    healing_days: tuple[Positive, Positive, Positive, Positive]
    """To mend a slight, moderate, serious and critical wound by one level, at rest and with FIT 7."""

    def shelves(self) -> list[Mapping[str, Ware]]:
        return [self.firearms, self.armor]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from dangling("bands", "entry for the band", BANDS, self.bands)
        yield from dangling("upbringing", "skill", self.upbringing, self.skills)
        for key, task in self.tasks.items():
            if task.skill and task.attribute in NERVES:
                yield f"tasks.{key}: CUF and OODA never enter a skill check"
        for key, path in self.life_paths.items():
            place = f"life_paths.{key}"
            yield from dangling(place, "attribute", [*path.requires, *path.attributes], self.ATTRIBUTES)
            yield from dangling(place, "skill", path.skills, self.skills)
            yield from dangling(place, "life path", path.after, self.life_paths)

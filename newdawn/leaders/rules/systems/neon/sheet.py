"""A Neon Twilight character sheet."""

from collections.abc import Iterator

from newdawn.leaders.rules.systems.character import Row, Section
from newdawn.leaders.rules.systems.neon.character import (
    CATEGORIES,
    NeonCharacter,
    bands,
    category,
    healing_rate,
    health,
    max_load,
    wound_penalty,
)
from newdawn.leaders.rules.systems.neon.schema import NeonRules


def _points(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def _health(who: NeonCharacter, rules: NeonRules) -> list[Row]:
    full = health(who, rules)
    return [
        Row("Health", full, " / ".join(map(str, bands(full)))),
        Row("Physical damage", _points(who.physical), CATEGORIES[category(who.physical, full)]),
        Row("Stun damage", _points(who.stun), CATEGORIES[category(who.stun, full)]),
        Row("Penalty", -wound_penalty(who, rules), "The worse of the two"),
        Row("Healing", _points(healing_rate(who, rules)), "A day, or an hour for Stun"),
    ]


def _nature(who: NeonCharacter, rules: NeonRules) -> Iterator[Row]:
    if who.flaw:
        yield Row("Flaw", rules.flaws[who.flaw].name, "It has the better of them" * who.lapsed)
    for audience, impression in sorted(who.impressions.items()):
        yield Row(f"With {audience}", f"{impression:+}", "First impression")


def _gear(who: NeonCharacter, rules: NeonRules) -> Iterator[Row]:
    yield Row("Greatest load", f"{max_load(who)} kg")
    if who.weapon:
        weapon = rules.weapons[who.weapon]
        kind = "Stun" if weapon.stun else "Physical"
        yield Row(weapon.name, weapon.damage, f"{kind}, {weapon.accuracy:+} to hit, {weapon.metres} m")
    if who.armor:
        yield Row(rules.armor[who.armor].name, rules.armor[who.armor].protection, "Added to Toughness")


def sheet(who: NeonCharacter, rules: NeonRules) -> list[Section]:
    skills = [Row(each.name, who.skills[key]) for key, each in rules.skills.items() if who.skills.get(key)]
    return [
        Section(
            "Attributes", [Row(name, f"{who.attributes[key]:+}") for key, name in rules.ATTRIBUTES.items()]
        ),
        Section("Health", _health(who, rules)),
        Section("Skills", skills),
        Section("Nature", list(_nature(who, rules))),
        Section("Gear", list(_gear(who, rules))),
    ]

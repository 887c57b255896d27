"""A Traveller character sheet."""

from collections.abc import Iterator

from newdawn.leaders.rules.systems.character import Row, Section
from newdawn.leaders.rules.systems.traveller.character import (
    TravellerCharacter,
    demeanour,
    luck_label,
    sanity_label,
)
from newdawn.leaders.rules.systems.traveller.experience import next_level
from newdawn.leaders.rules.systems.traveller.schema import TravellerRules, Weapon


def _characteristics(who: TravellerCharacter, rules: TravellerRules) -> Iterator[Row]:
    labels = {"san": sanity_label(who.now("san")), "luck": luck_label(who.now("luck"))}
    for key, name in rules.ATTRIBUTES.items():
        now, full = who.now(key), who.attributes[key]
        note = ", ".join(filter(None, [f"DM{who.dm(key):+}", labels.get(key)]))
        yield Row(name, now if now == full else f"{now} of {full}", note)


def _condition(who: TravellerCharacter, rules: TravellerRules) -> Iterator[Row]:
    yield Row("Fatigue", who.fatigue, "Unconscious" if who.collapsed else "Fatigued, DM-2" * who.fatigued)
    yield Row("Rads", who.rads, f"A drug will absorb {who.shielded} more" * bool(who.shielded))
    if who.needs_surgery:
        yield Row("Wounds", "Serious", "Needs surgery")
    if who.diseased:
        yield Row("Disease", "DM-1")
    if manner := demeanour(who, rules):
        yield Row("Manner", manner)
    yield from (Row("Quirk", each) for each in who.quirks)
    yield from (Row("Scar", each) for each in who.scars)


def _skills(who: TravellerCharacter, rules: TravellerRules) -> Iterator[Row]:
    yield from (Row(each.name, who.skills[key]) for key, each in rules.skills.items() if key in who.skills)
    if who.studying and (sought := next_level(who, who.studying, rules)) < len(rules.level_costs):
        earned = f"{who.hours // rules.hours_per_xp} of {rules.level_costs[sought]} XP"
        yield Row("Experience", earned, f"Toward {rules.skills[who.studying].name} {sought}")


def weapon_row(weapon: Weapon) -> Row:
    bands = ", ".join(f"{band.replace('_', ' ')} {dm:+}" for band, dm in weapon.bands.items())
    notes = [f"Base range {weapon.base_range} m", bands.capitalize(), *weapon.traits]
    notes += [f"Magazine {weapon.magazine}"] * bool(weapon.magazine)
    dice = f"{weapon.dice}D{weapon.plus:+}".removesuffix("+0") if weapon.dice else "None"
    return Row(weapon.name, dice, ". ".join(notes))


def _gear(who: TravellerCharacter, rules: TravellerRules) -> Iterator[Row]:
    if who.weapon:
        yield weapon_row(rules.weapons[who.weapon])
    if who.armor:
        armor = rules.armor[who.armor]
        figures = f"TL{armor.tl}, {armor.rad} rads, {armor.kg} kg, Cr{armor.credits:,}"
        yield Row(armor.name, f"AV +{armor.av}", ". ".join([figures, *armor.traits]))
        yield from (weapon_row(rules.weapons[key]) for key in armor.weapons)
    wares = {key: ware for shelf in rules.shelves() for key, ware in shelf.items()}
    yield from (Row(wares[key].name, f"x{count}") for key, count in sorted(who.pack.items()))


def sheet(who: TravellerCharacter, rules: TravellerRules) -> list[Section]:
    return [
        Section("Characteristics", list(_characteristics(who, rules))),
        Section("Skills", list(_skills(who, rules))),
        Section("Condition", list(_condition(who, rules))),
        Section("Weaponry, armor and equipment", list(_gear(who, rules))),
    ]

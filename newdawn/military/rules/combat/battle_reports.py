"""Writing up a battle or an overrun: in full for the GM, and for each side as it saw it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from newdawn.military.rules.appearance import appearance_of, formal_name
from newdawn.military.rules.combat.fighter import Fighter
from newdawn.military.rules.combat.record import BattleReport, Belligerent, Silence, rounds_seen
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.theatre import Post, Theatre


def belligerent(
    fighter: Fighter, post: Post, abandoned: int = 0, passengers: int = 0, silent: Silence | None = None
) -> Belligerent:
    """A fighter's line in the full report."""
    return Belligerent(
        fighter.tag,
        fighter.faction,
        fighter.id,
        post.military.nation.research.designs[post.force.design].name,
        LAYERS[fighter.layer],
        fighter.engaged,
        fighter.disabled,
        fighter.destroyed,
        fighter.burnt,
        fighter.fate,
        abandoned,
        passengers,
        silent,
        appearance_of(fighter.specs),
    )


def file_reports(
    theatre: Theatre, full: BattleReport, fighters: Sequence[Fighter], flaws: Mapping[str, list[str]]
) -> None:
    """Gives the GM the full report, and each side its part. `flaws` are those that each has found."""
    theatre.battles.append(replace(full, flaws_found=[flaw for key in sorted(flaws) for flaw in flaws[key]]))
    for faction in sorted({fighter.faction for fighter in fighters}):
        report = _as_seen_by(faction, full, fighters, theatre)
        theatre.militaries[faction].battles.append(replace(report, flaws_found=flaws.get(faction, [])))


def _as_seen_by(
    viewer: str, full: BattleReport, fighters: Iterable[Fighter], theatre: Theatre
) -> BattleReport:
    seen = {fighter.tag: fighter for fighter in fighters if viewer in fighter.seen_by}
    known = {fighter.faction for fighter in seen.values()}
    return replace(
        full,
        # Whoever is overrun is always told by whom.
        victors=[faction for faction in full.victors if faction in known or full.overrun],
        belligerents=[
            each if each.faction == viewer else _from_outside(each, seen[each.tag], theatre)
            for each in full.belligerents
            if each.tag in seen
        ],
        rounds=rounds_seen(
            full.rounds, seen.keys(), {tag for tag, fighter in seen.items() if fighter.faction == viewer}
        ),
    )


def _from_outside(line: Belligerent, fighter: Fighter, theatre: Theatre) -> Belligerent:
    """Built afresh, so that a new field is its owner's alone unless it is named here."""
    return Belligerent(
        line.tag,
        line.faction,
        None,
        formal_name(appearance_of(fighter.specs), theatre.rules),
        line.layer,
        line.units,
        line.disabled,
        line.destroyed,
        line.burnt,
        line.fate,
        appearance=line.appearance,
    )

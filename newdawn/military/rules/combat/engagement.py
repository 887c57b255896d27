"""Battles on the map: who fights in each hex, and what it does to them."""

from collections.abc import Mapping

from newdawn.economy.rules.state import Structure
from newdawn.military.rules.combat.aftermath import apply_aftermath
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.battle_reports import belligerent, file_reports
from newdawn.military.rules.combat.causes import losses_in_words, why_it_left, why_undecided
from newdawn.military.rules.combat.fighter import Field, Fighter
from newdawn.military.rules.combat.losses import damage_in_words, leave_wrecks, raze, sink_excess_cargo
from newdawn.military.rules.combat.record import BattleReport, Departure, losses_of, result_for
from newdawn.military.rules.duties.bombardment import bombard_structures, with_ships_ashore
from newdawn.military.rules.movement.marching import bring_cargo
from newdawn.military.rules.movement.retreat import occupiers_of, refuge_for
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military, Post, Theatre, fighter_for
from newdawn.research.rules.discoveries import Occasion, reveal
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.history import Toll
from newdawn.research.rules.stats import DesignStat
from newdawn.research.rules.trials import bearing, note_trial


def fight_battles(theatre: Theatre) -> None:
    """Fights a battle in every hex where enemies meet.

    Positions are fixed first, so no batch fights twice.
    """
    standing = theatre.posts()
    posts = with_ships_ashore(theatre, standing)
    if fields := [field for label, there in sorted(posts.items()) if (field := theatre.field(label, there))]:
        _fight(theatre, fields, posts, occupiers_of(standing))
    for military in theatre.militaries.values():
        bring_cargo(military)
        military.note_flaws_found()
    bombard_structures(theatre)


def _fight(
    theatre: Theatre, fields: list[Field], posts: Mapping[str, list[Post]], occupiers: Mapping[str, set[str]]
) -> None:
    for meeting in fields:
        there = [post for post in posts[meeting.hex] if meeting.enemies[post.military.nation.id]]
        field = Field(
            meeting.hex, meeting.landscape, {key: foes for key, foes in meeting.enemies.items() if foes}
        )
        if theatre.would_fight(there, field):
            _Engagement(theatre, field, there, occupiers).fight()


class _Engagement:
    def __init__(
        self, theatre: Theatre, field: Field, posts: list[Post], occupiers: Mapping[str, set[str]]
    ) -> None:
        """Fighters get their true stats: in battle every flaw bites."""
        self.theatre, self.field = theatre, field
        self.posts = {fighter_for(post, field.landscape, post.military.actual): post for post in posts}
        self.refuges = {
            fighter: refuge_for(theatre, military, force, occupiers)
            for fighter, (military, force) in self.posts.items()
            if isinstance(force, Batch)
        }
        for fighter, refuge in self.refuges.items():
            fighter.cornered = refuge is None
        self.told_before = {key: len(theatre.militaries[key].context.events) for key in field.enemies}

    def fight(self) -> None:
        battle = Battle(list(self.posts), self.field, self.theatre.rules, self.theatre.dice)
        battle.fight()
        victors, flaws = battle.victors(), {}
        for faction in self.field.enemies:
            military = self.theatre.militaries[faction]
            flaws[faction] = self._find_flaws(military)
            military.visited.add(self.field.hex)
            apply_aftermath(military, battle, victors)
        holding = {each.faction for each in battle.fighters if each.fate == "held" and each.stance != "evade"}
        departures = {each.tag: each for fought in battle.rounds for each in fought.departures}
        lines = []
        for fighter in battle.fighters:
            military, force = post = self.posts[fighter]
            abandoned = passengers = 0
            if isinstance(force, Batch):
                holds = fighter.faction in holding or fighter.fate == "held"
                abandoned, passengers = self._settle_batch(military, force, fighter, holds)
                self._retreat(military, force, fighter, departures.get(fighter.tag))
            else:
                self._settle_structure(military, force, fighter)
            lines.append(belligerent(fighter, post, abandoned, passengers, battle.silence(fighter)))
        full = BattleReport(self.field.hex, victors, lines, battle.rounds)
        file_reports(self.theatre, full, battle.fighters, flaws)
        for faction in self.field.enemies:
            self._announce(self.theatre.militaries[faction], full, faction in holding)

    def _announce(self, military: Military, full: BattleReport, holding: bool) -> None:
        """The result heads the lines that the battle has added to the month's report."""
        context, faction = military.context, military.nation.id
        result, lost = result_for(full, faction), losses_in_words(losses_of(full, faction))
        toll = f" You lost {lost}." if lost else ""
        why = why_undecided(holding) if result == "undecided" else ""
        (context.tell if result == "won" else context.warn)(
            "battle",
            f"The battle of {context.hex_name(full.hex, near=True)} was {result}{why}.{toll}",
            hex=full.hex,
        )
        context.events.insert(self.told_before[faction], context.events.pop())

    def _find_flaws(self, military: Military) -> list[str]:
        context, research, found = military.context, military.nation.research, []
        own = {
            fighter: post.force.design for fighter, post in self.posts.items() if post.military is military
        }
        designs = set(own.values())
        note_trial(context, "battle", designs, self.field.hex)
        for key in sorted({key for design in designs for key in research.designs[design].flaw_bearers}):
            for defect in hidden_in(context.secrets, military.nation.id, key):
                having = bearing(key, designs, research)
                hit = [fighter for fighter, design in own.items() if design in having]
                toll = Toll(sum(each.destroyed for each in hit), sum(each.disabled for each in hit))
                reveal(
                    context, research.metacaps[key], defect, Occasion("battle", having, self.field.hex, toll)
                )
                found.append(f"{research.metacaps[key].name}: {context.rules.flaws[defect.flaw].name}")
        return found

    def _settle_batch(
        self, military: Military, batch: Batch, fighter: Fighter, holding: bool
    ) -> tuple[int, int]:
        """A side that is driven off leaves its disabled units. Returns those, and the passengers lost."""
        batch.units, batch.damage, batch.fought = fighter.units, fighter.damage, True
        batch.disabled += fighter.disabled
        if fighter.specs.weapons:
            batch.rounds_fired = self.theatre.rules.logistics.rounds_carried - fighter.rounds_left
        abandoned = 0 if holding else batch.disabled
        leave_wrecks(self.theatre, military, batch, abandoned, fighter.destroyed)
        batch.disabled -= abandoned
        return abandoned, sink_excess_cargo(self.theatre, military, batch)

    def _retreat(
        self, military: Military, batch: Batch, fighter: Fighter, departure: Departure | None
    ) -> None:
        if departure and (refuge := self.refuges[fighter]):
            stop(batch)
            batch.hex = refuge
            military.context.warn(
                "retreated",
                f"{batch.id} {fighter.fate} to {refuge}, because {why_it_left(departure)}.",
                hex=refuge,
                batches=[batch.id],
            )

    def _settle_structure(self, military: Military, structure: Structure, fighter: Fighter) -> None:
        before = structure.damage
        structure.damage = fighter.specs[DesignStat.HEALTH] if fighter.disabled else fighter.damage
        if fighter.destroyed:
            raze(self.theatre, military, structure)
        elif structure.damage > before:
            military.context.warn(
                "structure_damaged", damage_in_words(military, structure, "in the battle"), hex=structure.hex
            )

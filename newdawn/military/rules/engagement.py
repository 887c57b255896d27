"""Battles on the map: who fights in each hex, and what it does to them."""

from collections.abc import Mapping

from newdawn.atlas.hexes import neighbours
from newdawn.economy.rules.state import Structure
from newdawn.military.rules.aftermath import reckon
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.fighter import Field, Fighter, would_fight
from newdawn.military.rules.combat.record import BattleReport, Belligerent, rounds_seen
from newdawn.military.rules.losses import count_the_cost, leave_wrecks, raze
from newdawn.military.rules.movement import bring_cargo
from newdawn.military.rules.pathfinding import step_cost
from newdawn.military.rules.routes import stop
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import mobility_of
from newdawn.military.rules.theatre import Command, Post, Theatre, fighter_for
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.flaws import hidden_in, reveal
from newdawn.research.rules.stats import DesignStat


def fight_battles(theatre: Theatre) -> list[BattleReport]:
    """Who stands where is fixed first, so no batch fights twice. Returns the GM's full reports."""
    posts = theatre.posts()
    fields = [field for label, there in sorted(posts.items()) if (field := theatre.field(label, there))]
    reports = _fight(theatre, fields, posts) if fields else []
    for command in theatre.commands.values():
        bring_cargo(command)
    return reports


def _fight(theatre: Theatre, fields: list[Field], posts: Mapping[str, list[Post]]) -> list[BattleReport]:
    occupiers = {
        label: {post.command.nation.id for post in there if not post.evading}
        for label, there in posts.items()
    }
    truths = {
        key: Catalogue(command.nation.research, theatre.rules, dict(command.desk.secrets.flaws.get(key, {})))
        for key, command in theatre.commands.items()
    }
    reports = []
    for meeting in fields:
        there = [post for post in posts[meeting.hex] if meeting.enemies[post.command.nation.id]]
        field = Field(meeting.hex, meeting.lie, {key: foes for key, foes in meeting.enemies.items() if foes})
        if would_fight(
            [fighter_for(post, field.lie, post.command.catalogue) for post in there], field, theatre.rules
        ):
            reports.append(_Engagement(theatre, field, there, truths, occupiers).fight())
    return reports


class _Engagement:
    def __init__(
        self,
        theatre: Theatre,
        field: Field,
        posts: list[Post],
        truths: Mapping[str, Catalogue],
        occupiers: Mapping[str, set[str]],
    ) -> None:
        """Fighters get their true stats: in battle every flaw bites."""
        self.theatre, self.field, self.occupiers = theatre, field, occupiers
        self.posts = {fighter_for(post, field.lie, truths[post.command.nation.id]): post for post in posts}
        self.refuges = {
            fighter: self._refuge(command, force)
            for fighter, (command, force) in self.posts.items()
            if isinstance(force, Batch)
        }
        for fighter, refuge in self.refuges.items():
            fighter.cornered = refuge is None

    def fight(self) -> BattleReport:
        battle = Battle(list(self.posts), self.field, self.theatre.rules, self.theatre.dice)
        battle.fight()
        victors = battle.victors()
        for faction in self.field.enemies:
            command = self.theatre.commands[faction]
            report = self._report(battle, victors, faction)
            report.flaws_found = self._find_flaws(command)
            command.battles.append(report)
            command.visited.add(self.field.hex)
            reckon(command, battle, victors)
        full = self._report(battle, victors, None)
        holding = {each.faction for each in battle.fighters if each.fate == "held" and each.stance != "evade"}
        for fighter in battle.fighters:
            command, force = self.posts[fighter]
            if isinstance(force, Batch):
                self._settle_batch(
                    command, force, fighter, fighter.faction in holding or fighter.fate == "held"
                )
            else:
                self._settle_structure(command, force, fighter)
        return full

    def _refuge(self, command: Command, batch: Batch) -> str | None:
        """The way it came, or else friendly ground, or else anywhere with no enemy."""
        theatre, nation = self.theatre, command.nation
        mobility, enemies = mobility_of(command.catalogue[batch.design], theatre.rules), nation.enemies
        clear = [
            label
            for label in neighbours(batch.hex)
            if label in theatre.hexes
            and not enemies.intersection(self.occupiers.get(label, ()))
            and step_cost(theatre.hexes[label], nation, mobility, theatre.rules) is not None
        ]

        def merit(label: str) -> tuple[bool, bool, bool]:
            owner = theatre.hexes[label].owner
            return label == command.came_from.get(batch.id), owner == nation.id, owner not in enemies

        return max(clear, key=merit, default=None)

    def _report(self, battle: Battle, victors: list[str], viewer: str | None) -> BattleReport:
        seen = [fighter for fighter in battle.fighters if viewer is None or viewer in fighter.seen_by]
        known = {fighter.faction for fighter in seen}
        return BattleReport(
            self.field.hex,
            [faction for faction in victors if faction in known],
            [self._belligerent(fighter, viewer in (None, fighter.faction)) for fighter in seen],
            rounds_seen(battle.rounds, {fighter.tag for fighter in seen}),
        )

    def _belligerent(self, fighter: Fighter, own: bool) -> Belligerent:
        (command, force), specs = self.posts[fighter], fighter.specs
        gait = f", {self.theatre.rules.metacap_types[specs.propulsion].name}" if specs.propulsion else ""
        return Belligerent(
            fighter.tag,
            fighter.faction,
            fighter.id if own else None,
            command.nation.research.designs[force.design].name if own else specs.template.name + gait,
            LAYERS[fighter.layer],
            fighter.engaged,
            fighter.disabled,
            fighter.destroyed,
            fighter.burnt,
            fighter.fate,
        )

    def _find_flaws(self, command: Command) -> list[str]:
        desk, research, found = command.desk, command.nation.research, []
        designs = {force.design for owner, force in self.posts.values() if owner is command}
        for key in sorted({key for design in designs for key in research.designs[design].metacaps}):
            for defect in hidden_in(desk.secrets, command.nation.id, key):
                reveal(desk, research.metacaps[key], defect)
                found.append(f"{research.metacaps[key].name}: {desk.rules.flaws[defect.flaw].name}")
        return found

    def _settle_batch(self, command: Command, batch: Batch, fighter: Fighter, holding: bool) -> None:
        """A side that is driven off leaves its disabled units on the field."""
        batch.units, batch.damage, batch.fought = fighter.units, fighter.damage, True
        batch.disabled += fighter.disabled
        if fighter.specs.weapons:
            batch.rounds_fired = self.theatre.rules.logistics.rounds_carried - fighter.rounds_left
        leave_wrecks(self.theatre, command, batch, 0 if holding else batch.disabled, fighter.destroyed)
        batch.disabled *= holding
        count_the_cost(self.theatre, command, batch)
        if fighter.fate in ("withdrew", "routed") and (refuge := self.refuges[fighter]):
            stop(batch)
            batch.hex = refuge
            command.desk.warn("retreated", f"{batch.id} {fighter.fate} to {refuge}.")

    def _settle_structure(self, command: Command, structure: Structure, fighter: Fighter) -> None:
        structure.damage = fighter.specs[DesignStat.HEALTH] if fighter.disabled else fighter.damage
        if fighter.destroyed:
            raze(self.theatre, command, structure)

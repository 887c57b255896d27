"""Commanders: what they are worth to the batches around them, and what a battle can do to them."""

from collections.abc import Mapping

from newdawn.core.goods import INDUSTRY
from newdawn.core.lookup import in_order
from newdawn.core.totals import Total
from newdawn.leaders.rules.posts import on_duty
from newdawn.leaders.rules.staff import Staff
from newdawn.leaders.rules.state import Leader, Story
from newdawn.leaders.rules.systems.character import Task
from newdawn.military.rules.combat.fighter import Leadership
from newdawn.military.rules.combat.record import BattleReport, Belligerent
from newdawn.military.rules.theatre import Military


def join_batches(home: Staff, military: Military) -> None:
    """Attaches each commander whose batch is gone to the strongest batch that has none."""
    posts, batches = home.context.rules.leaders.posts, military.nation.forces.batches
    commanders = [each for each in home.court.leaders if each.post and posts[each.post].task == Task.COMMAND]
    for leader in commanders:
        if leader.batch not in batches:
            taken = {each.batch for each in commanders}
            free = [each for each in in_order(batches) if each.id not in taken]
            best = max(
                free,
                key=lambda each: each.units * military.catalogue[each.design].price[INDUSTRY],
                default=None,
            )
            leader.batch = best.id if best else None


def take_command(home: Staff, military: Military) -> None:
    """Gives batches their commander's bonuses, after the march. Of two in a hex, the better in form leads."""
    join_batches(home, military)
    rules, batches = home.context.rules.leaders.leading, military.nation.forces.batches
    for leader in on_duty(home.court, Task.COMMAND, home.context.rules):
        if leader.batch is None or (label := batches[leader.batch].hex) in military.leadership:
            continue
        form = leader.form
        military.leadership[label] = Leadership(
            form * rules.initiative, form * rules.nerve, rules.rally + form
        )
        for batch in military.serving():
            if batch.hex == label:
                military.change_morale(batch.id, "Commander", form * rules.morale)


def roll_for_wounds(home: Staff, military: Military, homes: Mapping[str, Staff]) -> None:
    for leader in on_duty(home.court, Task.COMMAND, home.context.rules) if military.battles else ():
        for battle in (each for each in military.battles if not each.overrun):
            if own := next(
                (each for each in battle.belligerents if each.id and each.id == leader.batch), None
            ):
                _come_through(home, leader, battle, own, homes)


def _come_through(
    home: Staff, leader: Leader, battle: BattleReport, own: Belligerent, homes: Mapping[str, Staff]
) -> None:
    context, system, who, rules = (
        home.context,
        home.system,
        leader.character,
        home.context.rules.leaders.leading,
    )
    losses, key = (own.disabled + own.destroyed) * 100 // own.units, f"leaders/{leader.id}"
    risk = Total.of([("In the field", rules.hit), ("Losses", losses // rules.losses_per_point)])
    hit = context.open_dice.check(f"{key}/hit", f"Whether {leader.name} is hit", risk).passed
    with home.scene(leader, "battle") as scene:
        before = system.injury(who)
        if hit:
            scene.say(who, "is hit")
            system.hit(who, scene.choose(system.weapons(), "What with"), scene)
            system.first_aid(who, home.physician(), scene)
        wounded = system.injury(who) > before
        if system.condition(who) != "dead":
            system.undergo(who, "battle", scene)
            home.gain_experience(leader, Task.COMMAND, scene)
        if hit:
            ending = f"{leader.name} was hit, and is {system.condition(who)}."
            home.stories.append(
                Story(
                    "battle",
                    f"The battle of {context.hex_name(battle.hex, near=True)}",
                    ending,
                    tuple(scene.lines),
                )
            )
            scene.lines.clear()
    if not home.survives(leader, f"in the battle of {context.hex_name(battle.hex, near=True)}"):
        return
    if wounded:
        context.warn(
            "leader_wounded",
            f"{leader.name} was wounded in the battle of {context.hex_name(battle.hex, near=True)}.",
            leader.id,
            hex=battle.hex,
        )
    captors = [each for each in battle.victors if each in context.nation.enemies]
    if own.fate == "beaten" and captors:
        escape = Total.of([("Escape", rules.escape), ("Wounded", -2 * wounded)])
        if context.open_dice.check(f"{key}/escape", f"Whether {leader.name} escapes", escape).failed:
            home.capture(leader, homes[context.open_dice.choose(f"{key}/captor", "The captor", captors)])

"""The military advisers in their order. `deploy` comes before the budget is drawn up, and `equip` after."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war import air_force, bombardment, warheads
from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.equipment import development, recruitment, refits, relics, salvage
from newdawn.autoplay.war.land import raids, scouts, training
from newdawn.autoplay.war.land.army import Army
from newdawn.autoplay.war.land.deployment import Deployment, merge_alike
from newdawn.autoplay.war.sea import navy
from newdawn.autoplay.war.strength import danger


def deploy(now: Situation) -> None:
    """Gives the forces their orders, and tells the budget how much danger the faction is in."""
    war = war_of(now)
    if not now.temperament.governs:
        raids.raid(war)
        return
    now.budget.danger = danger(war)
    refits.disband(war)
    relics.fit_relics(war)
    ashore = merge_alike(war, [each for each in war.batches("ground") if not each.carrier])
    troops = Deployment(war, ashore)
    for launcher in warheads.strike(war, ashore):
        troops.assign(launcher, launcher.hex, "stay where it is to fire")
    army = Army(war, troops)
    army.fight()
    scouts.explore(war, troops)
    army.occupy()
    bombardment.guard(war, troops)
    navy.sail(war, troops)
    relics.search_ruins(war, troops)
    army.advance()
    troops.give_orders()
    air_force.fly(war)
    scouts.watch(war)
    training.train(war)


def equip(now: Situation) -> None:
    """Spends the army's part of the budget on research, refits and new units."""
    war = war_of(now)
    roles = recruitment.plan_strength(war)
    relics.study_relics(war)
    development.develop(war, roles)
    bombardment.fortify(war)
    salvage.use_salvage(war)
    refits.refit(war)
    recruitment.recruit(war)
    development.ask_for_technology(war)
    warheads.ask_for_technology(war)

"""Editing one faction, and the world at large."""

from django.http import HttpResponse

from newdawn.core.lookup import in_order
from newdawn.engine.custom_figures import figure_value
from newdawn.engine.gm.edits import (
    custom_figures,
    fate,
    forces,
    land,
    nations,
    research,
    special_projects,
    teams,
)
from newdawn.engine.teams import teams_of
from newdawn.engine.victory import goal
from newdawn.factions.rules.conditions import in_words
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import edit_form, edit_forms, try_edits

OF_A_FACTION = (
    nations.ChangeStocks,
    nations.ChangePeople,
    custom_figures.ChangeFigure,
    research.SetTechnology,
    fate.AddModifier,
    forces.RaiseBatch,
    forces.ChangeBatch,
    forces.DirectBatch,
    land.RaiseStructure,
    land.ChangeStructure,
    research.GrantMetaCap,
    research.GrantDesign,
    special_projects.ChangeSpecialProject,
    fate.SetRelation,
)


@gm_view
def faction(console: Console) -> HttpResponse:
    forms, nation = edit_forms(console, (*OF_A_FACTION, special_projects.GrantSpecialProject)), console.nation
    secrets = console.world.secrets
    designs, directions = nation.research.designs, secrets.directions.get(nation.id, {})
    return try_edits(console, forms) or console.render(
        "faction",
        tab="edit",
        forms=forms,
        nation=nation,
        rules=console.rules,
        figures=[
            (each.name, figure_value(secrets, key, nation.id)) for key, each in secrets.custom_figures.items()
        ],
        batches=[(b, designs[b.design], directions.get(b.id)) for b in in_order(nation.forces.batches)],
        structures=[(each, designs[each.design]) for each in in_order(nation.economy.structures)],
        special_projects=[
            (each, secrets.project_flaws.get(nation.id, {}).get(each.id))
            for each in in_order(nation.economy.special_projects)
        ],
        conditions=[(each, list(map(in_words, each.modifiers))) for each in nation.conditions.values()],
    )


@gm_view
def world(console: Console) -> HttpResponse:
    victory = console.world.victory
    chosen = {
        "victory": victory.kind,
        "land_share": victory.land_share,
        "objectives": victory.objectives,
        "last_month": victory.last_month or 1,
    }
    forms = [
        *edit_forms(console, (fate.TriggerEvent, fate.NewFaction, teams.SetTeam)),
        edit_form(console, fate.SetVictory, initial=chosen),
        edit_form(console, fate.SetPublicScores, initial={"public": console.world.public_scores}),
    ]
    coming = [(nation, each) for nation in in_order(console.world.nations) for each in nation.incidents]
    return try_edits(console, forms) or console.render(
        "world",
        tab="edit",
        forms=forms,
        goal=goal(console.world, console.rules),
        coming=coming,
        teams=teams_of(console.world.factions),
    )

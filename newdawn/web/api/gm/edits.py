"""A GM's routes for changing the world and its rules."""

from datetime import datetime
from typing import Annotated, Literal

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import Field, StrictBool, StringConstraints
from rest_framework.request import Request

from newdawn.core.schema import Markdown, Name, Positive, Prose, Schema
from newdawn.engine.gm.edits import AnyEdit, Ruling
from newdawn.engine.plot.rewards import PricedProject
from newdawn.engine.rulesets.loading import MAX_BYTES
from newdawn.engine.rulesets.new_caps import NewCap
from newdawn.hosting.gm import house_rules
from newdawn.hosting.gm.edits import At, edit_world, standing_edits
from newdawn.hosting.gm.hand_rolls import Throw
from newdawn.hosting.gm.rulings import rule
from newdawn.hosting.gm.undoing import take_back
from newdawn.hosting.seats.overview import TurnSummary
from newdawn.web.api.gm.turns import ASK, GmView
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.wire import parse, reply, serve

MAX_AT_ONCE = 50
MAX_FOR_EACH = 200


class Placed(Schema):
    at: Literal["start", "end"] = "start"
    """The world that the turn starts from, or its held result."""
    silent: StrictBool = False
    """Leave it out of the next report of each faction whose own figures it changes."""


class WorldEdit(Placed):
    reason: Prose
    """Kept with the revision. No player is told the reason."""
    edit: AnyEdit
    factions: Annotated[tuple[Name, ...], Field(max_length=MAX_FOR_EACH)] = ()
    """To make the edit for many factions, name them here and write `*` for the faction in the edit."""


class Judgement(Placed):
    faction: Name
    action: Name
    text: Markdown
    rolls: Annotated[tuple[Throw, ...], Field(max_length=MAX_AT_ONCE)] = ()
    edits: Annotated[tuple[AnyEdit, ...], Field(max_length=MAX_AT_ONCE)] = ()
    project: PricedProject | None = None
    """A special project for this faction."""
    cap: NewCap | None = None
    """A new cap for this faction alone. It changes the rules, so a held result is played again."""


class Undoing(Schema):
    edit: Positive
    """Its id, from the list of edits."""
    reason: Prose


class HouseRules(Schema):
    toml: Annotated[str, StringConstraints(max_length=MAX_BYTES)]
    """Laid over the rules in force."""
    only_for: Annotated[tuple[Name, ...], Field(max_length=MAX_AT_ONCE)] = ()
    """Factions, by id or by name. What the change adds is known to, and usable by, only these."""


class RuleChange(HouseRules):
    reason: Prose
    """Whoever is told of the change is told this too."""


class EditSummary(Struct):
    id: int
    month: int
    at: str
    summary: str
    reason: str
    author: str
    undoes: int | None
    created: datetime


class EditList(Page):
    edits: list[EditSummary]


class EditsView(GmView):
    @extend_schema(operation_id="list_edits", parameters=PAGING, responses=EditList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the edits in force, from the game's first turn to this one."""
        made = standing_edits(self.access.game).filter(turn__number__lte=self.get_turn().number)
        made, following = page_of(request, made.select_related("turn", "author").defer("changes"))
        listed = [
            EditSummary(e.pk, e.turn.number, e.at, e.summary, e.reason, str(e.author), e.undoes_id, e.created)
            for e in made
        ]
        return serve(request, EditList(listed, next=following))

    @extend_schema(operation_id="edit_world", parameters=[ASK], request=WorldEdit, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Change the world. An edit at the start of a held turn has it resolved again."""
        turn, body = self.get_turn(), parse(request, WorldEdit)
        return self.tell(
            edit_world(
                turn, body.edit, body.reason, self.gm, At(body.at), silent=body.silent, factions=body.factions
            )
        )


class UndoView(GmView):
    @extend_schema(operation_id="undo_edit", parameters=[ASK], request=Undoing, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Take back an edit or a change of rules, and nothing that has happened since."""
        turn, body = self.get_turn(), parse(request, Undoing)
        entry = standing_edits(self.access.game).filter(pk=body.edit).first()
        if entry is None:
            raise Http404("No edit with that id stands in this game.")
        return self.tell(take_back(turn, entry, body.reason, self.gm))


class RulingsView(GmView):
    @extend_schema(operation_id="rule_on_action", parameters=[ASK], request=Judgement, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Answer a free-text action, with any rolls, edits and inventions: all of it, or none."""
        turn, body = self.get_turn(), parse(request, Judgement)
        ruling = Ruling(faction=body.faction, action=body.action, text=body.text)
        edits = [*body.edits, *(body.project.edits_for(body.faction) if body.project else ())]
        return self.tell(
            rule(
                turn, ruling, body.rolls, edits, by=self.gm, at=At(body.at), silent=body.silent, cap=body.cap
            )
        )


class HouseRulesView(GmView):
    @extend_schema(operation_id="change_rules", parameters=[ASK], request=RuleChange, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Change the ruleset from this turn on."""
        turn, body = self.get_turn(), parse(request, RuleChange)
        return self.tell(house_rules.change_rules(turn, body.toml, body.reason, self.gm, body.only_for))


class HouseRulesPreviewView(GmView):
    saves_nothing = True
    costly = {"POST": "checks"}

    @extend_schema(operation_id="preview_rules", request=HouseRules, responses=house_rules.RulesPreview)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Preview a change of rules: what would change, and what it would do to each faction."""
        turn, body = self.get_turn(), parse(request, HouseRules)
        return reply(house_rules.preview(turn, body.toml, body.only_for))

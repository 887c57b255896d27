"""Setting a game up, a step at a time. Each step is saved, and can be gone back to until the start."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from newdawn.core.calendar import MONTHS
from newdawn.engine.rulesets.loading import RulesetError, house_rules
from newdawn.engine.scenario.document import MAX_TITLE
from newdawn.engine.scenario.playable.review import review
from newdawn.engine.victory import goal
from newdawn.engine.worldgen.setup import MAP_SHAPES, MAX_YEAR
from newdawn.games.models import Game
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.schedule import set_pace
from newdawn.hosting.seats import joining
from newdawn.hosting.setup import worlds
from newdawn.hosting.setup.choices import Choices, choices_of
from newdawn.hosting.setup.lobby_scenario import has_scenario
from newdawn.hosting.setup.new_game import change_choices, discard_game, open_game
from newdawn.hosting.setup.openings import opening_world
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.setup.teams import set_teams
from newdawn.hosting.turns.deadlines import describe_pace
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.forms import NameField, ProseField, SchemaForm
from newdawn.web.gm.rules import TomlField, located
from newdawn.web.gm.seats.computers import ComputersForm
from newdawn.web.gm.seats.seats import ListingForm
from newdawn.web.gm.setup import starts_step, world_step
from newdawn.web.gm.setup.steps import onward, opening_map, show_step
from newdawn.web.gm.turns.schedule import PaceForm
from newdawn.web.ui.access import reads_and_writes, sent_by, user_of
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu

_FIELDS = {
    "factions": ("factions", "minors", "scavengers", "characters"),
    "map": ("map_shape", "map_size", "seed"),
    "technology": ("tech_level", "house_rules"),
    "victory": ("victory", "land_share", "last_month", "objectives", "public_scores"),
}


class SettingForm(Form):
    first_month = forms.TypedChoiceField(
        coerce=int,
        choices=list(enumerate(MONTHS, 1)),
        help_text="A saved game goes on from later.",
    )
    first_year = forms.IntegerField(min_value=1, max_value=MAX_YEAR, help_text="Such as 2061.")
    known_geography = forms.BooleanField(
        required=False,
        label="Everyone knows the old world's geography",
        help_text="Terrain and names are on every map. Joiners see the free capitals, and no more.",
    )
    events = forms.BooleanField(required=False, label="World events are drawn")
    title = NameField(required=False, max_length=MAX_TITLE, label="The setting's title")
    opening = ProseField(
        6, required=False, label="Opening text", help_text="Players read it as they join, and at the start."
    )


class TeamsForm(Form):
    def __init__(self, console: Console) -> None:
        super().__init__(console.sent("next"), prefix="team")
        for seat in console.game.seats.all():
            self.fields[seat.faction] = NameField(required=False, label=seat.name, initial=seat.team)


class DiscardForm(Form):
    sure = forms.BooleanField(label="Delete this game, with its seats and invitations, for good")


@login_required
@reads_and_writes
def new_game(request: HttpRequest) -> HttpResponse:
    form, user = ListingForm(sent_by(request), Game()), user_of(request)
    if form.is_valid():
        try:
            game = open_game(Game(zone=user.zone or "UTC", **form.cleaned_data), user, Choices())
            return redirect("gm:setup", game.pk)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "gm/new.html", {"form": form}, status=400 if form.errors else 200)


@lobby_view
def setup(console: Console, step: str = "factions") -> HttpResponse:
    if console.game.started:
        return redirect(console.url("turn"))
    if step in _FIELDS:
        return _choose(console, step)
    if step not in _PAGES:
        raise Http404("There is no such step.")
    return _PAGES[step](console)


def _choose(console: Console, step: str) -> HttpResponse:
    game, kept = console.game, choices_of(console.game).model_dump()
    form = SchemaForm(Choices, console.sent("next", "stay"), given=kept, only=_FIELDS[step], initial=kept)
    if "map_shape" in form.fields:
        form.fields["map_shape"].widget = Menu(list(MAP_SHAPES.items()), blank=None)
    if "house_rules" in form.fields:
        help_text = "Optional TOML, laid over the standard rules. They can also be changed during the game."
        form.fields["house_rules"] = TomlField(required=False, strip=False, help_text=help_text)
    teams = TeamsForm(console) if step == "victory" else None
    if (choices := form.made()) and _rules_hold(form, choices.house_rules) and not (teams and teams.errors):
        with console.attempt(form):
            if step == "map" and console.pressed == "stay":
                worlds.use_generator(game, by=console.user)
            elif has_scenario(game) and choices.factions != kept["factions"]:
                worlds.reseat(game, choices.factions, by=console.user)
            change_choices(game, choices, by=console.user)
            if teams:
                set_teams(game, teams.cleaned_data, by=console.user)
            return onward(console, step)
    shown = opening_map(console) if step == "map" else {}
    return show_step(
        console, step, "choices", form=form, teams=teams, is_drawn=not worlds.is_generated(game), **shown
    )


def _setting(console: Console) -> HttpResponse:
    game, shown = console.game, opening_map(console)
    kept, words = choices_of(game).model_dump(), ("title", "opening")
    told = {name: getattr(shown.get("scenario"), name, "") for name in words}
    form = SettingForm(console.sent("next"), initial=kept | told)
    if form.is_valid():
        values = form.cleaned_data
        title, opening = (values.pop(name) for name in words)
        with console.attempt(form):
            change_choices(game, Choices.model_validate(kept | values), by=console.user)
            if [title, opening] != list(told.values()):
                worlds.introduce(game, title, opening, by=console.user)
            return onward(console, "setting")
    return show_step(console, "setting", "choices", form=form, **shown)


def _rules_hold(form: SchemaForm[Choices], toml: str) -> bool:
    try:
        if toml and "house_rules" in form.fields:
            house_rules(toml)
    except RulesetError as faults:
        for problem in faults.problems:
            form.add_error("house_rules", located(problem, toml))
    return not form.errors


def _schedule(console: Console) -> HttpResponse:
    form = PaceForm(console.sent("next"), console.game)
    if form.is_valid():
        set_pace(console.game, form.cleaned_data, by=console.user)
        return onward(console, "schedule")
    return show_step(console, "schedule", pace=form)


def _start(console: Console) -> HttpResponse:
    game = console.game
    # Every button saves the seats, so that a choice is not lost by starting at once.
    computers = ComputersForm(console, "start", "invite")
    if computers.is_valid():
        with console.attempt(computers):
            computers.save()
    if console.pressed == "computers" and not computers.errors:
        return console.done("The computer's seats are saved.")
    if console.pressed == "start" and not computers.errors:
        with console.attempt():
            start_game(game, by=console.user)
            return console.done("The game has started.", console.url("turn"))
        return console.done("")
    discard = DiscardForm(console.sent("discard"))
    if discard.is_valid():
        with console.attempt(discard):
            discard_game(game)
            return console.done(f"{game.name} is deleted.", reverse("games"))
    if console.pressed == "invite" and not computers.errors:
        with console.attempt():
            joining.invite(game, by=console.user, uses=max(1, joining.open_seats(game).count()))
        return console.done("")
    links = game.invitations.filter(role=joining.Role.PLAYER, seat=None)
    return show_step(
        console,
        "start",
        seats=game.seats.select_related("user"),
        invitation=next((each for each in links if each.is_live), None),
        discard=discard,
        computers=computers,
        in_words=describe_pace(game),
        **_opening(console),
    )


def _opening(console: Console) -> dict[str, Any]:
    shown = opening_map(console)
    if shown:
        shown["is_in_danger"] = not review(shown["scenario"], shown["rules"]).is_playable
        with console.attempt():
            world = opening_world(console.game)
            shown |= {"goal": goal(world, shown["rules"]), "first": world.calendar.date_name(world.month)}
    return shown


_PAGES = {
    "world": world_step.scenarios,
    "earth": world_step.earth,
    "azgaar": world_step.azgaar,
    "starts": starts_step.starts,
    "setting": _setting,
    "schedule": _schedule,
    "start": _start,
}

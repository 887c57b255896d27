"""A user's saved scenarios, and saving a game as one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from newdawn.accounts.models import User
from newdawn.engine.scenario.document import MAX_TITLE, Scenario
from newdawn.engine.scenario.files import MAX_BYTES, read_scenario
from newdawn.engine.scenario.shipped import SHIPPED
from newdawn.games.models import Game
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup import saved_scenarios
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import discard_game, open_game
from newdawn.hosting.setup.openings import refusing
from newdawn.hosting.setup.worlds import use_scenario
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.forms import NameField
from newdawn.web.ui.access import reads_and_writes, user_of
from newdawn.web.ui.forms import Form


class UploadForm(Form):
    scenario_file = forms.FileField(
        widget=forms.FileInput({"accept": ".json"}), help_text="One that was downloaded from New Dawn."
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(*((request.POST, request.FILES) if request.POST.get("do") == "upload" else ()))

    def scenario(self) -> Scenario:
        """Read the file of a valid form, or raise RefusedError."""
        with refusing():
            return read_scenario(self.cleaned_data["scenario_file"].read(MAX_BYTES + 1))


class TitleForm(Form):
    title = NameField(max_length=MAX_TITLE, required=False, help_text="Blank keeps the one that it has.")


def on_offer(user: User) -> dict[str, Any]:
    return {"shipped": SHIPPED, "saved": saved_scenarios.scenarios_of(user)}


@login_required
@reads_and_writes
def library(request: HttpRequest) -> HttpResponse:
    user, upload = user_of(request), UploadForm(request)
    pressed, _, key = request.POST.get("do", "").partition(" ")
    try:
        if pressed == "run":
            return redirect("gm:step", _run(user, key).pk, "starts")
        if pressed == "delete":
            saved_scenarios.delete_scenario(user, key)
            messages.success(request, "The scenario is deleted.")
            return redirect("scenarios")
        if upload.is_valid():
            kept = saved_scenarios.keep_scenario(user, upload.scenario())
            messages.success(request, f"{kept.title} is among your scenarios.")
            return redirect("scenarios")
    except RefusedError as refusal:
        if upload.is_bound:
            upload.add_error(None, str(refusal))
        else:
            messages.error(request, str(refusal))
    status = 400 if request.method == "POST" else 200
    return render(request, "gm/scenarios.html", {"upload": upload, **on_offer(user)}, status=status)


def _run(user: User, key: str) -> Game:
    scenario = saved_scenarios.find_scenario(user, key)
    name = scenario.title[: Game._meta.get_field("name").max_length] or "A new game"
    game = open_game(Game(name=name, zone=user.zone or "UTC"), user, Choices())
    # This is no transaction, as that would hold SQLite's one lock while a large map is checked.
    try:
        use_scenario(game, scenario, by=user)
    except RefusedError:
        discard_game(game)
        raise
    return game


@require_safe
@login_required
def download(request: HttpRequest, key: str) -> HttpResponse:
    try:
        name, content = saved_scenarios.as_file(saved_scenarios.scenario_to_download(user_of(request), key))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("scenarios")
    response = HttpResponse(content, "application/json")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@lobby_view
def save(console: Console) -> HttpResponse:
    form = TitleForm(console.sent("save"))
    if form.is_valid():
        with console.attempt(form):
            scenario = saved_scenarios.scenario_for_gm(
                console.access, console.user, form.cleaned_data["title"]
            )
            kept = saved_scenarios.keep_scenario(console.user, scenario)
            return console.done(f"{kept.title} is among your scenarios.", reverse("scenarios"))
    return console.render("save_scenario", tab="replay" if console.game.started else "setup", form=form)

"""The page on which a solo game is chosen."""

from typing import NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from newdawn.core.schema import MAX_NAME
from newdawn.engine.scenario.shipped import SHIPPED
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.setup.practice import Practice, open_sandbox
from newdawn.web.play.solo.opening import to_opening
from newdawn.web.ui.access import reads_and_writes, sent_by, user_of
from newdawn.web.ui.forms import Form


class Option(NamedTuple):
    value: str
    title: str
    text: str


WORLDS = (
    Option(
        "",
        "A New Dawn",
        "Six nations on an island that nobody has seen before. It is the best one to learn on.",
    ),
    *(Option(key, each.title, each.summary) for key, each in SHIPPED.items()),
)
LEVELS = (
    Option("easy", "Easy", "They grow slowly, keep small armies, and are late to start a war."),
    Option("normal", "Normal", "They research and expand, and leave you time to find your feet."),
    Option("hard", "Hard", "They play as well as they can, and attack early. No level gets a bonus."),
)


class SoloForm(Form):
    scenario = forms.ChoiceField(choices=[each[:2] for each in WORLDS], required=False, initial="")
    difficulty = forms.ChoiceField(choices=[each[:2] for each in LEVELS], initial=Practice().difficulty)
    nation = forms.CharField(
        label="Your nation's name",
        max_length=MAX_NAME,
        required=False,
        help_text="Blank for the story's own.",
    )
    lessons = forms.BooleanField(
        label="Teach me as I play",
        required=False,
        help_text="In the first year, a story leads you through a design, a hidden flaw and a battle.",
    )


@reads_and_writes
@login_required
def solo(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = SoloForm(
        sent_by(request), initial={"lessons": not user.games_created.filter(lessons=True).exists()}
    )
    if form.is_valid() and (
        wanted := form.build(Practice, {k: v for k, v in form.cleaned_data.items() if v})
    ):
        try:
            return to_opening(open_sandbox(user, wanted))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    groups = [
        ("Choose a world", form["scenario"], WORLDS),
        ("How well do your rivals play?", form["difficulty"], LEVELS),
    ]
    return render(
        request, "lobby/solo.html", {"form": form, "groups": groups}, status=400 if form.errors else 200
    )

"""The GM's pages for the gazette's lead story, and for the public page."""

from django import forms
from django.http import HttpResponse

from newdawn.core.schema import MAX_NAME
from newdawn.games.models import Turn
from newdawn.hosting.gazette import lead_stories, public_page
from newdawn.hosting.gazette.editions import edition_of
from newdawn.hosting.gazette.public_views import held_headlines
from newdawn.hosting.models import PublicPage
from newdawn.hosting.versions import TextChangedError
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.ui.access import turn_of_month
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.versioned import VersionedForm


class StoryForm(VersionedForm):
    title = forms.CharField(label="Headline", max_length=MAX_NAME)
    text = MarkdownField(rows=12, label="Story")


class PublicPageForm(Form):
    enabled = forms.BooleanField(required=False, label="Let anybody read the gazette and the factbooks")
    map = forms.ChoiceField(
        choices=PublicPage.Map.choices,
        help_text="It is the true map, whatever each nation has explored. It shows no forces or resources.",
    )
    standings = forms.ChoiceField(
        choices=PublicPage.Standings.choices, help_text="Without this, a player knows only their own score."
    )
    delay = forms.IntegerField(
        label="Months late",
        min_value=0,
        max_value=public_page.MAX_DELAY,
        help_text="Everything on the page is as it was this long ago. Set it to 0 when the game ends.",
    )


@gm_view
def lead_story(console: Console) -> HttpResponse:
    """The form's address names its month, so a story that is saved just after a deadline stays in it."""
    game = console.game
    turn = turn_of_month(console.access, console.request.GET.get("month") or str(console.turn.number))
    month, is_out = turn.number, turn.state == Turn.State.PUBLISHED
    saved = game.lead_stories.filter(month=month).first()
    initial = {"title": saved.title, "text": saved.text} if saved else {}
    # An editor's draft is kept under its id, and each month needs a draft of its own.
    form = StoryForm(lead_stories.text_of(saved), console.sent("save"), initial, auto_id=f"month-{month}-%s")
    if form.is_valid():
        typed = dict(form.cleaned_data)
        version = typed.pop("version")
        if story := form.build(lead_stories.Story, typed):
            try:
                lead_stories.write_story(game, month, story, version, by=console.user)
                return console.done(
                    "It is printed." if is_out else f"It will be printed when {turn.date} is published."
                )
            except TextChangedError as conflict:
                form.overtake(conflict)
    if console.pressed == "remove":
        lead_stories.remove_story(game, month, by=console.user)
        return console.done("The lead story is removed.")
    headlines = edition_of(game, month, now=month + 1).headlines if is_out else held_headlines(turn)
    titles = dict(game.lead_stories.values_list("month", "title"))
    months = game.turns.standing().reverse().values_list("number", flat=True)
    return console.render(
        "lead_story",
        tab="gazette",
        status=form.status,
        form=form,
        turn=turn,
        is_out=is_out,
        saved=saved,
        headlines=headlines,
        months=[(each, titles.get(each)) for each in months],
    )


@gm_view
def public_page_settings(console: Console) -> HttpResponse:
    game = console.game
    settings = public_page.settings_of(game)
    form = PublicPageForm(console.sent("save"), initial=settings.model_dump())
    if chosen := form.built(public_page.PublicPageSettings):
        public_page.change_settings(game, chosen, by=console.user)
        return console.done("Saved. Every player is told of any change in what the public can read.")
    return console.render("public_page", tab="gazette", form=form, settings=settings)

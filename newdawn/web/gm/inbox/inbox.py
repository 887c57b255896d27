"""The GM's inbox, and the pages on which the GM answers mail and discusses an action."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict

from newdawn.core.schema import MAX_NAME
from newdawn.games.access import seats_in_play
from newdawn.games.models import Seat
from newdawn.hosting.gm import inbox as service
from newdawn.hosting.gm import mail
from newdawn.hosting.gm.edits import At
from newdawn.hosting.player.messages import GM, Reply
from newdawn.web.gm.console import Console, gm_view, referee_view
from newdawn.web.ui.access import number_asked
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu

PAGE = 30
KINDS = {"": "All", "action": "Actions", "mail": "Mail", "dispute": "Disputes"}


class ReplyForm(Form):
    text = MarkdownField(rows=4, label="Your reply")

    def __init__(self, data: QueryDict | None, powers: list[Seat], sender: str = GM) -> None:
        super().__init__(data)
        if powers:
            voices = Menu([(GM, "The GM"), *((seat.faction, seat.name) for seat in powers)])
            field = forms.CharField(label="Write as", widget=voices, initial=sender)
            self.fields = {"sender": field, **self.fields}


class OpeningForm(ReplyForm):
    title = forms.CharField(
        max_length=MAX_NAME, required=False, empty_value=None, help_text="Only if you want a thread apart."
    )

    def __init__(self, console: Console) -> None:
        seats = list(seats_in_play(console.game))
        super().__init__(console.sent("send"), [seat for seat in seats if seat.user_id is None])
        self.fields["to"] = ListField([(seat.faction, seat.name) for seat in seats if seat.user_id])
        self.fields["text"].label = "Message"
        self.order_fields(["sender", "to", "title", "text"])


@referee_view
def inbox(console: Console) -> HttpResponse:
    """List what has come to the GM. The referee is shown only the disputes."""
    game, asked, is_gm = console.game, console.request.GET, console.access.is_gm
    if is_gm and game.started:
        items = service.items(game, at_start=console.at == At.START)
    else:
        items = list(service.of_disputes(game))
    kind = asked.get("kind", "")
    page = Paginator([each for each in items if kind in ("", each.kind)], PAGE).get_page(asked.get("page"))
    kinds = [
        (key, title, sum(each.awaits and key in ("", each.kind) for each in items))
        for key, title in KINDS.items()
    ]
    return console.render("inbox/list", tab="inbox", items=page, kind=kind, kinds=kinds if is_gm else [])


@gm_view
def write(console: Console) -> HttpResponse:
    form = OpeningForm(console)
    if opening := form.built(mail.GmOpening):
        with console.attempt(form):
            key = mail.start(console.game, opening, by=console.user)
            return console.done("It is sent.", console.url("mail", key))
    return console.render("inbox/write", tab="inbox", form=form)


@gm_view
def conversation(console: Console, conversation: str) -> HttpResponse:
    game = console.game
    thread = mail.thread_of(game, conversation, number_asked(console.request, "before"))
    powers = list(mail.powers(game).filter(memberships__conversation=conversation))
    form = ReplyForm(console.sent("send"), powers, powers[0].faction if powers else GM)
    if response := _mark_done(console, conversation):
        return response
    if said := form.built(mail.GmReply):
        with console.attempt(form):
            mail.reply(game, conversation, said, by=console.user)
            return console.done("It is sent.", f"{console.request.path}#latest")
    return console.render("inbox/mail", tab="inbox", thread=thread, form=form)


@gm_view
def discussion(console: Console, faction: str, action: str) -> HttpResponse:
    game, seat, thread = console.game, console.access.seat_of(faction), None
    found, form = service.action_of(game, seat, action), ReplyForm(console.sent("send"), [])
    if found.conversation:
        thread = mail.thread_of(game, found.conversation, number_asked(console.request, "before"))
        if response := _mark_done(console, found.conversation):
            return response
    if said := form.built(Reply):
        service.discuss(game, seat, action, said, by=console.user)
        return console.done("It is sent.", f"{console.request.path}#latest")
    return console.render("inbox/action", tab="inbox", seat=seat, action=found, thread=thread, form=form)


def _mark_done(console: Console, conversation: str) -> HttpResponse | None:
    """The button names the last message that the page showed, so a newer one still awaits the GM."""
    verb, _, number = console.pressed.partition(" ")
    if verb != "done" or not (number.isdecimal() and len(number) < 10):
        return None
    mail.mark_done(console.game, conversation, int(number))
    return console.done("", console.url("inbox"))

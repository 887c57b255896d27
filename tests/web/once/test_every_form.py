"""Finds every form by following links, and sends it again. The URL table shows that none is missed."""

import re
from collections import deque
from copy import deepcopy
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone

from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.games.models import Token
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.endings import end_game
from newdawn.hosting.player import messages
from newdawn.hosting.player.running_on import RunOn, run_on
from newdawn.hosting.seats import away, joining
from newdawn.hosting.setup.practice import Practice, open_sandbox
from newdawn.hosting.setup.saved_scenarios import keep_scenario, scenario_of
from newdawn.web.once import middleware
from tests.hosted import LONG_GUN, gm, make_game, make_user, make_war, play, seat, send
from tests.site import Page, Site, fields_of
from tests.web.gazette.doors import EVERYTHING, make_public
from tests.web.gm.console import busy_game, lobby
from tests.web.nations.helpers import a_png
from tests.writing.posts import a_picture, a_proclamation

NEXT_WEEK = timezone.now() + timedelta(days=7)
PASSWORD = "a long walk north"
# For a field whose name ends so. Any other empty one that a form needs gets a word, or 1.
TYPED = {"password": PASSWORD, "password1": "a longer walk south", "password2": "a longer walk south"}
TYPED |= {"email": "someone@example.org", "dice": "3d6", "login": "visitor", "name": "Novel"}
TYPED |= {"stocks-goods-key": "gold", "stocks-goods-level": "100", "toml": "[people]\nhoused_per_hex = 199"}
TYPED |= {"until": NEXT_WEEK.date().isoformat()}
TYPED |= {"calling": "commander", "hex-reserves-key": "iron", "hex-reserves-level": "5"}
TYPED |= {"webhook": "https://discord.com/api/webhooks/1/a"}

# Routes that no link leads to. They answer with no page, or with a notice, or serve what is turned off.
NO_FORM = {"calendar", "gm:archive", "healthz", "pulse", "readyz", "admin/login/"}
# A picture, and what only the editor's script calls.
NO_FORM |= {"posts:picture", "posts:preview", "posts:upload", "posts:draft"}
NO_FORM |= {
    f"account_{name}"
    for name in (
        *("email_verification_sent", "inactive", "reset_password_done", "reset_password_from_key_done"),
        *("confirm_login_code", "confirm_reauthentication_code", "request_reauthentication_code"),
    )
}
# A server with no Discord application has none of these. tests/web/discord has their tests.
NO_FORM |= {"discord_login", "discord_callback", "discord_interactions"}
NO_FORM |= {"socialaccount_connections", "socialaccount_signup"}
# Routes whose forms only ask a question. Every other must be seen to act, or its repeats would prove nothing.
CHANGE_NOTHING = {"play:wargame", "play:design_trials"}


class Press(NamedTuple):
    route: str
    button: str
    address: str
    fields: dict


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(each, URLResolver):
            yield prefix + (each.name or str(each.pattern))
        elif each.namespace not in ("api", "admin"):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else prefix)


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def filled(form):
    fields = fields_of(form)
    for control in form.select("input[name], select[name], textarea[name]"):
        name, kind = control["name"], control.get("type")
        known = next((value for ending, value in TYPED.items() if name.endswith(ending)), None)
        is_needed = known or control.has_attr("required") or name.endswith(("text", "reason"))
        if kind in ("checkbox", "radio"):
            if is_needed or name == "to":
                fields.setdefault(name, [control.get("value", "on")])
        elif (
            kind not in ("hidden", "file")
            and is_needed
            and (name in ("toml", "name") or not any(fields[name]))
        ):
            fields[name] = [known or ("1" if kind == "number" else "Words")]
    return fields


def presses_on(page, address):
    for form in page.html.select("form[method=post]"):
        for button in form.select("button:not([type=button]), input[type=submit]"):
            action = urljoin(address, button.get("formaction") or form.get("action") or "")
            own = {button["name"]: [button.get("value", "")]} if button.has_attr("name") else {}
            label = re.sub(r"\d", "", f"{button.get('name')} {button.get('value')} {button.text.strip()}")
            fields = filled(form) | own
            if form.select("input[name=sheets]"):
                workbook = page.client.get(page.html.select_one("a[href$='/template/']")["href"]).content
                fields["sheets"] = [SimpleUploadedFile("sheets.xlsx", workbook)]
            if form.select("input[name=picture]"):
                fields["picture"] = [a_png()]
            if form.select("input[name=strokes]"):
                fields["strokes"] = ['[{"brush": "place", "hex": "G7", "name": "Novel"}]']
            yield Press(route_of(action), label, action, fields)


def crawl(site, starts, seen):
    """Opens one page of each route, and of each step of the set-up."""
    waiting, opened, followed = deque(starts), set(), set()
    while waiting:
        address = waiting.popleft()
        match = resolve(urlsplit(address).path)
        kind = (match.view_name, match.kwargs.get("step"))
        if (
            kind in opened
            or address in followed
            or match.namespace == "api"
            or (match.namespace == "admin" and address not in starts)
        ):
            continue
        opened.add(kind)
        response = site.client.get(address)
        seen.add(match.view_name)
        if "Location" in response:
            opened.remove(kind)
            followed.add(address)
            waiting.append(urljoin(address, response["Location"]))
        elif response["Content-Type"].startswith("text/html"):
            page = Page(site.client, response)
            links = (urljoin(address, each["href"]) for each in page.html.select("a[href]"))
            waiting.extend(link for link in links if link.startswith("/") and not link.startswith("/static/"))
            yield from presses_on(page, address)


def everything_stored():
    with connection.cursor() as cursor:
        return {
            table: sorted(map(repr, (cursor.execute(f'SELECT * FROM "{table}"'), cursor.fetchall())[1]))
            for table in connection.introspection.table_names()
            if table != "hosting_receipt"
        }


def post(site, press):
    for upload in (*press.fields.get("sheets", ()), *press.fields.get("picture", ())):
        upload.seek(0)
    return site.client.post(press.address, press.fields)


def send_again(site, press):
    """The first answer, and whether it changed anything. That is undone, so the next form is not stale."""
    cookies, before = deepcopy(site.client.cookies), everything_stored()
    with transaction.atomic():
        first = post(site, press)
        after = everything_stored()
        acted = first.status_code < 400 and after != before
        assert first.status_code < 500, press
        # A second click may be sent with the cookies of the first answer, or before they have come.
        for held in [site.client.cookies, deepcopy(cookies)][: 1 + acted]:
            site.client.cookies = held
            again = post(site, press)
            assert (again.status_code, again.get("Location")) == (first.status_code, first.get("Location")), (
                press
            )
            assert first.status_code >= 400 or everything_stored() == after, press
        transaction.set_rollback(True)
    site.client.cookies = cookies
    return first, acted


def visitors():
    """Who to be, and where to start."""
    held, war, waiting = busy_game(), make_game(world=make_war(), admission="open"), lobby()
    play(war)
    player, stranger, staff = seat(war).user, make_user(), make_user()
    staff.is_staff = staff.is_superuser = True
    stranger.username = "visitor"
    for user in (player, stranger, staff):
        user.set_password(PASSWORD)
        user.save()
    EmailAddress.objects.create(user=player, email="player@example.org", primary=True, verified=True)
    send(war, f'cash 1 gold\n{LONG_GUN}\naction "Send envoys."')
    make_public(war, **EVERYTHING)
    war.spectators.add(watcher := make_user())
    a_picture(war)
    a_proclamation(war)
    seat(war).drafts.create(name="Short Gun", text=LONG_GUN.replace("Long", "Short"))
    messages.start(seat(war), messages.Opening(to=("f2",), text="Hello"))
    Token.objects.issue(player)
    practice = open_sandbox(stranger, Practice(factions=2))
    play(practice)
    joining.join(held, stranger)
    leaver = seat(war, "f3")
    away.go_away(leaver, away.AwayPlan(until=NEXT_WEEK, deputy=stranger.username), by=leaver.user)
    keep_scenario(player, scenario_of(waiting))
    invitation = joining.invite(waiting, by=gm(waiting))
    joining.accept(joining.invite(waiting, by=gm(waiting)).code, early := make_user())
    solo = Site(newcomer := make_user(), "/").open("/solo/").press("Begin").path.removesuffix("opening/")
    edit_world(war.current_turn(), ChangeStocks(faction="f1", goods={"iron": 1}), "A gift", gm(war))
    unconfirmed = EmailAddress.objects.create(user=stranger, email="visitor@example.org")
    confirming = reverse("account_confirm_email", args=[EmailConfirmationHMAC(unconfirmed).key])
    # Signing in would end the link, so it is for somebody who never does.
    EmailAddress.objects.create(user=(absent := make_user()), email="absent@example.org", verified=True)
    link = [user_pk_to_url_str(absent), default_token_generator.make_token(absent)]
    running = make_game(1, ["idle"], sandbox=True)
    run_on(running.current_turn(), seat(running), RunOn())
    ended = make_game(1, ["idle"])
    end_game(ended.current_turn(), "Enough.", by=gm(ended))
    return [
        (player, ["/", "/accounts/reauthenticate/", f"/games/{war.pk}/pictures/?faction=f1"]),
        (newcomer, [f"{solo}opening/", f"{solo}founding/", f"{solo}designer/designs/?from=Tank"]),
        (gm(held), ["/"]),
        (gm(war), [f"/games/{war.pk}/gm/"]),
        (gm(waiting), [f"/games/{waiting.pk}/gm/setup/"]),
        (early, [f"/games/{waiting.pk}/table/"]),
        (stranger, [f"/invitations/{invitation.code}/", f"/games/{practice.pk}/"]),
        (seat(running).user, [f"/games/{running.pk}/play/f1/"]),
        (seat(ended).user, [f"/games/{ended.pk}/play/f1/ending/"]),
        (watcher, [f"/games/{war.pk}/gazette/"]),
        (None, [f"/watch/{war.pk}/"]),
        (None, ["/", confirming, reverse("account_reset_password_from_key", args=link)]),
        (staff, [f"/admin/accounts/user/{stranger.pk}/change/", f"/games/{held.pk}/join/"]),
    ]


@pytest.mark.django_db
def test_every_form_acts_once(settings, monkeypatch):
    # Each repeat stands for a double click, however long a busy machine takes over the first.
    monkeypatch.setattr(middleware, "DOUBLE_CLICK", timedelta(hours=1))
    # One visitor starts every scenario several times in a minute.
    settings.NEWDAWN_API_LIMITS = settings.NEWDAWN_API_LIMITS | {"new_games": 1000}
    seen, acted, pressed = set(), set(), set()
    for user, starts in visitors():
        site = Site(user, "/")
        # Each once for a visitor, and again for the next while its route has not been seen to act.
        waiting = {press[:2]: press for press in crawl(site, starts, seen)}
        found = set(waiting)
        while waiting:
            name, press = waiting.popitem()
            if name in pressed and press.route in acted:
                continue
            pressed.add(name)
            answer, has_acted = send_again(site, press)
            if has_acted:
                acted.add(press.route)
            elif answer.status_code in (200, 409):
                # A preview or a question has a form that no link leads to.
                asked = presses_on(Page(site.client, answer), press.address)
                waiting |= {each[:2]: each for each in asked if each[:2] not in found}
                found |= set(waiting)

    sent = {route for route, _ in pressed}
    unreached, idle = (set(routes()) - seen - sent) ^ NO_FORM, (sent - acted) ^ CHANGE_NOTHING
    assert not unreached | idle, f"Not as NO_FORM says: {unreached}. Not as CHANGE_NOTHING says: {idle}."

"""Signing in with Discord, and linking it."""

import runpy
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured

from newdawn.accounts.models import User
from newdawn.config.settings import discord as discord_settings
from newdawn.hosting.seats import joining
from newdawn.hosting.users.deletion import close_account
from tests.hosted import gm, make_user
from tests.site import Page, Site, fields_of
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

LOGIN, LINKS = "/accounts/login/", "/accounts/discord/"
ASH = {"id": "80351", "username": "ash", "global_name": "Ash", "email": "ash@example.org", "verified": True}


def leave_for_discord(page):
    """Presses the page's button, and returns the address at Discord that it leads to."""
    form = page.html.select_one("form[action='/accounts/discord/login/']")
    return page.client.post(form["action"], fields_of(form) | {"process": form.button["value"]})["Location"]


def come_back(page, discord, person=ASH, address=None):
    back = discord.authorize(address or leave_for_discord(page), person)
    return Page(page.client, page.client.get(back, follow=True))


def signed_in(page):
    return get_user(page.client).username or None


def test_a_server_with_no_application_offers_none_of_it(client):
    assert "Discord" not in Site(None, "").open(LOGIN).text()
    site = Site(make_user(), "")
    assert not site.open("/settings/").html.select(f"a[href='{LINKS}']")
    for path in (
        LINKS,
        f"{LINKS}login/",
        f"{LINKS}login/callback/",
        f"{LINKS}signup/",
        "/discord/interactions/",
    ):
        assert (site.open(path).status, client.post(path).status_code) == (404, 404)


def test_a_newcomer_chooses_a_name_and_comes_back_by_discord_alone(application, discord):
    User.objects.create_user("Ash")
    login = Site(None, "").open(LOGIN)
    assert parse_qs(urlsplit(leave_for_discord(login)).query)["scope"] == ["identify"]
    form = come_back(login, discord)
    assert "Another user has that username" in form.press("Make my account", username="ash").text()
    assert signed_in(form.press("Make my account", username="ember")) == "ember"

    again = come_back(Site(None, "").open(f"{LOGIN}?next=/settings/"), discord, ASH | {"username": "renamed"})

    assert (signed_in(again), again.path) == ("ember", "/settings/")
    assert not SocialToken.objects.exists()
    assert "Set a password" in Site(get_user(again.client), "").open("/settings/delete/").text()


def test_an_equal_mail_address_never_links(application, discord):
    owner = make_user()
    EmailAddress.objects.create(user=owner, email=ASH["email"], verified=True, primary=True)
    login = Site(None, "").open(LOGIN)
    # Anyone can ask Discord for more than the site did.
    form = come_back(login, discord, address=leave_for_discord(login).replace("identify", "identify+email"))
    assert (signed_in(form), form.typed("email")) == (None, [""])

    assert signed_in(form.press("Make my account", email=ASH["email"])) == "ash"

    assert not owner.socialaccount_set.exists()
    assert EmailAddress.objects.get(verified=True).user == owner
    assert "email" not in SocialAccount.objects.get().extra_data


@pytest.mark.parametrize(
    ("policy", "is_invited", "is_let_in"),
    [("closed", True, False), ("invited", False, False), ("invited", True, True)],
)
def test_the_servers_sign_up_policy_holds(application, discord, settings, policy, is_invited, is_let_in):
    settings.NEWDAWN_SIGNUP, site = policy, Site(None, "")
    if is_invited:
        game = lobby()
        site.open(f"/invitations/{joining.invite(game, by=gm(game)).code}/")
    page = come_back(site.open(LOGIN), discord)
    assert ("Sign-up is closed" not in page.text()) == is_let_in
    if is_let_in:
        assert signed_in(page.press("Make my account")) == "ash"
    assert SocialAccount.objects.exists() == is_let_in


def test_both_ways_of_signing_up_count_against_one_limit(application, discord, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/d/ip"}
    password = {"password1": "a long walk north", "password2": "a long walk north"}
    Site(None, "").open("/accounts/signup/").press("Sign Up", username="first", **password)
    assert come_back(Site(None, "").open(LOGIN), discord).press("Make my account").status == 429
    assert [each.username for each in User.objects.all()] == ["first"]


def test_a_user_links_and_unlinks_and_cannot_take_anothers_link(application, discord, settings):
    settings.NEWDAWN_SIGNUP, user = "closed", make_user()
    site = Site(user, "")
    links = come_back(site.open("/settings/").follow(f"a[href='{LINKS}']"), discord)
    assert "You have linked ash" in links.text()
    assert signed_in(come_back(Site(None, "").open(LOGIN), discord)) == user.username
    assert "linked to another user" in come_back(Site(make_user(), "").open(LINKS), discord).text("body")

    assert "only way to sign in" in links.press("Unlink").text("#refusal")
    assert SocialAccount.objects.get().user == user
    user.set_password("a long walk north")
    user.save()
    Site(user, "").open(LINKS).press("Unlink")
    assert not SocialAccount.objects.exists()


def test_a_suspended_or_deleted_account_is_not_signed_in(application, discord):
    come_back(Site(user := make_user(), "").open(LINKS), discord)
    User.objects.update(is_active=False)
    assert signed_in(come_back(Site(None, "").open(LOGIN), discord)) is None
    close_account(user)
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("fault", ["cancelled", "down", "no profile", "another browser"])
def test_a_sign_in_that_fails_leads_back_to_the_form(application, discord, fault):
    SocialAccount.objects.create(user=make_user(), provider="discord", uid=ASH["id"])
    page = Site(None, "").open(LOGIN)
    address = leave_for_discord(Site(None, "").open(LOGIN) if fault == "another browser" else page)
    no_profile = [(200, {}, {"access_token": "a"}), (429, {}, {"retry_after": 5})]
    discord.answers = {"down": [(502, {}, "")], "no profile": no_profile}.get(fault, [])

    back = come_back(page, discord, None if fault == "cancelled" else ASH, address)

    assert (back.path, signed_in(back)) == (LOGIN, None)
    assert ("did not confirm" in back.text("body")) == (fault != "cancelled")


@pytest.mark.parametrize(("application_id", "allowed"), [("", []), ("4242", ["https://discord.com"])])
def test_a_form_may_lead_to_discord_only_once_it_is_set_up(monkeypatch, application_id, allowed):
    monkeypatch.setattr(discord_settings, "NEWDAWN_DISCORD_ID", application_id)
    security = runpy.run_path(discord_settings.__file__.replace("discord.py", "security.py"))
    assert security["CONTENT_SECURITY_POLICY"]["DIRECTIVES"]["form-action"] == ["'self'", *allowed]


@pytest.mark.parametrize(
    ("given", "wrong"),
    [
        ({"SECRET": "s"}, "ID"),
        ({"ID": "4242"}, "SECRET"),
        ({"ID": "4242", "SECRET": "s", "PUBLIC_KEY": "abc"}, "PUBLIC_KEY"),
    ],
)
def test_half_a_set_up_is_refused_by_name(monkeypatch, given, wrong):
    for name, value in given.items():
        monkeypatch.setenv(f"NEWDAWN_DISCORD_{name}", value)
    with pytest.raises(ImproperlyConfigured, match=f"NEWDAWN_DISCORD_{wrong} must"):
        runpy.run_path(discord_settings.__file__)

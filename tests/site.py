"""The pages as a browser with no scripts would use them: what is sent is what the HTML holds."""

from functools import cached_property
from itertools import count
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from django.test import Client

from newdawn.hosting.player.exports import TABLES
from tests.hosted import gm, seat

_changes = count()


def fields_of(form):
    fields = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.has_attr("multiple") and control.name == "select":
            fields[control["name"]] = [each["value"] for each in control.select("option[selected]")]
            continue
        if control.name == "select":
            value = (control.find("option", selected=True) or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.removeprefix("\n")
        elif control.get("type") in ("checkbox", "radio", "file") and not control.has_attr("checked"):
            continue
        else:
            value = control.get("value", "on" if control.get("type") == "checkbox" else "")
        fields.setdefault(control["name"], []).append(value)
    return fields


class Page:
    def __init__(self, client, response):
        self.client, self.status, self.path = client, response.status_code, response.request["PATH_INFO"]
        self.headers = response.headers
        self.source = response.content.decode()

    @cached_property
    def html(self):
        return BeautifulSoup(self.source, "html.parser")

    def text(self, selector="main"):
        return " ".join(" ".join(each.get_text(" ") for each in self.html.select(selector)).split())

    def press(self, label, within="body", **typed):
        """Submits the form of the first such button. `caps__key` stands for the field `caps-key`."""
        button = next(each for each in self.html.select(f"{within} button") if each.text.strip() == label)
        form = self.html.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
        fields = fields_of(form) | {name.replace("__", "-"): value for name, value in typed.items()}
        fields |= {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        action = button.get("formaction") or form.get("action") or self.path
        return Page(self.client, self.client.post(action, fields, follow=True))

    def change(self, form, target, trigger="", **typed):
        """Sends a form as htmx does when a field of it changes."""
        form = self.html.select_one(form)
        fields = fields_of(form) | {name.replace("__", "-"): value for name, value in typed.items()}
        headers = htmx(target, trigger) | {"Idempotency-Key": str(next(_changes))}
        return Page(self.client, self.client.post(form["action"], fields, headers=headers))

    def follow(self, selector=None):
        """The first such link or, with none named, this page's redirect."""
        address = self.html.select_one(selector)["href"] if selector else self.headers["Location"]
        return Page(self.client, self.client.get(urljoin(self.path, address)))

    def order(self, verb, **typed):
        """Fills in the order's form: the one on this page, or else the one that it links to."""
        form = f'form[action$="/give/{verb}/"]:has(.field)'
        page = (
            self
            if self.html.select(form)
            else self.follow(f'a[href*="/give/{verb}/"]:not([href*="replaces="])')
        )
        return page.press("Save order", form, **typed)

    def fields(self):
        return fields_of(self.html.select_one("main"))

    def typed(self, name):
        return self.fields()[name]


class Site:
    def __init__(self, user, root):
        self.root, self.client = root, Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)

    def open(self, path=""):
        return Page(self.client, self.client.get(path if path.startswith("/") else self.root + path))

    def part(self, path, target):
        """What htmx would be sent for the element with that id."""
        address = path if path.startswith("/") else self.root + path
        return Page(self.client, self.client.get(address, headers=htmx(target)))


def htmx(target, trigger=""):
    return {"HX-Request": "true", "HX-Target": target, "HX-Trigger-Name": trigger}


def player_site(game, faction="f1"):
    return Site(seat(game, faction).user, f"/games/{game.pk}/play/{faction}/")


def gm_site(game):
    return Site(gm(game), f"/games/{game.pk}/gm/")


PLAYER_PAGES = [
    "",
    "standings/",
    "map/",
    "economy/",
    "economy/inventions/",
    "economy/ledger/",
    "economy/trends/",
    "research/",
    "research/catalogue/",
    "research/records/D1/",
    "designer/",
    "designer/designs/",
    "forces/",
    "forces/battles/",
    "forces/odds/",
    "forces/wargame/",
    "leaders/",
    "leaders/missions/",
    "diplomacy/",
    "diplomacy/covert/",
    "diplomacy/actions/",
    "messages/",
    "gazette/",
    "proclamations/",
    "orders/",
    "orders/text/",
    "orders/suggested/",
    "orders/give/build/",
    "forum/",
    "dice/",
]
DOWNLOADS = [*(f"forum/{name}.csv" for name in [*TABLES, "history"]), "forum/map.svg", "dice/record/"]
GM_PAGES = ["", "rolls/", "flaws/", "battles/", "inbox/"]

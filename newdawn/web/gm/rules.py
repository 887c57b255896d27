"""House rules: written in the browser or uploaded, previewed, and then put in force."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import tomli_w
from django import forms
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from newdawn.core.decoding import decode
from newdawn.core.orders import options
from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.rulesets.loading import MAX_BYTES, Ruleset
from newdawn.hosting.gm import house_rules
from newdawn.hosting.store.briefings import rules_for_reader
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.forms import ProseField
from newdawn.web.ui.forms import Form

# Something new of each kind, sound as it stands.
STARTERS = {
    "cap": """[caps.spall_liner]
name = "Spall Liner"
summary = "The crew comes through more hits."
fits = ["armor"]
modifiers = [{ stat = "health", op = "percent", amount = 10 }]
""",
    "trait": """[traits.gardeners]
name = "Gardeners"
text = "Every yard grows something."
cost = 2
modifiers = [{ stat = "agriculture", op = "percent", amount = 10 }]
""",
    "flaw": """[flaws.warped_barrel]
name = "Warped Barrel"
summary = "It shoots wide."
fits = ["weapon"]
modifiers = [{ stat = "accuracy", amount = -1 }]
""",
    "event": """[events.river_fair]
name = "River Fair"
text = "Boats come from far downstream."
goods = { wealth = 30 }
""",
}


class TomlField(forms.CharField):
    widget = forms.Textarea({"rows": 14, "class": "code", "spellcheck": "false"})


class RulesForm(Form):
    use_required_attribute = False

    toml = TomlField(
        label="Changes, as TOML",
        help_text="Laid over the rules in force: tables are merged, and anything else is replaced.",
        strip=False,
        error_messages={"required": "Write some TOML, or choose a file."},
    )
    file = forms.FileField(required=False, label="Or upload a file", help_text="It takes the text's place.")
    only_for = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick factions to keep what this adds secret from all others. "
        "With none ticked it is for everyone, except that a new event stays secret until it strikes.",
    )
    reason = ProseField(rows=1, required=False, help_text="Whoever is told of the change is told this too.")

    def __init__(self, console: Console, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        standing = {key: rival for key, rival in console.world.factions.items() if not rival.fallen}
        cast(forms.MultipleChoiceField, self.fields["only_for"]).choices = options(standing)


@gm_view
def rules(console: Console) -> HttpResponse:
    asked = console.request.GET
    start = (
        STARTERS.get(asked.get("new", ""))
        or _part(console.rules, asked.get("part", ""))
        or _publication(console.rules, asked.get("publish", ""))
    )
    form, context = _form(console, start), dict[str, Any]()
    if form.is_valid():
        toml, reason = form.cleaned_data["toml"], form.cleaned_data["reason"]
        only_for = form.cleaned_data["only_for"]
        # A file is always previewed first, which turns it into text that can be sent again.
        applying = console.pressed == "apply" and "file" not in console.request.FILES
        if applying and not reason:
            form.add_error("reason", "Say why the rules change.")
        with console.attempt(form):
            try:
                if applying and reason:
                    house_rules.change_rules(console.named_turn, toml, reason, console.user, only_for)
                    return console.done(
                        "The rules are changed, and each player is told what they may know.",
                        console.url("rules"),
                    )
                context["preview"] = house_rules.preview(console.turn, toml, only_for)
            except EditRefusedError as refusal:
                raise EditRefusedError(
                    *(located(each, toml) for each in refusal.problems), field=refusal.field or "toml"
                ) from None
    parts = {key: list(table) for key, table in _tables(console.rules).items() if isinstance(table, dict)}
    status = 400 if form.errors else 200
    context |= {"parts": parts, "starters": STARTERS, "private": list(_private_entries(console))}
    return console.render("rules", status=status, form=form, **context)


class PrivateEntry(NamedTuple):
    path: str
    kind: str
    name: str
    audience: list[str]
    hidden_flaw: str | None


def _private_entries(console: Console) -> Iterator[PrivateEntry]:
    rules, factions = console.rules, console.world.factions
    for table, entries in rules.private.items():
        for key, audience in entries.items():
            flaw = rules.hidden_flaws.get(key) if table == "caps" else None
            yield PrivateEntry(
                f"{table}.{key}",
                table.removesuffix("s"),
                getattr(rules, table)[key].name,
                [factions[each].name for each in audience if each in factions],
                flaw and rules.flaws[flaw].name,
            )


def _publication(rules: Ruleset, path: str) -> str:
    """Return the TOML that makes a private entry public."""
    table, _, key = path.partition(".")
    is_private = any(table == name and key in entries for name, entries in rules.private.items())
    return tomli_w.dumps({"audiences": {table: {key: "everyone"}}}) if is_private else ""


def _form(console: Console, start: str) -> RulesForm:
    """An upload comes back as text, so that what is applied is what was previewed."""
    sent, upload = console.sent("preview", "apply"), console.request.FILES.get("file")
    if sent is None or upload is None:
        return RulesForm(console, sent, initial={"toml": start})
    data, sent = upload.read(MAX_BYTES + 1), sent.copy()
    if len(data) <= MAX_BYTES:
        sent["toml"] = decode(data)
    form = RulesForm(console, sent)
    if len(data) > MAX_BYTES:
        form.add_error("file", f"A ruleset file holds at most {MAX_BYTES:,} bytes.")
    return form


@gm_view
def download(console: Console) -> HttpResponse:
    tables = _tables(rules_for_reader(console.turn, console.access))
    response = HttpResponse(tomli_w.dumps(tables), "application/toml; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, "rules.toml") or ""
    return response


def _tables(rules: Ruleset) -> dict[str, Any]:
    return rules.model_dump(mode="json", exclude_none=True)


def _part(rules: Ruleset, path: str) -> str:
    table, _, key = path.partition(".")
    whole = _tables(rules).get(table)
    if not isinstance(whole, dict):
        return ""
    return tomli_w.dumps({table: {key: whole[key]} if key in whole else whole})


def located(problem: str, toml: str) -> str:
    """Put before a problem the number of the TOML line that best matches the key that it names."""
    last = len(toml.rstrip().split("\n"))
    problem = problem.replace("(at end of document)", f"(at the end of line {last})")
    wanted, table, best = problem.partition(": ")[0].split("."), list[str](), (0, 0)
    for number, line in enumerate(toml.split("\n"), 1):
        if match := re.match(r"""\s*(\[*)([\w."' -]+?)\s*[]=]""", line[:200]):
            path = [step.strip("\"' ") for step in match[2].split(".")]
            table, path = (path, path) if match[1] else (table, table + path)
            steps = [step for step in wanted if not step.isdecimal()]
            shared = min(len(path), len(steps))
            if path[:shared] == steps[:shared] and shared > best[0]:
                best = shared, number
    return f"Line {best[1]}, {problem}" if best[1] else problem

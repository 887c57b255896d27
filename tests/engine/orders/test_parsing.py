import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newdawn.core.tokens import MAX_WORDS
from newdawn.engine.orders.parsing import (
    MAX_BYTES,
    MAX_LINE,
    MAX_NESTING,
    MAX_ORDERS,
    read_json,
    read_text,
    write_text,
)
from newdawn.engine.orders.registry import ORDER_TYPES, dump_orders, load_orders
from newdawn.factions.rules.actions import Action
from tests.builders import Table, orders_from

CLEAN = """mobilise industry 1000
metacap "Long Gun" projectile: range 3, firepower 2, autoloader 1
give "Côte Rouge" 5 uranium ore
action "Send envoys to the river towns."
"""
CELLS = [
    ["mobilise", "industry", "1,000", ""],
    ["metacap", "Long Gun", "projectile:", "range 3, firepower 2, autoloader 1"],
    ["", "", "", ""],
    ["give", "Côte Rouge", 5, "uranium ore"],
    ["action", "Send envoys to the river towns.", "", ""],
]


def each_line(pattern):
    return "".join(pattern.format(line) + "\n" for line in CLEAN.splitlines())


def as_sheet(rows, delimiter):
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows(rows)
    return saved.getvalue()


def messages(draft):
    return [(problem.line, problem.message) for problem in draft.problems]


def test_text_and_json_say_the_same():
    assert (
        read_text(CLEAN).orders
        == read_json(
            json.dumps(
                {
                    "orders": [
                        {"type": "mobilise", "flow": "industry", "points": 1000},
                        {
                            "type": "metacap",
                            "name": "Long Gun",
                            "metacap_type": "projectile",
                            "caps": {"range": 3, "firepower": 2, "autoloader": 1},
                        },
                        {"type": "give", "to": "Côte Rouge", "amount": 5, "good": "uranium_ore"},
                        {"type": "action", "text": "Send envoys to the river towns."},
                    ]
                }
            )
        ).orders
    )


@pytest.mark.parametrize("kind", ORDER_TYPES, ids=lambda kind: kind.verb())
def test_every_order_prints_and_stores_as_it_was_read(kind):
    orders = orders_from(kind.example)
    assert [type(order) for order in orders] == [kind]
    assert orders_from(write_text(orders)) == load_orders(dump_orders(orders)) == orders
    assert read_json(dump_orders(orders)).orders == orders
    assert all(field.description for name, field in kind.model_fields.items() if name != "type")


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # note\n\n"),
        CLEAN.replace("mobilise industry", "MOBILIZE\u00a0Industry"),
        CLEAN.replace("1000", "1,000"),
        CLEAN.replace('"Long Gun"', "\u201cLong Gun\u201d"),
        CLEAN.replace('"Long Gun"', '"Long\u00a0Gun\u201d'),
        CLEAN.replace('"Long Gun"', "\u2018Long Gun\u2019"),
        CLEAN.replace("range 3, firepower 2", "+3 Range,+2 Firepower"),
        CLEAN.replace("uranium ore", "Uranium-Ore"),
        CLEAN.replace("ô", "o\u0302"),
        CLEAN.replace("1000", "1\u202f000"),
        CLEAN.replace("\n", ".\n").replace("1000", "1,000"),
        CLEAN.replace("\n", "\v").replace("industry", "\u200eindus\u00adtry"),
        f"[code]{CLEAN.strip()}[/code]",
        f'[QUOTE="Ann"]\n[list]\n{each_line("[*][b]{}[/b]")}[/list]\n[/QUOTE]',
        f"```text\n{CLEAN}```\n---",
        each_line("> - `{}`"),
        each_line("\u2022\t{}"),
        each_line("12. {};"),
        "sep=;\n" + as_sheet([[line, "", ""] for line in CLEAN.splitlines()], ";"),
        as_sheet([["# A comment, with a comma"], [], *([line] for line in CLEAN.splitlines())], ","),
        as_sheet([line.split(",") for line in CLEAN.splitlines()], ","),
        CLEAN.replace("metacap ", "metacap\t").replace("give ", "give\t"),
        as_sheet(CELLS, ","),
        as_sheet(CELLS, ";"),
        as_sheet(CELLS, "\t").encode("utf-16"),
        as_sheet(CELLS, "\t").replace(" ", "\u00a0"),
    ],
)
def test_orders_as_people_save_and_type_them(typed):
    draft = read_text(typed)
    assert (draft.orders, draft.problems) == (orders_from(CLEAN), [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("give Blue -500 wealth", "amount: Input should be greater than or equal to 1"),
        ("build -3 Militia", "count: Input should be greater than or equal to 1"),
        ("metacap X armor: armor 4, compact -2", "caps.compact: Input should be greater than or equal to 1"),
        (f"give Blue {10**30} iron", "less than or equal to 1000000000"),
        ("give Blue 1.000 iron", 'Expected a whole number for the amount but found "1.000"'),
        ("mobilise industry", "found the end of the line. The form is: mobilise FLOW POINTS"),
        ("mobilise industry 10 20", 'Expected nothing more but found "20"'),
        ("mobilse industry 10", 'Did you mean "mobilise"?'),
        ("mobilise indstry 10", 'Did you mean "industry"?'),
        ("stance B1 attack retreet 40", 'did you mean "retreat"?'),
        ("build 2 Iron Mine", "a name with spaces needs quotes"),
        ("build,many,Iron Mine", 'Expected a whole number for the count but found "many"'),
        ("give Blue 1,5 iron", '"1,5", which is ambiguous'),
        ("build 1,5 Farm", '"1,5", which is ambiguous'),
        ("build 0,500 Farm", '"0,500", which is ambiguous'),
        ("build 10,00 Farm", '"10,00", which is ambiguous'),
        ("build;1,5;Farm", '"1,5", which is ambiguous'),
        ("offer Blue give iron 1,5 oil", '"1,5", which is ambiguous'),
        ("offer Blue give iron 1,500 oil", 'but found "oil"'),
        ("build 1,000 Iron Mine", "a name with spaces needs quotes"),
        ("design X unit m: A [B [C]]", 'Expected "]"'),
        ("action " + "a " * MAX_WORDS, "at most 2,500 words"),
        ("action " + "a" * MAX_LINE, "at most 110,000 characters"),
        ('action "unfinished', "never closed"),
        ('action "nul \x00"', "U+0000"),
        ("metacap X armor: armor 1, Armour 2", "named twice"),
        ("cancel 12K", "'12K' is not in the expected form"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    ((number, message),) = messages(read_text(f"# first\n{line}"))
    assert number == 2
    assert cause in message


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"orders": {}}',
        b'{"orders": [], "more": 1}',
        b'{"orders": [7]}',
        b'{"orders": [{"type": ["give"]}]}',
        b'{"orders": [{"type": "cash", "good": "gold", "amount": 1e999}]}',
        b'{"orders": [{"type": "cash", "good": "gold", "amount": true}]}',
        b'{"orders": [{"type": "cash", "good": "gold", "amount": 1, "extra": 1}]}',
        b'{"orders": [{"type": "action", "text": "\\u0000"}]}',
        b'{"orders": [{"type": "action", "text": "\\ud800"}]}',
        b"[" * 100_000,
    ],
    ids=lambda body: repr(body[:70]),
)
def test_bad_json_is_a_problem_and_not_an_exception(body):
    draft = read_json(body)
    assert (draft.orders, len(draft.problems)) == ([], 1)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"PK\x03\x04\x14\0", "a Word document or a spreadsheet. Save it as plain text"),
        (b"{\\rtf1\\ansi mobilise industry 10}", "a rich text document"),
        (b' {"orders": []}', "looks like JSON"),
    ],
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(upload, cause):
    ((line, message),) = messages(read_text(upload))
    assert (line, cause in message) == (0, True)


def test_json_takes_a_whole_float_and_suggests_a_mistyped_field():
    def cash(**fields):
        return read_json(json.dumps({"orders": [{"type": "cash", "good": "gold"} | fields]}))

    assert cash(amount=2.0).orders == orders_from("cash 2 gold")
    assert not cash(amount=2.5).orders
    assert 'Did you mean "amount"?' in cash(amout=2).problems[-1].message


def test_the_stated_depth_of_json_is_the_real_one():
    def refusal(depth):
        return read_json("[" * depth + "0" + "]" * depth).problems[0].message

    assert "nested more than 200 deep" in refusal(MAX_NESTING + 1)
    assert "nested" not in refusal(MAX_NESTING)


def test_limits_are_stated():
    assert messages(read_text("x" * (MAX_BYTES + 1))) == [(0, "Orders can take at most 1,000,000 bytes.")]
    assert "2,000 orders" in read_text("cash 1 gold\n" * (MAX_ORDERS + 1)).problems[0].message


def test_the_things_named_inside_orders_are_limited_in_all():
    # Ten parts that each hold nine, so a hundred things to an order.
    line = "design X unit m: " + ", ".join(["Ring [a, b, c, d, e, f, g, h, i]"] * 10) + "\n"
    full = read_text(line * 50)
    assert (len(full.orders), full.problems) == (50, [])
    over = [*full.orders, *orders_from("offer Blue give 1 iron")]
    for draft in read_text(write_text(over)), read_json(dump_orders(over)):
        assert (draft.orders, "at most 5,000 things" in draft.problems[0].message) == ([], True)


@pytest.mark.parametrize(
    ("row", "line"),
    [
        ("action,Attack #3", 'action "Attack #3"'),
        ("build,2,Iron Mine,# for the tanks", 'build 2 "Iron Mine"'),
        ("give,Blue,5,iron # a gift", "give Blue 5 iron"),
        ("give,1066,5,iron", 'give "1066" 5 iron'),
        ("split B1,4", "split B1 4"),
    ],
)
def test_a_cell_is_read_whole(row, line):
    assert orders_from(row) == orders_from(line)


def test_json_keeps_a_line_separator_inside_a_text():
    body = '{"orders": [{"type": "action", "text": "one\u2028two"}]}'.encode()
    assert read_json(body).orders == [Action(text="one\ntwo")]


def test_every_problem_is_reported_at_once_on_its_own_line():
    checked = Table().check(
        "mobilise industry 10\n\nfly away\ngive Bleu 5 irn\nbuild -1 Farm\n# comment\nmobilise research 99"
    )
    assert [(problem.line, problem.severity) for problem in checked.problems] == [
        (3, "error"),
        (4, "error"),
        (4, "error"),
        (5, "error"),
        (7, "warning"),
    ]
    assert not checked.ok


def test_two_orders_cannot_decide_one_thing_unless_they_agree():
    assert len(Table().errors("mobilise industry 10\nmobilise industry 20")) == 2
    assert Table().check("mobilise industry 10\nmobilise industry 10").ok


WORDS = [word for kind in ORDER_TYPES for word in kind.example.split()] + [*'":,;.[]#\t\\', "-1", "max", "\n"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.one_of(st.binary(), st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)))
def test_whatever_is_read_prints_and_reads_back(data):
    orders = read_text(data).orders + read_json(data).orders
    assert orders_from(write_text(orders)) == orders


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from([*'ab "\\n#\n\t<=@', "\u201c", "\u201d", "'", "\u2028", "\u200b"])))
def test_a_players_text_survives_printing(text):
    orders = [Action(text=f"a{text}z")]
    assert orders_from(write_text(orders)) == orders


@st.composite
def mangled_examples(draw):
    """Random words seldom get past the verb, so these start from an order that is sound."""
    line = draw(st.sampled_from([kind.example for kind in ORDER_TYPES]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(line)))
        inserted = draw(st.sampled_from(WORDS) | st.text(max_size=3))
        line = line[:at] + inserted + line[at + draw(st.integers(0, 4)) :]
    return line


@settings(derandomize=True, deadline=None, max_examples=600)
@given(mangled_examples())
def test_a_mangled_order_is_read_or_refused_on_its_line_and_what_is_read_comes_back(text):
    draft = read_text(text)
    assert not set(draft.lines) & {problem.line for problem in draft.problems}
    assert (
        orders_from(write_text(draft.orders)) == read_json(dump_orders(draft.orders)).orders == draft.orders
    )


@pytest.mark.parametrize("kind", ORDER_TYPES, ids=lambda kind: kind.verb())
def test_the_text_form_has_a_place_for_every_field(kind):
    assert set(re.findall(r"[{[](\w+)[]}]", kind.syntax)) == kind.model_fields.keys() - {"type"}

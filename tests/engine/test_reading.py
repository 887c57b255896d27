import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newdawn.engine.orders import ORDER_TYPES, dump_orders, load_orders
from newdawn.engine.reading import MAX_BYTES, MAX_ORDERS, read_json, read_text, write_text
from newdawn.factions.rules.actions import Action
from tests.builders import Table, orders_from

CLEAN = """mobilise industry 1000
metacap "Long Gun" projectile: range 3, firepower 2, autoloader 1
give "Côte Rouge" 5 uranium ore
action "Send envoys to the river towns."
"""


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
        ('action "unfinished', "never closed"),
        ('action "nul \x00"', "U+0000"),
        ("metacap X armor: armor 1, Armour 2", "named twice"),
        ("prospect 12K", "'12K' is not in the expected form"),
    ],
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


def test_limits_are_stated():
    assert messages(read_text("x" * (MAX_BYTES + 1))) == [(0, "Orders can take at most 1,000,000 bytes.")]
    assert "2,000 orders" in read_text("cash 1 gold\n" * (MAX_ORDERS + 1)).problems[0].message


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


WORDS = [word for kind in ORDER_TYPES for word in kind.example.split()] + [*'":,[]#\\', "-1", "max", "\n"]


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

"""Code reads keys. Labels and sentences are for people, so rewording them changes no advice."""

import ast
from pathlib import Path

import msgspec
import pytest

import newdawn
from newdawn.engine.briefing.old_reports import add_ledger_keys
from newdawn.engine.forecast.production_chain import production_chain
from newdawn.engine.forecast.warnings import concerns, look_ahead
from newdawn.engine.report import Report
from tests.builders import Table, orders_from
from tests.economy.test_shortages import scarce
from tests.engine.forecast.test_warnings import selling_gems

FOR_PRINTING = {"lower", "upper", "capitalize"}
ORDERS = ("", "commit 2\nbuild 40 Militia", "produce food 0\nallocate 99 gold\nmobilise research 16")


def rewritten(document, change):
    """A copy in which `change` has been applied to every record."""

    def walk(node):
        if isinstance(node, dict):
            return change({key: walk(value) for key, value in node.items()})
        return [walk(each) for each in node] if isinstance(node, list | tuple) else node

    return msgspec.convert(walk(msgspec.to_builtins(document)), type(document))


def backwards(record):
    return record | {field: record[field][::-1] for field in ("label", "text", "name") if record.get(field)}


def advice(briefing, orders, ahead, rules):
    chain = production_chain(ahead[0].report, rules)
    return (
        [
            (each.kind, each.gravity, each.place, each.subject)
            for each in concerns(briefing, orders, ahead, rules)
        ],
        [(link.work.key, link.takes) for link in chain.links],
        list(chain.uses.values()),
        chain.bottleneck and chain.bottleneck.work,
    )


def test_rewording_every_label_and_sentence_changes_no_advice():
    kinds = set()
    parched = Table().raze("Waterworks")
    for table in (Table(), parched, selling_gems(8), *map(scarce, range(8))):
        for orders in map(orders_from, ORDERS):
            briefing = table.briefing()
            ahead = look_ahead(briefing, orders, table.rules)
            given = advice(briefing, orders, ahead, table.rules)
            assert (
                advice(briefing, orders, [rewritten(each, backwards) for each in ahead], table.rules) == given
            )
            kinds |= {kind for kind, *_ in given[0]}
    assert kinds >= {"hunger", "thirst", "unpaid", "deal_off", "spare_research", "idle_labs", "job_waiting"}


@pytest.mark.parametrize("orders", ["", "burn fuel 1\nbuild 1 Militia\ncommit 2"])
def test_a_report_stored_with_no_keys_draws_the_same_chain(orders):
    def released(record):
        return {field: value for field, value in record.items() if field != "key" or "label" not in record}

    table = Table().play(orders)
    old: Report = rewritten(table.report, released)
    assert production_chain(old, table.rules) != production_chain(table.report, table.rules)
    add_ledger_keys(old)
    assert production_chain(old, table.rules) == production_chain(table.report, table.rules)


def readings(source):
    """The lines that compare or take apart the label of a part or a ledger line, or the text of an event."""

    def is_wording(node):
        return isinstance(node, ast.Attribute) and ast.unparse(node) in {
            "part.label",
            "line.label",
            "event.text",
        }

    for node in ast.walk(ast.parse(source)):
        compared = isinstance(node, ast.Compare) and any(map(is_wording, [node.left, *node.comparators]))
        searched = (
            isinstance(node, ast.Attribute) and is_wording(node.value) and node.attr not in FOR_PRINTING
        )
        if compared or searched:
            yield node.lineno


def test_no_module_inspects_wording():
    assert list(readings('if line.label != "Unused":\n    event.text.startswith("People")')) == [1, 2]
    modules = Path(newdawn.__file__).parent.rglob("*.py")
    assert [f"{path}:{line}" for path in modules for line in readings(path.read_text("utf-8"))] == []

from pathlib import Path

import pytest

from tests.cases.referee import play

CASES = sorted(Path(__file__).parent.rglob("*.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_rule(case):
    results = list(play(case.read_text()))
    assert results
    assert [f"{line}, but it was {found}" for line, found, holds in results if not holds] == []


def test_the_referee_notices_a_wrong_result():
    assert list(play("position:\nresult:\n  Red land = 8\n")) == [("Red land = 8", 7, False)]

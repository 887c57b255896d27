import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newdawn.core.goods import Ledger
from newdawn.core.modifiers import Effects, Modifier
from newdawn.core.shares import by_rank, pro_rata
from newdawn.core.totals import Total


def test_percentages_are_of_the_additions_and_do_not_compound():
    effects = Effects(
        [
            Modifier("armor", 50, "percent", label="Alloy"),
            Modifier("armor", 10, label="Plate"),
            Modifier("armor", 25, "percent", label="Slope"),
            Modifier("armor", 99, when=("naval",), label="Belt"),
        ]
    )
    assert effects.total("armor", ("Hull", 10)) == Total.of(
        [("Hull", 10), ("Plate", 10), ("Alloy", 10), ("Slope", 5)]
    )
    assert effects.total("armor", tags={"naval"}).parts[1].label == "Belt"


def test_a_limit_is_one_of_the_parts():
    assert Total.of([("Gain", 9)]).within(0, 5) == Total.of([("Gain", 9), ("Limit", -4)])


def test_the_largest_remainder_gets_the_odd_unit():
    assert pro_rata(10, {"a": 8, "b": 6, "c": 1}) == {"a": 5, "b": 4, "c": 1}


def test_a_tie_is_broken_only_where_it_matters():
    asked = []

    def last_first(equals):
        asked.append(equals)
        return equals[::-1]

    assert pro_rata(4, {"a": 5, "b": 5}, last_first) == {"a": 2, "b": 2}
    assert pro_rata(5, {"a": 5, "b": 5}, last_first) == {"a": 2, "b": 3}
    assert asked == [["a", "b"]]


def test_higher_ranks_are_served_first_and_equals_pro_rata():
    shares = by_rank(16, {"a": 10, "b": 20, "c": 10, "d": 5}, {"a": 1, "b": 2, "c": 2, "d": 3})
    assert shares == {"a": 10, "b": 4, "c": 2, "d": 0}


@settings(derandomize=True)
@given(st.integers(0, 500), st.dictionaries(st.text("abcdef", max_size=2), st.integers(0, 200)))
def test_shares_add_up_stay_fair_and_ignore_order(available, claims):
    shares, wanted = pro_rata(available, claims), sum(claims.values())
    given_out = min(available, wanted)
    assert sum(shares.values()) == given_out
    assert all(
        abs(shares[key] * wanted - claim * given_out) < max(1, wanted) for key, claim in claims.items()
    )
    assert shares == pro_rata(available, dict(reversed(claims.items())))


def test_only_wealth_can_be_overdrawn_and_only_to_the_credit_limit():
    ledger = Ledger({"wealth": 5, "iron": 5}, credit=10)
    assert ledger.pay_up_to("wealth", 99, "Bills") == 15
    with pytest.raises(ValueError, match="overdraw iron"):
        ledger.post("iron", -6, "Building")

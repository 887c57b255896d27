from collections import Counter
from itertools import combinations

import pytest

from newdawn.autoplay.lab.ratings import rate
from newdawn.autoplay.lab.runner import Plan
from tests.autoplay.test_lab import game


def test_those_who_never_met_are_ranked_through_those_who_did():
    games = [game(fox=9, owl=5), game(owl=9, elk=5)] * 10
    fox, owl, elk, absent = rate(games, ["yak", "elk", "owl", "fox"])
    assert [each.strategy for each in (fox, owl, elk, absent)] == ["fox", "owl", "elk", "yak"]
    assert (owl.games, owl.wins, owl.mean_score, absent.games) == (20, 10, 7, 0)
    assert owl.uncertainty < fox.uncertainty < absent.uncertainty


def test_finishing_ahead_three_times_in_four_is_a_lead_of_six_and_a_half():
    """The model's odds are e to the lead over 25/6 * sqrt(2), and that times ln 3 is 6.47."""
    fox, owl = rate([*[game(fox=2, owl=1)] * 3, game(fox=1, owl=2)] * 200, ["fox", "owl"])
    assert fox.rating - owl.rating == pytest.approx(6.5, abs=0.5)


def test_equal_scores_are_a_draw_and_two_seats_count_as_one():
    played = game(fox=10, cub=30, owl=20)
    played.factions[1].strategy = "fox"
    assert [(each.rating, each.games) for each in rate([played], ["fox", "owl"])] == [(25, 1), (25, 1)]


def test_more_strategies_than_seats_all_have_each_seat_as_often_and_all_meet():
    names = list("abcdefg")
    seatings = [Plan(1, 70, 3, 1, names).seating(each) for each in range(70)]
    assert set(Counter(each for seating in seatings for each in enumerate(seating)).values()) == {10}
    met = {pair for seating in seatings for pair in combinations(sorted(seating), 2)}
    assert met == set(combinations(names, 2))

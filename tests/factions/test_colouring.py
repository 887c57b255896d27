import re
from importlib.resources import files
from itertools import combinations
from random import Random

import pytest

from newdawn.core.colours import BLACK, WHITE, difference, ink_on, oklab
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS
from newdawn.factions.rules.colouring import (
    PLAIN_GAP,
    PLAINLY_APART,
    SEA,
    colours_of,
    default_colour,
    gap_among,
    like_the_sea,
    moved_apart,
    nearest_free,
    shades_for,
    too_like,
)


@pytest.mark.parametrize(
    ("colour", "published"), [("#ff0000", (0.628, 0.225, 0.126)), ("#0000ff", (0.452, -0.032, -0.312))]
)
def test_oklab_gives_the_published_values(colour, published):
    assert oklab(colour) == pytest.approx(published, abs=0.001)


def test_ink_changes_at_the_grey_where_white_and_black_have_equal_contrast():
    # By WCAG's formula #757575 has 4.61 with white and 4.56 with black, and #767676 has 4.54 and 4.62.
    assert (ink_on("#757575"), ink_on("#767676"), ink_on("#ffff00")) == (WHITE, BLACK, BLACK)


def test_the_sea_is_the_one_that_the_map_draws():
    sheet = (files("newdawn.web.ui") / "static/ui/css/atlas.css").read_text()
    assert tuple(re.findall(r"\.ground\.\w+_water \{ fill: (#\w+)", sheet)) == SEA


@pytest.mark.parametrize("count", [8, PLAINLY_APART, 50, MAX_FACTIONS])
def test_the_defaults_would_all_be_allowed(count):
    colours = [default_colour(number + 1) for number in range(count)]
    assert min(difference(*pair) for pair in combinations(colours, 2)) >= gap_among(count)
    assert not any(map(like_the_sea, colours))


def test_in_a_crowd_only_a_neighbour_must_be_plainly_different():
    others = {f"f{number}": WHITE for number in range(3, 200)} | {"f2": "#d2561e"}
    assert too_like("#e8682e", others, set()) is None
    assert too_like("#e8682e", others, {"f2"}) == too_like("#d2561f", others, set()) == "f2"


@pytest.mark.parametrize("count", [6, 60])
def test_a_suggestion_is_always_allowed(count):
    chance = Random(count)
    others = {f"f{number}": f"#{chance.getrandbits(24):06x}" for number in range(count)}
    near = list(others)[:5]
    for wanted in (others["f0"], *SEA):
        suggested = nearest_free(wanted, others.values(), [others[key] for key in near])
        assert too_like(suggested, others, near) is None
        assert not like_the_sea(suggested)


def test_a_new_factions_default_gives_way_to_a_colour_that_was_chosen():
    colours = colours_of(["f1", "f2", "f3"], {"f1": default_colour(3)})
    assert (colours["f1"], colours["f2"]) == (default_colour(3), default_colour(2))
    assert difference(colours["f3"], colours["f1"]) >= gap_among(3)


@pytest.mark.parametrize("seed", range(3))
def test_up_to_the_stated_number_all_colours_are_plainly_apart_whatever_a_scenario_asks(seed):
    chance, factions = Random(seed), [f"f{number + 1}" for number in range(PLAINLY_APART)]
    palette = [SEA[0], *(f"#{chance.getrandbits(24):06x}" for _ in range(seed * 15))]
    wanted = {key: chance.choice(palette) for key in chance.sample(factions, 30)}
    colours = colours_of(factions, wanted | moved_apart(wanted, (), len(factions))).values()
    assert min(difference(*pair) for pair in combinations(colours, 2)) >= PLAIN_GAP
    assert not any(map(like_the_sea, colours))


def test_a_viewer_is_shown_another_shade_only_where_like_colours_meet_on_its_own_chart():
    colours = dict.fromkeys(("f1", "f2", "f3", "f4", "f5"), "#d2561e")
    # A column of three nations, one far off, and one that has not been seen.
    shown = colours | shades_for("f2", {"C3": "f1", "C4": "f2", "C5": "f3", "K12": "f4"}, colours)
    assert [key for key in colours if shown[key] != colours[key]] == ["f1", "f3"]
    assert min(difference(shown["f2"], shown[key]) for key in ("f1", "f3")) >= PLAIN_GAP

"""Where a faction stands, as far as its briefing tells."""

import pytest
from msgspec.structs import replace

from newdawn.diplomacy.rules.covert import espionage
from newdawn.diplomacy.rules.state import Dossier
from newdawn.engine.standings.standings import standings
from newdawn.engine.standings.unfound import unfound_flaws
from newdawn.engine.victory import scores_in
from tests.cases.referee import laid_out


def in_month(month, position=""):
    table = laid_out(position)
    table.world.month = month
    return table.resurvey()


def blue(table):
    return next(each for each in standings(table.briefing(), table.rules).nations if each.faction == "f2")


def spy_on_blue(table, month):
    nation = table.world.nations["f2"]
    table.nation.dossiers["f2"] = Dossier(
        month,
        {
            espionage.PEOPLE: {espionage.CITIZENS: nation.citizens, espionage.SUPPORT: nation.support},
            espionage.TECHNOLOGY: dict(nation.research.levels),
            espionage.STRUCTURES: {"All": len(nation.economy.structures)},
            espionage.UNITS: {},
            espionage.STOCKS: {"Wealth": nation.economy.stocks["wealth"]},
        },
    )
    return table


def test_an_unmet_rival_is_a_guess_with_no_date_whatever_it_really_has():
    plain, mighty = (
        in_month(20, "Red batch 10 Militia at G3"),
        in_month(
            20, "Red batch 10 Militia at G3; Blue tech 9; Blue stock wealth 90000; Blue batch 99 Tank at G10"
        ),
    )
    assert blue(plain) == blue(mighty)
    assert (blue(plain).certainty, blue(plain).month, blue(plain).position) == ("guess", None, "level")


def test_an_ally_that_has_been_spied_on_is_known_closely_and_rightly():
    table = spy_on_blue(in_month(20, "alliance Red Blue; Blue tech 5"), 19)
    truth, told = scores_in(table.world, table.rules)["f2"], blue(table)
    assert told.low <= truth <= told.high
    assert (told.certainty, told.position, told.month) == ("close", "ahead", 20)
    assert (told.figures["hexes"].value, told.figures["hexes"].source) == (7, "map")
    assert (told.figures["levels"].source, told.figures["levels"].month) == ("spy", 19)


def test_an_older_report_gives_a_wider_range():
    fresh, stale = (blue(spy_on_blue(in_month(30), month)) for month in (29, 10))
    assert fresh.high - fresh.low < stale.high - stale.low


def test_units_that_were_seen_in_two_hexes_count_once():
    table = in_month(20, "Red batch 1 Militia at G6; Blue batch 80 Tank at G7")
    sightings = table.nation.forces.observations
    sightings["G8"] = replace(sightings["G7"], month=18)
    units = blue(table).figures["units"]
    assert (units.source, units.seen, units.month) == ("sightings", 80, 20)


def test_an_estimate_follows_the_rulesets_scoring():
    usual, dear = (
        blue(in_month(20, f"alliance Red Blue; rule score.hexes = {points}")) for points in (1000, 11000)
    )
    assert dear.score - usual.score == 7 * 100


def test_public_scores_are_exact_and_a_tie_shares_a_rank():
    table = in_month(20, "Blue tech 9")
    table.world.public_scores = True
    shown = standings(table.briefing(), table.rules)
    truth = {key: table.briefing(key).outlook.score.value for key in ("f1", "f2", "f3")}
    assert {each.faction: (each.low, each.high) for each in shown.nations} == {
        key: (n, n) for key, n in truth.items()
    }
    assert (shown.rank, shown.best_rank, shown.worst_rank, shown.nations[0].faction) == (2, 2, 2, "f2")


@pytest.mark.parametrize("fallen", [False, True])
def test_a_reader_with_nothing_left_still_has_standings(fallen):
    table = in_month(20, "Red stock wealth -500; Red support 0")
    table.nation.territory, table.nation.citizens, table.nation.economy.structures = [], 0, {}
    table.world.factions["f1"] = replace(table.world.factions["f1"], fallen=fallen)
    shown = standings(table.briefing(), table.rules)
    assert (len(shown.nations), shown.rank is None) == (3 - fallen, fallen)
    assert all(each.low <= each.score <= each.high for each in shown.nations)


def test_an_unfound_flaw_names_its_designs_and_counts_their_units():
    table = laid_out("Blue flaw Cannon jamming; Blue batch 6 Tank at G10; Blue batch 3 Militia at G10")
    (flaw,) = unfound_flaws(table.world, table.rules)
    assert (flaw.faction, flaw.parts, flaw.in_service) == ("f2", ["Cannon"], 6)
    assert "Tank" in flaw.designs


def test_the_rival_that_shows_more_land_is_given_more():
    table = in_month(20)
    chart = table.nation.chart
    hexes = sorted(chart)
    for owner, labels in (("f2", hexes[:1]), ("f3", hexes[-5:])):
        chart.update({label: replace(chart[label], owner=owner) for label in labels})
    land = {
        each.faction: each.figures.get("hexes") for each in standings(table.briefing(), table.rules).nations
    }
    assert (land["f2"].seen, land["f3"].seen) == (1, 5)
    assert land["f2"].value < land["f3"].value


def test_rivals_are_not_assumed_to_share_the_readers_debt_and_unrest():
    table = in_month(20, "Red stock wealth -800; Red support 3")
    figures = blue(table).figures
    assert (figures["wealth"].value, figures["support"].value) == (0, table.rules.opening.support)


def test_an_early_range_allows_for_levels_that_a_rival_bought_at_its_founding():
    table = in_month(3, "Red tech 2; Blue tech 2; Red batch 10 Militia at G3; Blue batch 10 Militia at G10")
    for key in ("pure_mathematics", "applied_mathematics"):
        table.world.nations["f2"].research.levels[key] += 1
    told = blue(table)
    assert told.low <= scores_in(table.world, table.rules)["f2"] <= told.high

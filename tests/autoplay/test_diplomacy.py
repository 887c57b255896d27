"""How computer players treat their rivals. Red is the computer."""

import re
from dataclasses import astuple, replace

import pytest

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.diplomacy.runaway import runaway_leader
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.diplomacy.treaties import negotiate
from newdawn.autoplay.players import STRATEGIES, TEMPERAMENTS
from newdawn.core.cloning import clone
from newdawn.core.schema import MAX_LINE
from newdawn.core.syntax import write_order
from newdawn.diplomacy.rules.state import Dossier
from newdawn.factions.rules.state import Grievance
from tests.cases.referee import laid_out

BORDER = "hex G5 owner Blue"


def situation(table, strategy="builder", level="hard"):
    return Situation(
        clone(table.briefing()), table.rules, TEMPERAMENTS[strategy], replace(SKILLS[level], outreach=100)
    )


def policy(table, strategy="builder", level="hard", toward="f2"):
    now = situation(table, strategy, level)
    speech = Speech(now)
    negotiate(now, speech)
    speech.deliver()
    return [line.replace(f' "{toward}"', "") for line in map(write_order, now.orders) if toward in line]


def says(strategy, key):
    return f'tell "{getattr(TEMPERAMENTS[strategy].personality.words, key)}"'


def far_ahead(table, levels=40):
    """Red's spy finds that Blue has this many more levels of technology, each of which scores 60."""
    table.world.month = 20
    table.nation.dossiers["f2"] = Dossier(
        19, {"Technology": {"All": sum(table.nation.research.levels.values()) + levels}}
    )
    return table


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_signs_no_written_terms_and_says_so(strategy):
    table = laid_out("").play(f2='propose Red trade terms "Pay us for ever."')
    assert policy(table, strategy) == ["decline trade", says(strategy, "cannot_read_terms")]


def test_it_says_why_it_offers_and_does_not_nag():
    table = laid_out("")
    offer = policy(table)
    assert offer == ["propose trade", says("builder", "offers_trade")]
    table.play('propose Blue trade\ntell Blue "Trade?"').play(f2="decline Red trade")
    assert policy(table) == []


@pytest.mark.parametrize(("level", "answer"), [("easy", "propose trade"), ("normal", "decline trade")])
def test_a_betrayal_is_remembered_for_longer_at_a_higher_level(level, answer):
    table = laid_out("")
    table.world.month, table.nation.grievances = 25, [Grievance(1, "f2", "treachery")]
    orders = policy(table.play(f2="propose Red trade"), level=level)
    assert orders[0] == answer
    assert (says("builder", "distrusts") in orders) == (level == "normal")


@pytest.mark.parametrize(
    ("position", "answer"), [("war Red Green\nwar Blue Green", "propose"), ("", "decline")]
)
def test_a_conqueror_allies_only_against_a_common_enemy(position, answer):
    table = laid_out(position).play(f2="propose Red alliance")
    assert f"{answer} alliance" in policy(table, "conqueror")


def test_it_goes_to_war_for_an_ally_that_is_attacked():
    table = laid_out(f"alliance Red Green\n{BORDER}\nRed batch 30 Tank at G3").play(f2="war Green")
    assert policy(table) == ["war", says("builder", "joins_ally")]
    assert policy(table, "caretaker") == []


def test_it_owes_nothing_to_an_ally_that_picks_a_fight():
    table = laid_out(f"alliance Red Green\n{BORDER}\nRed batch 30 Tank at G3").play(f3="war Blue")
    assert "war" not in policy(table)
    assert not any(line.startswith("give") for line in policy(table, toward="f3"))


def test_it_sends_wealth_to_an_ally_whose_attacker_is_out_of_reach():
    table = laid_out("alliance Red Green").play(f2="war Green")
    table.stocks["wealth"] = 1150
    assert policy(table, toward="f3")[0] == "give 150 wealth"


def test_it_does_not_leave_its_ally_to_fight_alone():
    table = laid_out(f"alliance Red Green\n{BORDER}\nRed batch 30 Tank at G3").play(f2="war Green")
    table.play("war Blue").play(f2="propose Red peace")
    assert policy(table, level="easy")[0] == "decline peace"


def test_a_leader_is_judged_only_by_what_has_been_found_out():
    table = laid_out("")
    table.world.month = 20
    table.world.nations["f2"].research.levels = dict.fromkeys(table.nation.research.levels, 9)
    assert runaway_leader(situation(table)) is None
    assert runaway_leader(situation(far_ahead(table))) == "f2"
    assert runaway_leader(situation(far_ahead(table, levels=1))) is None


def test_it_signs_nothing_with_a_runaway_leader_and_seeks_allies_against_it():
    table = far_ahead(laid_out("trade Red Green").play(f2="propose Red trade"))
    table.nation.offers = [each for each in table.nation.offers if each.by == "f2"]
    assert policy(table) == ["decline trade", says("builder", "fears")]
    assert policy(table, toward="f3")[0] == "propose alliance"


def test_it_joins_a_war_on_a_runaway_leader():
    table = far_ahead(laid_out(f"war Blue Green\n{BORDER}\nRed batch 30 Tank at G3"), levels=99)
    table.world.month = SKILLS["normal"].first_war
    assert policy(table, level="normal") == ["war", says("builder", "attacks_leader")]


def test_the_caretaker_says_nothing_and_leaves_offers_for_its_player():
    table = far_ahead(laid_out("alliance Red Blue")).play(f2="propose Red trade")
    assert policy(table, "caretaker") == []


def test_personalities_share_no_words_and_give_no_figures():
    lines = [line for key in (*STRATEGIES, "minor") for line in astuple(TEMPERAMENTS[key].personality.words)]
    assert len(set(lines)) == len(lines)
    assert not re.search(r"[\d{]", "".join(lines))
    assert 4 * (max(map(len, lines)) + 1) <= MAX_LINE

"""Who knows of a private rule, and who may use it. The Railgun is Blue's, and Red is the rival."""

import pytest

from newdawn.autoplay.players import PLAYERS
from newdawn.core.storage import to_json
from newdawn.diplomacy.rules.state import Dossier
from newdawn.engine.forecast.checking import check
from newdawn.engine.known_rules import known_rules, public_rules
from newdawn.engine.month.world_events import trigger_event
from newdawn.engine.orders.parsing import read_text, write_text
from newdawn.engine.rulesets.loading import RulesetError, dump_ruleset, house_rules, standard_ruleset
from newdawn.engine.rulesets.overlays import as_house_rules
from newdawn.military.rules.batches import muster
from newdawn.research.rules.flaws import hidden_in
from tests.cases.referee import laid_out
from tests.inventions import ARCING, MAGNET, PLOT_TWIST, RAILGUN

MORE = """
[caps.dream_gas]
name = "Dream Gas"
summary = "They sleep."
fits = ["propellant"]

[warheads.dream_gas]
damage = 4
deaths = 2
contaminant = "gas"
contamination = 15
payload = {}
support = 0

[materials.mithril]
name = "Mithril"
summary = "Light and hard."
good = "iron"
modifiers = [{ stat = "health", op = "percent", amount = 50 }]
"""
RULES = house_rules(PLOT_TWIST, base=house_rules(RAILGUN + ARCING + MORE, only_for=["f2"]))


def position(text=""):
    table = laid_out(text)
    table.rules = RULES
    return table


def armed(text=""):
    return position(text).know(f"{MAGNET}\ndesign Rail unit T: Boots, Magnet", "f2")


def known(table, faction="f1"):
    return known_rules(RULES, table.world.nations[faction])


def checked(table, text, faction="f1"):
    return check(read_text(text), table.briefing(faction), known(table, faction))


def errors(table, text, faction="f1"):
    return [each.message for each in checked(table, text, faction).problems if each.severity == "error"]


def hidden(table, name, faction):
    return [each.flaw for each in hidden_in(table.world.secrets, faction, table.metacap(name, faction).id)]


def test_a_rival_has_the_standard_ruleset_byte_for_byte():
    assert dump_ruleset(known(position())) == dump_ruleset(standard_ruleset())
    assert dump_ruleset(public_rules(RULES)) == dump_ruleset(standard_ruleset())


def test_an_audience_is_told_neither_who_else_is_in_it_nor_the_hidden_flaw():
    nation = position().world.nations["f2"]
    shared = house_rules(RAILGUN + '[hidden_flaws]\nrailgun = "jamming"', only_for=["f2", "f3"])
    alone = house_rules(RAILGUN, only_for=["f2"])
    assert dump_ruleset(known_rules(shared, nation)) == dump_ruleset(alone)


def test_only_the_audience_can_use_a_cap_or_is_offered_it_for_a_typo():
    table, typo = position(), MAGNET.replace("railgun", "railgum")
    assert errors(table, MAGNET, "f2") == []
    assert errors(table, typo, "f2") == ['There is no cap "railgum". Did you mean "railgun"?']
    assert "railgun" not in errors(table, typo)[0]
    # A bot in a simulation sends orders that no check has seen.
    table.play(f"{typo}\n{MAGNET.replace('Magnet', 'Other')}")
    assert len(table.told("order_skipped")) == 2
    assert 'mean "railgun"' not in " ".join(table.told("order_skipped"))


def test_a_hidden_flaw_is_in_each_new_metacap_until_it_is_researched_out():
    table = position().play(f2=f"mobilise research 100\n{MAGNET}", months=2)
    assert hidden(table, "Magnet", "f2") == ["arcing"]
    assert table.metacap("Magnet", "f2").flaws == ()

    magnet = table.metacap("Magnet", "f2")
    magnet.flaws = table.world.secrets.flaws.pop("f2")[magnet.id]
    table.play(f2="metacap Mended projectile from Magnet fix arcing: railgun 1", months=2)
    assert table.metacap("Mended", "f2").researched
    assert (hidden(table, "Mended", "f2"), table.metacap("Mended", "f2").flaws) == ([], ())


def test_an_offer_shows_the_cap_and_only_the_deal_lets_the_buyer_use_it():
    table = armed().play(f2="offer Red metacaps Magnet")
    assert "railgun" in known(table).caps
    assert errors(table, MAGNET) == [
        "Railgun is a rival's invention. First buy or study a Meta-Cap that has it."
    ]
    table.play("accept T1")
    assert errors(table, MAGNET) == []
    assert "railgun" not in known(table, "f3").caps


def test_a_battle_names_no_cap_and_salvage_does():
    def fought(salvage):
        table = armed("war Red Blue; hex G4 open forest; Red batch 30 Militia at G4")
        muster(table.world.nations["f2"], table.design("Rail", "f2").id, "G4", 4, 0, RULES).stance = "attack"
        return table.resurvey().play(dice={"*salvage/*": salvage, "*/f2/*fire*": 18})

    nothing_intact = fought(salvage=18)
    assert nothing_intact.report.battles
    assert b"railgun" not in to_json(nothing_intact.briefing()).lower()
    assert "railgun" not in known(nothing_intact).caps

    table = fought(salvage=3)
    assert "railgun" in known(table).caps
    assert errors(table, MAGNET)
    table.play('mobilise research 100\nstudy "Magnet (Blue)"', months=2)
    assert errors(table, MAGNET) == []


def test_a_spy_who_finds_the_technology_finds_the_inventions_and_they_stay_known():
    table = armed("Red stock wealth 900")
    table.play("spy Blue", dice={"*/covert/*": 3})
    while "Technology" not in table.nation.dossiers["f2"].findings:
        assert "railgun" not in known(table).caps
        table.play("spy Blue", dice={"*/covert/*": 3})
    assert table.nation.dossiers["f2"].findings["Inventions, by level"] == {"Railgun": 1}
    assert "dream_gas" not in known(table).caps
    assert errors(table, MAGNET)

    table.world.nations["f2"].research.designs.clear()
    table.world.nations["f2"].economy.structures.clear()
    table.world.nations["f2"].research.metacaps.clear()
    table.play("spy Blue", dice={"*/covert/*": 3})
    assert "railgun" in known(table).caps


def test_a_computer_player_plans_with_its_own_invention_and_not_with_one_that_it_has_only_heard_of():
    wonder = RAILGUN.replace("amount = 20", "amount = 300").replace('["projectile"]', '["weapon"]')

    def researched(audience):
        table = laid_out("war Red Blue; Red stock wealth 5000; Blue batch 9 Tank at G5")
        table.rules = house_rules(wonder, only_for=[audience])
        table.nation.dossiers["f2"] = Dossier(1, {}, ("railgun",))
        caps = set()
        for _ in range(6):
            orders = PLAYERS["conqueror"](table.briefing(), known_rules(table.rules, table.nation))
            caps.update(cap for order in orders for cap in getattr(order, "caps", ()))
            table.play(write_text(orders))
        return caps

    assert "railgun" in researched("f1")
    assert "railgun" not in researched("f2")


def test_a_private_warhead_is_not_named_to_its_victim():
    table = position("war Red Blue")
    table.know("metacap Gas missile: dream gas 1\ndesign One unit M: Half-Tracks, Gas", "f2")
    table.world.nations["f2"].research.templates.append("unit_m")
    batch = muster(table.world.nations["f2"], table.design("One", "f2").id, "G5", 1, 0, RULES)
    table.resurvey().play(f2=f"strike {batch.id} at G4")
    assert table.told("struck") == ["G4 was hit by a warhead of an unknown kind from Blue."]


def test_a_captured_design_shows_its_private_material_and_does_not_teach_it():
    design = "design Mail unit T: Boots, Rifles with mithril"
    table = position()
    assert errors(table, design, "f2") == []
    table.know(design.replace("Mail", "Captured"))
    assert errors(table, design) == ["Mithril is a rival's invention, which you cannot make."]


def test_a_secret_event_is_known_to_its_victim_as_it_strikes_and_its_sequel_no_sooner():
    table = position()
    trigger_event(table.world, "regicide", RULES, ["f1"])
    assert b"butler did it" in to_json(checked(table, "").forecast)
    assert b"nmasking" not in to_json(checked(table, "").forecast) + dump_ruleset(known(table))

    table.play()
    assert [text.partition(".")[0] for text in table.told("secret_event")] == ["Regicide", "Unmasking"]
    assert table.told("world_event") == []
    assert b"butler" not in to_json(table.briefing("f3")) + dump_ruleset(known(table, "f3"))


def test_an_event_can_be_public_from_the_first_or_be_made_so():
    public = '[audiences.events]\nregicide = "everyone"'
    for rules in (house_rules(PLOT_TWIST + public), house_rules(public, base=RULES)):
        assert public_rules(rules).events.keys() - standard_ruleset().events.keys() == {"regicide"}
        assert b"nmasking" not in dump_ruleset(public_rules(rules))


def test_audiences_survive_being_written_as_house_rules():
    assert house_rules(as_house_rules(RULES)) == RULES


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        ('[audiences.caps]\nrange = ["f1"]', "cannot depend on a private one"),
        ('[audiences.caps]\nrnage = ["f1"]', 'Did you mean "range"'),
        ('[audiences.goods]\niron = ["f1"]', "audiences.goods"),
        ('[audiences.caps]\nrange = ["Red"]', "audiences.caps.range"),
        ('[hidden_flaws]\nrange = "jaming"', 'Did you mean "jamming"'),
    ],
)
def test_a_faulty_audience_is_refused(toml, fault):
    with pytest.raises(RulesetError, match=fault):
        house_rules(toml)

"""What the gazette reports of months that are really played."""

from msgspec.structs import replace

from newdawn.engine.briefing.relations import PublicRelation
from newdawn.engine.gazette.headlines import headlines
from newdawn.engine.gazette.public import public_view
from newdawn.engine.world import Incident, Victory
from newdawn.factions.rules.state import Rival
from tests.builders import Table, rules_with

SECRET_ALLIANCES = '[diplomacy]\npublic = ["war"]'


def news(table, text="", **others):
    before = public_view(table.world, table.rules)
    return headlines(before, public_view(table.play(text, **others).world, table.rules))


def kinds(found):
    return [(each.kind, *each.factions) for each in found]


def test_a_war_is_followed_from_its_start_to_its_end():
    table = Table()
    assert kinds(news(table, "propose Blue trade", f2="propose Red trade")) == [("trade", "f1", "f2")]
    [war] = news(table, "war Blue")
    assert (war.kind, war.title) == ("war", "Red and Blue take up arms")
    assert kinds(news(table, "propose Blue peace")) == [("war_goes_on", "f1", "f2")]
    assert kinds(news(table, f2="propose Red peace")) == [("peace", "f1", "f2")]


def test_no_headline_says_who_declared_a_war():
    assert news(Table(), "war Blue") == news(Table(), f2="war Red")


def test_the_weightiest_news_comes_first_and_an_offer_is_none():
    found = news(Table(), "propose Blue alliance\npropose Green trade", f2="propose Red alliance\nwar Green")
    assert kinds(found) == [("war", "f2", "f3"), ("alliance", "f1", "f2")]


def test_an_alliance_is_reported_as_over_only_once_it_is():
    table = Table().play("propose Blue alliance", f2="propose Red alliance")
    assert kinds(news(table, "renounce Blue alliance")) == [("alliance_ended", "f1", "f2")]


def test_a_kind_that_the_rules_keep_secret_gives_the_edition_of_a_quiet_month():
    allied = news(Table(SECRET_ALLIANCES), "propose Blue alliance", f2="propose Red alliance")
    assert allied == news(Table(SECRET_ALLIANCES))
    assert [(each.kind, each.title) for each in allied] == [("quiet", "January passes without alarm")]


def test_a_new_rule_on_secrecy_neither_makes_nor_ends_an_alliance():
    table = Table().play("propose Blue alliance", f2="propose Red alliance")
    shown, hidden = (public_view(table.world, rules_with(toml)) for toml in ("", SECRET_ALLIANCES))
    assert kinds(headlines(shown, hidden)) == kinds(headlines(hidden, shown)) == [("quiet",)]


def test_every_briefing_holds_the_wars_and_treaties_that_are_public():
    table = Table(SECRET_ALLIANCES).play("propose Blue alliance", f2="propose Red alliance\nwar Green")
    known = {table.briefing(key).public_relations for key in table.world.nations}
    assert (
        known == {public_view(table.world, table.rules).relations} == {(PublicRelation("war", ("f2", "f3")),)}
    )


def test_a_fall_is_not_taken_for_a_peace():
    table = Table().play("war Blue")
    table.world.nations["f2"].citizens = 0
    [fall] = news(table)
    assert (fall.kind, fall.title) == ("fallen", "The fall of Blue")
    assert fall.text.endswith("2 nations stand.")
    assert kinds(news(table)) == [("quiet",)]


def test_a_civil_war_has_one_headline_as_it_starts_and_one_as_it_ends():
    table = Table("[civil_war]\narmistice_months = 1")
    table.nation.support = -100
    [rising] = news(table)
    assert (rising.kind, rising.title, rising.factions) == ("civil_war", "Civil war in Red", ("f1", "f4"))
    [end] = news(table)
    assert (end.kind, end.title) == ("civil_war_over", "Independence for Red Rebels")


def test_the_end_of_a_game_is_counted_down_and_its_victory_is_reported_once():
    table = Table()
    table.world.victory = Victory("score", last_month=2)
    table.stocks["wealth"] = 1_000_000
    assert [each.title for each in news(table)] == ["1 month to go"]
    assert [each.title for each in news(table)] == ["Victory for Red"]
    assert kinds(news(table)) == [("quiet",)]


def test_a_world_event_is_news_and_a_nations_own_is_not_even_if_it_strikes_all():
    def drawn(totals):
        table = Table("[fortune]\nfirst_month = 1")
        table.world.eventful = True
        found = news(table, dice=totals)
        assert all(nation.incidents for nation in table.world.nations.values())
        return found, table.rules.events[table.nation.incidents[0].event].name

    found, name = drawn({"world/event": 18})
    assert [(each.kind, each.title) for each in found] == [("world_event", name)]
    assert kinds(drawn({"f?/event": 18})[0]) == [("quiet",)]


def test_many_treaties_share_a_headline_and_those_of_minors_weigh_half():
    factions = {f"f{n}": Rival(f"f{n}", f"N{n}", "major" if n < 5 else "minor") for n in range(1, 7)}
    table = Table()
    before = replace(public_view(table.world, table.rules), factions=factions, month=2)
    trade = [PublicRelation("trade", ("f1", f"f{n}")) for n in range(2, 6)]
    after = replace(before, month=3, relations=(*trade, PublicRelation("alliance", ("f5", "f6"))))
    roundup, alliance = headlines(before, after)
    assert (roundup.title, roundup.weight, alliance.weight) == ("4 trade treaties are signed", 35, 30)
    assert roundup.text == "N1 and N2; N1 and N3; N1 and N4; N1 and N5."


def test_a_new_name_is_news_except_in_the_first_edition():
    table = Table()
    before = public_view(table.world, table.rules)
    after = replace(before, month=2, factions=before.factions | {"f1": Rival("f1", "{0} Rome")})
    assert [each.title for each in headlines(before, after)] == ["Red becomes {0} Rome"]
    assert [each.title for each in headlines(before, after, first=True)] == ["A new dawn for 3 nations"]


def test_a_gms_own_event_is_no_news_even_if_it_strikes_the_whole_world():
    table = Table('[events.comet]\nname = "Comet"\ntext = "A twist."\nscope = "world"')
    before = public_view(table.world, table.rules)
    for nation in table.play().world.nations.values():
        nation.incidents.append(Incident("comet", nation.capital, announced=True))
    assert kinds(headlines(before, public_view(table.world, table.rules))) == [("quiet",)]

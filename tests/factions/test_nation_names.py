import pytest

from tests.builders import Table


def names(table):
    assert all(rival.name == table.world.nations[key].name for key, rival in table.world.factions.items())
    return [rival.name for rival in table.world.factions.values()]


def test_a_nation_is_renamed_after_the_orders_that_use_its_old_name():
    table = Table().play('name "River League"', f2="give Red 10 iron")
    assert names(table) == ["River League", "Blue", "Green"]
    assert table.lines("iron")["Gift from Blue"] == 10
    assert table.told("nation_renamed", "f3") == ["Red is now called River League."]


@pytest.mark.parametrize(
    "name", ["Red", "blue", "B\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}ue", "f2"]
)
def test_a_name_that_could_be_mistaken_is_refused(name):
    assert len(Table().errors(f'name "{name}"')) == 1


def test_two_nations_that_claim_one_name_both_keep_their_own():
    table = Table().play("name Avalon", f2="name AVALON", f3="name Lyonesse")
    assert names(table) == ["Red", "Blue", "Lyonesse"]
    assert len(table.told("name_refused")) == len(table.told("name_refused", "f2")) == 1

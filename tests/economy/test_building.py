import pytest

from tests.builders import Table


def rich():
    table = Table().play("mobilise industry 36")
    table.stocks.update(wealth=5000, iron=500)
    return table


def test_the_report_counts_what_was_finished():
    table = Table().play("mobilise industry 40\nbuild 2 Militia\nbuild 1 Bunker")
    assert table.report.built == {table.design("Militia").id: 2, table.design("Bunker").id: 1}


def test_a_structure_takes_its_fixed_time_and_works_from_the_next_month():
    table = rich().play("build 1 Factory")
    assert (table.lines("industry")["Building"], table.lines("iron")["Building"]) == (-11, -11)
    assert len(table.structures("Factory")) == 3
    table.play()
    assert (len(table.structures("Factory")), table.work("industry").capacity) == (4, 36)
    assert table.play().work("industry").capacity == 48


def test_the_queue_is_served_from_the_front_and_reordering_keeps_progress():
    table = Table().play("build 1 Farm\nbuild 1 Factory")
    first, second = table.nation.economy.queue
    assert (first.begun[0].industry, second.waiting) == (9, 1)
    front, back = table.play(f"queue {second.id} 1").nation.economy.queue
    assert (front.id, front.begun[0].industry, back.begun[0].industry) == (second.id, 9, 9)


@pytest.mark.parametrize("design", ["Militia", "Clinic"])
def test_many_small_orders_come_to_the_same_as_one(design):
    capital = Table().site_of("copper")
    one, many = (
        Table().play(f"build 7 {design} at {capital}"),
        Table().play(f"build 1 {design} at {capital}\n" * 7),
    )
    for _ in range(4):
        assert (one.stocks, one.nation.forces) == (many.stocks, many.nation.forces)
        assert one.nation.economy.structures == many.nation.economy.structures
        one.play(), many.play()


def test_a_retired_designs_jobs_are_finished():
    table = rich().play("build 1 Farm").play("retire Farm")
    assert len(table.structures("Farm")) == 3
    assert table.errors("build 1 Farm") == ["The design Farm is retired."]


def test_a_design_can_be_drawn_up_and_built_in_one_month():
    table = rich().play("build 1 Shed\ndesign Shed structure S: Dwellings")
    assert len(table.structures("Shed")) == 1


def test_cancelling_returns_materials_but_not_industry():
    table = rich().play("build 1 Farm").play("cancel J1")
    assert (table.lines("iron")["Cancelled building"], table.nation.economy.queue) == (11, [])
    assert "Cancelled building" not in table.lines("industry")


def test_a_job_waits_for_materials_and_says_which():
    table = rich()
    table.stocks["copper"] = 1
    needed = table.specs("Laboratory").price["copper"]
    assert table.play(f"build 1 Laboratory at {table.nation.capital}").told("job_waiting") == [
        f"The Laboratory at {table.nation.capital} must wait for Copper: it needs {needed}, and 1 is left."
    ]


def test_a_job_that_lacks_two_things_gives_the_figures_of_each():
    table = rich()
    table.stocks["copper"] = 0
    price, capital = table.specs("Laboratory").price, table.nation.capital
    (told,) = table.play(f"mobilise industry 0\nbuild 2 Laboratory at {capital}").told("job_waiting")
    assert told.startswith(f"2 × Laboratory at {capital} must wait for ")
    assert f"Copper: each needs {price['copper']}, and you have none left." in told
    assert told.endswith(
        f"The job must also wait for Industry: each needs {price['industry']}, and you have none left."
    )


def test_a_hex_has_only_so_many_plots_until_something_is_pulled_down():
    table = Table()
    order = f"build 2 Farm at {table.nation.capital}\n"
    assert "room for 1 more" in table.errors(order * 2)[0]
    assert table.errors(order * 2 + "demolish S1") == []


def test_a_mine_goes_to_its_reserve_and_warns_if_sent_elsewhere():
    table = Table()
    assert table.check('build 1 "Coal Mine"').forecast.queue[0].hex == table.site_of("coal")
    (problem,) = table.check(f'build 1 "Coal Mine" at {table.nation.capital}').problems
    assert (problem.severity, "no known reserve of Coal" in problem.message) == ("warning", True)


def test_nothing_is_built_abroad():
    table = Table()
    assert "not your territory" in table.errors(f"build 1 Farm at {table.world.nations['f2'].capital}")[0]


def test_the_report_tells_of_work_begun_once():
    table = Table().play("mobilise industry 30\nbuild 1 Factory")
    assert table.told("job_begun") == [f"Work began on 1 × Factory at {table.nation.economy.queue[0].hex}."]
    assert table.play().told("job_begun") == []

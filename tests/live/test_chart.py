"""What is drawn for each shape of answer."""

import pytest

from askaloud import Asker
from askaloud.core.frame import Attribute, Constraint, Frame, Ranking
from askaloud.matcher.reading import Reading
from askaloud.pipeline.dialogue.state import Context, Rows, State
from askaloud.web.table import ShownTable

TOTAL, MEAN = Attribute("sale.amount", "sum"), Attribute("sale.amount", "avg")
MONTHS = ["2024-01", "2024-02", "2024-03", "2024-04", "2024-05"]


@pytest.fixture
def chart(orchard):
    return lambda frame: ShownTable(orchard.answer(Reading((), frame, 1.0), 1.0, {}), orchard.domain).chart


def values(drawn):
    return {line["name"]: [point["value"] for point in line["points"]] for line in drawn["series"]}


def test_a_month_with_no_sales_has_a_sum_of_nothing_and_no_average(chart):
    total, mean = (chart(Frame("sale", (shown,), group=("sale.month",))) for shown in (TOTAL, MEAN))
    assert (total["kind"], total["labels"]) == ("line", MONTHS)
    assert values(total) == {"": [1510.5, 1015.25, 0, 2630, 805]}
    assert values(mean)[""][2] is None


def test_a_second_group_gives_a_line_each(chart):
    drawn = chart(Frame("sale", (TOTAL,), group=("sale.fruit", "sale.quarter")))
    assert drawn["labels"] == ["2024-Q1", "2024-Q2"]
    assert values(drawn) == {"apple": [2140.5, 2885], "pear": [310, 420], "plum": [75.25, 130]}


def test_ranked_months_and_named_groups_get_bars(chart):
    ranked = chart(Frame("sale", (TOTAL,), group=("sale.month",), order=(Ranking(TOTAL, True),), limit=2))
    assert (ranked["kind"], ranked["labels"]) == ("bar", ["2024-04", "2024-01"])
    cities = chart(Frame("customer", (Attribute("customer.*", "count"),), group=("customer.city",)))
    assert dict(zip(cities["labels"], values(cities)[""], strict=True)) == {
        "Ludlow": 3,
        "Hereford": 1,
        "Ledbury": 1,
        "(unknown)": 1,
    }


@pytest.mark.parametrize(
    "frame",
    [
        Frame("sale"),
        Frame("sale", (Attribute("sale.sale_date", "max"),)),
        Frame("sale", (Attribute("sale.id", "max"),)),
        Frame("sale", (TOTAL,), (Constraint("sale.amount", "<", 0),)),
    ],
)
def test_lists_dates_ids_and_nothing_get_no_chart(chart, frame):
    assert chart(frame) is None


def test_dates_written_for_people_are_sorted_drawn_and_opened_as_dates(tmp_path):
    (tmp_path / "tips.csv").write_text("day,amount\n10/1/2024,3\n9/30/2024,4\n9/28/2024,5\n9/30/2024,6\n")
    with Asker(db=tmp_path / "tips.csv") as asker:
        frame = Frame("tips", (Attribute("tips.amount", "sum"),), group=("tips.day",))
        answer = asker.answer(Reading((), frame, 1.0), 1.0, {})
        table = ShownTable(answer, asker.domain)
        assert (table.chart["kind"], values(table.chart)[""]) == ("line", [5, 0, 10, 3])
        table.sort(0, descending=True)
        assert [row["cells"][0] for row in table.page()["rows"]] == ["10/1/2024", "9/30/2024", "9/28/2024"]
        rows = Rows(frame.group, tuple(row[:1] for row in answer.rows))
        opened = asker.conversation(State((Context(frame),), rows)).open_line(table.order[1])
        assert [row[opened.columns.index("tips.amount")] for row in opened.rows] == [6, 4]

"""Each meta-rule, with a frame that breaks it and the nearest that does not."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from askaloud.core.domain import Column, Domain, Table
from askaloud.core.frame import Attribute, Frame, Ranking
from askaloud.core.notation import read_condition
from askaloud.matcher.rules import META_RULES
from askaloud.matcher.tailored.rules import TAILORED_RULES, broken_tailored_rule

FERRIES = Domain(
    Path(),
    joins=(
        "twinning.port = port.name",
        "twinning.twin = port.name",
        "ticket.sailing = sailing.id",
        "ticket.cabin = cabin.id",
    ),
    distinct=("start", "end"),
    tables={"port": Table(key=("port.name",))}
    | {t: Table(key=(f"{t}.id",)) for t in ("sailing", "ticket", "cabin")},
    columns={
        "sailing.start": Column(slot="start"),
        "sailing.end": Column(slot="end"),
        "sailing.calls": Column(counts=True),
        "sailing.call": Column(many=True, requires="sailing.calls > 0"),
        "ticket.price": Column(holds="number"),
    },
)
SEEN_TOGETHER = SimpleNamespace(tables={"sailing": ["ticket", "cabin"]})
HOURS, SAILINGS = Attribute("sailing.hours"), Attribute("sailing.*", "count")
SHORTEST, LONGEST = Ranking(HOURS), Ranking(HOURS, True)
FUEL, START = Attribute("sailing.fuel", "sum"), Attribute("sailing.start")


def sailings(*conditions, **rest):
    return Frame("sailing", where=tuple(map(read_condition, conditions)), **rest)


def twins(condition):
    return Frame("twinning", (Attribute("twinning.twin"),), (read_condition(condition),))


CASES = [
    (
        "ends_differ",
        sailings("sailing.start = 'Kiel'", "sailing.end = 'Kiel'"),
        sailings("sailing.start = 'Kiel'", "sailing.end = 'Oslo'"),
    ),
    (
        "constraints_can_all_hold",
        sailings("sailing.hours between 9..3"),
        sailings("sailing.hours between 3..9"),
    ),
    (
        "constraints_can_all_hold",
        sailings("sailing.hours < 3", "sailing.hours >= 3"),
        sailings("sailing.hours <= 3", "sailing.hours >= 3"),
    ),
    (
        "constraints_can_all_hold",
        sailings("sailing.calls = 0", "sailing.call = 'Ven'"),
        sailings("sailing.call = 'Hven'", "sailing.call = 'Ven'"),
    ),
    ("counts_are_whole", sailings("sailing.calls = -2"), sailings("sailing.hours = -2")),
    ("counts_are_whole", sailings("sailing.calls between 1..2.5"), sailings("sailing.calls between 1..2")),
    (
        "one_superlative_per_column",
        sailings(best=(SHORTEST, LONGEST)),
        sailings(best=(SHORTEST, Ranking(START, True))),
    ),
    (
        "groups_have_an_aggregate",
        sailings(group=("sailing.start",)),
        sailings(show=(SAILINGS,), group=("sailing.start",)),
    ),
    ("limit_has_an_order", sailings(limit=3), sailings(limit=3, order=(SHORTEST,))),
    (
        "sums_are_not_spread",
        sailings(show=(FUEL,), group=("cabin.deck",)),
        sailings(show=(FUEL,), group=("sailing.start",)),
    ),
    ("pairs_are_not_negated", twins("not twinning.port = 'Kiel'"), twins("not twinning.twin = 'Kiel'")),
    ("attributes_fit_constraints", sailings("port.country = 'Norway'"), sailings("ticket.price < 50")),
    (
        "totals_stand_apart",
        sailings(show=(START, FUEL)),
        sailings(show=(START, FUEL), group=("sailing.start",)),
    ),
]


@pytest.mark.parametrize(("rule", "broken", "sound"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_refuses_its_fault_and_no_more(rule, broken, sound):
    assert broken_tailored_rule(broken, FERRIES, SEEN_TOGETHER).rule == rule
    assert broken_tailored_rule(sound, FERRIES, SEEN_TOGETHER) is None


def test_no_rule_goes_untested():
    assert {rule.__name__ for rule in (*META_RULES, *TAILORED_RULES)} == {case[0] for case in CASES}

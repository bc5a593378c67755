"""Rival readings that the database answers alike."""

from dataclasses import replace

import pytest

from askaloud.core.frame import Attribute, Frame, Ranking
from askaloud.core.notation import read_condition
from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Agreement, Doubt
from askaloud.pipeline.comparing import agreement_in
from askaloud.support.errors import DatabaseError


def boats(condition):
    return Frame("boat", (Attribute("boat.name"),), (read_condition(condition),))


def agreeing(asker, frame, *rivals):
    return agreement_in(asker.database, {}, frame, Doubt(Sample(()), 0.5, rivals))


def test_only_rivals_with_the_same_rows_agree(harbour):
    rivals = (boats("boat.price > 50000"), 0.3), (boats("boat.hull_type = 'steel'"), 0.1)
    assert agreeing(harbour, boats("boat.length > 10"), *rivals).share == 0.3


def test_what_was_run_to_compare_is_kept_for_the_answer(harbour):
    frame, rival, results = boats("boat.length > 10"), boats("boat.price > 50000"), {}
    agreement_in(harbour.database, results, frame, Doubt(Sample(()), 0.5, ((rival, 0.3),)))
    assert results == {each: harbour.database.run(each) for each in (frame, rival)}


def test_having_no_rows_is_no_agreement(harbour):
    assert agreeing(harbour, boats("boat.length > 99"), (boats("boat.price < 1"), 0.4)).share == 0


def longest(column):
    return Frame("boat", (Attribute(column),), best=(Ranking(Attribute("boat.length"), True),))


def test_a_name_and_its_figure_are_given_together(harbour):
    agreed = agreeing(harbour, longest("boat.length"), (longest("boat.name"), 0.4))
    assert ([shown.column for shown in agreed.frame.show], agreed.share) == (
        ["boat.length", "boat.name"],
        0.4,
    )


def test_two_figures_of_which_one_is_meant_are_not_given_together(harbour):
    first = longest("boat.length")
    assert agreeing(harbour, first, (longest("boat.price"), 0.4)) == Agreement(first, 0)


def test_agreement_raises_the_confidence(harbour):
    readings = map(harbour.understand, ("boats of Vikstad over 20", "owner with most", "amount of the Skua"))
    reading = replace(next(reading for reading in readings if reading.doubt), probability=0.5, refusal=None)
    everyone = sum(share for _, share in reading.doubt.rivals)
    agreed, opposed = (
        harbour.matcher.reconsidered(reading, lambda frame, _, n=n: Agreement(frame, n))
        for n in (everyone, 0)
    )
    assert agreed.probability > opposed.probability


def test_a_hurried_query_gives_up_early(harbour):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
    with (
        pytest.raises(DatabaseError, match=r"more than 0\.05 seconds"),
        harbour.database.hurried(0.05).connect() as c,
    ):
        c.exec_driver_sql(endless).all()

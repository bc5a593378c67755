"""What an outline must do though no word is its part. These follow from the wording, and need no forest."""

from collections.abc import Callable, Sequence

from askaloud.matcher.completing import (
    contrasts,
    denials,
    existence,
    owners,
    periods,
    rankings,
    totals,
    whole_rows,
)
from askaloud.matcher.outline import Outline, Part
from askaloud.matcher.symbols import Question

# What is shown is settled first, since the later steps go by it.
STEPS: tuple[Callable[[Outline, Question], Outline], ...] = (
    rankings.with_a_place,
    denials.with_a_difference,
    totals.before_discounts,
    totals.with_the_named_counted,
    totals.with_the_occasions_counted,
    totals.without_an_idle_stock_test,
    owners.through_a_role,
    whole_rows.with_rows_named,
    whole_rows.with_rows_listed,
    contrasts.with_compared_shown,
    contrasts.with_the_winner,
    whole_rows.with_contents,
    whole_rows.with_the_goods,
    rankings.by_the_shown_total,
    denials.with_the_lack_narrowed,
    denials.but_never,
    owners.with_its_own_name,
    denials.never_for_a_value,
    whole_rows.with_the_ranked_shown,
    denials.with_none_for_zero,
    totals.per_parent,
    rankings.with_the_best_of_each,
    periods.by_the_date_in_question,
    periods.with_a_period,
    totals.with_a_count,
    totals.with_totals_compared,
    existence.with_existence,
)


def completed(outline: Outline, question: Question, earlier: Sequence[Part]) -> Outline:
    outline = rankings.among_the_last_rows(outline, question, earlier)
    outline = denials.without_a_lifted_test(outline, question, earlier)
    for step in STEPS:
        outline = step(outline, question)
    return outline

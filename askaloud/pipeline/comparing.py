"""A doubt between readings does not matter where the database gives the same rows for them."""

from collections.abc import Callable

from askaloud.core.frame import Frame
from askaloud.matcher.reading import Doubt
from askaloud.sqlgen.agreeing import answers_too
from askaloud.sqlgen.database import Database, Result
from askaloud.support.errors import AskaloudError

_SECONDS = 0.25  # for each query: on a large table, asking back is quicker than finding out


def agreeing_share(frame: Frame, doubt: Doubt, run: Callable[[Frame], Result | None]) -> float | None:
    """The share of the rivals that the frame's rows answer too, if those rows are to be had."""
    if (result := run(frame)) is None or result.truncated:
        return None
    return sum(
        share
        for rival, share in doubt.rivals
        if (theirs := run(rival)) and answers_too(result, rival, theirs)
    )


def agreement_in(database: Database, frame: Frame, doubt: Doubt) -> float | None:
    def quick_result(each: Frame) -> Result | None:
        try:
            return database.hurried(_SECONDS).run(each)
        except AskaloudError:
            return None

    return agreeing_share(frame, doubt, quick_result)

"""A doubt between readings does not matter where one answer serves them all."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Frame
from askaloud.matcher.reading import Agreement, Doubt
from askaloud.sqlgen.agreeing import answers_too
from askaloud.sqlgen.database import Database, Result
from askaloud.support.errors import AskaloudError

_SECONDS = 0.25  # for each query: on a large table, asking back is quicker than finding out
_WORTH_A_COLUMN = 0.1  # the share of the readings that one more column must answer


def agreement(
    frame: Frame, doubt: Doubt, domain: Domain, run: Callable[[Frame], Result | None]
) -> Agreement | None:
    """How many of the rivals the frame's rows answer too, perhaps with one more column. None without rows."""
    if (own := run(frame)) is None or own.truncated:
        return None
    rivals = [(rival, share, theirs) for rival, share in doubt.rivals if (theirs := run(rival))]

    def served(result: Result) -> float:
        return sum(share for rival, share, theirs in rivals if answers_too(result, rival, theirs))

    unserved = [rival for rival, _, theirs in rivals if not answers_too(own, rival, theirs)]
    share = sum(share for rival, share, _ in rivals if rival not in unserved)
    for rival in unserved:
        if not (wider := _widened(frame, rival, domain)):
            continue
        result = run(wider)
        if result and answers_too(result, frame, own) and (more := served(result)) >= share + _WORTH_A_COLUMN:
            return Agreement(wider, more)
    return Agreement(frame, share)


def _widened(frame: Frame, rival: Frame, domain: Domain) -> Frame | None:
    """With the one column that the rival asks besides, or with both a row's name and its figure.

    Two figures of which either may be meant are not put side by side. That is a cause to ask.
    """
    if replace(rival, show=frame.show, distinct=frame.distinct) != frame:
        return None
    name = domain.table(frame.subject).name
    named = (Attribute(name),) if name and not frame.group else ()
    mine, theirs = frame.show or named, rival.show or named
    if len(added := [shown for shown in theirs if shown not in mine]) != 1 or not mine:
        return None
    if set(mine) < set(theirs):
        return rival
    is_a_name_and_its_figure = named in (mine, theirs) and not any(
        shown.is_total for shown in (*mine, *theirs)
    )
    return replace(frame, show=(*mine, *added)) if is_a_name_and_its_figure else None


def agreement_in(
    database: Database, results: dict[Frame, Result], frame: Frame, doubt: Doubt
) -> Agreement | None:
    """`results` keeps what was run, so that the answer need not be run again."""

    def quick_result(each: Frame) -> Result | None:
        with suppress(AskaloudError):
            results[each] = results.get(each) or database.hurried(_SECONDS).run(each)
        return results.get(each)

    return agreement(frame, doubt, database.domain, quick_result)

"""Whether one result gives the rows of another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import Any, Protocol

from askaloud.core.frame import Frame

PlainRow = tuple[str | None, ...]

_WHOLE_FLOATS = 2**53  # below this, a float holds every integer


class Answered(Protocol):
    """A `Result` or an `Answer`."""

    @property
    def rows(self) -> Sequence[Sequence[Any]]: ...

    @property
    def asked(self) -> Sequence[int]: ...


def answers_too(result: Answered, rival: Frame, rivals_result: Answered) -> bool:
    """Whether the result answers another frame as well. Many frames that differ have no rows, or a zero."""
    rows = _asked_rows(rivals_result)
    if not any(map(any, rows)):
        return False
    return rows == _asked_rows(result) or same_rows(result, rows, ordered=bool(rival.order))


def _asked_rows(result: Answered) -> list[tuple[Any, ...]]:
    return list(zip(*(map(itemgetter(place), result.rows) for place in result.asked), strict=True))


def same_rows(
    result: Answered, reference_rows: Iterable[Sequence[Any]], ordered: bool = False, *, loosely: bool = False
) -> bool:
    """Whether the reference's columns are among the result's, and one of them among those `asked`.

    One more column may be asked, but unless `loosely`, not one that makes more answers of the same rows.
    """
    wanted = plain_rows(reference_rows)
    if not wanted or not result.rows:
        return not wanted and not result.rows
    if len(result.asked) > len(wanted[0]) + 1 or len(result.rows) < len(wanted):
        return False
    given = _Columns(result.rows)
    if not loosely and len(given.rows(result.asked)) > len(wanted):
        return False
    return any(
        not set(result.asked).isdisjoint(choice) and (not ordered or given.rows(choice) == wanted)
        for choice in given.places(wanted, result.asked, exactly=True)
    )


def holds_rows(result: Answered, reference_rows: Iterable[Sequence[Any]]) -> bool:
    """Whether the result has all of the reference's rows, whatever else it has."""
    wanted = plain_rows(reference_rows)
    return not wanted or any(_Columns(result.rows).places(wanted, result.asked, exactly=False))


class _Columns:
    """A result's columns, each made plain only when it is looked at, which most context never is."""

    def __init__(self, rows: Sequence[Sequence[Any]]) -> None:
        self._raw = rows
        self._plain: dict[int, list[str | None]] = {}

    def column(self, place: int) -> list[str | None]:
        if place not in self._plain:
            self._plain[place] = list(map(_plain, map(itemgetter(place), self._raw)))
        return self._plain[place]

    def rows(self, places: Sequence[int]) -> list[PlainRow]:
        return list(dict.fromkeys(zip(*map(self.column, places), strict=True)))

    def places(
        self, wanted: list[PlainRow], likeliest: Sequence[int], exactly: bool
    ) -> Iterator[tuple[int, ...]]:
        """Each choice of columns that has the wanted rows: just those, or at least those."""
        fits = set.__eq__ if exactly else set.__le__
        order = sorted(range(len(self._raw[0]) if self._raw else 0), key=lambda place: place not in likeliest)
        candidates = [
            [
                place
                for place in order
                if (not exactly or _plain(self._raw[0][place]) in values)
                and fits(values, set(self.column(place)))
            ]
            for values in map(set, zip(*wanted, strict=True))
        ]
        return (choice for choice in product(*candidates) if fits(set(wanted), set(self.rows(choice))))


def plain_rows(rows: Iterable[Sequence[Any]]) -> list[PlainRow]:
    return list(dict.fromkeys(tuple(map(_plain, row)) for row in rows))


def _plain(value: Any) -> str | None:
    """Neither a value's type nor its letter case counts, nor a fraction's 13th digit."""
    if value is None:
        return None
    if type(value) is int and abs(value) < _WHOLE_FLOATS:  # most keys; the rest of this would say the same
        return str(value)
    if isinstance(value, str) and value[:1].isalpha() and value[0] not in "iInN":  # "inf" and "nan"
        return value.casefold()  # a failed float() is the slowest step of judging
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return str(value).casefold()
    return str(int(number)) if number.is_integer() else f"{number:.12g}"

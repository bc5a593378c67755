"""The frame: what a question means, with no joins and no SQL in it.

A column is written "table.column". It may be real, or one that `domain.toml` declares. Values are as the
database stores them.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

Scalar: TypeAlias = str | int | float | bool | dt.date | dt.time
Operator: TypeAlias = Literal["=", "<", "<=", ">", ">=", "between", "contains", "starts", "ends", "known"]
Aggregate: TypeAlias = Literal["count", "sum", "avg", "min", "max"]
Sign: TypeAlias = Literal["+", "-", "*", "/", "or"]  # "or" is the left value, or the right if that is missing

TEXT_TESTS = ("contains", "starts", "ends")


def table_of(column: str) -> str:
    return column.rpartition(".")[0]


def bare(name: str) -> str:
    """A column's name without its table's, or a table's without its schema's."""
    return name.rpartition(".")[2]


@dataclass(frozen=True, slots=True)
class Formula:
    """One step of arithmetic. A quotient is never rounded to a whole number, and has no value over zero."""

    sign: Sign
    left: Attribute | int | float
    right: Attribute | int | float

    def __str__(self) -> str:
        left, right = (
            f"({side})" if isinstance(side, Attribute) and side.formula and not side.aggregate else side
            for side in (self.left, self.right)
        )
        return f"{left} {self.sign} {right}"


@dataclass(frozen=True, slots=True)
class Attribute:
    """A column or a formula, or an aggregate of either. "table.*" stands for the table's rows themselves.

    Beside a formula, `column` is one of its columns: an aggregate takes each row of that table once.
    """

    column: str
    aggregate: Aggregate | None = None
    formula: Formula | None = None
    where: tuple[Condition, ...] = ()  # the aggregate takes only the rows that meet these, as in a share
    overall: bool = False  # the aggregate takes the rows of all groups together

    @property
    def operands(self) -> tuple[Attribute, ...]:
        sides = (self.formula.left, self.formula.right) if self.formula else ()
        return tuple(side for side in sides if isinstance(side, Attribute))

    @property
    def is_total(self) -> bool:
        """Whether it is an aggregate, or arithmetic on one."""
        return bool(self.aggregate) or any(operand.is_total for operand in self.operands)

    def parts(self) -> Iterator[Attribute]:
        """The attribute itself and all those within its formula."""
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def terms(self) -> Iterator[Attribute]:
        """The aggregates, and the values of one row, that the attribute is worked out from."""
        if self.aggregate or not self.is_total:
            yield self
        else:
            for operand in self.operands:
                yield from operand.terms()

    def __str__(self) -> str:
        text = str(self.formula or self.column)
        if self.where:
            text += " where " + " and ".join(map(str, self.where))
        text += " of all groups" * self.overall
        return f"{self.aggregate}({text})" if self.aggregate else text


@dataclass(frozen=True, slots=True)
class Constraint:
    """A test of one column.

    "between" takes an inclusive pair and "known" (not NULL) takes None. "=" with a frame means "is one of
    that frame's answers". With an `Attribute`, the column is compared to another value of the same row.
    """

    column: str
    operator: Operator
    value: Scalar | tuple[Scalar, Scalar] | Attribute | Frame | None = None
    said: str = field(default="", compare=False)  # the value as a person would put it: "Tuesday 5 March"

    def __str__(self) -> str:
        if isinstance(self.value, tuple):
            return f"{self.column} between {self.value[0]} and {self.value[1]}"
        value = f"({self.value})" if isinstance(self.value, Frame) else self.value
        return f"{self.column} {self.operator}" + ("" if value is None else f" {value}")


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition

    def __str__(self) -> str:
        return f"not {self.condition}"


@dataclass(frozen=True, slots=True)
class AnyOf:
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return "(" + " or ".join(map(str, self.conditions)) + ")"


@dataclass(frozen=True, slots=True)
class AllOf:
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return "(" + " and ".join(map(str, self.conditions)) + ")"


Condition: TypeAlias = Constraint | Not | AnyOf | AllOf


@dataclass(frozen=True, slots=True)
class Ranking:
    """An attribute and a direction: a superlative, or a sort key."""

    attribute: Attribute
    descending: bool = False
    # With 2, a superlative takes the second of the different values, and a first sort key lets `limit`
    # count from the second line.
    place: int = 1
    within: str = ""  # for a superlative: a column, for each value of which the rows are ranked apart

    def __str__(self) -> str:
        place = f" in place {self.place}" if self.place > 1 else ""
        place += f" within {self.within}" if self.within else ""
        return f"{'greatest' if self.descending else 'least'} {self.attribute}{place}"


@dataclass(frozen=True, slots=True)
class Frame:
    """One query. Each table that it mentions is joined once, by `via` or else the shortest way."""

    subject: str
    show: tuple[Attribute, ...] = ()  # empty asks for the subject's rows: "which ones?"
    where: tuple[Condition, ...] = ()  # all must hold
    best: tuple[Ranking, ...] = ()  # superlatives: applied in turn after `where`, and keeping ties
    group: tuple[str, ...] = ()  # aggregates in `show`, `best`, `having` and `order` are taken per group
    having: tuple[tuple[Attribute, Operator, Scalar | Frame], ...] = ()  # tests of totals or formulas
    order: tuple[Ranking, ...] = ()
    limit: int | None = None
    distinct: bool = False  # one line for each combination of what is shown, with no context beside it
    via: tuple[str, ...] = ()  # those of the domain's joins that it takes in place of the shortest way
    # Whether groups with nothing to count are among the lines. With None they are if they are rows of the
    # subject, and no condition asks for what is counted.
    empty_groups: bool | None = None

    def __post_init__(self) -> None:
        if self.offset and self.limit is None:  # so that lifting a limit lifts its place too
            object.__setattr__(self, "order", self.from_place(1).order)

    @property
    def offset(self) -> int:
        """How many lines of the order come before those that `limit` keeps."""
        return self.order[0].place - 1 if self.order else 0

    def from_place(self, place: int) -> Frame:
        """The same order and limit, counted from that line."""
        return replace(self, order=(*(replace(key, place=place) for key in self.order[:1]), *self.order[1:]))

    def constraints(self) -> Iterator[Constraint]:
        """Every constraint at this level, whatever AND, OR or NOT it stands under."""
        for condition in self.where:
            yield from constraints_in(condition)

    def __str__(self) -> str:
        parts = [
            "show " + "distinct " * self.distinct + (", ".join(map(str, self.show)) or self.subject),
            ", ".join(map(str, self.where)),
            ", ".join(map(str, self.best)),
            ", ".join(f"per {column}" for column in self.group),
            ", ".join(str(Constraint(str(tested), test, value)) for tested, test, value in self.having),
            ", ".join(f"{ranking} first" for ranking in self.order),
            f"at most {self.limit}" if self.limit is not None else "",
            ", ".join(f"via {join}" for join in self.via),
            {None: "", True: "with empty groups", False: "without empty groups"}[self.empty_groups],
        ]
        return "; ".join(filter(None, parts))


def constraints_in(condition: Condition) -> Iterator[Constraint]:
    if isinstance(condition, Constraint):
        yield condition
    elif isinstance(condition, Not):
        yield from constraints_in(condition.condition)
    else:
        for inner in condition.conditions:
            yield from constraints_in(inner)


_PARTS = {part.__name__: part for part in (Attribute, Formula, Constraint, Not, AnyOf, AllOf, Ranking, Frame)}
_MOMENTS: dict[str, type[dt.date | dt.time]] = {"date": dt.date, "time": dt.time, "datetime": dt.datetime}


def to_json(part: object) -> Any:
    """A frame, or any part of one, as JSON data. Fields at their defaults are left out."""
    if isinstance(part, tuple):
        return [to_json(item) for item in part]
    if isinstance(part, dt.date | dt.time):
        return {"type": type(part).__name__, "iso": part.isoformat()}
    if kind := _PARTS.get(type(part).__name__):
        values = ((spec, getattr(part, spec.name)) for spec in kind.__dataclass_fields__.values())
        return {"type": kind.__name__} | {s.name: to_json(value) for s, value in values if value != s.default}
    return part


def from_json(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(from_json(item) for item in data)
    if not isinstance(data, dict):
        return data
    if moment := _MOMENTS.get(data["type"]):
        return moment.fromisoformat(data["iso"])
    given = {key: from_json(value) for key, value in data.items() if key != "type"}
    if data["type"] == Frame.__name__ and "offset" in given:  # as earlier versions wrote a sort key's place
        place = given.pop("offset") + 1
        return Frame(**given).from_place(place)
    return _PARTS[data["type"]](**given)

"""Frames and values in plain words, with the names and phrases that the domain gives."""

import datetime as dt
from decimal import Decimal

from askaloud.core.domain import Domain
from askaloud.core.frame import AllOf, Attribute, Condition, Constraint, Frame, Not, Ranking, table_of

_AGGREGATES = {"count": "number of", "sum": "total", "avg": "average", "min": "lowest", "max": "highest"}
_AMOUNT_TESTS = {"=": "", "<": "under ", "<=": "at most ", ">": "over ", ">=": "at least "}
_TEXT_TESTS = {"contains": "containing ", "starts": "starting with ", "ends": "ending in "}
_MOMENT_TESTS = {"=": "on ", "<": "before ", "<=": "by ", ">": "after ", ">=": "from "}


def restate(frame: Frame, domain: Domain) -> str:
    """The whole question, as it was understood."""
    words = _phrase(frame, domain)
    return words[0].upper() + words[1:]


def subject_words(frame: Frame, domain: Domain) -> str:
    things = plural(noun(f"{frame.subject}.*", domain))
    if not frame.show:
        return things
    shown = " and ".join(attribute_words(attribute, domain) for attribute in frame.show)
    return shown if shown.endswith(things) else f"{shown} of {things}"


def shape_words(frame: Frame, domain: Domain) -> list[str]:
    """What the frame does with the rows that meet its conditions."""
    return [
        *(ranking_words(ranking, domain) for ranking in frame.best),
        *(f"per {noun(column, domain)}" for column in frame.group),
        *(
            f"with {attribute_words(a, domain)} {_AMOUNT_TESTS[test]}{value}"
            for a, test, value in frame.having
        ),
        *(f"{ranking_words(ranking, domain)} first" for ranking in frame.order),
        *([f"only the first {frame.limit}"] if frame.limit else []),
    ]


def condition_words(condition: Condition, domain: Domain) -> str:
    if phrase := domain.phrases.get(str(condition)):
        return phrase
    if isinstance(condition, Not):
        return f"not {condition_words(condition.condition, domain)}"
    if not isinstance(condition, Constraint):
        link = " " if isinstance(condition, AllOf) else " or "
        return link.join(condition_words(part, domain) for part in condition.conditions)
    name = noun(condition.column, domain)
    if condition.operator == "known":
        return f"with a known {name}"
    return (domain.column(condition.column).say or f"with {name} {{}}").replace(
        "{}", _test_words(condition, domain)
    )


def ranking_words(ranking: Ranking, domain: Domain) -> str:
    end = "greatest" if ranking.descending else "least"
    return domain.phrases.get(str(ranking)) or f"the {end} {attribute_words(ranking.attribute, domain)}"


def attribute_words(attribute: Attribute, domain: Domain) -> str:
    name = noun(attribute.column, domain)
    if formula := attribute.formula:
        sides = (formula.left, formula.right)
        left, right = (attribute_words(a, domain) if isinstance(a, Attribute) else str(a) for a in sides)
        name = f"({left} {formula.sign} {right})"
    if not attribute.aggregate:
        return name
    return f"{_AGGREGATES[attribute.aggregate]} {plural(name) if attribute.aggregate == 'count' else name}"


def noun(column: str, domain: Domain) -> str:
    """The spoken name of a column, or of a table if the column is "table.*"."""
    table, name = table_of(column), column.rpartition(".")[2]
    spec = domain.tables.get(table) if name == "*" else domain.columns.get(column)
    return spec.words[0] if spec and spec.words else (table if name == "*" else name).replace("_", " ")


def plural(name: str) -> str:
    head, of, rest = name.partition(" of ")
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{rest}"
    if head.endswith(("ss", "x", "ch", "sh")):
        return f"{head}es{of}{rest}"
    return name if head.endswith(("s", "craft")) else f"{head}s{of}{rest}"


def value_words(value: object, column: str, domain: Domain) -> str:
    """A stored value as a person would write it."""
    stored = domain.column(column).stored
    if stored == "hhmm" and isinstance(value, int):
        return f"{value // 100:02}:{value % 100:02}"
    if stored == "minutes" and isinstance(value, int):
        return f"{value // 60} h {value % 60:02} min" if value >= 60 else f"{value} min"
    if isinstance(value, float) or (isinstance(value, Decimal) and len(str(value).partition(".")[2]) > 10):
        return _fraction_words(float(value))
    return "" if value is None else str(value)


def _fraction_words(value: float) -> str:
    """A measurement keeps all its digits. Only a quotient that runs on, as an average may, is rounded."""
    short = f"{value:.10g}"
    if abs(value) < 1 or (short == f"{value:.14g}" and "e" not in short):
        return short
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _phrase(frame: Frame, domain: Domain) -> str:
    conditions = (condition_words(condition, domain) for condition in frame.where)
    return ", ".join([" ".join([subject_words(frame, domain), *conditions]), *shape_words(frame, domain)])


def _test_words(constraint: Constraint, domain: Domain) -> str:
    value, column = constraint.value, constraint.column
    if isinstance(value, tuple):
        return f"between {value_words(value[0], column, domain)} and {value_words(value[1], column, domain)}"
    if isinstance(value, Frame):
        said = f"({_phrase(value, domain)})"
    elif isinstance(value, Attribute):
        said = f"its {attribute_words(value, domain)}"
    else:
        said = constraint.said or value_words(value, column, domain)
    if constraint.operator in _TEXT_TESTS:
        return _TEXT_TESTS[constraint.operator] + said
    if domain.column(column).stored == "hhmm" or isinstance(value, dt.time):
        return (_MOMENT_TESTS | {"=": "at "})[constraint.operator] + said
    return (_MOMENT_TESTS if isinstance(value, dt.date) else _AMOUNT_TESTS)[constraint.operator] + said

"""A domain folder's `domain.toml`: all that askaloud knows about one database."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from pathlib import Path
from typing import Annotated, Final, Literal

from msgspec import Meta

from askaloud.core.frame import Condition, bare, constraints_in, table_of
from askaloud.core.settings import build, key_path, mistake
from askaloud.core.written import is_date_form, is_known_form
from askaloud.support.errors import DomainError

Duration = Literal["milliseconds", "seconds", "minutes", "hours", "days", "weeks"]
Learner = Literal["forest", "tree"]

FORMAT = 1  # of domain.toml
SHIPPED = Path(__file__).parents[1] / "domains"
WEEKDAYS = ("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")  # as stored
THROUGH = ":"  # "staff.manager:salary" is the salary in the row that the column staff.manager leads to
QUARTER_OF_YEAR: Final = "quarter of year"  # 1 to 4; "sale.quarter:number" is that of sale.quarter

_Count = Annotated[int, Meta(ge=0)]
_Seconds = Annotated[float, Meta(ge=0)]
_Order = Annotated[int, Meta(ge=1, le=5)]  # a domain has too few sentences for longer n-grams
# These upper bounds are far past any use, and catch a slip of the finger before hours of work.
_Weight = Annotated[float, Meta(gt=0, le=10_000)]
_Trees = Annotated[int, Meta(gt=0, le=10_000)]
_Words = Annotated[int, Meta(ge=0, le=1_000_000)]


@dataclass(frozen=True, slots=True)
class Table:
    key: tuple[str, ...] = ()  # the columns that answer "which ones?"
    show: tuple[str, ...] = ()  # the columns worth showing beside them
    order: tuple[str, ...] = ()  # the usual sort order
    words: tuple[str, ...] = ()  # spoken names, singular; the first is used in answers
    name: str = ""  # the column by which people know a row, where the key is just a number
    given: str = ""  # where `name` is a person's family name, the column of the given name
    date: str = ""  # the date that a question means when it names none
    # Set when rows share a key: they are different things ("namesakes"), or "parts" of one thing.
    shared_key: Literal["", "namesakes", "parts"] = ""
    lookup: bool = False  # example SQL uses it only to find values, as with a calendar

    @property
    def naming(self) -> tuple[str, ...]:
        return (*self.key, self.name) if self.name and self.name not in self.key else self.key


@dataclass(frozen=True, slots=True)
class Column:
    words: tuple[str, ...] = ()  # spoken names; the first is used in answers
    slot: str = ""  # columns that share a slot are one role, such as a place given as a city or a state
    say: str = ""  # restates a constraint: "from {}"
    stored: Literal["", "hhmm", "weekday", Duration] = ""  # for times and durations
    via: tuple[str, ...] = ()  # for a declared column: the joins, "a.x = b.y", that lead to `target`
    target: str = ""  # for a declared column: the real column that holds its values
    implies: str = ""  # a column that gets the same constraint whenever its table takes part
    overnight: tuple[str, ...] = ()  # start and end time: the weekday is the next one when the end is less
    around: _Count = 0  # how far "around" reaches either way; minutes for a time
    many: bool = False  # one row may have several values, so two of them don't clash
    counts: bool = False  # it is a number of things, so a negative number or a fraction is refused
    requires: str = ""  # a condition that holds wherever this column has a value, for the meta-rules
    hidden: bool = False  # a row id, which tables for people leave out
    holds: Literal["", "id", "name", "text", "number", "date", "time", "flag"] = ""  # the kind of value
    gaps: bool = False  # some rows have no value
    blanks: bool = False  # empty text stands for no value, as it does after a spreadsheet's import
    written: tuple[str, ...] = ()  # how the values are written, if not plainly: "%d/%m/%Y", "$1,234.5"
    cents: bool = False  # it stores hundredths, and is asked and answered in whole units
    spellings: bool = False  # one name is stored in several cases, accents or paddings
    unordered: bool = False  # its text is figures that can't be read, so it is never ranked or bounded
    secret: bool = False  # a key that joins need, and that no answer may hold
    masked: bool = False  # its values that look like secrets are read as NULL
    masked_by: str = ""  # in a table of settings, the column of their names: the secret ones are read as NULL
    # Declares that part of the date in `target`.
    period: Literal["", "year", "quarter", "month", "day", "quarter of year"] = ""
    yes: str | int | bool = True  # what a flag stores when it is set
    formula: str = ""  # declares a measure: arithmetic on other columns, such as "price * quantity"
    range: tuple[int | float, ...] = ()  # the least and greatest value when surveyed: a hint, never a limit
    unique: bool = False  # no two rows had the same value when surveyed
    same_as: str = ""  # example SQL that tests this column is read as testing that one


@dataclass(frozen=True, slots=True)
class EntityClass:
    column: str = ""  # holds the values; without it they come from `aliases` alone
    names: tuple[str, ...] = ()  # more columns of that row that name the value
    code: bool = False  # the value is a code, said letter by letter
    qualifiers: tuple[str, ...] = ()  # columns whose value may follow the name
    aliases: str = ""  # a TSV file: a value, a tab, then other phrases for it with commas between
    kind: str = ""  # classes of one kind, such as "place", share what the trees learn


@dataclass(frozen=True, slots=True)
class Training:
    generated: _Count = 4000  # how many examples to draw from templates.txt
    starter: bool = False  # start from the shipped forests; else grow tailored trees
    weight: _Weight = 0.5  # what each drawn example counts beside a real example
    variations: _Count = 6000  # examples varied with small talk, corrections and unknown words
    turns: _Count = 4000  # typical turns to draw from followups.txt; with 0, every question is a fresh one
    trees: _Trees = 100  # the most trees for each label of a forest
    learner: Learner = "forest"  # for tailored trees: boosted forests, or Kuhn's one tree for each decision


@dataclass(frozen=True, slots=True)
class Speech:
    order: _Order = 3  # of the n-gram that guides the search
    rescoring_order: _Order = 3  # of the one that ranks what the search found; train after raising it
    background: _Words = 20_000  # how many common words from outside the domain can be heard as themselves
    strangers: str = ""  # a word list of names that people may say though the database lacks them


@dataclass(frozen=True, slots=True)
class Domain:
    folder: Path
    format: int = FORMAT
    language: str = "en"
    locale: str = "en-US"  # decides whether 3/5 is in March or in May
    dates: Literal["future", "past"] = "future"  # where "Monday" or "March 5" lies from today
    database: str = ""  # a URL or a path; a relative path starts at the folder
    time_limit: _Seconds = 0  # seconds for one query, in place of the usual ten
    joins: tuple[str, ...] = ()  # "a.x = b.y"; among equally short ways, the earlier join wins
    nested: bool = False  # read a join that only filters as a nested frame, for questions that nest phrases
    empty_groups: bool = False  # a count per row of another table lists those with nothing to count
    opposites: tuple[str, ...] = ()  # two slots that change places on the way back
    distinct: tuple[str, ...] = ()  # slots of which no two may have the same value
    rivals: tuple[tuple[str, ...], ...] = ()  # groups of slots that replace each other in a follow-up
    phrases: Mapping[str, str] = field(default_factory=dict)  # a condition or superlative -> words for it
    terms: Mapping[str, str] = field(default_factory=dict)  # a phrase -> the condition that it means
    examples: tuple[str, ...] = ()  # questions to try, which `serve`, `listen` and `chat` offer
    training: Training = Training()
    tables: Mapping[str, Table] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    classes: Mapping[str, EntityClass] = field(default_factory=dict)
    left_out: Mapping[str, str] = field(default_factory=dict)  # a table or column not to be asked -> why
    sql_names: Mapping[str, str] = field(default_factory=dict)  # a table or column -> its name, if it differs
    speech: Speech = Speech()

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == SHIPPED.resolve()

    def table(self, name: str) -> Table:
        return self.tables.get(name) or _PLAIN_TABLE

    def column(self, name: str) -> Column:
        return self.columns.get(name) or (self._implied_column(name) if THROUGH in name else _PLAIN_COLUMN)

    def _implied_column(self, name: str) -> Column:
        head, _, own = bare(name).partition(THROUGH)  # the column's own name may have that sign too
        role_name = f"{table_of(name)}.{head}"
        role = self.columns.get(role_name)
        if role and role.period == "quarter":
            return Column((QUARTER_OF_YEAR,), hidden=True, target=role.target, period=QUARTER_OF_YEAR)
        if not (role and role.via):
            return _PLAIN_COLUMN
        target = f"{table_of(role.target)}.{own}"
        far = self.column(target)
        words = (*role.words, head)[0] + "'s " + (*far.words, own)[0]
        if far.period:  # it is not stored, but taken from a date that is
            return Column((words,), via=role.via, target=far.target, period=far.period)
        return Column((words,), stored=far.stored, holds=far.holds, yes=far.yes, via=role.via, target=target)

    def slot(self, column: str) -> str:
        return self.column(column).slot or column

    def slots_in(self, *conditions: Condition) -> set[str]:
        return {self.slot(test.column) for condition in conditions for test in constraints_in(condition)}


_PLAIN_TABLE, _PLAIN_COLUMN = Table(), Column()  # of which domain.toml says nothing


def join_pairs(join: str) -> list[tuple[str, str]]:
    """The pairs of columns in "a.x = b.y", or in "a.x = b.y and a.z = b.w"."""
    parts = join.split(" and ") if join.count("=") > 1 else [join]
    return [(left.strip(), right.strip()) for left, _, right in (part.partition("=") for part in parts)]


def load_domain(name_or_folder: str | Path) -> Domain:
    """Read a folder, or the shipped domain of that name."""
    folder = Path(name_or_folder)
    if not (folder / "domain.toml").is_file():
        folder = SHIPPED / name_or_folder
    path = folder / "domain.toml"
    if not path.is_file():
        shipped = ", ".join(sorted(found.parent.name for found in SHIPPED.glob("*/domain.toml")))
        raise DomainError(f"'{name_or_folder}' is not a folder with a domain.toml, nor one of: {shipped}.")
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise DomainError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise DomainError(f"{path} is not valid UTF-8 TOML: {error}.") from error
    if settings.get("format", FORMAT) != FORMAT:
        raise DomainError(f"{path} has format {settings['format']}; this askaloud reads format {FORMAT}.")
    settings.pop("scored_loosely", None)  # older folders may have what is now `bench --loosely`
    domain = build(Domain, settings, folder=folder.resolve())
    _check_joins(domain)
    _check_forms(domain)
    return replace(domain, tables={name: _qualified(name, table) for name, table in domain.tables.items()})


def _check_joins(domain: Domain) -> None:
    lists = {"joins": domain.joins}
    for name, column in domain.columns.items():
        path = key_path("columns", name)
        lists[f"{path}.via"] = column.via
        if bool(column.via or column.period) != bool(column.target):
            raise DomainError(f"domain.toml: {path} needs target together with via or period.")
        if len(column.overnight) not in (0, 2):
            raise mistake(f"{path}.overnight", "a start column and an end column", column.overnight)
    for path, joins in lists.items():
        for join in joins:
            if not all("." in column and "=" not in column for pair in join_pairs(join) for column in pair):
                raise mistake(f"each item of {path}", 'a join such as "a.x = b.y"', join)


def checked_locale(locale: str) -> str:
    # Without its region, a locale would silently read 3/5 as a day in May.
    if not re.fullmatch(r"(?i)[a-z]{2,3}([-_][a-z]{4})?[-_]([a-z]{2}|\d{3})(-u-cu-[a-z]{3})?", locale):
        raise mistake("locale", 'a language and a region, such as "en-US"', locale)
    return locale


def _check_forms(domain: Domain) -> None:
    checked_locale(domain.locale)
    for name, spec in domain.classes.items():
        if spec.column and not re.fullmatch(r".+\.(?!\*$)[^.]+", spec.column):
            raise mistake(f"{key_path('classes', name)}.column", 'of the form "table.column"', spec.column)
    for name, column in domain.columns.items():
        path = key_path("columns", name)
        for form in filterfalse(is_known_form, column.written):
            raise mistake(f"each item of {path}.written", 'a form such as "%d/%m/%Y" or "1,234.5"', form)
        if len(column.written) > 1 and not all(map(is_date_form, column.written)):
            raise mistake(f"{path}.written", "one form, or several forms of dates", column.written)
        if column.masked_by and table_of(column.masked_by) != table_of(name):
            raise mistake(f"{path}.masked_by", 'a "table.column" of the same table', column.masked_by)
    if len(domain.opposites) not in (0, 2):
        raise mistake("opposites", "two slots", domain.opposites)


def _qualified(name: str, table: Table) -> Table:
    """Under [tables.x], x's own columns may be written without "x."."""

    def full(*columns: str) -> tuple[str, ...]:
        return tuple(f"{name}.{column}" if column and "." not in column else column for column in columns)

    return replace(
        table,
        key=full(*table.key),
        show=full(*table.show),
        order=full(*table.order),
        name=full(table.name)[0],
        given=full(table.given)[0],
        date=full(table.date)[0],
    )

"""What a domain holds, in the words that its questions use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import Frame, constraints_in, table_of
from askaloud.core.notation import read_condition, read_formula
from askaloud.core.nouns import noun, plural
from askaloud.core.sayings import say, sayings
from askaloud.core.value_wording import value_words
from askaloud.core.wording import attribute_words, condition_words
from askaloud.grammars.language import load_language
from askaloud.parser.sentence import Name

MOST_VALUES = 3  # of one column: enough to show how they are written


@dataclass(frozen=True, slots=True)
class Detail:
    """A column, a measure or a term."""

    name: str
    about: str = ""  # what it holds or means, where its values don't show that
    values: Sequence[str] = ()
    more_values: int = 0
    column: str = ""  # as domain.toml writes it; a term has none


@dataclass(frozen=True, slots=True)
class Topic:
    """One table."""

    name: str
    table: str
    measures: Sequence[Detail]
    columns: Sequence[Detail]
    terms: Sequence[Detail]


def topics_of(domain: Domain, names: Iterable[Name]) -> list[Topic]:
    """The tables with the most to ask about come first. Secrets and bare row ids are left out."""
    values = _values_by_column(domain, names)
    refers_to = dict(pair for join in domain.joins for pair in join_pairs(join))
    details: dict[str, dict[str, Detail]] = {table: {} for table in domain.tables}
    listed_columns = dict.fromkeys((*domain.columns, *values))
    for column in sorted(listed_columns, key=lambda column: domain.column(column).holds == "id"):
        spec = domain.column(column)
        if table_of(column) in details and _is_worth_listing(column, domain, column in values):
            listed = values.get(column) or values.get(spec.target or refers_to.get(column, ""), ())
            shown = listed[: MOST_VALUES + (len(listed) == MOST_VALUES + 1)]  # "and 1 more" saves no room
            detail = Detail(
                noun(column, domain).removeprefix(noun(f"{table_of(column)}.*", domain) + " "),
                _about(column, domain),
                shown,
                len(listed) - len(shown),
                column,
            )
            details[table_of(column)].setdefault(detail.name, detail)
    terms = _terms_by_table(domain)
    topics = [
        Topic(
            plural(noun(f"{table}.*", domain), domain.language),
            table,
            [detail for detail in own.values() if domain.column(detail.column).formula],
            [detail for detail in own.values() if not domain.column(detail.column).formula],
            terms.get(table, ()),
        )
        for table, own in details.items()
        if own and not domain.table(table).lookup
    ]
    return sorted(topics, key=lambda topic: (not topic.measures, -len(topic.columns)))


def _is_worth_listing(column: str, domain: Domain, has_values: bool) -> bool:
    """A column that is called "from" in a heading has no name that one could ask for."""
    spec = domain.column(column)
    is_named = noun(column, domain) not in load_language(domain.language).function_words
    is_plain = not (spec.hidden or spec.secret or spec.period or spec.same_as or column in domain.left_out)
    return is_plain and is_named and bool(spec.words or spec.slot or has_values)


def _about(column: str, domain: Domain) -> str:
    spec = domain.column(column)
    if spec.formula:
        return attribute_words(read_formula(spec.formula, table_of(column)), domain)
    if spec.holds == "number" and len(spec.range) == 2:
        low, high = (value_words(int(end) if end == int(end) else end, column, domain) for end in spec.range)
        return low if low == high else say(domain.language, "help.range", low, high)
    holds = "time" if spec.stored == "hhmm" else spec.holds
    said: str = sayings(domain.language)["holding"].get(holds, "")
    return "" if holds in noun(column, domain).split() else said


def _values_by_column(domain: Domain, names: Iterable[Name]) -> Mapping[str, Sequence[str]]:
    """One phrase for each value: its name, if it has one beside its code."""
    phrases: dict[str, dict[object, Name]] = {}
    for name in names:
        known = phrases.setdefault(name.label, {})
        if name.value not in known or (known[name.value].code and not name.code):
            known[name.value] = name
    found = {}
    for label, spec in domain.classes.items():
        # A class with no column in the database fills the column that is called as it is.
        column = spec.column or next((c for c in domain.columns if c.endswith(f".{label}")), "")
        if column and label in phrases:
            found[column] = [name.phrase for name in phrases[label].values()]
    return found


def _terms_by_table(domain: Domain) -> Mapping[str, Sequence[Detail]]:
    """Of the phrases for one condition, only the first."""
    found: dict[str, list[Detail]] = {}
    first_phrases: dict[str, str] = {}
    for phrase, meaning in domain.terms.items():
        first_phrases.setdefault(meaning, phrase)
    for meaning, phrase in first_phrases.items():
        table = table_of(next(constraints_in(read_condition(meaning))).column)
        found.setdefault(table, []).append(Detail(phrase, term_words(meaning, domain)))
    return found


def term_words(meaning: str, domain: Domain) -> str:
    """A term's condition, said of the table that it tests first."""
    condition = read_condition(meaning)
    table = table_of(next(constraints_in(condition)).column)
    return condition_words(condition, domain, Frame(table, where=(condition,)))

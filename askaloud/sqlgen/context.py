"""The columns of an answer: those that were asked for, and those that help a person to read them."""

from collections.abc import Sequence

from askaloud.core.conditions import attributes_of, columns_behind, columns_in, is_totalled
from askaloud.core.domain import THROUGH, Domain
from askaloud.core.frame import Attribute, Constraint, Frame, bare, table_of
from askaloud.core.joins import declared_way, leads_to_one, way
from askaloud.core.roles import given_name, reference_of
from askaloud.sqlgen.tables import every_column
from askaloud.support.errors import DomainError


def naming_of(table: str, domain: Domain) -> tuple[Attribute, ...]:
    spec = domain.table(table)
    if not (spec.naming or spec.show):
        raise DomainError(f"domain.toml gives no key for the table {table}.")
    return tuple(map(Attribute, spec.naming or spec.show))


def asked_of(frame: Frame, domain: Domain) -> tuple[Attribute, ...]:
    groups = tuple(map(Attribute, frame.group))
    shown = frame.show or groups or (Attribute(f"{frame.subject}.*"),)
    if all(attribute.is_total for attribute in shown) and not frame.best:
        shown = groups + shown
    asked: list[Attribute] = []
    for attribute in shown:
        table = table_of(attribute.column)
        whole_row = bare(attribute.column) == "*" or (
            attribute in groups and (attribute.column,) == domain.table(table).key
        )
        asked += naming_of(table, domain) if whole_row and not attribute.is_total else (attribute,)
    return tuple(dict.fromkeys(asked))


def with_context(frame: Frame, asked: Sequence[Attribute], domain: Domain) -> tuple[Attribute, ...]:
    """Add the columns that help a person to read the answer, and that can't change it."""
    if frame.distinct:
        return tuple(asked)
    if is_totalled(frame):
        totals = [attribute for attribute in attributes_of(frame) if attribute.is_total]
        plain = [attribute for attribute in asked if not attribute.is_total]
        quarters = (name for name in frame.group if domain.column(name).period == "quarter")
        numbers = [Attribute(f"{name}{THROUGH}number") for name in quarters]  # to set years side by side
        return tuple(dict.fromkeys((*plain, *map(Attribute, frame.group), *asked, *totals, *numbers)))
    spec = domain.table(frame.subject)
    naming, usual = list(map(Attribute, spec.naming)), list(map(Attribute, spec.show))
    if Attribute(f"{frame.subject}.*") in frame.show:
        whole = (table_of(a.column) for a in frame.show if bare(a.column) == "*")
        usual += (Attribute(column) for table in whole for column in every_column(domain, table))
    ranked = [ranking.attribute for ranking in frame.best + frame.order]
    bounded = [
        Attribute(condition.column)
        for condition in frame.where
        if isinstance(condition, Constraint) and condition.operator in ("<", "<=", ">", ">=", "between")
    ]
    bounded += [attribute for attribute, _, _ in frame.having]
    reasons = [attribute for attribute in (*ranked, *bounded) if not domain.column(attribute.column).via]
    if naming and all(domain.column(attribute.column).hidden for attribute in naming):
        return tuple(
            dict.fromkeys((*naming, *usual, *asked, *reasons))
        )  # its usual columns are its only name
    named = (c for c in frame.constraints() if c.operator != "known" and not isinstance(c.value, Frame))
    tested = [
        Attribute(column) for column in columns_in(*named) if column in domain.columns or THROUGH in column
    ]
    reasons += (attribute for attribute in tested if is_single(attribute, frame, domain))
    return tuple(dict.fromkeys((*naming, *asked, *reasons, *usual)))


def with_given_names(
    frame: Frame, columns: Sequence[Attribute], asked: Sequence[Attribute], domain: Domain
) -> tuple[Attribute, ...]:
    """Put the given name before each family name that stands for one person."""

    def is_one_person(name: Attribute) -> bool:
        key = set(map(Attribute, domain.table(table_of(name.column)).key))
        if is_totalled(frame) or frame.distinct:  # else a line may be all who share the family name
            return bool(reference_of(domain, name.column) or (key and key <= set(columns)))
        return name in asked or is_single(name, frame, domain)

    completed: list[Attribute] = []
    for column in columns:
        given = "" if column.aggregate or column.formula else given_name(domain, column.column)
        is_asked_later = column in asked and Attribute(given) in asked[asked.index(column) :]
        is_wanted = given and is_one_person(column) and not is_asked_later
        completed += (Attribute(given), column) if is_wanted else (column,)
    return tuple(dict.fromkeys(completed))


def is_single(attribute: Attribute, frame: Frame, domain: Domain) -> bool:
    """Whether a row of the subject has just one value of it."""
    return all(
        leads_to_one(domain, hop)
        for column in columns_behind(attribute)
        for hop in way(domain, frame.subject, table_of(column), frame.via) + declared_way(domain, column)
    )

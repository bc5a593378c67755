"""Measures: the columns that `domain.toml` declares with a formula."""

import re
from dataclasses import replace

from askaloud.core.conditions import columns_in, map_attributes, map_parts
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Formula, Frame, Not, table_of
from askaloud.core.joins import all_lead_to_one, declared_way, leads_to_one, way, way_between, ways_from
from askaloud.core.notation import read_formula
from askaloud.core.nouns import noun
from askaloud.core.sayings import sayings
from askaloud.support.errors import DomainError

LINE_TOTAL = "line total"  # among a column's words: it is one line's part of an order's or invoice's total


def spelled_out(domain: Domain, measure: str, outer: tuple[str, ...] = ()) -> Attribute:
    """The measure's formula, with those of the measures that it uses put in."""
    if measure in outer:
        raise DomainError(f"domain.toml: the formula of {measure} depends on itself.")
    owner = table_of(measure)

    def put_in(part: Attribute) -> Attribute:
        if part.formula:
            return part
        hops = way(domain, owner, table_of(part.column)) + declared_way(domain, part.column)
        if not all_lead_to_one(domain, hops):
            raise DomainError(
                f"domain.toml: the formula of {measure} uses {part.column}, "
                f"of which one row of {owner} may have several."
            )
        nested = domain.column(part.column).formula
        return spelled_out(domain, part.column, (*outer, measure)) if nested else part

    return map_parts(read_formula(domain.column(measure).formula, owner), put_in)


def average_per(total: Attribute, group: str) -> Attribute:
    """The average of a sum or a count that is taken per `group`: "table.*", or a column."""
    return Attribute(total.column, formula=Formula("/", total, Attribute(group, "count")))


def percentage(part: Attribute, whole: Attribute) -> Attribute:
    scaled = Attribute(whole.column, formula=Formula("*", 100, part))
    return Attribute(whole.column, formula=Formula("/", scaled, whole))


def at_filter_grain(frame: Frame, domain: Domain) -> Frame:
    """Add up the lines, not whole invoices, where the frame filters or groups by what is on the lines."""
    ways = ways_from(domain, frame.subject, frame.via)
    lines = {table_of(name): name for name, spec in domain.columns.items() if LINE_TOTAL in spec.words}
    # "Invoices without twine" are whole invoices, so a NOT narrows no lines.
    affirmed = (condition for condition in frame.where if not isinstance(condition, Not))
    narrowing = {table_of(column) for column in (*columns_in(*affirmed), *frame.group)} & ways.keys()

    whole_totals = sayings(domain.language)["nouns"]["whole_totals"]

    def finer(part: Attribute) -> Attribute:
        table = table_of(part.column)
        is_whole = re.fullmatch(whole_totals, noun(part.column, domain))
        if part.aggregate != "sum" or part.formula or not is_whole or table not in ways:
            return part
        ends = narrowing | ({table_of(column) for column in columns_in(*part.where)} & ways.keys())
        for hop in (hop for end in sorted(ends) for hop in way_between(ways, table, end)[:1]):
            if hop.end in lines and not leads_to_one(domain, hop):
                return replace(part, column=lines[hop.end])
        return part

    return map_attributes(frame, finer) if lines else frame

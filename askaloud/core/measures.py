"""Measures: the columns that `domain.toml` declares with a formula."""

from askaloud.core.conditions import map_parts
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, table_of
from askaloud.core.joins import declared_way, leads_to_one, way
from askaloud.core.notation import read_formula
from askaloud.support.errors import DomainError


def spelled_out(domain: Domain, measure: str, outer: tuple[str, ...] = ()) -> Attribute:
    """The measure's formula, with those of the measures that it uses put in."""
    if measure in outer:
        raise DomainError(f"domain.toml: the formula of {measure} depends on itself.")
    owner = table_of(measure)

    def put_in(part: Attribute) -> Attribute:
        if part.formula:
            return part
        hops = way(domain, owner, table_of(part.column)) + declared_way(domain, part.column)
        if not all(leads_to_one(domain, hop) for hop in hops):
            raise DomainError(
                f"domain.toml: the formula of {measure} uses {part.column}, "
                f"of which one row of {owner} may have several."
            )
        nested = domain.column(part.column).formula
        return spelled_out(domain, part.column, (*outer, measure)) if nested else part

    return map_parts(read_formula(domain.column(measure).formula, owner), put_in)

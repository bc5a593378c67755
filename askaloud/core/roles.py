"""Roles, such as someone's manager: declared columns that name the one row to which a reference leads."""

from askaloud.core.domain import THROUGH, Domain
from askaloud.core.frame import bare, table_of
from askaloud.core.joins import declared_way, leads_to_one


def reference_of(domain: Domain, role: str) -> tuple[str, ...]:
    """The stored columns behind the role, or none if the column is no role."""
    target, hops = domain.column(role).target, declared_way(domain, role)
    is_role = len(hops) == 1 and target == domain.table(table_of(target)).name
    return hops[0].near if is_role and leads_to_one(domain, hops[0]) else ()


def roles_in(domain: Domain) -> list[str]:
    return [name for name, spec in domain.columns.items() if spec.via and reference_of(domain, name)]


def through(domain: Domain, role: str, column: str) -> str:
    """What a frame calls this column of the role's row: "staff.manager:salary", unless it is declared."""
    wanted = (domain.column(role).via, column)
    declared = (name for name, spec in domain.columns.items() if (spec.via, spec.target) == wanted)
    return next(declared, f"{role}{THROUGH}{bare(column)}")


def given_name(domain: Domain, family_name: str) -> str:
    """The column that completes a table's name or a role, if it names a person."""
    stored = domain.column(family_name).target or family_name
    table = domain.table(table_of(stored))
    if not table.given or stored != table.name:
        return ""
    if stored == family_name:
        return table.given
    return through(domain, family_name, table.given) if reference_of(domain, family_name) else ""

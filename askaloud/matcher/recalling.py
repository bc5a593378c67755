"""The last turn's frame as parts, each of which a follow-up may keep or drop."""

from collections.abc import Iterator

from askaloud.core.frame import Attribute, Constraint, Frame, constraints_in, table_of
from askaloud.core.joins import row_identity
from askaloud.matcher.outline import Part, Role
from askaloud.parser.linking.catalog import Catalog, Item


def parts_of(frame: Frame, catalog: Catalog) -> list[Part] | None:
    """None if the frame speaks of something that the catalog lacks. A condition stays in one piece."""
    if any(
        attribute.formula or attribute.where for attribute in (*frame.show, *(t[0] for t in frame.having))
    ):
        return None
    parts = [*_shown(frame, catalog), *_restricting(frame, catalog)]
    return parts if all(part.target or part.role == Role.LIMIT for part in parts) else None


def _shown(frame: Frame, catalog: Catalog) -> Iterator[Part]:
    show = frame.show or (() if frame.group else (Attribute(f"{frame.subject}.*"),))
    plain = {table_of(attribute.column) for attribute in show if not attribute.aggregate}
    for column in frame.group if not plain else ():
        is_row = (column,) == row_identity(catalog.domain, table_of(column))
        yield Part(Role.SHOW, None, catalog.get(f"{table_of(column)}.*" if is_row else column))
    for attribute in show:
        role = {None: Role.SHOW, "count": Role.COUNT}.get(attribute.aggregate, Role.AGGREGATE)
        yield Part(role, None, catalog.get(attribute.column), attribute.aggregate)


def _restricting(frame: Frame, catalog: Catalog) -> Iterator[Part]:
    def item(attribute: Attribute) -> Item | None:
        return None if attribute.formula else catalog.get(attribute.column)

    for condition in frame.where:
        first = next(constraints_in(condition), None)
        yield Part(
            Role.TEST,
            None,
            catalog.get(first.column) if first else None,
            operator=first.operator if first else "=",
            condition=condition,
        )
    for total, operator, value in frame.having:
        test = Constraint(total.column, operator, value)
        yield Part(Role.TEST, None, item(total), total.aggregate, operator=operator, condition=test)
    for role, rankings in ((Role.BEST, frame.best), (Role.BEST if frame.limit else Role.SORT, frame.order)):
        for ranking in rankings:
            yield Part(role, None, item(ranking.attribute), ranking.attribute.aggregate, ranking.descending)
    if frame.limit:
        yield Part(Role.LIMIT, None, count=frame.limit)

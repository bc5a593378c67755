"""The last turn's frame as parts, each of which a follow-up may keep or drop."""

from collections.abc import Iterator
from dataclasses import replace

from askaloud.core.frame import Attribute, Constraint, Frame, constraints_in, table_of
from askaloud.core.joins import row_identity
from askaloud.matcher.outline import Part, Role
from askaloud.parser.linking.catalog import Catalog, Item


def parts_of(frame: Frame, catalog: Catalog) -> list[Part] | None:
    """None if the frame speaks of something that the catalog lacks. A condition stays in one piece."""
    if (
        frame.offset
        or any(ranking.within for ranking in frame.best)
        or any(
            attribute.formula or attribute.where for attribute in (*frame.show, *(t[0] for t in frame.having))
        )
    ):
        return None
    parts = [*_shown(frame, catalog), *_restricting(frame, catalog)]
    if not all(part.target or part.role == Role.LIMIT for part in parts):
        return None
    return [*parts, *_as_one_test(frame, catalog)]


def _as_one_test(frame: Frame, catalog: Catalog) -> Iterator[Part]:
    """After "the five largest", "which of them are red" must not rank again among the red ones."""
    columns = frame.group or row_identity(catalog.domain, frame.subject)
    if (
        (frame.best or frame.having or frame.limit)
        and len(columns) == 1
        and (item := catalog.get(columns[0]))
    ):
        rows = replace(frame, show=(Attribute(item.name),), distinct=False)
        yield Part(Role.TEST, None, item, condition=Constraint(item.name, "=", rows), is_last_answer=True)


def _shown(frame: Frame, catalog: Catalog) -> Iterator[Part]:
    show = frame.show or (() if frame.group else (Attribute(f"{frame.subject}.*"),))
    plain = {table_of(attribute.column) for attribute in show if not attribute.aggregate}
    for column in frame.group if not plain else ():
        is_row = (column,) == row_identity(catalog.domain, table_of(column))
        yield Part(Role.SHOW, None, catalog.get(f"{table_of(column)}.*" if is_row else column))
    for attribute in show:
        role = {None: Role.SHOW, "count": Role.COUNT}.get(attribute.aggregate, Role.AGGREGATE)
        role = Role.WHOLE if frame.show == (Attribute(f"{frame.subject}.*"),) else role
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
            total, place = ranking.attribute, ranking.place * (ranking.place > 1)
            yield Part(role, None, item(total), total.aggregate, ranking.descending, count=place)
    if frame.limit:
        yield Part(Role.LIMIT, None, count=frame.limit)

"""Whose column is meant, where the wording says so and the forests may not."""

from dataclasses import replace

from askaloud.core.frame import Constraint
from askaloud.matcher.outline import Outline, Part, Role
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS


def through_a_role(outline: Outline, question: Question) -> Outline:
    """In "the age of Ada's coach" the age is the coach's."""
    catalog, taken = question.catalog, {part.at for part in outline.parts}
    said = [
        (at, catalog.items[role])
        for role in catalog.own_roles
        for at in range(len(question.tokens))
        if at not in taken and question.strength[at, role] >= SAYS
    ]
    tested = [part.target for part in outline.parts if part.role == Role.TEST and part.target]
    if len(said) != 1 or not tested or not all(map(catalog.names_its_rows, tested)):
        return outline
    ((at, role),) = said

    def through(part: Part) -> Part:
        item = part.target
        is_plain = item and item.table == role.table and item.holds not in (ROWS, FULL_NAME, "period")
        is_plain = is_plain and item and not (catalog.spec(item).via or catalog.spec(item).formula)
        is_its = part.role == Role.SHOW and part.at is not None and at in question.owner_of(part.at)
        return replace(part, through=role) if is_plain and is_its else part

    return replace(outline, parts=tuple(map(through, outline.parts)))


def with_its_own_name(outline: Outline, question: Question) -> Outline:
    """Boats "with Bay in the name" have it in their own, and not in their harbour's."""
    catalog, shown = question.catalog, outline.shown
    if not (shown and shown[0].target and question.has_marked("in the name")):
        return outline
    name = catalog.get(catalog.domain.table(shown[0].target.table).name)

    def own(part: Part) -> Part:
        item = part.target
        if not (name and item and part.operator == "contains" and isinstance(part.condition, Constraint)):
            return part
        is_said = question.linked.coverage[:, catalog.rows_of(item.table).number].max() >= SAYS
        if item.table == name.table or is_said or not catalog.names_its_rows(item):
            return part
        return replace(part, target=name, condition=replace(part.condition, column=name.name), implied=True)

    return replace(outline, parts=tuple(map(own, outline.parts)))

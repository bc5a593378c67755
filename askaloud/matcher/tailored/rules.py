"""The meta-rules, and one more that rests on what a domain's examples showed."""

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, table_of
from askaloud.core.wording import noun
from askaloud.matcher import rules
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.inventory import Inventory


def attributes_fit_constraints(frame: Frame, domain: Domain, inventory: Inventory) -> str | None:
    """Every table that the frame mentions must have gone with this subject in some example."""
    columns = [constraint.column for constraint in frame.constraints()]
    columns += [attribute.column for attribute in rules.measured(frame)]
    for column in (*columns, *frame.group):
        if table_of(column) not in (frame.subject, *inventory.tables.get(frame.subject, ())):
            return f"I can't relate {noun(column, domain)} to {noun(frame.subject + '.*', domain)}."
    return None


def broken_rule(frame: Frame, domain: Domain, inventory: Inventory) -> Refusal | None:
    reason = attributes_fit_constraints(frame, domain, inventory)
    return rules.broken_rule(frame, domain) or (
        Refusal("attributes_fit_constraints", reason) if reason else None
    )

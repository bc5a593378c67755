"""The meta-rules, and those that only tailored trees need."""

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, table_of
from askaloud.core.nouns import noun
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


def totals_stand_apart(frame: Frame, domain: Domain, inventory: Inventory) -> str | None:
    """With no grouping, one total has no line beside each row's own values."""
    if not frame.group and len({attribute.is_total for attribute in frame.show}) > 1:
        return "I can't show a total beside the values of single rows."
    return None


TAILORED_RULES = (attributes_fit_constraints, totals_stand_apart)


def broken_tailored_rule(frame: Frame, domain: Domain, inventory: Inventory) -> Refusal | None:
    if refusal := rules.broken_rule(frame, domain):
        return refusal
    for rule in TAILORED_RULES:
        if reason := rule(frame, domain, inventory):
            return Refusal(rule.__name__, reason)
    return None

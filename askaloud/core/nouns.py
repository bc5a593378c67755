"""What tables, columns, totals and formulas are called, so that no two of them are called the same."""

import re
from dataclasses import replace
from functools import lru_cache

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, bare, table_of
from askaloud.core.sayings import say, sayings

_NAMES_KEPT = 4096  # each restatement sets a table's name against those of all the others


def noun(column: str, domain: Domain) -> str:
    """The spoken name of a column, or of a table if the column is "table.*"."""
    table, name = table_of(column), bare(column)
    words = domain.table(table).words if name == "*" else domain.column(column).words
    return words[0] if words else _spaced(table if name == "*" else name)


@lru_cache(_NAMES_KEPT)
def _spaced(name: str) -> str:
    """ "sales rep id" for SalesRepId, SALES_REP_ID or sales_rep_id."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    return (spaced.lower() if spaced != name or name.isupper() else name).replace("_", " ")


@lru_cache(_NAMES_KEPT)
def plural(name: str, language: str) -> str:
    nouns = sayings(language)["nouns"]
    head, joint, rest = name.partition(nouns["head_ends_at"])
    ending, inflected = next(rule for rule in nouns["plurals"] if re.search(rule[0], head))
    return re.sub(ending, inflected, head, count=1) + joint + rest


def thing(table: str, domain: Domain) -> str:
    """One row of the table. Tables that share a spoken name go by their own."""
    name = noun(f"{table}.*", domain)
    rivals = (other for other in domain.tables if other != table)
    taken = (plural(noun(f"{other}.*", domain), domain.language) for other in rivals)
    return table if plural(name, domain.language) in taken else name


def column_name(column: str, domain: Domain) -> str:
    """What the column is called once its table is known. Those that share a spoken name go by their own."""
    table, name = table_of(column), _short(column, domain)
    others = {
        _short(other, domain) for other in domain.columns if table_of(other) == table and other != column
    }
    if name in others:
        return bare(column)
    language = domain.language
    if name in sayings(language)["nouns"]["bare_totals"]:
        return f"{thing(table, domain)} {name}"
    others.update(plural(noun(f"{other}.*", domain), language) for other in domain.tables)
    worked_out = (name.removeprefix(form.format("")) for form in sayings(language)["aggregate"].values())
    sounds_worked_out = not others.isdisjoint(worked_out) and name not in others
    return say(language, "nouns.recorded", name) if sounds_worked_out else name


def owned(column: str, subject: str, domain: Domain) -> str:
    """ "city" for the subject's own column, and "supplier's city" for another table's."""
    name, owner = column_name(column, domain), thing(table_of(column), domain)
    if table_of(column) == subject:
        return name
    own = (column_name(other, domain) for other in domain.columns if table_of(other) == subject)
    return name if name == owner and name not in own else say(domain.language, "nouns.owned", owner, name)


def _short(column: str, domain: Domain) -> str:
    name, table = noun(column, domain), noun(f"{table_of(column)}.*", domain)
    is_an_id = name == table and domain.column(column).hidden
    return say(domain.language, "nouns.id") if is_an_id else name.removeprefix(f"{table} ")


def share_in(share: Attribute) -> tuple[Attribute, bool] | None:
    """If the formula is a part of a total over that total: the part, and whether it is in hundredths."""
    formula = share.formula
    if formula is None or share.aggregate:
        return None
    if (inner := _hundredfold(share)) and (found := share_in(inner)) and not found[1]:
        return found[0], True
    if formula.sign != "/" or not isinstance(formula.left, Attribute):
        return None
    part = _hundredfold(formula.left) or formula.left
    whole = replace(part, where=(), overall=not part.where)
    is_share = part.aggregate in ("count", "sum") and whole == formula.right
    return (part, part is not formula.left) if is_share else None


def average_in(average: Attribute) -> tuple[Attribute, str] | None:
    """The total and its group, if the formula is one that `measures.average_per` makes."""
    if not average.formula or average.formula.sign != "/" or average.aggregate or len(average.operands) < 2:
        return None
    total, groups = average.operands
    is_count = groups == Attribute(groups.column, "count") and groups.column != total.column
    return (total, groups.column) if is_count and total.aggregate in ("sum", "count") else None


def _hundredfold(attribute: Attribute) -> Attribute | None:
    formula = attribute.formula
    fits = (
        formula and not attribute.aggregate and formula.sign == "*" and 100 in (formula.left, formula.right)
    )
    return attribute.operands[0] if fits and attribute.operands else None

"""Columns, totals, formulas and superlatives in words."""

import re
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Attribute,
    Frame,
    Ranking,
    table_of,
)
from askaloud.core.joins import row_identity, ways_from
from askaloud.core.nouns import average_in, column_name, noun, owned, plural, share_in, thing
from askaloud.core.sayings import say, sayings
from askaloud.core.value_wording import exact_words
from askaloud.core.wording.scope import Scope


def name_attribute(attribute: Attribute, scope: Scope) -> str:
    domain, language = scope.domain, scope.domain.language
    if share := share_in(attribute):
        part = _totalled(share[0], scope, counted=False)
        return say(language, "attribute.percentage" if share[1] else "attribute.share", part)
    if average := average_in(attribute):
        total, per = average
        group = thing(table_of(per), domain) if per.endswith(".*") else owned(per, "", domain)
        return say(language, "attribute.average_per", name_attribute(total, scope), group)
    return _totalled(attribute, scope) if attribute.aggregate else _name(attribute, scope)


def _name(attribute: Attribute, scope: Scope) -> str:
    """Of the attribute without its aggregate."""
    domain, frame = scope.domain, scope.frame
    table, aggregate = table_of(attribute.column), attribute.aggregate
    if formula := attribute.formula:
        sides = (_operand_words(side, scope) for side in (formula.left, formula.right))
        name = say(domain.language, f"sign.{formula.sign}", *sides)
        return f"({name})" if aggregate else name
    if attribute.column == f"{table}.*":
        things = name_rows(_counted_as(table, scope) if aggregate else table, domain)
        return things if aggregate else say(domain.language, "attribute.everything", things)
    if frame is None:
        return noun(attribute.column, domain)
    return (
        column_name(attribute.column, domain) if aggregate else owned(attribute.column, frame.subject, domain)
    )


def _counted_as(table: str, scope: Scope) -> str:
    """Per author, the rows of a table that only pairs authors with books are books."""
    domain, group = scope.domain, scope.frame.group if scope.frame else ()
    key = row_identity(domain, table)
    sides = [hops[0] for hops in ways_from(domain, table).values() if len(hops) == 1]
    only_pairs = all(name in key for name in domain.columns if table_of(name) == table)
    if len(key) != 2 or sorted(hop.near for hop in sides) != sorted(zip(key)) or not only_pairs:
        return table
    others = [hop.end for hop in sides if hop.far != group]
    return others[0] if len(others) == 1 else table


def _totalled(attribute: Attribute, scope: Scope, counted: bool = True) -> str:
    """Without `counted`, a count is only what it counts: "the most BILLS"."""
    domain, frame = scope.domain, scope.frame
    language, table, aggregate = domain.language, table_of(attribute.column), attribute.aggregate
    name, key = _name(attribute, scope), f"aggregate.{aggregate}"
    if attribute.column != f"{table}.*":
        if aggregate == "count":
            name = say(language, "attribute.different", name if attribute.formula else plural(name, language))
        elif say(language, key, "").split()[0] in name.split():
            key = f"aggregate_again.{aggregate}"
        if frame and table != frame.subject:
            name = say(language, "attribute.of", name, name_rows(table, domain))
    where = scope.filter_words(Frame(table, where=attribute.where), domain)
    name = say(language, "attribute.overall", name) if attribute.overall else name
    return (say(language, key, name) if counted or aggregate != "count" else name) + f" ({where})" * bool(
        where
    )


def name_extreme(ranking: Ranking, scope: Scope) -> str:
    domain = scope.domain
    attribute, language = ranking.attribute, domain.language
    name, kind = name_attribute(attribute, scope), "amount"
    if attribute.aggregate == "count":
        name, kind = _totalled(attribute, scope, counted=False), "count"
    elif not (attribute.aggregate or attribute.formula):
        spec = domain.column(attribute.column)
        is_timed = spec.holds in ("date", "time") or spec.stored == "hhmm"
        kind = "time" if is_timed else "count" if spec.counts else kind
    place = _ordinal(ranking.place, language) if ranking.place > 1 else ""
    return say(language, f"{'greatest' if ranking.descending else 'least'}.{kind}", place, name)


def phrase_for(best: Ranking, domain: Domain) -> str:
    """The domain's own, if it has one, with the place after its article: "the 2nd cheapest"."""
    if phrase := domain.phrases.get(str(best)):
        return phrase
    language = domain.language
    article, _, rest = domain.phrases.get(str(replace(best, place=1)), "").partition(" ")
    has_an_article = say(language, "least.amount", "", "").startswith(f"{article} ")
    if has_an_article and set(say(language, "shape.order_words").split()).isdisjoint(rest.split()):
        return f"{article} {_ordinal(best.place, language)}{rest}"
    return ""


def _ordinal(place: int, language: str) -> str:
    forms = sayings(language)["place"]["ordinals"]
    return str(next(form for ending, form in forms if re.search(ending, str(place))).format(place))


def _operand_words(side: Attribute | float, scope: Scope) -> str:
    if not isinstance(side, Attribute):
        return exact_words(side, "", scope.domain)
    words = name_attribute(side, scope)
    return f"({words})" if side.formula and not side.aggregate else words


def name_rows(table: str, domain: Domain) -> str:
    return plural(thing(table, domain), domain.language)


def name_group(column: str, frame: Frame, domain: Domain) -> str:
    table = table_of(column)
    if (column,) != row_identity(domain, table):
        return owned(column, frame.subject, domain)
    name = thing(table, domain)
    label = domain.table(table).name
    alike = (column, label) if domain.column(label).unique else (column,)  # either makes the same groups
    others = (other for other in domain.columns if other not in alike)
    is_taken = any(
        noun(other, domain) == name for other in others if table_of(other) in (frame.subject, table)
    )
    return say(domain.language, "nouns.record", name) if is_taken else name

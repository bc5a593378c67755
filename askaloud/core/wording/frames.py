"""A whole frame in words: its subject, its conditions, and what it does with the rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from askaloud.core.conditions import attributes_of
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Attribute,
    Constraint,
    Frame,
    table_of,
)
from askaloud.core.joins import parse_hop, row_identity
from askaloud.core.nouns import owned, share_in
from askaloud.core.sayings import listed, say
from askaloud.core.value_wording import unit_of
from askaloud.core.wording.attributes import name_attribute, name_extreme, name_group, name_rows, phrase_for
from askaloud.core.wording.conditions import join_conditions, name_all, name_condition, name_pick, whose
from askaloud.core.wording.scope import Scope


@dataclass(frozen=True, slots=True)
class Restatement:
    """A frame in words. An answer's `understood`, its chips and its summary are all made from one."""

    text: str  # the whole question
    subject: str
    conditions: tuple[str, ...]  # for the person who asked, to whom a picked row's id means nothing
    all_conditions: str  # those, joined
    shape: tuple[tuple[str, str], ...]  # each other part of the frame: its field and its words


def restatement(frame: Frame, domain: Domain) -> Restatement:
    scope = scope_of(domain, frame)
    subject, shape = _subject_words(frame, domain), _shape_words(frame, domain)
    exact = [name_condition(condition, scope) for condition in frame.where]
    plain = [name_pick(c, domain) or words for c, words in zip(frame.where, exact, strict=True)]
    text = _sentence(frame, domain, subject, join_conditions(frame.where, exact, scope), shape)
    joined = join_conditions(frame.where, plain, scope)
    return Restatement(text[0].upper() + text[1:], subject, tuple(plain), joined, tuple(shape))


def restate(frame: Frame, domain: Domain) -> str:
    """The whole question, as it was understood."""
    return restatement(frame, domain).text


def _subject_words(frame: Frame, domain: Domain) -> str:
    scope = scope_of(domain, frame)
    things, rows, language = name_rows(frame.subject, domain), f"{frame.subject}.*", domain.language
    if not frame.show:
        return things
    shown = listed([name_attribute(attribute, scope) for attribute in frame.show], language)
    own = all(table_of(part.column) == frame.subject for whole in frame.show for part in whole.parts())
    if own and frame.show[-1] in (Attribute(rows), Attribute(rows, "count")):
        return shown
    if own and not frame.where and all(_is_share_of(rows, attribute) for attribute in frame.show):
        return shown  # "share of bills" needs no "among bills"
    has_an_of = say(language, "attribute.of", "", "") in shown
    link = "among" if all(map(share_in, frame.show)) else "of" if own and not has_an_of else "for"
    return say(language, f"attribute.{link}", shown, things)


def _is_share_of(rows: str, attribute: Attribute) -> bool:
    share = share_in(attribute)
    return share is not None and share[0].column == rows


def _shape_words(frame: Frame, domain: Domain) -> list[tuple[str, str]]:
    """What the frame does with the rows that meet its conditions."""
    scope = scope_of(domain, frame)
    language = domain.language
    shape = []
    for best in frame.best:
        words = phrase_for(best, domain) or say(language, "shape.best", name_extreme(best, scope))
        if best.within:
            words = say(language, "shape.within", words, name_group(best.within, frame, domain))
        shape.append(("best", words))
    shape += [("group", say(language, "shape.group", name_group(c, frame, domain))) for c in frame.group]
    for tested, test, value in frame.having:
        name, constraint = name_attribute(tested, scope), Constraint(unit_of(tested), test, value)
        shape.append(("having", whose(name, constraint, "", scope)))
    for ranking in frame.from_place(1).order:  # the limit's words give the place
        words = domain.phrases.get(str(ranking), "")
        if not words or not set(say(language, "shape.order_words").split()).isdisjoint(words.split()):
            words = name_extreme(ranking, scope)
        shape.append(("order", say(language, "shape.order", words)))
    shape += [("via", _join_words(join, domain)) for join in frame.via]
    if frame.limit is not None:
        shape.append(("limit", _limit_words(frame.offset, frame.limit, language)))
    if frame.distinct:
        shape.append(("distinct", say(language, "shape.distinct")))
    if frame.empty_groups is not None:
        key = "shape.with_empty_groups" if frame.empty_groups else "shape.without_empty_groups"
        shape.append(("empty_groups", say(language, key)))
    return shape


def _sentence(
    frame: Frame, domain: Domain, subject: str, where: str, shape: Sequence[tuple[str, str]]
) -> str:
    """ "Firms with the most bills" needs no "per firm". It is the one total of them all that must be said."""
    language = domain.language
    if any(a.is_total for a in attributes_of(frame)) and not any(a.is_total for a in frame.show):
        if not frame.group:
            shape = [*shape, ("group", say(language, "shape.one_group"))]
        elif frame.group == row_identity(domain, frame.subject):
            shape = [part for part in shape if part[0] != "group"]
    parts = [f"{subject} {where}".rstrip(), *(words for _, words in shape)]
    is_attached = (
        bool(shape)
        and not where
        and not frame.show
        and (
            (shape[0][0] == "best" and str(frame.best[0]) not in domain.phrases)
            or (shape[0][0] == "having" and frame.having[0][0].is_total)
        )
    )
    return ", ".join([" ".join(parts[:2]), *parts[2:]] if is_attached else parts)


def nested_words(frame: Frame, domain: Domain) -> str:
    """A frame inside another."""
    scope = scope_of(domain, frame)
    subject, where = _subject_words(frame, domain), name_all(frame.where, scope)
    return _sentence(frame, domain, subject, where, _shape_words(frame, domain))


def _limit_words(offset: int, limit: int, language: str) -> str:
    if not offset:
        return say(language, "shape.limit", limit)
    return say(language, "shape.place" if limit == 1 else "shape.places", offset + 1, offset + limit)


def _join_words(join: str, domain: Domain) -> str:
    hop, language = parse_hop(join), domain.language
    near, far = (listed([owned(c, "", domain) for c in end], language) for end in (hop.near, hop.far))
    has_a_twin = any(other != join and parse_hop(other).near == hop.near for other in domain.joins)
    return say(language, "shape.join_to" if has_a_twin else "shape.join", near, far)


def scope_of(domain: Domain, frame: Frame | None) -> Scope:
    return Scope(domain, frame, nested_words, _filter_words)


def _filter_words(frame: Frame, domain: Domain) -> str:
    return name_all(frame.where, scope_of(domain, frame))

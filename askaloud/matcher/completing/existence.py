"""That something is there, or is not, where the wording takes it for granted."""

from dataclasses import replace

from askaloud.core.conditions import columns_in
from askaloud.core.frame import Attribute, Constraint, Frame, Not, table_of
from askaloud.core.joins import Hop, all_lead_to_one, declared_way, ways_from
from askaloud.matcher.framing.pieces import subject_of
from askaloud.matcher.outline import SHOWING, TOP, Joint, Mode, Outline, Part, Role
from askaloud.matcher.sides import Side, side_of
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import ROWS, Item
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.trade import BUYER, GOODS

_REACH = 3  # tokens between a negation and the word that it denies


def with_existence(outline: Outline, question: Question) -> Outline:
    if not (shown := [part for part in outline.parts if part.role in SHOWING and part.target]):
        return outline
    subject = subject_of(shown)
    parts = [_with_nobody_under(part, question) for part in outline.parts]
    if all(part.joint != Joint.OR for part in parts):  # an added test would hold of both alternatives
        parts += _rows_that_lack(parts, subject, question)
        taken = {part.at for part in parts}
        for at in (at for at in range(len(question.tokens)) if at not in taken):
            item = _done(question, at, parts) or _dealt_in(question, at, parts, subject)
            if item := item or _kind_of_row(question, at, parts, subject):
                # A share is taken of the last test, so that must stay last.
                parts.insert(0, Part(Role.HAS, at, item, implied=True))
            elif holders := _holders_of_a_role(question, at, parts, subject):
                parts.append(holders)
    return replace(outline, parts=tuple(parts))


def _with_nobody_under(part: Part, question: Question) -> Part:
    """Those who "coach nobody" are nobody's coach. They may well have one."""
    catalog, item = question.catalog, part.target
    if part.role != Role.LACKS or part.at is None or not item:
        return part
    hops = (
        hop
        for role in (catalog.items[number] for number in catalog.own_roles)
        for hop in declared_way(catalog.domain, role.name)
        if item is role or item.name in hop.near
    )
    if (hop := next(hops, None)) is None:
        return part
    senses = question.linked.senses
    somebody = next((at for at in range(part.at, len(senses)) if "anybody" in senses[at]), None)
    if "upward" in frozenset[str]().union(*senses[part.at : part.at + _REACH]) and somebody is None:
        is_turned = not question.has_marked("to", part.at)  # "has no reports"
    else:
        is_turned = somebody is not None and side_of(question, somebody, item.table) == Side.OWNER
    if not is_turned:
        return part
    return replace(part, condition=Not(_is_a_holder(hop)))


def _is_a_holder(hop: Hop) -> Constraint:
    """That some row refers to this one, by a join from a table to itself."""
    near = hop.near[0]
    return Constraint(
        hop.far[0], "=", Frame(table_of(near), (Attribute(near),), (Constraint(near, "known"),))
    )


def _holders_of_a_role(question: Question, at: int, parts: list[Part], subject: str) -> Part | None:
    """ "The average age of COACHES" is of those who coach somebody, where no other word names the rows."""
    catalog = question.catalog
    roles = (catalog.items[n] for n in catalog.own_roles if question.strength[at, n] >= SAYS)
    role = next((role for role in roles if role.table == subject), None)
    is_last = all(FUNCTION in cues or "pronoun" in cues for cues in question.linked.cues[at + 1 :])
    if not (role and is_last and question.linked.forms[at].inflection == "plural") or question.fit(at):
        return None
    is_alone = len(parts) == 1 and parts[0].aggregate and max(question.best_table[:at], default=0) < SAYS
    if not is_alone or not parts[0].target or parts[0].target.holds not in (ROWS, "number", "date"):
        return None
    hop = declared_way(catalog.domain, role.name)[0]
    return Part(Role.HAS, at, role, condition=_is_a_holder(hop), implied=True)


def _rows_that_lack(parts: list[Part], subject: str, question: Question) -> list[Part]:
    """ "Guests with unpaid bills" have a bill that is not paid. "Guests who never paid" may have none."""
    catalog, ways = question.catalog, ways_from(question.catalog.domain, subject)
    tables = []
    for part in (part for part in parts if part.scope == TOP and part.at is not None and part.target):
        item = part.target
        if not item or item.holds == ROWS or all_lead_to_one(catalog.domain, ways.get(item.table, ())):
            continue
        if isinstance(item.condition, Not) or _denies_of_one_row(question, part, item):
            tables.append(item.table)
    there = {part.target for part in parts if part.role == Role.HAS}
    rows = (catalog.rows_of(table) for table in dict.fromkeys(tables))
    return [Part(Role.HAS, None, item, implied=True) for item in rows if item not in there]


def _denies_of_one_row(question: Question, part: Part, item: Item) -> bool:
    if part.role != Role.LACKS and part.mode != Mode.NOT:
        return False
    cues, at = question.linked.cues, part.at or 0
    negation = next((other for other in range(at, -1, -1) if "negation" in cues[other]), None)
    if negation is None or "absolute" in question.linked.senses[negation]:
        return False
    is_a_prefix = question.is_a_prefix(negation)
    rows = question.strength[:, question.catalog.rows_of(item.table).number]
    follows_its_noun = any(
        rows[noun] >= SAYS and question.linked.forms[noun].inflection != "past"
        for noun in range(max(negation - _REACH, 0), negation)
    ) and not question.has_marked("but", negation - _REACH, negation)
    is_a_state = part.role == Role.LACKS and item.holds == "date" and question.catalog.spec(item).gaps
    return bool(is_a_prefix or follows_its_noun or is_a_state)


def _done(question: Question, at: int, parts: list[Part]) -> Item | None:
    """The date that "finished" asks for, where some rows have none."""
    catalog, linked = question.catalog, question.linked
    if linked.forms[at].inflection != "past" or question.best[at] < SUGGESTS:
        return None
    item = catalog.items[int(question.strength[at].argmax())]
    if item.holds == "period":
        item = catalog.get(catalog.spec(item).target) or item
    if item.holds != "date" or not catalog.spec(item).gaps or linked.likeness[at, item.number] < SAYS:
        return None
    leads_on = any("preposition" in token.kinds for token in question.tokens[at + 1 : at + 2])
    if leads_on or any("negation" in cues for cues in linked.cues[max(at - _REACH, 0) : at]):
        return None
    # A share is of the last test among the others, so "of FINISHED jobs, how many were late" needs both.
    is_a_share = any(part.role == Role.SHARE for part in parts)
    for part, other in ((part, part.target) for part in parts if part.target):
        if is_a_share and part.role != Role.HAS and abs((part.at or 0) - at) > 1:
            continue
        tested = columns_in(part.condition) if part.condition else ()
        if (
            item.name in (catalog.spec(other).target, *tested)
            or linked.likeness[at, other.number] >= A_SYNONYM
        ):
            return None
    return item


def _dealt_in(question: Question, at: int, parts: list[Part], subject: str) -> Item | None:
    """The sales that goods must have if they "have SOLD but have no review"."""
    catalog, linked = question.catalog, question.linked
    is_done = "dealing" in linked.senses[at] and linked.forms[at].inflection == "past"
    is_a_clause = (
        at > 0
        and "have" in question.tokens[at - 1].kinds
        and (at + 1 == len(question.tokens) or question.marks(at + 1, "but"))
    )
    if not (is_done and is_a_clause and catalog.part_in_trade.get(subject) in (BUYER, GOODS)):
        return None
    if any(part.target and part.target.table in catalog.dealings for part in parts):
        return None
    return next((catalog.rows_of(item.table) for item in catalog.takings), None)


def _kind_of_row(question: Question, at: int, parts: list[Part], subject: str) -> Item | None:
    """The table of "the pilots' ages", where the ages are in one of all people."""
    catalog = question.catalog
    if question.best_table[at] < SAYS or question.has_cue("negation"):
        return None
    targets = [part.target for part in parts if part.target]
    used = [item.number for other in targets for item in (other, catalog.rows_of(other.table))]
    if question.linked.likeness[at, used].max() >= SAYS:
        return None
    for near, far in catalog.refers_to.items():
        if table_of(far) == subject and catalog.domain.column(near).unique and catalog.holds_people(subject):
            rows = catalog.get(f"{table_of(near)}.*")
            if rows and question.strength[at, rows.number] >= question.best_table[at]:
                return rows
    return None

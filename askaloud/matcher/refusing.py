"""Why a frame must not run, however sure the forests are of it."""

from askaloud.core.frame import table_of
from askaloud.core.joins import ways_from
from askaloud.core.nouns import noun
from askaloud.matcher.claims import GAP_REASONS, TURN_IT_ROUND, gap_refusal
from askaloud.matcher.decisions import clauses_of
from askaloud.matcher.literals import TEXTS
from askaloud.matcher.outline import Part, Role
from askaloud.matcher.proposal import Proposal
from askaloud.matcher.reading import Refusal
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.stored import Fit

_UNKNOWN_NAME = "I don't know the {} '{}'."


def refusal_of(question: Question, proposal: Proposal) -> Refusal | None:
    gaps = {claim: at for at, claim in reversed(list(proposal.account.gaps()))}
    claim = next((claim for claim in GAP_REASONS if claim in gaps), None)
    gap = gap_refusal(claim, phrase_at(question, proposal, gaps[claim])) if claim else None
    if claim in TURN_IT_ROUND:
        return gap
    return _unknown_name(question, proposal) or _unjoined(question, proposal) or proposal.broken or gap


def phrase_at(question: Question, proposal: Proposal, at: int) -> str:
    """The run of unclaimed words around a token."""
    lost = {other for other, _ in proposal.account.gaps()}
    start, end = at, at + 1
    while start - 1 in lost:
        start -= 1
    while end in lost:
        end += 1
    return " ".join(token.written for token in question.tokens[start:end])


def _unknown_name(question: Question, proposal: Proposal) -> Refusal | None:
    """No rows for a name that the database lacks would look like an answer, though it may be a slip."""
    domain = question.catalog.domain
    listed = {spec.column for spec in domain.classes.values()}
    for part in proposal.derivation.outline.parts:
        item = part.target
        if part.role != Role.TEST or part.at is None or not item or part.aggregate:
            continue
        if part.operator != "=" and not _is_sought_unasked(question, part.at, part):
            continue
        stored, token = question.linked.values[part.at].get(item), question.tokens[part.at]
        if stored and stored.is_nobody:
            table = table_of(question.catalog.spec(item).target or item.name)
            return Refusal("names_are_known", _UNKNOWN_NAME.format(noun(f"{table}.*", domain), token.written))
        original = question.catalog.spec(item).target or question.catalog.original(item.name)
        has_a_list = not listed.isdisjoint((item.name, original))
        is_a_value = token.quote or any(sign.isdecimal() or sign == "@" for sign in token.written)
        if (
            item.holds in TEXTS
            and (not stored or stored.fit == Fit.INSIDE)
            and (has_a_list or not is_a_value)
        ):
            doubt = "More than one {} has '{}' in it." if stored else _UNKNOWN_NAME
            return Refusal("names_are_known", doubt.format(noun(item.name, domain), token.written))
    return None


def _is_sought_unasked(question: Question, at: int, part: Part) -> bool:
    """Whether a name that is stored nowhere is sought inside others, though no word says to."""
    is_asked = question.has_cue("part") or question.tokens[at].quote or question.has_marked("inside", at)
    is_a_name = question.tokens[at].capitalised and not question.fit(at)
    return part.operator == "contains" and is_a_name and not is_asked


def _unjoined(question: Question, proposal: Proposal) -> Refusal | None:
    domain = question.catalog.domain
    for _, subject, tables in clauses_of(proposal.derivation.outline.parts):
        for table in tables:
            if table not in ways_from(domain, subject):
                ends = (noun(f"{name}.*", domain) for name in (table, subject))
                return Refusal("tables_are_joined", "I know of no way from {} to {}.".format(*ends))
    return None

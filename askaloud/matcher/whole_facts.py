"""A whole frame beside its question, as facts for the forests that rank and trust it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from askaloud.core.frame import AnyOf, Frame, table_of
from askaloud.core.joins import leads_to_one
from askaloud.matcher.claims import SETTLED, Claim
from askaloud.matcher.decisions import TARGET, Decider
from askaloud.matcher.facts import Scale
from askaloud.matcher.kct import Sample
from askaloud.matcher.outline import RANKING, SHOWING, TOP, Joint, Mode, Part, Role
from askaloud.matcher.proposal import Proposal
from askaloud.matcher.search import Derivation
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import ROWS

_DOUBT = Scale("doubt", 0.05, 0.15, 0.3, 0.6, 1, 1.5, 2, 3, 4, 6)
_BEHIND = Scale("behind the likeliest", 0.01, 0.5, 1, 2, 3, 4.5)
_JOINS, _PARTS, _LENGTH = (
    Scale("joins", 1, 2, 3, 4),
    Scale("parts", 2, 3, 4, 5, 7),
    Scale("words", 6, 10, 14, 19, 25),
)
_UNSAID = Scale("words unsaid", 0.2, 0.5, 0.8, 1.2, 1.8, 2.5)
_MISSED = Scale("links missed", 0.05, 0.15, 0.3, 0.5, 0.8, 1.2)
_NEAR = 3  # tokens from a function word to the part that it leads up to
_GAPS = Scale("gaps", 1, 2, 3, 4)


# What the forest that chose a target was told of it, and that bears on the whole too.
_TELLING = frozenset({
    "behind ≥ 0.2", "rivals ≥ 1", "already show", "already test", "refers", "is the key", "out of range",
    "stored elsewhere", "mention is show", "owner is something else", "modifier is something else",
    "another word is its value", "year for an amount", "number for text", "stored in capitals", "is unique",
    "is additive", "is a formula", "is a role", "names its rows", "table has no name", "table holds people",
    "table explains less ≥ 0.5", "joins away ≥ 2", "joins away ≥ 3", "to the first it is many",
    "to the first it is one", "to the first it is itself", "a word behind the mention",
    "a word ahead of the mention", "mention is plural", "value beside it is not in its table",
    "in range only as a total", "is the first date", "number names a row of it",
    "number names a row of another table", "whole name",
    "anywhere ≥ 0.3", "anywhere ≥ 0.85", "to the first said it is itself", "its table is joined already",
    "a row of it is named", "dates an event that is joined", "dates the aggregate", "dates the count",
    "is the takings", "is the units sold", "a verb suits its party", "a verb suits another party",
    "table is the widest", "the word before says it", "own word ≥ 0.3", "own word ≥ 0.6",
})  # fmt: skip
_EXPECTED = {Role.SHOW: ("its table ≥ 0.55", "coverage ≥ 0.8"), Role.COUNT: ("its table ≥ 0.55",)}


def rank_samples(decider: Decider, proposals: Sequence[Proposal]) -> list[Sample]:
    likeliest = max(proposal.log_probability for proposal in proposals)
    return [_sample(decider, proposal, likeliest) for proposal in proposals]


def _sample(decider: Decider, proposal: Proposal, likeliest: float) -> Sample:
    question = decider.question
    facts = [
        *decider.traits.of_the_database,
        *_DOUBT(-proposal.log_probability),
        *_BEHIND(likeliest - proposal.log_probability),
        *_LENGTH(len(question.tokens)),
        *_of_decisions(proposal.derivation),
        *_of_words(question, proposal),
        *_of_shape(question, proposal),
        *_of_parts(question, proposal),
        *_of_the_wording(question, proposal),
        *([f"breaks {proposal.broken.rule}", "breaks a rule"] if proposal.broken else ()),
    ]
    return Sample((), None, frozenset(facts))


def _of_decisions(derivation: Derivation) -> Iterator[str]:
    least: dict[str, float] = {}
    for vote, taken in derivation.steps:
        name = f"{vote.forest} {'left' if vote.options[taken] == 'none' else 'taken'}"
        least[name] = min(least.get(name, 1), vote.probabilities[taken])
    for name, probability in least.items():
        yield from (f"{name} under {step}" for step in (0.03, 0.15, 0.4, 0.7, 0.92) if probability < step)


def _of_words(question: Question, proposal: Proposal) -> Iterator[str]:
    claims, said = proposal.account.claims, proposal.account.said
    unsaid = missed = 0.0
    for at, claim in enumerate(claims):
        if claim == Claim.IDLE or (claim == Claim.CUE and "function" in question.linked.cues[at]):
            continue
        missed += max(min(question.best[at], 1) - said[at], 0) ** 2 * (claim != Claim.CUE)
        if claim == Claim.CUE:
            yield from (f"unused cue {cue}" for cue in question.linked.cues[at])
        elif claim not in SETTLED:
            unsaid += 1 - said[at]
            yield from (
                str(claim),
                f"lost word {question.words[at]}",
                f"{claim} after {question.words[at - 1]}",
            )
            yield f"{claim} before {claims[at + 1] if at + 1 < len(claims) else 'the end'}"
            yield from (f"{claim} linked over {step}" for step in (0.3, 0.55) if question.best[at] > step)
            yield from (f"{claim} said under {step}" for step in (0.1, 0.25) if said[at] < step)
            yield from [f"{claim} with a capital"] * question.tokens[at].capitalised
            yield from [f"{claim} is stored"] * bool(question.fit(at))
    yield from (*_UNSAID(unsaid), *_MISSED(missed), *_GAPS(sum(claim not in SETTLED for claim in claims)))


def _of_shape(question: Question, proposal: Proposal) -> Iterator[str]:
    frame, outline, catalog = proposal.frame, proposal.derivation.outline, question.catalog
    roles = Counter(part.role for part in outline.parts)
    yield from (f"has {role}" for role in roles)
    yield from (f"has {count} of {role}" for role, count in roles.items())
    yield "shape " + " ".join(sorted(roles))
    yield from (*_PARTS(len(outline.parts)), *_JOINS(len(proposal.passed)))
    yield from {f"says {cue}" for cues in question.linked.cues for cue in cues}
    ands = sum(
        question.marks(at, "and") or token.lead.startswith(",") for at, token in enumerate(question.tokens)
    )
    yield f"{min(ands, 3)} ands for {min(sum(roles[role] for role in SHOWING), 4)} shown"
    # A relation that is said twice is mostly taken twice: "who follows those who follow Ada".
    stems = Counter(
        form.bases[-1]
        for form, best in zip(question.linked.forms, question.best_column, strict=True)
        if form.bases and best >= SAYS
    )
    if (repeats := max(stems.values(), default=0)) > 1:
        yield f"a column said {min(repeats, 4)} times for {roles[Role.NEST]} inner phrases"
    shape = {
        "is grouped": frame.group,
        "has the best of each": any(part.sets_apart for part in outline.parts),
        "has a share for each group": frame.group
        and any(part.overall for shown in frame.show for part in shown.parts()),
        "compares totals": any(part.of_totals for part in outline.parts),
        "has a detour": frame.via,
        "follows": outline.follows,
        "has an inner frame": any(isinstance(test.value, Frame) for test in frame.constraints()),
        "has alternatives": any(isinstance(condition, AnyOf) for condition in frame.where),
        "joins two lots of rows": sum(not leads_to_one(catalog.domain, hop) for hop in proposal.passed) > 1,
        "shows two tables": len({table_of(shown.column) for shown in frame.show if not shown.aggregate}) > 1,
        "shows one thing twice": len(
            {(p.role, p.target, p.aggregate) for p in outline.parts if p.role in SHOWING}
        )
        < sum(roles[role] for role in SHOWING),
    }
    yield from (fact for fact, true in shape.items() if true)
    for table in {hop.end for hop in proposal.passed} | {frame.subject}:
        if (rows := catalog.get(f"{table}.*")) and question.anywhere[rows.number] < SUGGESTS:
            yield "subject is unsaid" if table == frame.subject else "a table is unsaid"


def _of_parts(question: Question, proposal: Proposal) -> Iterator[str]:
    outline = proposal.derivation.outline
    chosen = {
        vote.about: vote.sample(taken).facts
        for vote, taken in proposal.derivation.steps
        if vote.forest == TARGET
    }
    likelihoods = {
        vote.about: vote.probabilities[taken]
        for vote, taken in proposal.derivation.steps
        if vote.forest == TARGET
    }
    for part in outline.parts:
        if part.implied:
            yield f"implied {part.role} of {part.target and part.target.holds}"
            continue
        if part.at is None or part.target is None:
            yield (
                f"keeps {'the last answer' if part.is_last_answer else part.role}"
                if part.at is None
                else f"{part.role} word {question.words[part.at]}"
            )
            continue
        role, facts = f"{part.role}{' total' * (part.aggregate is not None)}", chosen[part.at]
        yield from (f"{role} of {part.target.holds}", f"{role} word {question.words[part.at]}")
        yield from (
            f"{role} mention under {step}" for step in (0.3, 0.6, 0.9) if f"mention ≥ {step}" not in facts
        )
        yield from (f"{role} {fact}" for fact in _TELLING & facts)
        yield from (f"{role} without {fact}" for fact in _EXPECTED.get(part.role, ()) if fact not in facts)
        yield from (f"{role} under {step}" for step in (0.3, 0.6, 0.85) if likelihoods[part.at] < step)
        yield from [f"{role} is {part.mode}"] * (part.mode != Mode.PLAIN)
        yield from [f"{role} joins by {part.joint}"] * (part.joint != Joint.AND) + [f"{role} inside"] * (
            part.scope != TOP
        )
        if part.role == Role.TEST and part.target.holds != ROWS:
            stored = question.linked.values[part.at].get(part.target)
            yield f"test {part.operator} of {part.target.holds} stored {int(stored.fit) if stored else 0}"


def _of_the_wording(question: Question, proposal: Proposal) -> Iterator[str]:
    """Each word with what became of it and of its neighbour, which no single decision sees together."""
    outline, claims = proposal.derivation.outline, proposal.account.claims
    parts = {part.at: part for part in outline.parts if part.at is not None}
    fates = [_fate(parts[at]) if at in parts else str(claim) for at, claim in enumerate(claims)]
    done = [(at, fate) for at, fate in enumerate(fates) if at in parts]
    for at, (word, fate) in enumerate(zip(question.words, fates, strict=True)):
        if following := next((later for other, later in done if at < other <= at + _NEAR), None):
            yield from [f"'{word}' leads to {following}"] * (
                at not in parts and bool(question.linked.cues[at])
            )
        elif "list" in question.linked.cues[at] or "each" in question.linked.cues[at]:
            yield f"'{word}' leads to nothing"
        if at in parts:
            yield f"'{word}' as {fate}"
            yield f"{fate} before '{(*question.words, '$')[at + 1]}'"
            yield from [f"{fate} on a table's name"] * (question.best_table[at] >= SAYS)
            yield from [f"{fate} on a column's name"] * (question.best_column[at] >= SAYS)
        elif claims[at] not in SETTLED:
            yield from (f"{fate} beside {fates[other]}" for other in (at - 1, at + 1) if other in parts)
            is_a_column = at - 1 in parts and question.best_column[at - 1] > question.best_table[at - 1]
            yield from [f"{fate} after a column"] * is_a_column
        elif claims[at] == Claim.NAME and question.best_column[at] > max(question.best_table[at], SUGGESTS):
            used = (part.target for part in outline.parts if part.target)
            if not any(question.linked.likeness[at, item.number] >= SUGGESTS for item in used):
                yield "a column's word says no part"
    yield from (f"{one} then {other}" for one, other in pairwise(["^", *(fate for _, fate in done), "$"]))
    shown = [part for part in outline.parts if part.role in SHOWING and part.target]
    asked = [f"{part.aggregate or 'the'} {part.target.holds}" for part in shown if part.target]
    for at, cues in enumerate(question.linked.cues):
        if "question" in cues and (not at or question.tokens[at].after_pause):
            opening = " ".join(question.words[at : at + 1 + question.marks(at, "how")])
            yield from (f"'{opening}' gets {answer}" for answer in asked[:1])
    for cue in ("each", "distinct", "count", "sum", "negation", "often", "both", "person"):
        if question.has_cue(cue):
            yield f"says {cue} and is {'grouped' if proposal.frame.group else 'not grouped'}"
            yield from (f"says {cue} and shows {answer}" for answer in asked)
    for part in (part for part in outline.parts if part.role not in SHOWING and part.target):
        if all(other.target is part.target and not other.aggregate for other in shown):
            yield f"shows only what it has as {part.role}{' with a limit' * bool(proposal.frame.limit)}"
    if proposal.frame.group and not question.has_cue("each"):
        yield from (f"shows {answer} of groups unasked" for answer in asked)
    yield from (f"grouped by {question.catalog.domain.column(c).holds}" for c in proposal.frame.group)


def _fate(part: Part) -> str:
    details = [part.aggregate, part.operator != "=" and part.operator, part.mode != Mode.PLAIN and part.mode]
    if part.role in RANKING:
        details.append("greatest" if part.descending else "least")
    if part.target and part.target.holds == ROWS:
        details.append(ROWS)
    return " ".join([part.role, *(detail for detail in details if detail)])

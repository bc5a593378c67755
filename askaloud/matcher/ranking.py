"""Whole frames as the last two forests see them: one ranks them, one says how far to trust the first."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from askaloud.core.conditions import map_constraints
from askaloud.core.frame import AnyOf, Attribute, Constraint, Frame, Ranking, table_of
from askaloud.core.joins import Way, leads_to_one
from askaloud.matcher.accounting import Account
from askaloud.matcher.claims import SETTLED, Claim
from askaloud.matcher.decisions import TARGET
from askaloud.matcher.facts import Scale
from askaloud.matcher.kct import Sample
from askaloud.matcher.outline import SHOWING, TOP, Joint, Mode, Role
from askaloud.matcher.reading import Refusal
from askaloud.matcher.search import Derivation
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import ROWS, Catalog

RANK, TRUST = "rank", "trust"
RIGHT, WRONG = "right", "wrong"
TREES_SHARE = 0.6  # of a frame's log probability that counts towards its rank, beside the forest's score

_DOUBT = Scale("doubt", 0.05, 0.15, 0.3, 0.6, 1, 1.5, 2, 3, 4, 6)
_BEHIND = Scale("behind the likeliest", 0.01, 0.5, 1, 2, 3, 4.5)
_SHARE = Scale("share", 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.96, 0.98, 0.99, 0.997)
_SCORE = Scale("ranked", -4, -3, -2, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3)
_LEAD = Scale("lead", 0.3, 0.7, 1.2, 2, 3, 4, 6)
_JOINS, _PARTS, _LENGTH = (
    Scale("joins", 1, 2, 3, 4),
    Scale("parts", 2, 3, 4, 5, 7),
    Scale("words", 6, 10, 14, 19, 25),
)
_UNSAID = Scale("words unsaid", 0.2, 0.5, 0.8, 1.2, 1.8, 2.5)
_MISSED = Scale("links missed", 0.05, 0.15, 0.3, 0.5, 0.8, 1.2)
_GAPS = Scale("gaps", 1, 2, 3, 4)


@dataclass(frozen=True, slots=True)
class Proposal:
    """One frame that the search found."""

    frame: Frame
    derivation: Derivation  # the likeliest that gives it
    log_probability: float  # of all that do
    passed: Way
    account: Account
    broken: Refusal | None  # a meta-rule


def rank_sample(question: Question, proposal: Proposal, likeliest: float) -> Sample:
    facts = [
        *_DOUBT(-proposal.log_probability),
        *_BEHIND(likeliest - proposal.log_probability),
        *_LENGTH(len(question.tokens)),
        *_of_decisions(proposal.derivation),
        *_of_words(question, proposal),
        *_of_shape(question, proposal),
        *([f"breaks {proposal.broken.rule}", "breaks a rule"] if proposal.broken else ()),
    ]
    return Sample((), None, frozenset(facts))


def trust_sample(
    sample: Sample, share: float, score: float, lead: float, differences: Sequence[str]
) -> Sample:
    """`share` is the pooled probability of the first frame, and `differences` set the runner-up apart."""
    facts = (*_SHARE(share), *_SCORE(score), *_LEAD(lead), *(f"rival has another {d}" for d in differences))
    return Sample((), None, sample.facts.union(facts))


def shares(scores: Sequence[float], keys: Sequence[Hashable]) -> dict[Hashable, float]:
    """The probability of each key, from the scores of the frames that have it."""
    best = max(scores)
    odds: Counter[Hashable] = Counter()
    for score, key in zip(scores, keys, strict=True):
        odds[key] += math.exp(score - best)  # type: ignore[assignment]
    return {key: share / odds.total() for key, share in odds.items()}


def sense_of(frame: Frame, catalog: Catalog) -> tuple[Hashable, ...]:
    """Equal for frames that give the same answer. A key, its references and a name all say which row."""

    def column(name: str) -> str:
        original = catalog.original(name, alone=True)
        table = table_of(original)
        return f"{table}.*" if original in catalog.domain.table(table).naming else original

    def attribute(shown: Attribute) -> Attribute:
        return shown if shown.aggregate or shown.formula else Attribute(column(shown.column))

    def test(constraint: Constraint) -> Constraint:
        return Constraint(
            catalog.original(constraint.column, alone=True), constraint.operator, constraint.value
        )

    shown = frame.show or (() if frame.group else (Attribute(f"{frame.subject}.*"),))
    return (
        frozenset(map(attribute, shown)) | {Attribute(column(name)) for name in frame.group},
        frozenset(map_constraints(condition, test) for condition in frame.where),
        (frame.best, tuple(Ranking(attribute(r.attribute), r.descending) for r in frame.order), frame.limit),
        (frozenset(frame.having), bool(frame.group)),
        frame.via,
    )


def differences(sense: tuple[Hashable, ...], other: tuple[Hashable, ...]) -> list[str]:
    names = ("show", "test", "ranking", "grouping", "way")
    return [name for name, mine, theirs in zip(names, sense, other, strict=True) if mine != theirs]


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
        word == "and" or token.lead.startswith(",")
        for word, token in zip(question.words, question.tokens, strict=True)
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
    chosen = {
        vote.about: vote.samples[taken].facts
        for vote, taken in proposal.derivation.steps
        if vote.forest == TARGET
    }
    for part in outline.parts:
        if part.at is None or part.target is None:
            yield f"keeps {part.role}" if part.at is None else f"{part.role} word {question.words[part.at]}"
            continue
        role, facts = f"{part.role}{' total' * (part.aggregate is not None)}", chosen[part.at]
        yield from (f"{role} of {part.target.holds}", f"{role} word {question.words[part.at]}")
        yield from (
            f"{role} mention under {step}" for step in (0.3, 0.6, 0.9) if f"mention ≥ {step}" not in facts
        )
        telling = (
            "behind ≥ 0.2",
            "rivals ≥ 1",
            "already show",
            "already test",
            "refers",
            "is the key",
            "out of range",
        )
        yield from (
            f"{role} {fact}" for fact in (*telling, "stored elsewhere", "mention is show") if fact in facts
        )
        yield from [f"{role} is {part.mode}"] * (part.mode != Mode.PLAIN)
        yield from [f"{role} joins by {part.joint}"] * (part.joint != Joint.AND) + [f"{role} inside"] * (
            part.scope != TOP
        )
        if part.role == Role.TEST and part.target.holds != ROWS:
            stored = question.linked.values[part.at].get(part.target)
            yield f"test {part.operator} of {part.target.holds} stored {int(stored.fit) if stored else 0}"

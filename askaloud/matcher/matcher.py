"""The matcher for any database: link, decide, search, rank and account."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from askaloud.core.frame import Frame
from askaloud.core.joins import Way
from askaloud.matcher.accounting import account
from askaloud.matcher.claims import LEAVES_OUT, Claim
from askaloud.matcher.completing import completed
from askaloud.matcher.completing.whole_rows import with_whole_people
from askaloud.matcher.decisions import Decider, clauses_of
from askaloud.matcher.framing.building import NOTHING_ASKED, build_frame
from askaloud.matcher.kct import Forest
from askaloud.matcher.outline import Outline
from askaloud.matcher.proposal import Proposal
from askaloud.matcher.ranking import RANK, RIGHT, TRUST, is_undecided, rank, sense_of, with_agreement
from askaloud.matcher.reading import NO_CHANGE, Agreement, Decision, Doubt, Reading, Refusal, impossible_value
from askaloud.matcher.recalling import parts_of
from askaloud.matcher.refusing import phrase_at, refusal_of
from askaloud.matcher.rules import broken_rule
from askaloud.matcher.search import Derivation, derivations
from askaloud.matcher.symbols import SAYS, Question
from askaloud.matcher.targets import Targets
from askaloud.matcher.telling import decisions_of
from askaloud.matcher.traits import Traits
from askaloud.matcher.ways import Ways
from askaloud.matcher.whole_facts import rank_samples
from askaloud.parser.linking.linker import FUNCTION, Linker
from askaloud.parser.sentence import Sentence

LONGEST_QUESTION = 100  # tokens; the search costs the square of their number
_MOST_WEIGHED = 5  # readings that may be offered in the first one's place
_WORTH_OFFERING = 0.05  # a less likely reading would only lengthen the question back


class Matcher:
    """Threads may share one."""

    # Below this it asks back. In cross-validation by database, a lower one lets over 6% be wrong.
    least_confidence = 0.72

    def __init__(self, linker: Linker, forests: Mapping[str, Forest], own_names: bool = False) -> None:
        """`own_names` tells that the forests went on learning in this domain, and know its columns."""
        self.linker, self.catalog, self.domain = linker, linker.catalog, linker.catalog.domain
        self.forests, self._own_names = forests, own_names
        self._traits, self._ways = Traits(self.catalog), Ways(self.catalog)

    def read(self, sentence: Sentence, earlier: Frame | None = None) -> Reading:
        """The likeliest reading, with its refusal if it has one. It may build on an `earlier` frame."""
        if refusal := _unreadable(sentence):
            return Reading(sentence, None, 1.0, refusal)
        decider = self.decider(sentence, earlier)
        question, proposals = decider.question, self.proposals(decider)
        if isinstance(proposals, Refusal):
            return Reading(question.tokens, None, 1.0, proposals)
        samples = rank_samples(decider, proposals)
        senses = [sense_of(proposal.frame, self.catalog) for proposal in proposals]
        ranked = rank(
            self.forests[RANK], samples, [proposal.log_probability for proposal in proposals], senses
        )
        trust = self.forests[TRUST].probabilities(ranked.trust)[RIGHT]
        # Whatever the first frame is not trusted with, the others share by their rank.
        left = min((1 - trust) / max(1 - ranked.shares[0], 1e-9), 1)
        first, *others = (
            self._reading(decider, proposals[n], trust if n == ranked.order[0] else share * left)
            for n, share in list(zip(ranked.order, ranked.shares, strict=True))[:_MOST_WEIGHED]
        )
        made = tuple(decisions_of(question, proposals[ranked.order[0]].derivation, decider.earlier))
        if others:
            rival = samples[ranked.order[1]]
            made += (
                Decision(
                    RANK,
                    samples[ranked.order[0]],
                    f"ahead of {others[0].frame}",
                    ranked.shares[0],
                    rival=rival,
                ),
            )
        made += (Decision(TRUST, ranked.trust, RIGHT, trust),)
        offers = [other for other in others if other.accepted and other.probability >= _WORTH_OFFERING]
        if first.accepted or (first.refusal and first.refusal.rule == LEAVES_OUT):
            offers.insert(0, replace(first, refusal=None))
        doubt = ranked.doubt([proposal.frame for proposal in proposals])
        return replace(first, decisions=made, offers=tuple(offers), doubt=doubt)

    def reconsidered(
        self, reading: Reading, agreement: Callable[[Frame, Doubt], Agreement | None]
    ) -> Reading:
        """With the confidence that it has once its rivals are run, where that could change the outcome."""
        frame, doubt = reading.frame, reading.doubt
        if not (frame and doubt and reading.accepted and is_undecided(reading.probability)):
            return reading
        if (agreed := agreement(frame, doubt)) is None:
            return reading
        sample = with_agreement(frame, doubt, agreed)
        trust = self.forests[TRUST].probabilities(sample)[RIGHT]
        made = (*(d for d in reading.decisions if d.forest != TRUST), Decision(TRUST, sample, RIGHT, trust))
        frame = agreed.frame if trust >= self.least_confidence else frame
        return replace(reading, frame=frame, probability=trust, decisions=made, doubt=None)

    def broken_rule(self, frame: Frame) -> Refusal | None:
        return broken_rule(frame, self.domain)

    def only_asks(self, sentence: Sentence) -> bool:
        """Whether the sentence has nothing but function words and the asking itself."""
        return all(
            not cues.isdisjoint((FUNCTION, "asking")) and "negation" not in cues
            for cues in self.linker.link(sentence).cues
        )

    def starts_afresh(self, sentence: Sentence) -> bool:
        """Whether it asks for "all" of a table by name, and no word points back."""
        question = Question(self.linker.link(sentence), self.catalog)
        cues = question.linked.cues
        names_all = any(
            question.marks(at, "all rows") and max(question.best_table[at + 1 : at + 3], default=0) >= SAYS
            for at in range(len(cues))
        )
        return names_all and not any("pronoun" in found for found in cues)

    def _reading(self, decider: Decider, proposal: Proposal, probability: float) -> Reading:
        question = decider.question
        lost = max(proposal.account.gaps(), key=lambda gap: gap[1] != Claim.VERB, default=None)
        outline = with_whole_people(proposal.derivation.outline, question)
        frame = (
            proposal.frame if outline is proposal.derivation.outline else build_frame(outline, self.catalog)
        )
        return Reading(
            question.tokens,
            frame if isinstance(frame, Frame) else proposal.frame,
            probability,
            refusal_of(question, proposal),
            parts=proposal.derivation.outline.parts,
            follows=proposal.derivation.outline.follows,
            passed_over=phrase_at(question, proposal, lost[0]) if lost else "",
        )

    def decider(self, sentence: Sentence, earlier: Frame | None = None) -> Decider:
        question = Question(self.linker.link(sentence), self.catalog)
        targets = Targets(question, self._traits, self._own_names)
        parts = (earlier and parts_of(earlier, self.catalog)) or ()
        return Decider(question, targets, self._traits, self._ways, parts, earlier.via if earlier else ())

    def proposals(self, decider: Decider) -> list[Proposal] | Refusal:
        """The frames that the search finds, or why the likeliest outline has none if no other has."""
        found: dict[Frame, list[Derivation]] = {}
        refusal = None
        for derivation in derivations(decider, self.forests):
            derivation = replace(
                derivation, outline=completed(derivation.outline, decider.question, decider.earlier)
            )
            built = build_frame(derivation.outline, self.catalog)
            if isinstance(built, Frame):
                found.setdefault(built, []).append(derivation)
            elif refusal is None:
                refusal = built
        return [self._proposal(decider, *each) for each in found.items()] or refusal or NOTHING_ASKED

    def passed(self, outline: Outline) -> Way:
        """Every join that the outline takes."""
        return tuple(
            hop
            for scope, subject, tables in clauses_of(outline.parts)
            for hop in self._ways.passed(subject, tables, outline.via.get(scope, ()))
        )

    def _proposal(self, decider: Decider, frame: Frame, found: Sequence[Derivation]) -> Proposal:
        likeliest = max(found, key=lambda derivation: derivation.log_probability)
        total = math.log(sum(math.exp(derivation.log_probability) for derivation in found))
        passed = self.passed(likeliest.outline)
        claimed = account(decider.question, likeliest.outline, passed, decider.earlier)
        now, before = (
            {part for part in parts if not part.is_last_answer}
            for parts in (likeliest.outline.parts, decider.earlier)
        )
        is_idle = likeliest.outline.follows and now == before
        return Proposal(
            frame, likeliest, total, passed, claimed, NO_CHANGE if is_idle else self.broken_rule(frame)
        )


def _unreadable(sentence: Sentence) -> Refusal | None:
    if len(sentence) > LONGEST_QUESTION:
        return Refusal("question_is_short", f"Please ask that in at most {LONGEST_QUESTION} words.")
    return impossible_value(sentence) if sentence else NOTHING_ASKED

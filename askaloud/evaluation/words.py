"""Word errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import jiwer
from rapidfuzz.distance import Levenshtein

from askaloud.evaluation.outcome import Outcome


@dataclass(frozen=True, slots=True)
class Edits:
    words: int
    substitutions: int
    deletions: int
    insertions: int

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions


def transcribed(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The recordings whose word errors count. Those to be refused do so only if there are no others."""
    known = [outcome for outcome in outcomes if outcome.said]
    return [outcome for outcome in known if not outcome.case.reject] or known


def count_edits(said: Sequence[str], heard: Sequence[str]) -> Edits:
    found = jiwer.process_words(list(said), list(heard))
    words = found.hits + found.substitutions + found.deletions
    return Edits(words, found.substitutions, found.deletions, found.insertions)


def word_errors(said: str | None, heard: str | None) -> int:
    """The same count as jiwer's, which also rests on this call, without the cost of an alignment."""
    return Levenshtein.distance((said or "").split(), (heard or "").split())


def alignment(said: str, heard: str) -> list[tuple[str, str, str]]:
    """Stretches of the two, each "equal", "substitute", "delete" or "insert"."""
    found = jiwer.process_words(said, heard)
    ours, theirs = found.references[0], found.hypotheses[0]
    return [
        (
            chunk.type,
            " ".join(ours[chunk.ref_start_idx : chunk.ref_end_idx]),
            " ".join(theirs[chunk.hyp_start_idx : chunk.hyp_end_idx]),
        )
        for chunk in found.alignments[0]
    ]

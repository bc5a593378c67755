"""What came of one case. All of it is plain data, which a saved run holds as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from askaloud.evaluation.corpus import CorpusCase

Verdict = Literal["right", "wrong", "no_answer", "error"]
Stage = Literal["recognizer", "parser", "matcher", "meta-rule", "sql", "dialogue", "fault"]
Concept = Sequence[str]  # what it is about, then the whole of it: ("price", "price < 30")

# A condition is one way to put a case. These two are Kuhn's names; noisy ones are "SLS 6 dB".
TYPED, SPOKEN = "NL", "SLS"
DEPTHS = (1, 2, 3, 5, 10)  # the lengths to which N-best lists are cut


def noisy(snr: float) -> str:
    return f"{SPOKEN} {snr:g} dB"


@dataclass(frozen=True, slots=True)
class Trial:
    """One case under one condition."""

    status: str
    verdict: Verdict | None = None  # None without a reference
    dangerous: bool = False  # it was answered, and the answer leaves out some of the true one
    blame: Stage | None = None
    reason: str | None = None
    transcript: str | None = None
    confidence: float = 0.0
    concepts: Sequence[Concept] = ()
    sql: str | None = None
    rows: int | None = None
    hypotheses: Sequence[str] = ()
    right_at: Sequence[bool] = ()  # at each of DEPTHS: whether choosing from that many gives the right answer
    first_right: int | None = None  # the rank, from 1, of the first hypothesis that alone would
    seconds: Mapping[str, float] = field(default_factory=dict)  # wall time in each stage, and the "total"

    @property
    def failed(self) -> bool:
        return self.status == "error" or self.verdict not in ("right", None)


@dataclass(frozen=True, slots=True)
class Outcome:
    number: int  # its place in the corpus
    case: CorpusCase
    trials: Mapping[str, Trial]  # by condition
    said: str | None = None  # a recording's transcript, in spoken words
    log_probability: float | None = None  # of those words, by the recognizer's n-gram
    unknown_words: int = 0  # how many of them are outside the domain's vocabulary
    audio_seconds: float = 0.0
    audio_digest: str = ""
    concepts: Sequence[Concept] | None = None  # the reference's; None if no frame expresses it
    rows: int | None = None  # how many the reference gives
    unfinished: bool = False  # a worker, engine or database failed, so a resumed run tries it again

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Outcome:
        trials = {condition: Trial(**trial) for condition, trial in data["trials"].items()}
        return cls(**{**data, "case": CorpusCase(**data["case"]), "trials": trials})

"""What a run is: its conditions, and the digests of all that its results depend on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.outcome import SPOKEN, TYPED, noisy


@dataclass(frozen=True, slots=True)
class RunPlan:
    corpus: str
    domain: str
    database: str  # with no password
    engine: str
    cases: int
    scored: bool  # some case has a reference
    today: str  # for cases that name no day
    typed: bool
    spoken: bool
    noise: str = ""
    snrs: Sequence[float] = ()
    room: str = ""  # an impulse response, through which every recording is played
    synthetic: bool = False  # some recordings were made from their transcripts
    folds: str = ""  # a number, or "speaker"
    digests: Mapping[str, str] = field(default_factory=dict)  # by name; runs with the same ones may be joined

    @property
    def speech(self) -> dict[str, float | None]:
        """The spoken conditions, each with its signal-to-noise ratio."""
        return {SPOKEN: None} | {noisy(snr): snr for snr in self.snrs} if self.spoken else {}

    @property
    def conditions(self) -> list[str]:
        return [TYPED] * self.typed + list(self.speech)

    def conditions_of(self, case: CorpusCase) -> list[str]:
        return [name for name in self.conditions if name != TYPED or case.text or case.problem]

    def differences(self, other: "RunPlan") -> list[str]:
        return [
            name
            for name in {**self.digests, **other.digests}
            if self.digests.get(name) != other.digests.get(name)
        ]

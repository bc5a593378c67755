"""MINDS (Young and Ward): the state of the dialogue predicts the next turn, in layers from tight to loose.

Each layer is a class-based n-gram. Their mixture ranks the recognizer's hypotheses again. The loosest
layer is the recognizer's own n-gram, so a speaker who does something unforeseen falls back on that.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.parser import Parser
from askaloud.pipeline.dialogue.state import State
from askaloud.recognizer.counts import Counts, class_symbol
from askaloud.recognizer.hypothesis import Hypothesis, rescore
from askaloud.recognizer.language_model import UNKNOWN_NAME_SHARE
from askaloud.recognizer.ngram import estimate
from askaloud.recognizer.scorer import MemberFinder, Scorer
from askaloud.support.storage import cached_folder, content_hash

FILE = "expectations.json"
ORDER = 4  # of the n-grams; long enough to hold most of a short follow-up
# Each layer's share of the mixture. What is left goes to the recognizer's own n-gram.
REPLY_SHARE, TIGHT_SHARE, FOLLOWUP_SHARE, QUESTION_SHARE = 0.15, 0.25, 0.03, 0.5
RECENT_SHARE = 0.15  # of a class, for its names that the last question has

Expected = tuple[str, Sequence[str], float]  # a turn in the n-gram's symbols, the slots in it, and its count


@dataclass(frozen=True)
class Expectations:
    """What training drew, from which each layer is estimated when it is first needed."""

    followups: Sequence[Expected]
    replies: Sequence[Expected]
    questions: Sequence[Expected]  # those of the examples that stand alone
    slots: Mapping[str, Sequence[str]]  # subject -> those that its questions fill

    def to_files(self) -> dict[str, bytes]:
        return {FILE: json.dumps(asdict(self)).encode()}


@dataclass(frozen=True, slots=True)
class Layer:
    name: str
    share: float
    scorer: Scorer


class Predictor:
    """Threads may share it."""

    def __init__(self, files: Mapping[str, bytes], own: Scorer, parser: Parser, domain: Domain) -> None:
        self._stored, self._own, self._parser, self._domain = files.get(FILE), own, parser, domain
        self._scorer = cache(self._load_scorer)

    def rescore(self, hypotheses: Sequence[Hypothesis], state: State) -> Sequence[Hypothesis]:
        if not (layers := self.layers(state)):
            return hypotheses
        return rescore(hypotheses, partial(_mixed, layers), sum(layer.share for layer in layers))

    def log_probability(self, text: str, state: State) -> float:
        """Of the words, by all layers together."""
        layers = self.layers(state)
        return _mixed([*layers, Layer("own", 1 - sum(layer.share for layer in layers), self._own)], text)

    def layers(self, state: State) -> list[Layer]:
        """The tightest first, without the recognizer's own."""
        if self._stored is None:
            return []
        layers = [Layer("reply", REPLY_SHARE, self._scorer("replies", ""))] if state.options else []
        if context := state.context:
            tight = copy(self._scorer("followups", context.frame.subject))
            tight.phrases = _Recent(self._own.phrases, self._recent_names(state))
            layers += [
                Layer("follow-up on this subject", TIGHT_SHARE, tight),
                Layer("any follow-up", FOLLOWUP_SHARE, self._scorer("followups", "")),
                Layer("fresh question", QUESTION_SHARE, self._scorer("questions", "")),
            ]
        return layers

    def _load_scorer(self, kind: str, subject: str) -> Scorer:
        stored = self._stored or b""

        def build(folder: Path) -> None:
            expectations = Expectations(**json.loads(stored))
            allowed = set(expectations.slots.get(subject, ()))
            turns = [
                (text.split(), count)
                for text, slots, count in getattr(expectations, kind)
                if not subject or allowed.issuperset(slots)
            ]
            # A name that the database lacks must be as welcome here as in the recognizer's own n-gram.
            classes = dict.fromkeys(map(class_symbol, self._domain.classes), UNKNOWN_NAME_SHARE)
            model = estimate(Counts.of(turns, ORDER).with_unknowns(classes), classes)
            (folder / "layer.arpa").write_text(model.arpa(), encoding="utf-8")

        key = content_hash(stored, kind, subject, repr((ORDER, *self._domain.classes)))
        return Scorer(cached_folder("layer", key, build) / "layer.arpa", self._own.phrases)

    def _recent_names(self, state: State) -> dict[str, set[str]]:
        """By class symbol, the spoken forms of the names in the last frame."""
        recent: dict[str, set[str]] = {}
        for constraint in state.context.frame.constraints() if state.context else ():
            words = self._parser.spoken(constraint.value) if isinstance(constraint.value, str) else []
            for end, symbol, _ in self._own.phrases.starting(words, 0) if words else ():
                if end == len(words):
                    recent.setdefault(symbol, set()).add(" ".join(words))
        return recent


class _Recent(MemberFinder):
    """The same classes, in which some names are likelier than the rest."""

    def __init__(self, phrases: MemberFinder, recent: Mapping[str, set[str]]) -> None:
        self._phrases, self._recent = phrases, recent

    def starting(self, words: Sequence[str], start: int) -> Iterator[tuple[int, str, float]]:
        for end, symbol, score in self._phrases.starting(words, start):
            if names := self._recent.get(symbol):
                boost = (" ".join(words[start:end]) in names) / len(names)
                score = math.log((1 - RECENT_SHARE) * math.exp(score) + RECENT_SHARE * boost)
            yield end, symbol, score


def _mixed(layers: Sequence[Layer], text: str) -> float:
    total = sum(layer.share for layer in layers)
    scores = [math.log(layer.share / total) + layer.scorer.parse(text).log_probability for layer in layers]
    best = max(scores)
    return best + math.log(sum(math.exp(score - best) for score in scores))

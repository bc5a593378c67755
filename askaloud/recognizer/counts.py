"""N-gram counts over words and classes: all that a trained model keeps of its sentences."""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias
from urllib.parse import quote

from askaloud.support.errors import DomainError

FORMAT = 1  # of the stored counts
START, END, UNKNOWN = "<s>", "</s>", "<unk>"

Ngram: TypeAlias = tuple[str, ...]


def class_symbol(label: str) -> str:
    """What stands in a sentence for any member of the class. UNKNOWN is its own label."""
    return label if label == UNKNOWN else "@" + quote(label, safe="")


def is_class(symbol: str) -> bool:
    return symbol.startswith("@") or symbol == UNKNOWN


@dataclass(frozen=True, slots=True)
class Counts:
    """How often each symbol came after each history. A history is shorter only at a sentence's start."""

    order: int
    ngrams: Mapping[Ngram, float]
    members: Mapping[str, Mapping[str, int]] = field(
        default_factory=dict
    )  # how often each was said, by class

    @classmethod
    def of(cls, sentences: Iterable[tuple[Sequence[str], float]], order: int) -> Counts:
        """Count sentences of words and class symbols, each with its weight."""
        ngrams: defaultdict[Ngram, float] = defaultdict(float)
        for symbols, weight in sentences:
            if symbols and weight > 0:
                padded = (START, *symbols, END)
                for end in range(2, len(padded) + 1):
                    ngrams[padded[max(0, end - order) : end]] += weight
        return cls(order, dict(ngrams))

    def to_bytes(self) -> bytes:
        ngrams = {" ".join(ngram): float(f"{count:.5g}") for ngram, count in self.ngrams.items()}
        stored = {"format": FORMAT, "order": self.order, "ngrams": ngrams}
        stored |= {"members": self.members} if self.members else {}
        return zlib.compress(json.dumps(stored, sort_keys=True).encode())

    @classmethod
    def from_bytes(cls, data: bytes) -> Counts:
        try:
            stored = json.loads(zlib.decompress(data))
            if stored["format"] != FORMAT:
                raise DomainError(
                    f"The n-gram counts have format {stored['format']}, not {FORMAT}: train again."
                )
            ngrams = {tuple(key.split()): n for key, n in stored["ngrams"].items()}
            return cls(stored["order"], ngrams, stored.get("members", {}))
        except (zlib.error, ValueError, KeyError, TypeError) as error:
            raise DomainError("The model's n-gram counts are damaged: train again.") from error

    def shortened(self, order: int, *, stop_at_classes: bool = False) -> Counts:
        """The counts of a lower order. With `stop_at_classes`, no history reaches back past a class."""
        ngrams: defaultdict[Ngram, float] = defaultdict(float)
        for ngram, count in self.ngrams.items():
            ngram = ngram[-order:]
            if stop_at_classes:
                ngram = ngram[
                    max((i for i, symbol in enumerate(ngram[:-1]) if is_class(symbol)), default=0) :
                ]
            ngrams[ngram] += count
        return Counts(min(order, self.order), dict(ngrams))

    def with_unknowns(self, shares: Mapping[str, float]) -> Counts:
        """Also expect an unknown word wherever one of these symbols stood, at that share of its count."""
        ngrams = defaultdict(float, self.ngrams)
        for ngram, count in self.ngrams.items():
            for position, symbol in enumerate(ngram):
                if symbol in shares:
                    ngrams[(*ngram[:position], UNKNOWN, *ngram[position + 1 :])] += count * shares[symbol]
        return Counts(self.order, dict(ngrams))

    def totals(self) -> dict[str, float]:
        """How often each symbol occurred."""
        totals: defaultdict[str, float] = defaultdict(float)
        for ngram, count in self.ngrams.items():
            totals[ngram[-1]] += count
        return dict(totals)

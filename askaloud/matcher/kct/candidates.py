"""The questions that a forest's trees choose from, tabulated once for each corpus."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from askaloud.matcher.kct.corpus import Array, Corpus, Placement, find_rows, ranges
from askaloud.matcher.kct.questions import FACTS, FOCUS, LEFT, LENGTH, RIGHT, SENTENCE, Region, TreeQuestion

_LENGTHS = (0, 1, 2, 4)  # of a region, in tokens; only short ones tell anything
_REACHES = (2, 3, 5)  # in tokens from a known word; beyond these, "anywhere" serves
# A question that holds of this share of the samples has a large table, and few such tables are kept.
_COMMON = 1 / 16


class Occurrences:
    """Every question about some regions that holds of a sample, with the samples that it holds of."""

    def __init__(self, corpus: Corpus, placements: dict[Region, Placement], lengths: bool) -> None:
        self._corpus = corpus
        self._forms: list[tuple[Region, str, int]] = []
        self._rows = next(iter(placements.values())).rows
        self._stride = len(corpus.symbols) + 1  # the extra symbol is "none", for questions of length
        owners, codes = [], []
        for region, placement in placements.items():
            hits = corpus.hits(placement)
            for kind, number in _kinds(region, lengths):
                if kind == LENGTH:
                    owner = np.flatnonzero(placement.end - placement.start <= number)
                    symbol = np.full(len(owner), self._stride - 1)
                else:
                    passed = hits.passing(kind, number)
                    owner, symbol = hits.owner[passed], hits.symbol[passed]
                owners.append(owner)
                codes.append(symbol + len(self._forms) * self._stride)
                self._forms.append((region, kind, number))
        owner, code = np.concatenate(owners), np.concatenate(codes)
        used = np.bincount(code) > 0
        self._codes = np.flatnonzero(used)
        self._symbol = self._codes % self._stride
        numbering = (used.cumsum() - 1).astype(np.min_scalar_type(len(self._codes)))
        self._candidate = numbering[code[np.argsort(owner, kind="stable")]]
        self._counts = np.bincount(owner, minlength=len(self._rows))
        self._begin = self._counts.cumsum() - self._counts

    def question(self, candidate: int) -> TreeQuestion:
        form, symbol = divmod(int(self._codes[candidate]), self._stride)
        region, kind, number = self._forms[form]
        return TreeQuestion(region, kind, () if kind == LENGTH else (self._corpus.symbols[symbol],), number)

    def excerpt(self, rows: Array, allowed: Array) -> Excerpt:
        """The questions about the `allowed` symbols that hold of any of these rows."""
        owner, present = find_rows(self._rows, rows, self._corpus.size)
        counts = self._counts[owner]
        candidate = self._candidate.take(ranges(self._begin[owner], counts))
        kept = np.flatnonzero(allowed[self._symbol].take(candidate))
        candidate = candidate.take(kept).astype(np.intp)
        used = np.zeros(len(self._codes), bool)
        used[candidate] = True
        widths = np.zeros(len(rows), np.intp)
        widths[present] = np.diff(kept.searchsorted(counts.cumsum()), prepend=0)
        return Excerpt(self, rows, widths, (used.cumsum() - 1).take(candidate), np.flatnonzero(used))


class Excerpt:
    """The little of a table that one tree may use. All its leaves are searched in that."""

    def __init__(
        self, table: Occurrences, rows: Array, counts: Array, candidate: Array, numbers: Array
    ) -> None:
        self._table, self._rows, self._candidate, self._numbers = table, rows, candidate, numbers
        self._counts, self._begin = counts, counts.cumsum() - counts

    def question(self, candidate: int) -> TreeQuestion:
        return self._table.question(self._numbers[candidate])

    def sums(self, rows: Array, values: Array) -> Array:
        """For each line of `values` and each question, the total over the rows that answer YES."""
        counts, candidate = self._counts, self._candidate
        if len(rows) < len(self._rows):
            owner = self._rows.searchsorted(rows)
            counts = counts[owner]
            candidate = candidate.take(ranges(self._begin[owner], counts))
        return np.array([np.bincount(candidate, line.repeat(counts), len(self._numbers)) for line in values])


class Candidates:
    """Tables and answers for one corpus. They don't depend on labels, so all its forests share them."""

    def __init__(self, corpus: Corpus, lengths: bool) -> None:
        self._corpus = corpus
        self._lengths = lengths
        roots = (FACTS, FOCUS, SENTENCE, LEFT, RIGHT) if corpus.focused else (FACTS, SENTENCE)
        self.root = Occurrences(corpus, {region: corpus.root(region) for region in roots}, lengths)
        self._answer = lru_cache(512)(self._find_answer)
        self.bits = lru_cache(4096)(self._find_bits)
        self._large_table = lru_cache(256)(self._build_table)
        self._small_table = lru_cache(4096)(self._build_table)

    @classmethod
    def of(cls, corpus: Corpus, lengths: bool) -> Candidates:
        key = f"candidates, lengths={lengths}"
        if key not in corpus.shared:
            corpus.shared[key] = cls(corpus, lengths)
        candidates: Candidates = corpus.shared[key]
        return candidates

    def _find_bits(self, question: TreeQuestion) -> Array:
        """One bit for each row, as `np.packbits` has them: whether it answers YES."""
        answers = np.zeros(self._corpus.size, bool)
        answers[self._answer(question)[0]] = True
        return np.packbits(answers)

    def opened_by(self, question: TreeQuestion) -> Occurrences | None:
        """The questions about the gaps that a YES answer opens, if it opens any."""
        if question.region in (FACTS, FOCUS) or not question.opened():
            return None
        common = len(self._answer(question)[0]) > _COMMON * self._corpus.size
        return (self._large_table if common else self._small_table)(question)

    def _find_answer(self, question: TreeQuestion) -> tuple[Array, dict[Region, Placement]]:
        region = question.region
        placement = self._answer(region.opener)[1][region] if region.opener else self._corpus.root(region)
        return self._corpus.answer(question, placement)

    def _build_table(self, question: TreeQuestion) -> Occurrences:
        gaps = {
            region: where for region, where in self._answer(question)[1].items() if region.part != "match"
        }
        return Occurrences(self._corpus, gaps, self._lengths)


def _kinds(region: Region, lengths: bool) -> Iterator[tuple[str, int]]:
    """The forms of question worth asking about a region. The plainest come first, and so win ties."""
    if region in (FACTS, FOCUS):
        yield "P", 0
        return
    yield "M", 0
    if region == SENTENCE:
        yield from (("L", 0), ("R", 0))
    else:  # what stands beside the known token counts for most
        ends_at_known = region.part in ("left", "before")
        yield "R" if ends_at_known else "L", 0
        if region.opener is None:
            yield from (("late" if ends_at_known else "early", reach) for reach in _REACHES)
    if lengths:
        yield from ((LENGTH, most) for most in _LENGTHS)

"""The best word strings in a PocketSphinx lattice.

Its own N-best search asks the n-gram for the probability of a silence, which is zero, and so fills every
pause with words.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

LOG_BASE = math.log(1.0001)  # of every score
LANGUAGE_WEIGHT = 9.5  # its acoustic scores count overlapping frames as independent evidence
PATHS, BEAM = 10, 12.0  # kept at each node

_NODE = re.compile(r"^(\d+) (\S+?)(?:\(\d+\))? (\d+) \d+ \d+ ;", re.MULTILINE)  # number, word, first frame
_EDGE = re.compile(r"^(\d+) (\d+) (-?\d+)$", re.MULTILINE)  # from, to, acoustic score of the first word
_ENDS = re.compile(r"^Initial (\d+)\nFinal (\d+)$", re.MULTILINE)


def best_paths(lattice: str, probability: Callable[[Words], int]) -> dict[Words, float]:
    """Words and their log score. `probability` takes a word and then its history, the latest first."""
    [(initial, final)] = _ENDS.findall(lattice)
    edges = defaultdict(list)
    for source, target, score in _EDGE.findall(lattice):
        edges[source].append((target, int(score) * LOG_BASE / LANGUAGE_WEIGHT))

    @cache
    def language(word: str, history: Words) -> float:
        return probability((word, *reversed(history))) * LOG_BASE

    arriving: defaultdict[str, dict[Words, float]] = defaultdict(dict, {initial: {("<s>",): 0.0}})
    for node, word, _ in sorted(_NODE.findall(lattice), key=lambda found: int(found[2])):
        paths = arriving.pop(node, {})
        if word[0] not in "<[":  # silence and noise are no words
            paths = {(*words, word): score + language(word, words[-2:]) for words, score in paths.items()}
        if node == final:
            ended = {words[1:]: score + language("</s>", words[-2:]) for words, score in paths.items()}
            return dict(_pruned(ended))
        for words, score in _pruned(paths):
            for target, acoustic in edges[node]:
                if score + acoustic > arriving[target].get(words, -math.inf):
                    arriving[target][words] = score + acoustic
    return {}


def _pruned(paths: dict[Words, float]) -> list[tuple[Words, float]]:
    best = heapq.nlargest(PATHS, paths.items(), key=lambda path: path[1])
    return [path for path in best if path[1] > best[0][1] - BEAM]

"""A language's compiled grammars: where their phrases end, and what they read as."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import pynini
import pywrapfst

from askaloud.grammars.cache import WORDS_KEPT


@dataclass(frozen=True, slots=True)
class GrammarPath:
    """One path through the grammars: "date month=3 day=5". An interval has a part for each end."""

    rule: str
    parts: tuple[Mapping[str, str], ...]


def compile_grammars(grammars: Iterable[pynini.Fst]) -> list[bytes]:
    """The union of the grammars, and the minimal automaton of the phrases that it reads."""
    transducer = pynini.union(*grammars).optimize().arcsort("ilabel")
    acceptor = pynini.determinize(pynini.project(transducer, "input").rmepsilon()).minimize()
    # A const FST is read in one piece, twenty times as fast as one that can be changed.
    return [pywrapfst.convert(fst, "const").write_to_string() for fst in (transducer, acceptor)]


class Grammar:
    """Finds phrases by walking a deterministic automaton, and composes only those that it found.

    Steps and paths are remembered, so a word usually costs one look-up.
    """

    def __init__(self, transducer: bytes, acceptor: bytes) -> None:
        self._transducer = pywrapfst.Fst.read_from_string(transducer)
        self._acceptor = pywrapfst.Fst.read_from_string(acceptor)
        self.start: int = self._acceptor.start()
        self.step = lru_cache(WORDS_KEPT)(self._step)
        self.paths = lru_cache(WORDS_KEPT)(self._paths)

    def _step(self, state: int, word: str) -> tuple[int, bool] | None:
        """The state after `word` and whether a phrase may end there, or None if no phrase goes on so."""
        for label in f"{word} ".encode(errors="replace"):
            state = next((arc.nextstate for arc in self._acceptor.arcs(state) if arc.ilabel == label), -1)
            if state < 0:
                return None
        return state, float(self._acceptor.final(state)) == 0

    def _paths(self, phrase: str) -> tuple[GrammarPath, ...]:
        composed = pywrapfst.compose(pynini.accep(pynini.escape(f"{phrase} ")), self._transducer)
        found = pynini.Fst.from_pywrapfst(composed).paths()
        return tuple(map(_path, sorted(set(found.ostrings()))))


def _path(output: str) -> GrammarPath:
    rule, _, rest = output.partition(" ")
    parts = (dict(item.split("=") for item in part.split()) for part in rest.split("|"))
    return GrammarPath(rule, tuple(parts))

"""Vosk model folders that share a stock model's acoustics and have our own grammar and search settings."""

from collections.abc import Container, Mapping
from functools import cache, cached_property
from pathlib import Path

from askaloud.recognizer.download import VOSK_FILES
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.respelling import respell
from askaloud.recognizer.vosk_grammar import Grammar
from askaloud.recognizer.vosk_lexicon import VoskLexicon, read_lexicon
from askaloud.support.errors import RecognizerError

# These are appended to the stock settings, and the later value wins.
SEARCH = {
    "lattice-beam": 7,
    # A turn ends after this much silence: if the sentence is complete, if it may be, and in any case.
    "endpoint.rule2.min-trailing-silence": 0.7,
    "endpoint.rule3.min-trailing-silence": 1.2,
    "endpoint.rule4.min-trailing-silence": 2.0,
    "endpoint.rule5.min-utterance-length": 60,
}
# Large chunks make the network cheaper to run, but hold back the words.
SEARCHES: dict[str, dict[str, float]] = {
    "clean": {"acoustic-scale": 1.2, "beam": 11, "min-active": 30, "max-active": 400, "frames-per-chunk": 81},
    "noisy": {"beam": 13, "min-active": 200, "max-active": 2000, "frames-per-chunk": 150},
    "streams": {
        "acoustic-scale": 1.1,
        "beam": 13,
        "min-active": 50,
        "max-active": 1000,
        "frames-per-chunk": 24,
    },
}
# Milliseconds. The network costs more than all the rest, and in clean speech it needs fewer frames.
FRAME_SHIFT = {"clean": 13, "noisy": 10, "streams": 10}


class VoskEngine:
    name = "vosk"
    language_weight = 0.9  # fixed in Vosk's source
    word_bonus = 0.8

    def __init__(self, stock: Path) -> None:
        self._stock = stock.resolve()
        if not stock.is_dir():
            raise RecognizerError(f"There is no Vosk model at {stock}: run `askaloud setup`.")
        if missing := [name for name in VOSK_FILES if not (stock / name).is_file()]:
            raise RecognizerError(f"{stock} is not a small Vosk model: it has no {missing[0]}.")

    def key(self) -> str:
        files = [(self._stock / name).stat() for name in VOSK_FILES]
        return repr((self._stock, [(f.st_size, f.st_mtime_ns) for f in files], SEARCH, SEARCHES, FRAME_SHIFT))

    def lexicon(self) -> Container[str]:
        return self._lexicon.labels

    def compile(self, language: LanguageModel, model: NgramModel, folder: Path) -> None:
        lexicon = self._lexicon
        del self._lexicon  # tens of megabytes, with no more use

        @cache
        def labels_of(word: str) -> list[int]:
            return [lexicon.labels[part] for part in respell(word, lexicon.labels)]

        graph = folder / "graph"
        graph.mkdir()
        Grammar(model, language.with_background(model, lexicon.frequencies), labels_of).write(graph)
        # Without graph/phones, Vosk does not spend time on aligning each hypothesis to the audio.
        for name in ("HCLr.fst", "disambig_tid.int"):
            (graph / name).symlink_to(self._stock / "graph" / name)
        for use, search in SEARCHES.items():
            (folder / use / "conf").mkdir(parents=True)
            (folder / use / "graph").symlink_to(Path("..", "graph"))
            for name in ("am", "ivector"):
                (folder / use / name).symlink_to(self._stock / name)
            self._configure(folder / use, "conf/model.conf", SEARCH | search)
            self._configure(folder / use, "conf/mfcc.conf", {"dither": 0, "frame-shift": FRAME_SHIFT[use]})

    @cached_property
    def _lexicon(self) -> VoskLexicon:
        return read_lexicon(self._stock)

    def _configure(self, folder: Path, name: str, options: Mapping[str, float]) -> None:
        lines = [(self._stock / name).read_text(), *(f"--{key}={value}" for key, value in options.items())]
        (folder / name).write_text("\n".join(lines) + "\n")

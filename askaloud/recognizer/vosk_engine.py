"""Vosk model folders that share a stock model's acoustics and have our own grammar and search settings."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from askaloud.recognizer.denoising import cleaned, denoised, raised, without_rumble
from askaloud.recognizer.hypothesis import LATTICE_BEAM
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.look import Look
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.respelling import respellings
from askaloud.recognizer.strange_names import proper_classes, strange_names
from askaloud.recognizer.transducer import Transducer
from askaloud.recognizer.vosk_frames import CHUNK, framed
from askaloud.recognizer.vosk_grammar import SearchGrammar
from askaloud.recognizer.vosk_graph import search_graph
from askaloud.recognizer.vosk_lexicon import VoskLexicon, read_lexicon
from askaloud.recognizer.vosk_models import VOSK_FILES, model_file, setup_command
from askaloud.recognizer.vosk_phones import read_phones
from askaloud.support.errors import RecognizerError

# A flat model has no model.conf. These are what Vosk then assumes, where they are not Kaldi's defaults.
FLAT_SETTINGS = (
    "--acoustic-scale=1\n--frame-subsampling-factor=3\n--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10"
)
KALDI_FRAME_LENGTH = 25  # milliseconds, unless mfcc.conf says otherwise
# These are appended to the stock settings, and the later value wins.
SEARCH = {
    "lattice-beam": LATTICE_BEAM,
    # A turn ends after this much silence: if the sentence is complete, if it may be, and in any case.
    "endpoint.rule2.min-trailing-silence": 0.7,
    "endpoint.rule3.min-trailing-silence": 1.2,
    "endpoint.rule4.min-trailing-silence": 2.0,
    "endpoint.rule5.min-utterance-length": 60,
}
SEARCHES: dict[str, dict[str, float]] = {
    # The search is narrow in clear speech. In noise many paths are nearly as good, so the beam takes in more.
    "recordings": {
        "acoustic-scale": 0.9,
        "beam": 10,
        "min-active": 30,
        "max-active": 700,
        "hash-ratio": 4,  # fewer collisions among the paths' states
        "frames-per-chunk": CHUNK,
        # Nobody looks at the lattice before the end.
        "prune-interval": 1000,
        "determinize-max-delay": 2000,
    },
    "streams": {
        "acoustic-scale": 1.1,
        "beam": 13,
        "min-active": 50,
        "max-active": 1000,
        "frames-per-chunk": 24,  # large chunks would hold back the words
    },
}
# Decibels under the speech. In a din the quick looks are often wrong and yet sure, so they are left out.
# Fainter noise is not worth taking out a second time.
DIN, NOISE = 22, 32
MOST_GUESSED_AT = 3000  # words with no pronunciation: past that each gets one guess, or compiling would drag
# Arcs of a grammar, each of which takes some 700 bytes to spell out. Vosk composes a larger one itself.
MOST_SPELLED_OUT = 400_000
# Talk that is not meant for us need only be heard well enough to be told from a question.
OTHER_WORDS, OTHER_PAIRS = 5000, 20_000


class VoskEngine:
    name = "vosk"
    language_weight = 0.9  # fixed in Vosk's source
    word_bonus = 0.4
    # The cost goes with the frames, and most speech needs fewer than the 100 a second that the model knows.
    # Spectral subtraction is no better on the whole, but it makes other mistakes, so the two together are.
    looks: Sequence[Look] = (
        Look(15.5, without_rumble, noise_beyond=DIN),
        Look(11.5, denoised, noise_beyond=DIN),
        Look(10, raised, rehearsed=True),
        Look(11.5, cleaned, noise_within=NOISE, rehearsed=True),
    )

    def __init__(self, stock: Path, language: str = "en") -> None:
        self._stock, self._language = stock.resolve(), language
        self._files = {name: model_file(self._stock, name) for name in VOSK_FILES}
        if missing := [name for name, path in self._files.items() if not path.is_file()]:
            raise RecognizerError(f"{stock} is not a small Vosk model: it has no {missing[0]}.")

    def key(self) -> str:
        files = [(file.st_size, file.st_mtime_ns) for file in map(Path.stat, self.files())]
        return repr((self._stock, self._language, files))

    def files(self) -> list[Path]:
        return list(self._files.values())

    def lexicon(self) -> Container[str]:
        return self._lexicon.labels

    def compile(self, language: LanguageModel, model: NgramModel, folder: Path) -> None:
        grammar, symbols = self._grammar(language, model)
        (graph := folder / "graph").mkdir()
        (graph / "words.txt").write_text(symbols, encoding="utf-8")
        self._write_graph(grammar, graph)
        for use, search in SEARCHES.items():
            framing = {"frame-shift": self._frame_length, "snip-edges": "true"} if use != "streams" else {}
            self._write_model(folder / use, SEARCH | search, {"dither": 0, **framing})

    def encode(self, pcm: bytes, look: Look) -> tuple[bytes, bytes]:
        return framed(pcm, self._frame_length, look)

    @cached_property
    def _frame_length(self) -> float:
        stated = re.findall(
            r"^--frame-length=([\d.]+)", self._files["conf/mfcc.conf"].read_text(), re.MULTILINE
        )
        return float(stated[-1]) if stated else KALDI_FRAME_LENGTH

    @cached_property
    def _lexicon(self) -> VoskLexicon:
        lexicon = read_lexicon(self._files["graph/Gr.fst"])
        if not lexicon.is_of(self._language):
            raise RecognizerError(
                f"The Vosk model in {self._stock} is not for the language '{self._language}'. "
                f"`{setup_command(self._language)}` fetches one that is."
            )
        return lexicon

    def _grammar(self, language: LanguageModel, model: NgramModel) -> tuple[Transducer, str]:
        """With the table of the words that it writes."""
        lexicon = self._lexicon
        del self._lexicon  # tens of megabytes, with no more use

        words = {
            word for members in language.classes.values() for phrase in members for word in phrase.split()
        }
        thorough = len(words - lexicon.labels.keys()) <= MOST_GUESSED_AT

        @cache
        def labels_of(word: str) -> list[list[int]]:
            ways = (
                *respellings(word, lexicon.labels, thorough),
                *map(str.split, language.sounds.get(word, ())),
            )
            return [
                [lexicon.labels[part] for part in parts]
                for parts in ways
                if all(part in lexicon.labels for part in parts)
            ]

        language = replace(
            language, strangers=(*language.strangers, *lexicon.usual_phrases(language.strangers))
        )
        grammar = SearchGrammar(model, language.with_background(model, lexicon.frequencies), labels_of)
        if names := strange_names(language, lexicon, language.vocabulary(model)):
            grammar.add_strange_names(names, proper_classes(language))
        if language.background:
            common = lexicon.commonest(OTHER_WORDS)
            grammar.add_other_talk(common, lexicon.commonest_pairs(common, OTHER_PAIRS))
        return grammar.transducer(), grammar.symbols()

    def _write_graph(self, grammar: Transducer, folder: Path) -> None:
        """Without graph/phones, Vosk does not spend time on aligning each hypothesis to the audio."""
        is_small = len(grammar.arcs) <= MOST_SPELLED_OUT
        if is_small and (phones := read_phones(self._files["am/final.mdl"], self._files["graph/HCLr.fst"])):
            search_graph(grammar, phones).write(folder / "HCLG.fst")
            return
        grammar.write(folder / "Gr.fst", is_sorted_by_label=True)
        for name in ("HCLr.fst", "disambig_tid.int"):
            (folder / name).symlink_to(self._files[f"graph/{name}"])

    def _write_model(self, folder: Path, search: Mapping[str, float], features: Mapping[str, object]) -> None:
        for name in ("conf", "am"):
            (folder / name).mkdir(parents=True)
        (folder / "graph").symlink_to(Path("..", "graph"))
        (folder / "am/final.mdl").symlink_to(self._files["am/final.mdl"])
        (folder / "ivector").symlink_to(self._stock / "ivector")
        settings = self._stock / "conf/model.conf"
        for name, stock, options in (
            ("model.conf", settings.read_text() if settings.is_file() else FLAT_SETTINGS, search),
            ("mfcc.conf", self._files["conf/mfcc.conf"].read_text(), features),
        ):
            lines = [stock, *(f"--{key}={value}" for key, value in options.items())]
            (folder / "conf" / name).write_text("\n".join(lines) + "\n")

"""Vosk model folders that share a stock model's acoustics and have our own grammar and search settings."""

from collections.abc import Container, Mapping
from functools import cache, cached_property
from pathlib import Path

from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.respelling import respell
from askaloud.recognizer.vosk_grammar import Grammar
from askaloud.recognizer.vosk_lexicon import VoskLexicon, read_lexicon
from askaloud.recognizer.vosk_models import PUBLISHED, VOSK_FILES, model_file, setup_command
from askaloud.support.errors import RecognizerError

# A language's commonest words are each over 1 in 100 of its own text, and under 1 in 10,000 of another's.
COMMON = 1e-3
# A flat model has no model.conf. These are what Vosk then assumes, where they are not Kaldi's defaults.
FLAT_SETTINGS = (
    "--acoustic-scale=1\n--frame-subsampling-factor=3\n--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10"
)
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
            (graph / name).symlink_to(self._files[f"graph/{name}"])
        for use, search in SEARCHES.items():
            self._write_model(folder / use, SEARCH | search, {"dither": 0, "frame-shift": FRAME_SHIFT[use]})

    @cached_property
    def _lexicon(self) -> VoskLexicon:
        lexicon = read_lexicon(self._files["graph/Gr.fst"])
        expected = PUBLISHED[self._language].commonest if self._language in PUBLISHED else ()
        if any(lexicon.frequencies.get(word, 0) < COMMON for word in expected):
            raise RecognizerError(
                f"The Vosk model in {self._stock} is not for the language '{self._language}'. "
                f"`{setup_command(self._language)}` fetches one that is."
            )
        return lexicon

    def _write_model(self, folder: Path, search: Mapping[str, float], features: Mapping[str, float]) -> None:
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

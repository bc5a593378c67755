"""The search graph that is composed beforehand, beside the one that Vosk composes as it listens."""

from contextlib import closing

import numpy as np
import pytest

from askaloud.recognizer import vosk_engine
from askaloud.recognizer.engine import find_engine
from askaloud.recognizer.recognizer import Recognizer
from askaloud.recognizer.transducer import Transducer, new_arcs, read_transducer
from askaloud.recognizer.vosk_lexicon import read_lexicon
from askaloud.recognizer.vosk_models import model_file, vosk_model_folder
from askaloud.recognizer.vosk_phones import read_phones


@pytest.fixture
def files(vosk):
    return [model_file(vosk_model_folder(), name) for name in ("am/final.mdl", "graph/HCLr.fst")]


def test_a_grammar_too_large_to_spell_out_is_heard_the_same(vosk, language, spoken, tmp_path, monkeypatch):
    monkeypatch.setenv("ASKALOUD_CACHE", str(tmp_path))
    monkeypatch.setattr(vosk_engine, "MOST_SPELLED_OUT", 0)
    with closing(Recognizer(language, find_engine("vosk"))) as composing:
        assert not list(tmp_path.rglob("HCLG.fst"))
        for text, voice in (
            ("how much is a ticket from salt lake city to new haven", "rms"),
            ("which trains does silver rail run", "slt"),
            ("show me trains from denver to lisbon", "awb"),
        ):
            theirs, ours = (recognizer.hear(spoken(text, voice))[0] for recognizer in (composing, vosk))
            assert ours.text == theirs.text


def test_pronunciations_are_read_off_the_model(files):
    phones, labels = read_phones(*files), read_lexicon(model_file(vosk_model_folder(), "graph/Gr.fst")).labels

    def ways(word):
        return {tuple(row[row > 0]) for row in phones.pronunciations[phones.words == labels[word]]}

    assert ways("sea") == ways("see") != ways("tea")
    assert [len(way) for way in ways("cat")] == [3]
    assert ways("reed") | ways("red") <= ways("read")


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_model_of_another_design_has_no_phones(files, damaged, tmp_path):
    (cut := tmp_path / "cut").write_bytes(files[damaged].read_bytes()[:2000])
    files[damaged] = cut
    assert read_phones(*files) is None


def test_a_transducer_is_read_as_it_was_written(tmp_path):
    arcs = new_arcs([5, 0, 7], [1, 2, 0], [0.5, 1, 2], np.array([2, 1, 2]))
    Transducer.of(0, np.array([np.inf, np.inf, 3]), (np.array([1, 0, 0]), arcs)).write(tmp_path / "fst")
    read = read_transducer(tmp_path / "fst")
    assert read.finals.tolist() == [np.inf, np.inf, 3]
    assert read.leaving(np.array([0]))[1].tolist() == [(0, 2, 1, 1), (7, 0, 2, 2)]

import pytest

from askaloud.evaluation.corpus import CorpusCase, read_corpus
from askaloud.support.errors import InputError

FORMS = {
    "jsonl": {"manifest.jsonl": '{"id": "ann/a", "audio": "ann/a.wav", "text": "hi there", "voice": "ann"}'},
    "csv": {"manifest.csv": "id,audio,text,speaker\nann/a,ann/a.wav,hi there,ann\n"},
    "spreadsheet": {
        "manifest.csv": "\ufeffMy corpus;;\r\n\r\nID;Path;Transcript;Speaker;Reject\r\n;;\r\n"
        "ann/a;ann/a.wav; hi there ;ann;FALSE\r\n"
    },
    "kaldi": {
        "wav.scp": "ann/a ann/a.wav\r\n",
        "text": "ann/a\thi [noise] there\n",
        "utt2spk": "ann/a ann\n\n",
    },
    "folder": {
        "ann/a.wav": "",
        "ann/A.TXT": "\ufeffhi\r\nthere\r\n",
        "ann/._a.wav": "",
        "notes.txt": "other",
    },
}


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_case(tmp_path, form):
    wanted = CorpusCase("ann/a", "hi there", str(tmp_path / "ann/a.wav"), "ann")
    assert read_corpus(make(tmp_path, FORMS[form])) == [wanted]


def test_references_in_a_table(tmp_path):
    table = (
        "id,text,sql,slots,reject,skip\n"
        "a,one,SELECT 1,,,\n"
        'a,two,,"{""size"": ""large""}",,\n'
        "a#2,three,,,Yes,\n"
        "d,four,,,,unclear\n"
        "e,five,,,perhaps,\n"
        "f,six,,size=large,,\n"
    )
    cases = read_corpus(make(tmp_path, {"manifest.csv": table}))
    assert cases[:3] == [
        CorpusCase("a", "one", sql="SELECT 1"),
        CorpusCase("a#3", "two", slots={"size": "large"}),
        CorpusCase("a#2", "three", reject=True),
    ]
    assert [case.id for case in cases[3:]] == ["e", "f"]
    assert "perhaps" in cases[3].problem
    assert "JSON" in cases[4].problem


def test_a_kaldi_command_is_a_problem_and_is_not_run(tmp_path):
    files = {"wav.scp": f"a a.wav\nb touch {tmp_path}/ran |\n", "text": "a one\nb two\nc three\n"}
    good, command, missing = read_corpus(make(tmp_path, files))
    assert good.problem is None
    assert "command" in command.problem
    assert "no recording" in missing.problem
    assert not (tmp_path / "ran").exists()


def test_a_bad_transcript_spoils_only_its_own_case(tmp_path):
    bad, untranscribed = read_corpus(make(tmp_path, {"a.wav": "", "a.txt": b"caf\xe9", "b.FLAC": ""}))
    assert "UTF-8" in bad.problem
    assert untranscribed == CorpusCase("b", audio=str(tmp_path / "b.FLAC"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no questions or recordings"),
        ({"wav.scp": "a a.wav", "segments": "s a 0 1"}, "segments"),
        ({"wav.scp": "a a.wav\na b.wav"}, "twice"),
        ({"manifest.csv": "one,two\n1,2\n"}, "no header"),
        ({"manifest.jsonl": '{"text": "hi"}'.encode("utf-16")}, "UTF-16"),
    ],
)
def test_a_corpus_that_would_be_misread_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus(make(tmp_path, files))


def test_an_open_quote_swallows_no_row_unnoticed(tmp_path):
    table = 'Title\nid,text,today\na,one\u00a0two,2025/06/11\nb,"three\nc,four\n'
    good, bad = read_corpus(make(tmp_path, {"manifest.csv": table}))
    assert good == CorpusCase("a", "one two", today="2025-06-11")
    assert "Lines 4 to 5" in bad.problem

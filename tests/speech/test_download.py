import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from askaloud.cli import main
from askaloud.recognizer import download
from askaloud.recognizer.download import download_model
from askaloud.recognizer.vosk_models import VOSK_FILES, Published, vosk_model_folder
from askaloud.support.errors import RecognizerError


def zipped(names, content="weights", compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


MODEL = zipped(f"model/{name}" for name in VOSK_FILES)
BODIES = {
    "/model": MODEL,
    "/newer": zipped([name.partition("/")[2] for name in VOSK_FILES], "flat"),
    "/cut": MODEL,
    "/page": b"<html>Please sign in to the hotel network</html>",
    "/other": zipped(["notes.txt"]),
    "/huge": zipped(VOSK_FILES, "0" * 100_000),
    "/climbing": zipped([*VOSK_FILES, "../../../escaped"]),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in BODIES:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(BODIES[self.path]))
        self.end_headers()
        return self.wfile.write(BODIES[self.path][: 99 if self.path == "/cut" else None])

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_model_arrives_whole_with_progress(site, tmp_path):
    steps = []
    digest = hashlib.sha256(MODEL).hexdigest()
    download_model(tmp_path / "vosk", f"{site}/model", digest, lambda *step: steps.append(step))
    assert (tmp_path / "vosk/am/final.mdl").read_text() == "weights"
    assert [path.name for path in tmp_path.iterdir()] == ["vosk"]
    assert steps[-1] == (len(MODEL), len(MODEL))


def test_two_downloads_at_once_both_succeed(site, tmp_path):
    def overtake(*_):
        download_model(tmp_path / "vosk", f"{site}/model")

    download_model(tmp_path / "vosk", f"{site}/model", progress=overtake)
    assert [path.name for path in tmp_path.iterdir()] == ["vosk"]


@pytest.mark.parametrize(
    ("path", "digest", "cause"),
    [
        ("/gone", None, "Not Found"),
        ("/cut", None, "closed early"),
        ("/page", None, "not a zip file"),
        ("/other", None, "does not hold"),
        ("/huge", None, "too large"),
        ("/model", "0" * 64, "SHA-256"),
    ],
)
def test_a_failure_leaves_nothing(site, tmp_path, monkeypatch, path, digest, cause):
    monkeypatch.setattr(download, "MAX_BYTES", 50_000)
    with pytest.raises(RecognizerError, match=cause):
        download_model(tmp_path / "vosk", site + path, digest)
    assert not list(tmp_path.iterdir())


def test_no_member_lands_outside_the_folder(site, tmp_path):
    download_model(tmp_path / "a/b/vosk", f"{site}/climbing")
    assert list(tmp_path.rglob("escaped")) == [tmp_path / "a/b/vosk/escaped"]


def test_a_folder_of_other_files_is_left_alone(site, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(RecognizerError, match="already holds"):
        download_model(tmp_path, f"{site}/model")
    assert (tmp_path / "thesis.txt").read_text() == "mine"


@pytest.fixture
def setup(site, tmp_path, monkeypatch):
    monkeypatch.delenv("ASKALOUD_VOSK_MODEL", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return lambda path, *options: main(["setup", "--url", site + path, *options])


def test_setup_replaces_its_model_only_with_a_whole_one(setup, capsys):
    assert setup("/model") == 0
    assert main(["setup"]) == 0
    assert setup("/newer", "--sha256", "0" * 64) != 0
    [line] = capsys.readouterr().err.splitlines()
    assert "SHA-256" in line
    assert (vosk_model_folder() / "am/final.mdl").read_text() == "weights"
    assert setup("/newer") == 0
    assert {path.read_text() for path in vosk_model_folder().iterdir()} == {"flat"}


def test_each_language_keeps_its_own_model(setup):
    assert setup("/model") == setup("/newer", "--language", "it") == 0
    assert (vosk_model_folder() / "am/final.mdl").read_text() == "weights"
    assert (vosk_model_folder("it") / "final.mdl").read_text() == "flat"


def test_a_model_of_another_language_is_not_installed_and_is_replaced(vosk, site, setup, monkeypatch, capsys):
    [grammar] = [file for file in vosk.engine.files() if file.name == "Gr.fst"]
    monkeypatch.setitem(BODIES, "/english", zipped(VOSK_FILES, grammar.read_bytes(), zipfile.ZIP_STORED))
    assert setup("/english", "--language", "it") != 0
    assert "not for the language 'it'" in capsys.readouterr().err
    assert not vosk_model_folder("it").exists()
    assert setup("/english") == 0
    vosk_model_folder().rename(vosk_model_folder("it"))
    monkeypatch.setattr(Published, "url", f"{site}/newer")
    assert main(["setup", "--language", "it"]) == 0
    assert (vosk_model_folder("it") / "final.mdl").read_text() == "flat"


def test_a_folder_that_the_user_named_is_filled_but_never_overwritten(setup, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL", str(tmp_path / "mine"))
    assert setup("/model") == 0
    assert setup("/newer") != 0
    assert "won't overwrite" in capsys.readouterr().err
    assert (tmp_path / "mine/am/final.mdl").read_text() == "weights"

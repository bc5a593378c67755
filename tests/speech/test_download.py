import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from askaloud.commands.setup import fetch_model
from askaloud.recognizer import download
from askaloud.recognizer.download import VOSK_FILES, download_model
from askaloud.support.errors import RecognizerError


def zipped(names, content="weights"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


MODEL = zipped(f"model/{name}" for name in VOSK_FILES)
BODIES = {
    "/model": MODEL,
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


def test_setup_says_a_failure_in_one_line_and_fetches_only_once(site, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL", str(tmp_path / "vosk"))
    assert not fetch_model(f"{site}/gone")
    [line] = capsys.readouterr().err.splitlines()
    assert "embedded engine" in line
    assert fetch_model(f"{site}/model")
    assert fetch_model(f"{site}/gone")

import shutil
import sqlite3
import subprocess
import threading
import time
import wave
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import httpx
import pytest

from askaloud import Asker
from askaloud.core.domain import load_domain
from askaloud.recognizer.vosk_models import vosk_model_is_there
from askaloud.training.creating import init
from askaloud.web.app import bind, create_app, make_server
from askaloud.web.guard import Access
from askaloud.web.limits import Limits
from askaloud.web.service import Service


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    """The demo database, with one route whose airline code is markup and another whose code is a formula."""
    path = shutil.copy(load_domain("flights").folder / "demo.sqlite", tmp_path_factory.mktemp("live"))
    with closing(sqlite3.connect(path)) as connection, connection:
        for code, origin in (("<img src=x>", "MIA"), ("=1+1", "PHL")):
            change = "UPDATE flight SET airline_code = ? WHERE from_airport = ? AND to_airport = 'SEA'"
            connection.execute(change, (code, origin))
    return path


@pytest.fixture(scope="session")
def departures(database):
    """Gives a route's departure times straight from the database, as "07:15", in order."""

    def read(origin, destination, latest=2400):
        query = "SELECT departure_time FROM flight WHERE from_airport = ? AND to_airport = ? ORDER BY 1"
        with closing(sqlite3.connect(database)) as connection:
            times = [time for (time,) in connection.execute(query, (origin, destination)) if time <= latest]
        assert times
        return [f"{time // 100:02}:{time % 100:02}" for time in times]

    return read


@pytest.fixture(scope="session")
def asker(database):
    with Asker("flights", f"sqlite:///{database}") as asker:
        yield asker


@pytest.fixture(scope="session")
def speak(tmp_path_factory):
    """Gives 16 kHz samples of a synthetic voice, followed by some seconds of silence."""
    if not shutil.which("flite") or not vosk_model_is_there():
        pytest.skip("needs flite, and a model in ASKALOUD_VOSK_MODEL")

    @cache
    def samples(text, silence=2.5):
        path = tmp_path_factory.mktemp("said") / "clip.wav"
        subprocess.run(["flite", "-voice", "rms", "-t", text, "-o", path], check=True)
        with wave.open(str(path)) as clip:
            return clip.readframes(clip.getnframes()) + bytes(2 * round(16_000 * silence))

    return samples


@pytest.fixture
def wav(tmp_path):
    def write(pcm):
        with wave.open(str(tmp_path / "said.wav"), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(pcm)
        return tmp_path / "said.wav"

    return write


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait


@pytest.fixture
def serve(asker, until):
    """Starts a real server on loopback, whatever `access` says, and gives a client for it."""
    with ExitStack() as stack:

        def start(access=None, asker=asker, **limits):
            service = Service(asker, Limits(**limits), None)
            listener = stack.enter_context(bind(Access(), 0))
            server = make_server(create_app(service, access or Access()))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            until(lambda: server.started)
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            client = httpx.Client(base_url=address, timeout=60, trust_env=False, verify=False)
            client.service = service
            return stack.enter_context(client)

        yield start


@pytest.fixture(scope="session")
def orchard_file(built_from):
    return built_from(Path(__file__).with_name("orchard.sql"))


@pytest.fixture(scope="session")
def orchard_folder(orchard_file):
    return init(orchard_file.with_name("orchard"), str(orchard_file)).domain.folder


@pytest.fixture(scope="session")
def orchard(orchard_folder):
    with Asker(orchard_folder) as asker:
        yield asker


@pytest.fixture
def pupil(orchard_folder, tmp_path):
    """The same domain in a folder of its own, for a test that teaches it."""
    folder = shutil.copytree(orchard_folder, tmp_path / "orchard")
    with Asker(folder) as asker:
        yield asker


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """Chromium plays this file each time that the page opens the microphone."""
    return tmp_path_factory.mktemp("chromium") / "microphone.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=60_000)
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=fake)


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, breaks the content security policy, or fetches from elsewhere."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))

        def ask(text):
            """Types a question, and waits until the page has dealt with it."""
            page.get_by_label("Your question").fill(text)
            page.keyboard.press("Enter")
            page.evaluate("import('./static/tasks.js').then((tasks) => tasks.idle())")

        page.ask = ask
        yield page
        assert not faults

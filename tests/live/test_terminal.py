"""`chat`, and `listen` through real PortAudio on an ALSA device that reads from a pipe."""

import ctypes.util
import fcntl
import io
import os
import pty
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

import httpx
import numpy as np
import pytest

from askaloud.cli import main

RATE = 44_100  # what PortAudio makes of a device that takes any rate
HISS = np.random.default_rng(0).integers(-3, 4, 2 * RATE * 80 // 1000).astype("<i2").tobytes()
# PortAudio aborts if ALSA defines no default device at all, so we give one that does not open.
NO_DEVICE = "pcm.default { type absent }\n"
# Where PortAudio can't start, `import sounddevice` raises an error that is no OSError.
NO_SOUND_SERVER = """
import ctypes.util, _sounddevice
from unittest.mock import Mock
ctypes.util.find_library = lambda _: "portaudio"
cause = _sounddevice.ffi.new("char[]", b"no server")
failing = Mock(Pa_Initialize=lambda: -1, Pa_GetErrorText=lambda _: cause)
_sounddevice.ffi = Mock(wraps=_sounddevice.ffi, dlopen=lambda _: failing)
"""
VIRTUAL = 'pcm.virtual {{ type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{pipe}" }}'


def departures_in(output):
    return re.findall(r"^\d+ .*? (\d\d:\d\d) +\d\d:\d\d", output, re.MULTILINE)


class Listen:
    """The command in a terminal of its own, and the far end of its microphone."""

    def __init__(self, folder, until):
        self.until, self.output, self.plugged_in = until, "", True
        self._said, self._read_so_far = SimpleQueue(), 0
        os.mkfifo(folder / "pipe")
        (folder / "alsa.conf").write_text(NO_DEVICE + VIRTUAL.format(pipe=folder / "pipe"))
        self.environment = os.environ | {"ALSA_CONFIG_PATH": str(folder / "alsa.conf"), "TERM": "xterm"}
        self._pipe = os.open(folder / "pipe", os.O_RDWR)
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 1 << 20)  # ALSA would take a short read for a gap
        self._terminal, self._its_side = pty.openpty()
        self.process = None

    def start(self, *options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._its_side)
        command = [sys.executable, "-m", "askaloud", "listen", *options]
        # A test run in the background ignores Ctrl-C, and its children would inherit that.
        streams["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        self.process = subprocess.Popen(command, env=self.environment, **streams)
        os.close(self._its_side)
        threading.Thread(target=self._read, daemon=True).start()
        threading.Thread(target=self._play, daemon=True).start()

    def say(self, pcm):
        mono = np.frombuffer(pcm, "<i2")
        resampled = np.interp(np.arange(0, len(mono), 16_000 / RATE), np.arange(len(mono)), mono)
        self._said.put(np.column_stack([resampled, 0 * resampled]).astype("<i2").tobytes())

    def type(self, line):
        os.write(self._terminal, f"{line}\n".encode())

    def read_past(self, text):
        with suppress(AssertionError):
            self.until(lambda: text in self.output[self._read_so_far :])
        before, found, _ = self.output[self._read_so_far :].partition(text)
        assert found, before[-2000:]
        self._read_so_far += len(before + found)
        return before

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._terminal, 65536):
                self.output += data.decode()

    def _play(self):
        while self.plugged_in:
            try:
                os.write(self._pipe, self._said.get(timeout=0.05))
            except Empty:
                os.write(self._pipe, HISS)


@pytest.fixture
def listen(tmp_path, until):
    if not ctypes.util.find_library("portaudio"):
        pytest.skip("PortAudio is not installed")
    listen = Listen(tmp_path, until)
    yield listen
    listen.plugged_in = False
    listen.process.kill()
    listen.process.wait()


def test_a_spoken_question_a_follow_up_a_typed_line_and_ctrl_c(listen, speak, departures):
    listen.start("--device", "virtual")
    listen.read_past("Listening...")
    listen.say(speak("show flights from seattle to denver"))
    assert re.search(r"\[#+ *\] show flights", listen.read_past("Heard: "))
    assert departures_in(listen.read_past("Listening...")) == departures("SEA", "DEN")
    listen.say(speak("only the morning ones"))
    listen.read_past("Heard: ")
    assert departures_in(listen.read_past("Listening...")) == departures("SEA", "DEN", latest=1200)
    listen.type("flights from denver to miami")
    listen.read_past("There are")
    assert departures_in(listen.read_past("Listening...")) == departures("DEN", "MIA")
    listen.process.send_signal(signal.SIGINT)
    assert listen.process.wait(60) == 0
    assert "Traceback" not in listen.output


def test_push_to_talk_and_then_an_unplugged_device(listen, speak, departures):
    listen.start("--device", "virtual", "--push-to-talk")
    listen.read_past("Press Enter to speak.")
    listen.type("")
    listen.read_past("Listening...")
    listen.say(speak("flights from seattle") + speak("to denver"))  # a long pause does not end the turn
    listen.read_past("seattle to denver")
    listen.type("")
    assert departures_in(listen.read_past("Press Enter to speak.")) == departures("SEA", "DEN")
    listen.plugged_in = False
    listen.read_past("If it was unplugged")
    assert listen.process.wait(60) == 2


def test_devices_are_listed(listen):
    listen.start("--list-devices")
    assert "virtual" in listen.read_past(f"{RATE} Hz")


def test_a_turn_with_lost_sound_is_not_answered(asker, speak, monkeypatch, capsys):
    from askaloud.commands import listening
    from askaloud.commands.microphone import Sound
    from askaloud.commands.talk import Talk

    class Overflowing(io.BytesIO):
        name, rate, channels = "overflowing", 16_000, 1

        def __init__(self, _device, deliver):
            deliver(Sound(speak("flights from seattle", 0)))
            deliver(Sound(speak("to denver"), after_gap=True))
            deliver(Sound(speak("flights from denver to miami")))
            deliver("/quit")

    monkeypatch.setattr(listening, "Microphone", Overflowing)
    monkeypatch.setattr(listening.Listener, "_read_lines", lambda _: None)
    listening.Listener(Talk(asker, None, 5), None, push_to_talk=False).run()
    out, err = capsys.readouterr()
    assert "overflow" in err
    assert re.findall(r"Heard: (.*)", out) == ['"flights from denver to miami"']


@pytest.mark.parametrize(
    ("command", "prelude", "advice"),
    [
        ("listen", "", "No microphone was found"),
        ("listen", "import ctypes.util; ctypes.util.find_library = lambda _: None", "libportaudio2"),
        ("listen", NO_SOUND_SERVER, "The sound system can't be reached (Error initializing PortAudio"),
        ("listen", "sys.modules['sounddevice'] = None", 'pip install ".[listen]"'),
        ("serve", "sys.modules['fastapi'] = None", 'pip install ".[serve]"'),
    ],
)
def test_what_is_missing_gets_one_line(command, prelude, advice, tmp_path):
    if not prelude and not ctypes.util.find_library("portaudio"):
        pytest.skip("PortAudio is not installed")
    (tmp_path / "alsa.conf").write_text(NO_DEVICE)
    script = f"import sys\n{prelude}\nfrom askaloud.cli import main\nsys.exit(main([{command!r}]))"
    environment = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert advice in done.stderr and done.stderr.count("\n") == 1


def test_chat_goes_on_through_commands_and_faults(monkeypatch, capsys, departures):
    lines = [
        "flights from seattle to denver",
        "/more",
        "/more",
        "/pick 2",
        "/remove x",
        "x" * 3000,
        "/explain",
    ]
    lines += ["/remove 1", "/undo", "/reset", "/what", "/quit", "flights from denver to miami"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(lines).encode("utf-8-sig"))))
    assert main(["chat", "--rows", "10"]) == 0
    out, err = capsys.readouterr()
    first, removed = out.split("Tags")
    assert departures_in(first) == departures("SEA", "DEN")
    assert "now means row 2" in first and "SELECT" in removed and "(kept)" in removed
    assert departures_in(removed)[-10:] == departures("SEA", "DEN")[:10]
    assert "/undo " in removed and "miami" not in out.lower()
    assert [cause in err for cause in ("no more rows", "takes a number", "limit is 2,000")] == [True] * 3


def test_chat_tells_what_can_be_asked_and_what_is_near(monkeypatch, capsys, orchard_folder):
    lines = ["what can I ask?", "list the customers in Ledberry", "how many sales per fruit", "/open 3"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    assert main(["chat", "--domain", str(orchard_folder)]) == 0
    out = capsys.readouterr().out
    assert "city such as Hereford" in out and "password" not in out
    assert "Closest to 'Ledberry': Ledbury." in out
    assert "2 sales whose fruit is plum" in out


@pytest.mark.parametrize("is_demo", [True, False])
def test_serve_makes_a_token_for_all_but_a_demo(database, is_demo, monkeypatch):
    monkeypatch.delenv("ASKALOUD_TOKEN", raising=False)
    command = [sys.executable, "-m", "askaloud", "serve", "--port", "0"]
    command += [] if is_demo else ["--domain", "flights", "--db", str(database)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, _, token = server.stdout.readline().split()[1].partition("#token=")
            codes = [
                httpx.post(
                    f"{address}api/ask", json={"text": "hello"}, headers=headers, timeout=60
                ).status_code
                for headers in ({}, {"authorization": f"Bearer {token or 'none'}"})
            ]
        finally:
            server.terminate()
    assert codes == [200 if is_demo else 401, 200]

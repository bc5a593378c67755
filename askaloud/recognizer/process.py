"""The caller's side of the worker process."""

import os
import subprocess
import sys
import threading
import weakref
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import Any

from askaloud.recognizer.worker.protocol import Message, receive, send
from askaloud.support.errors import RecognizerError

PATIENCE_SECONDS = 120  # a worker that is silent for as long as the longest recording has hung


class WorkerProcess:
    """One life of a worker. Any number of threads may call it at once."""

    def __init__(self, engine: str) -> None:
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "askaloud.recognizer.worker", engine],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("ASKALOUD_ENGINE_LOG") else subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        )
        self.pid = self._process.pid
        self._ids = count()
        self._waiting: dict[int, Future[Message]] = {}
        self._outbox: SimpleQueue[tuple[Message, bytes] | None] = SimpleQueue()
        self._gone = threading.Event()
        # A thread does the writing too, so that a full pipe can't outlast a caller's patience.
        threading.Thread(target=_write, args=(self._process, self._outbox), daemon=True).start()
        threading.Thread(target=_read, args=(self._process, self._waiting, self._gone), daemon=True).start()
        self.close = weakref.finalize(self, _stop, self._process, self._outbox, self._gone)

    @property
    def alive(self) -> bool:
        return not self._gone.is_set() and self._process.poll() is None

    def submit(self, request: Message, pcm: bytes = b"") -> Future[Message]:
        number, reply = next(self._ids), Future[Message]()
        self._waiting[number] = reply
        self._outbox.put((request | {"id": number}, pcm))
        if self._gone.is_set():
            _abandon(self._waiting)
        return reply

    def call(self, request: Message, pcm: bytes = b"") -> Any:
        try:
            reply = self.submit(request, pcm).result(PATIENCE_SECONDS)
        except TimeoutError:
            self.close()
            raise RecognizerError(
                f"The speech engine gave no answer in {PATIENCE_SECONDS} seconds."
            ) from None
        if "error" in reply:
            raise RecognizerError(
                f"The speech engine failed: {reply['error']}. ASKALOUD_ENGINE_LOG=1 shows why."
            )
        return reply["result"]


def _write(process: subprocess.Popen[bytes], outbox: SimpleQueue[tuple[Message, bytes] | None]) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin:  # the reader reports a worker that has gone
        while request := outbox.get():
            send(process.stdin, *request)


def _read(
    process: subprocess.Popen[bytes], waiting: dict[int, Future[Message]], gone: threading.Event
) -> None:
    assert process.stdout
    with suppress(OSError, ValueError), process.stdout:
        while received := receive(process.stdout):
            if reply := waiting.pop(received[0]["id"], None):
                reply.set_result(received[0])
    gone.set()
    _abandon(waiting)


def _abandon(waiting: dict[int, Future[Message]]) -> None:
    with suppress(KeyError):
        while True:
            waiting.popitem()[1].set_result({"error": "its process stopped"})


def _stop(
    process: subprocess.Popen[bytes], outbox: SimpleQueue[tuple[Message, bytes] | None], gone: threading.Event
) -> None:
    gone.set()
    outbox.put(None)
    process.kill()  # it holds nothing that needs saving
    process.wait()

"""`python -m askaloud.recognizer.worker ENGINE`: serve requests until standard input closes."""

import os
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import IO, Protocol

from askaloud.recognizer.worker.protocol import Alternatives, Message, receive, send

THREADS = 32  # Vosk releases the GIL


class Decoder(Protocol):
    """Decodes one utterance at a time. It is made from a compiled folder and what it is for."""

    def feed(self, pcm: bytes) -> tuple[str, bool]:
        """The words so far, and whether the turn has ended."""

    def finish(self, rehearsal: bytes, pcm: bytes) -> Alternatives:
        """Take the last of the audio, and be ready for another utterance. A rehearsal gives no words."""


class Server:
    def __init__(self, new_decoder: Callable[[str, str], Decoder], replies: IO[bytes]) -> None:
        self._new_decoder, self._replies = new_decoder, replies
        self._making, self._sending = threading.Lock(), threading.Lock()
        # Decoders are reused, the latest first: one that has run is several times faster than a new one.
        self._idle: defaultdict[str, list[Decoder]] = defaultdict(list)
        self._busy: dict[int, Decoder] = {}

    def answer(self, request: Message, pcm: bytes) -> None:
        try:
            reply = {"result": self._perform(request, pcm)}
        except Exception as error:  # Vosk raises nothing more specific
            self._busy.pop(request["utterance"], None)
            reply = {"error": str(error)}
        with self._sending:
            send(self._replies, reply | {"id": request["id"]})

    def _perform(self, request: Message, pcm: bytes) -> object:
        utterance, idle = request["utterance"], self._idle[request["use"]]
        if utterance not in self._busy:
            with self._making:
                self._busy[utterance] = (
                    idle.pop() if idle else self._new_decoder(request["folder"], request["use"])
                )
        if not request["last"]:
            return self._busy[utterance].feed(pcm)
        rehearsal = request.get("rehearsal", 0)
        alternatives = self._busy[utterance].finish(pcm[:rehearsal], pcm[rehearsal:])
        idle.append(self._busy.pop(utterance))
        return alternatives


def main(engine: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the caller, who then closes the pipe
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever an engine prints must not get among the replies
    server = Server(import_module(f"askaloud.recognizer.worker.{engine}_decoder").Decoder, replies)
    threads = ThreadPoolExecutor(THREADS)
    while request := receive(sys.stdin.buffer):
        threads.submit(server.answer, *request)
    os._exit(0)  # nobody waits for what is still being decoded


if __name__ == "__main__":
    main(sys.argv[1])

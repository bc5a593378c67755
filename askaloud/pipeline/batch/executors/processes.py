"""Worker processes on this machine.

The standard pools won't do: when one of their workers dies, they fail every task that is waiting, or hang,
and they can't say which task it held.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, cast

from askaloud.pipeline.asker import Asker
from askaloud.pipeline.batch.executors.interface import AskerOptions, Done, Task, perform

# A forked worker inherits the loaded domain, so it starts at once. Only Linux forks safely.
_FORKS = sys.platform == "linux"
_SECONDS_TO_LEAVE = 5  # for a worker to close its speech engine, before it is killed


class ProcessExecutor:
    """Even one job runs in a worker, so that a crash in native code can't end the whole run."""

    def __init__(self, settings: AskerOptions, jobs: int) -> None:
        self.width = jobs
        self._settings = settings
        self._asker = settings.open()
        if self._asker.database:
            self._asker.database.close()  # connections must not be inherited; each worker opens its own
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, int] = {}

    def submit(self, key: int, task: Task[Any], state: bytes | None) -> None:
        pipe = next((pipe for pipe in self._workers if pipe not in self._busy), None) or self._start()
        self._busy[pipe] = key
        with suppress(OSError):  # `collect` reports a worker that has gone
            pipe.send((task, state))

    def collect(self) -> tuple[int, Done | None]:
        pipe = cast(Connection, wait(self._busy)[0])
        key = self._busy.pop(pipe)
        try:
            return key, pipe.recv()
        except (EOFError, OSError):
            self._stop([pipe])
            return key, None

    def close(self) -> None:
        for pipe in self._busy:
            self._workers[pipe].terminate()
        self._busy.clear()
        self._stop(list(self._workers))
        self._asker.close()

    def _start(self) -> Connection:
        context: Any = multiprocessing.get_context("fork" if _FORKS else "spawn")
        ours, theirs = context.Pipe()
        inherited = (self._asker, [ours, *self._workers]) if _FORKS else (None, [])
        process = context.Process(target=_serve, args=(theirs, self._settings, *inherited), daemon=True)
        process.start()
        theirs.close()
        self._workers[ours] = process
        return cast(Connection, ours)

    def _stop(self, pipes: Sequence[Connection]) -> None:
        for pipe in pipes:
            pipe.close()
        for process in map(self._workers.pop, pipes):
            process.join(_SECONDS_TO_LEAVE)
            process.kill()
            process.join()


def _serve(
    pipe: Connection, settings: AskerOptions, asker: Asker | None, foreign: Sequence[Connection]
) -> None:
    """Work until the pipe closes, as it also does when the parent is killed."""
    for end in foreign:
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    os.dup2(2, 1)  # whatever a library prints must not get among the results
    gc.freeze()  # the collector would touch, and so copy, every inherited page
    with asker or settings.open() as asker, suppress(EOFError, OSError):
        while True:
            pipe.send(perform(asker, *pipe.recv()))

"""Feeds an executor from an input of any length, and gives the results back in the input's order."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from askaloud.pipeline.batch.executors.interface import Executor, Task

AHEAD = 16  # tasks read ahead for each worker: enough to find other dialogues while one waits for its turn
ATTEMPTS = 2  # a worker killed from outside costs nothing; a task that kills two is to blame
CRASHED = "The worker process died twice on this question."

Result = TypeVar("Result")


@dataclass(slots=True)
class _Entry:
    number: int
    task: Task[Any]
    attempts: int = 0
    done: bool = False
    result: Any = None


def run_in_order(tasks: Iterable[Task[Result]], executor: Executor) -> Iterator[Result]:
    unread = (_Entry(number, task) for number, task in enumerate(tasks))
    window: deque[_Entry] = deque()
    running: dict[int, _Entry] = {}
    with closing(_States()) as states:
        while True:
            window.extend(islice(unread, max(0, AHEAD * executor.width - len(window))))
            if not window:
                return
            # Workers get their next task before a result is handed on, so they work while it is written.
            for entry in islice(_ready(window, running), max(0, executor.width - len(running))):
                entry.attempts += 1
                running[entry.number] = entry
                executor.submit(entry.number, entry.task, states.get(entry.task.dialogue))
            if window[0].done:
                yield window.popleft().result
                continue
            number, done = executor.collect()
            entry = running.pop(number)
            if done:
                entry.done, entry.result = True, done[0]
                states.put(entry.task.dialogue, done[1])
            elif entry.attempts == ATTEMPTS:
                entry.done, entry.result = True, entry.task.failed(CRASHED)


def _ready(window: Iterable[_Entry], running: dict[int, _Entry]) -> Iterator[_Entry]:
    """The entries that wait for nothing but a worker."""
    under_way = set()
    for entry in window:
        if not entry.done:
            dialogue = entry.task.dialogue
            if entry.number not in running and (dialogue is None or dialogue not in under_way):
                yield entry
            under_way.add(dialogue)


class _States:
    """Any dialogue may go on at any later line, so their states go to a temporary file, not into memory."""

    def __init__(self) -> None:
        self._store = sqlite3.connect("")
        self._store.execute("CREATE TABLE states (dialogue PRIMARY KEY, state)")

    def get(self, dialogue: str | None) -> bytes | None:
        rows = self._store.execute("SELECT state FROM states WHERE dialogue = ?", [dialogue])
        return next((state for (state,) in rows), None)

    def put(self, dialogue: str | None, state: bytes | None) -> None:
        if dialogue is not None:
            self._store.execute("REPLACE INTO states VALUES (?, ?)", [dialogue, state])

    def close(self) -> None:
        self._store.close()

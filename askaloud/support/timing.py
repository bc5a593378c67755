"""The time that each stage of an answer takes."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def timed(seconds: dict[str, float] | None, stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    if seconds is not None:
        seconds[stage] = seconds.get(stage, 0) + time.perf_counter() - start


def timed_each(seconds: dict[str, float], stage: str, items: Iterable[Item]) -> Iterator[Item]:
    """Counts the time that each item takes to come, and not what is then done with it."""
    remaining = iter(items)
    while True:
        with timed(seconds, stage):
            taken = list(islice(remaining, 1))
        if not taken:
            return
        yield taken[0]

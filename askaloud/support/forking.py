"""Sharing work among forked processes, none of which outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from askaloud.support.errors import AskaloudError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_work: Callable[[Any], Any]  # set in a worker only


def forked_map(work: Callable[[_Item], _Result], items: Sequence[_Item], jobs: int) -> Iterator[_Result]:
    """Workers inherit `work` and all that it holds, which is far quicker than sending it."""
    jobs = min(jobs, len(items))
    if jobs < 2 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(work, items)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _begin, (work,))
    try:
        # Not `pool.map`: it cancels futures behind the pool's back, which a dying pool then trips over.
        for future in [pool.submit(_do, item) for item in items]:
            yield future.result()
    except BrokenExecutor:
        raise AskaloudError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    _follow_parent()


def _do(item: Any) -> Any:
    return _work(item)


def _follow_parent() -> None:
    """Left alone, the worker of a killed parent would wait for its next task for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and with no traceback
    threading.Thread(target=watch, daemon=True).start()

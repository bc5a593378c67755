"""Workers on a Dask cluster. Each recording travels with its task; models are read where the worker runs."""

import logging
import threading
import uuid
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

from askaloud.pipeline.asker import Asker
from askaloud.pipeline.batch.executors.interface import AskerOptions, Done, Task, perform
from askaloud.pipeline.batch.fingerprint import fingerprint
from askaloud.support.errors import AskaloudError

PATIENCE_SECONDS = 30  # for the scheduler, and for a cluster that has no workers
_CHECK_SECONDS = 2  # between looks at whether any worker is left
_dask: Any = distributed  # its calls are not annotated


class ClusterExecutor:
    def __init__(self, settings: AskerOptions, address: str) -> None:
        with settings.open() as asker:
            expected = fingerprint(asker, settings.engine)
            # A worker stands in another folder, so relative paths won't do. Shipped domains go by name.
            if settings.domain and Path(settings.domain, "domain.toml").is_file():
                settings = replace(settings, domain=str(asker.domain.folder))
            # This URL has no password, which would cross the network in the clear: workers have their own.
            if asker.database and settings.db:
                settings = replace(settings, db=asker.database.url)
        self._run = (uuid.uuid4().hex, settings, expected)
        self._address = address
        self._futures: dict[Any, int] = {}
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we word its faults ourselves
        try:
            self._client = _dask.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AskaloudError(f"No Dask scheduler answers at {address}: {error}.") from None
        try:
            self._count_workers()
        except AskaloudError:
            self._client.close()
            raise

    def submit(self, key: int, task: Task[Any], state: bytes | None) -> None:
        try:
            future = self._client.submit(_perform, *self._run, task.packed(), state, pure=False)
        except Exception as error:  # Dask has no one class for a closed client
            raise self._fault(error) from None
        self._futures[future] = key

    def collect(self) -> tuple[int, Done | None]:
        """Dask gives a dead worker's tasks to the others, and gives up on one that keeps killing them."""
        while not (future := next((future for future in self._futures if future.done()), None)):
            try:
                with self._client.as_current():
                    _dask.wait(list(self._futures), _CHECK_SECONDS, return_when="FIRST_COMPLETED")
            except TimeoutError:
                self._count_workers()
            except Exception as error:
                raise self._fault(error) from None
        key = self._futures.pop(future)
        try:
            return key, future.result(PATIENCE_SECONDS)
        except (_dask.KilledWorker, TimeoutError):
            return key, None
        except Exception as error:  # a task's own faults never get here, so this one would spoil them all
            raise self._fault(error) from None

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            self._client.cancel(list(self._futures))
            self._client.run(_release, self._run[0], on_error="ignore")
        self._client.close()

    def _count_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, PATIENCE_SECONDS)
            # Two tasks a thread hide the time that each spends on the network.
            self.width = 2 * max(1, sum(self._client.nthreads().values()))
        except TimeoutError:
            raise AskaloudError(f"The Dask cluster at {self._address} has no workers.") from None
        except Exception as error:
            raise self._fault(error) from None

    def _fault(self, error: Exception) -> AskaloudError:
        if self._client.status != "running":
            return AskaloudError(f"The Dask scheduler at {self._address} has gone.")
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        return AskaloudError(f"The Dask cluster at {self._address} failed: {cause}.")


# On a worker: the asker of each run, which the worker's threads share.
_askers: dict[str, Asker] = {}
_opening = threading.Lock()


def _perform(
    run: str, settings: AskerOptions, expected: Mapping[str, str], task: Task[Any], state: bytes | None
) -> Done:
    with _opening:
        if run not in _askers:
            asker = settings.open()
            found = fingerprint(asker, settings.engine)
            if other := next((name for name in expected if found.get(name) != expected[name]), None):
                asker.close()
                raise AskaloudError(f"a worker's {other} is not the same as on this machine")
            _askers[run] = asker
        asker = _askers[run]
    return perform(asker, task, state)


def _release(run: str) -> None:
    with _opening:
        if asker := _askers.pop(run, None):
            asker.close()

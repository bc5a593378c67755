"""A PostgreSQL connection with a clock of its own: the server's is no use once it is frozen or gone."""

import math
import time
from typing import Any

import psycopg


class ImpatientConnection(psycopg.Connection[Any]):
    patience = math.inf  # seconds for each exchange with the server

    def wait(self, gen: Any, *arguments: Any, **keywords: Any) -> Any:
        return super().wait(self._timed(gen), *arguments, **keywords)

    def _timed(self, exchange: Any) -> Any:
        """psycopg resumes an exchange several times a second, even when nothing has arrived."""
        deadline, ready = time.monotonic() + self.patience, None
        try:
            while time.monotonic() < deadline:
                ready = yield exchange.send(ready)
        except StopIteration as finished:
            return finished.value
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer came in {self.patience:g} seconds")

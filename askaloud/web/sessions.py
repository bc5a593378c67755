"""The conversations that a server holds, in memory only. Use them on the event loop."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from askaloud.pipeline.asker import Asker
from askaloud.web.faults import Fault
from askaloud.web.limits import Limits
from askaloud.web.session import Session

Result = TypeVar("Result")


class Sessions:
    def __init__(self, asker: Asker, limits: Limits) -> None:
        self._asker, self._limits = asker, limits
        self._sessions: OrderedDict[str, Session] = OrderedDict()  # the longest idle comes first

    def open(self) -> str:
        """Begin a conversation. Its id can't be guessed, and is all that keeps it from other users."""
        if len(self._sessions) >= self._limits.conversations:
            key, idlest = next(iter(self._sessions.items()))
            if time.monotonic() - idlest.used < self._limits.idle_seconds:
                most = self._limits.conversations
                raise Fault(429, f"The server is at its limit of {most} conversations. Try again later.")
            del self._sessions[key]
        key = secrets.token_urlsafe(18)
        self._sessions[key] = Session(self._asker)
        return key

    def find(self, key: str | None) -> Session:
        """Without a key, a conversation that lasts for one question."""
        if key is None:
            return Session(self._asker)
        if key not in self._sessions:
            raise Fault(404, "This conversation has ended. Ask a whole question to begin another.")
        self._sessions.move_to_end(key)
        self._sessions[key].used = time.monotonic()
        return self._sessions[key]

    def close(self, key: str) -> None:
        self._sessions.pop(key, None)

    async def run(
        self,
        session: Session,
        work: Callable[[Session], Result],
        seen: int | None = None,
        threads: CapacityLimiter | None = None,
    ) -> tuple[Result, int]:
        """Do the work in a thread, after the conversation's earlier steps. The version after it comes too.

        `seen` is the version that the client is showing. Its "that one" or "export" speaks of no other.
        """
        async with session.lock:
            if seen not in (None, session.version):
                raise Fault(412, "The conversation has moved on since the answer that you are looking at.")
            table = session.table
            result = await to_thread.run_sync(work, session, limiter=threads)
            if session.table is not table:
                self._shed_rows()
            return result, session.version

    def _shed_rows(self) -> None:
        kept = 0
        for session in reversed(self._sessions.values()):
            kept += len(session.table.order) if session.table else 0
            if kept > self._limits.kept_rows and session.table and not session.lock.locked():
                session.forget_rows()

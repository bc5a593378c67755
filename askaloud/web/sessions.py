"""The conversations that a server holds, in memory only. Use them on the event loop."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from anyio import CapacityLimiter, to_thread

from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.dialogue.conversation import Conversation
from askaloud.web.faults import Fault
from askaloud.web.limits import Limits
from askaloud.web.table import Table


@dataclass(slots=True)
class Session:
    conversation: Conversation
    last: Answer | None = None  # the latest answer, even if it is a refusal
    table: Table | None = None  # the latest rows, as the client is showing them
    used: float = field(default_factory=time.monotonic)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def shown(self) -> Table:
        if self.table is None:
            raise Fault(409, "This conversation holds no rows now. Ask the question again.")
        return self.table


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
        self._sessions[key] = Session(self._asker.conversation())
        return key

    def find(self, key: str | None) -> Session:
        """Without a key, a conversation that lasts for one question."""
        if key is None:
            return Session(self._asker.conversation())
        if key not in self._sessions:
            raise Fault(404, "This conversation has ended. Ask a whole question to begin another.")
        self._sessions.move_to_end(key)
        self._sessions[key].used = time.monotonic()
        return self._sessions[key]

    def close(self, key: str) -> None:
        self._sessions.pop(key, None)

    async def answer(
        self, session: Session, step: Callable[[Conversation], Answer], threads: CapacityLimiter | None = None
    ) -> Answer:
        """Take one step in a thread, after the conversation's earlier steps."""
        async with session.lock:
            answer = session.last = await to_thread.run_sync(step, session.conversation, limiter=threads)
            if answer.status == "answered":
                session.table = Table(answer, self._asker.domain)
                self._shed_rows()
            elif answer.started_over:
                session.table = None
            return answer

    def _shed_rows(self) -> None:
        kept = 0
        for session in reversed(self._sessions.values()):
            kept += len(session.table.order) if session.table else 0
            if kept > self._limits.kept_rows and session.table and not session.lock.locked():
                session.conversation.forget_rows()
                session.last = session.table = None

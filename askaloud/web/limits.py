"""How much one server takes on. Past a limit comes a quick refusal, never a queue without end."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askaloud.web.faults import Fault, fault_response

UPLOAD_PATH = "/api/audio"


@dataclass(frozen=True, slots=True)
class Limits:
    upload_bytes: int = 50_000_000  # two minutes of 48 kHz, 32-bit stereo
    json_bytes: int = 64_000
    upload_seconds: float = 120  # for a request's body to arrive
    requests: int = 32  # at once; fewer than the 40 threads that run them
    streams: int = 40  # at once
    stream_seconds: float = 120  # from opening a stream to the end of its turn
    stream_gap_seconds: float = 10  # between two of a stream's messages
    conversations: int = 500
    idle_seconds: float = 1800  # after this, a conversation gives way when a new one needs its place
    kept_rows: int = 1_000_000  # in all conversations' last answers, for paging and export


class Slots:
    """Counts what is going on at once. Use it on the event loop only."""

    def __init__(self, most: int, things: str) -> None:
        self._most, self._things = most, things
        self.taken = 0

    @contextmanager
    def one(self) -> Iterator[None]:
        if self.taken >= self._most:
            reason = f"The server is at its limit of {self._most} {self._things}. Try again in a moment."
            raise Fault(429, reason, {"retry-after": "1"})
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1


class RequestLimiter:
    """Bounds how many API requests run at once, and the size and the slowness of each one's body."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._slots = Slots(limits.requests, "requests at once")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            return await self._app(scope, receive, send)
        try:
            with self._slots.one():
                await self._app(scope, self._bounded(scope, receive), send)
        except Fault as fault:
            await fault_response(fault)(scope, receive, send)

    def _bounded(self, scope: Scope, receive: Receive) -> Receive:
        most = self._limits.upload_bytes if scope["path"] == UPLOAD_PATH else self._limits.json_bytes
        too_large = Fault(413, f"The request is larger than the limit of {most:,} bytes.")
        if int(Headers(scope=scope).get("content-length", 0)) > most:
            raise too_large
        deadline: float | None = asyncio.get_running_loop().time() + self._limits.upload_seconds
        received = 0

        async def bounded_receive() -> Message:
            nonlocal deadline, received
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise Fault(408, "The request took too long to arrive.") from None
            received += len(message.get("body", b""))
            if received > most:
                raise too_large
            if not message.get("more_body"):
                deadline = None  # any later call only waits for the client to leave
            return message

        return bounded_receive

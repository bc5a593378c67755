"""The WebSocket: one spoken turn goes in as raw samples, and its words and its answer come out."""

import asyncio
import datetime as dt
import time
from contextlib import suppress
from functools import partial

from anyio import to_thread
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from askaloud.pipeline.turn import Turn
from askaloud.support.errors import InputError
from askaloud.web.faults import EXPECTED, Fault, fault_json
from askaloud.web.service import Service, Shared
from askaloud.web.session import Session

PROTOCOL = "askaloud"

router = APIRouter(prefix="/api")


class StreamOptions(BaseModel):
    rate: int
    channels: int = Field(1, ge=1, le=2)
    conversation: str | None = None
    today: dt.date | None = None
    raw: bool = True
    auto: bool = True  # whether silence ends the turn, as well as "end"
    drafts: bool = False  # whether to send the likely answer before the turn has ended


@router.websocket("/stream")
async def stream(service: Shared, socket: WebSocket) -> None:
    await socket.accept(PROTOCOL if PROTOCOL in socket.scope["subprotocols"] else None)
    # A client that goes before its turn has ended leaves no trace in the conversation.
    with suppress(WebSocketDisconnect):
        try:
            with service.streams.one():
                line = await _take_turn(
                    service, socket, StreamOptions.model_validate(dict(socket.query_params))
                )
            await socket.send_text(line)
        except EXPECTED as error:
            await socket.send_json({"type": "error", **fault_json(error)})
        await socket.close()


async def _take_turn(service: Service, socket: WebSocket, settings: StreamOptions) -> str:
    asker, threads = service.asker, service.stream_threads
    session = service.sessions.find(settings.conversation)
    shape = (settings.rate, settings.channels, settings.today or service.today)
    with await to_thread.run_sync(Turn, asker, session.conversation, *shape, limiter=threads) as turn:
        await _listen(service, socket, session, turn, settings)
        finish = partial(Session.take, step=lambda _: turn.finish(), raw=settings.raw, type="answer")
        line, _ = await service.sessions.run(session, finish, threads=threads)
    return line


async def _listen(
    service: Service, socket: WebSocket, session: Session, turn: Turn, settings: StreamOptions
) -> None:
    limits, words, start = service.limits, "", time.monotonic()
    shown = None
    while (pcm := await _next_audio(socket, limits.stream_gap_seconds)) is not None:
        # Not a timeout, which could close the turn while a thread is still feeding it.
        if time.monotonic() - start > limits.stream_seconds:
            raise Fault(408, f"I stopped listening after {limits.stream_seconds:g} seconds.")
        progress = await to_thread.run_sync(turn.feed, pcm, limiter=service.stream_threads)
        if progress.words != words:
            words = progress.words
            await socket.send_json({"type": "words", "words": words})
        if settings.drafts and not progress.ended and (draft := turn.draft) is not shown:
            if shown := draft:
                line = await to_thread.run_sync(
                    session.draft_line, draft, settings.raw, limiter=service.stream_threads
                )
                await socket.send_text(line)
            else:
                await socket.send_json({"type": "withdrawn"})
        if progress.ended and settings.auto:
            await socket.send_json({"type": "ended"})
            return


async def _next_audio(socket: WebSocket, patience: float) -> bytes | None:
    """None when the client says that the turn is over."""
    try:
        async with asyncio.timeout(patience):
            message = await socket.receive()
    except TimeoutError:
        raise Fault(408, f"No audio came for {patience:g} seconds.") from None
    if message.get("text") == "cancel":
        await socket.close()
    if message.get("text") == "cancel" or message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if message.get("text") not in (None, "end"):
        raise InputError('A stream takes binary messages of 16-bit samples, and the text "end" or "cancel".')
    return message.get("bytes")

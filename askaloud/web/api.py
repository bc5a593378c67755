"""The JSON API. Whatever takes time runs in a thread, so that one slow request stalls no other."""

import datetime as dt
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, NonNegativeInt
from starlette.concurrency import run_in_threadpool

from askaloud.pipeline.answer import Answer
from askaloud.pipeline.dialogue.conversation import Conversation
from askaloud.web.faults import Fault
from askaloud.web.replies import answer_line, explanation_line
from askaloud.web.service import Service, Shared

router = APIRouter(prefix="/api")

Raw = Annotated[bool, Query(description="Whether to send all of `rows`, beside the first page of `table`.")]
_BINARY_BODY = {"requestBody": {"content": {"audio/*": {"schema": {"type": "string", "format": "binary"}}}}}


class Question(BaseModel):
    text: str
    today: dt.date | None = None


class ChipChoice(BaseModel):
    chip: NonNegativeInt


class Order(BaseModel):
    column: NonNegativeInt
    descending: bool = False


class OptionChoice(BaseModel):
    option: NonNegativeInt


class RowChoice(BaseModel):
    row: NonNegativeInt


@router.get("/domain")
def describe_domain(service: Shared) -> dict[str, Any]:
    """What is being served. `engine` is null when only typed questions can be asked."""
    domain = service.asker.domain
    return {
        "name": domain.folder.name,
        "language": domain.language,
        "engine": service.engine,
        "examples": service.asker.examples,
    }


@router.post("/ask")
async def ask(
    service: Shared, question: Question, conversation: str | None = None, raw: Raw = True
) -> Response:
    """Answer a typed question, alone or as a conversation's next turn. A refusal is an answer too."""
    today = question.today or service.today
    return await _answered(service, conversation, lambda talk: talk.ask(question.text, today), raw)


@router.post("/audio", openapi_extra=_BINARY_BODY)
async def ask_audio(
    service: Shared,
    request: Request,
    conversation: str | None = None,
    today: dt.date | None = None,
    raw: Raw = True,
) -> Response:
    """Answer a recording, whose bytes are the whole body. They never reach the disk."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Fault(415, "Send the recording itself as the body (curl --data-binary @FILE), not a form.")
    audio, day = await request.body(), today or service.today
    return await _answered(service, conversation, lambda talk: talk.ask_audio(audio, day), raw)


@router.post("/conversations", status_code=201)
async def begin_conversation(service: Shared) -> dict[str, str]:
    return {"id": service.sessions.open()}


@router.delete("/conversations/{key}", status_code=204)
async def end_conversation(service: Shared, key: str) -> None:
    service.sessions.close(key)


@router.post("/conversations/{key}/remove")
async def remove_chip(service: Shared, key: str, choice: ChipChoice, raw: Raw = True) -> Response:
    """Answer the last question again, without one of its chips."""
    return await _answered(service, key, lambda talk: talk.remove(choice.chip), raw)


@router.post("/conversations/{key}/choose")
async def choose_option(service: Shared, key: str, choice: OptionChoice, raw: Raw = True) -> Response:
    """Take one of the last refusal's `options`."""
    return await _answered(service, key, lambda talk: talk.choose(choice.option), raw)


@router.post("/conversations/{key}/undo")
async def undo(service: Shared, key: str, raw: Raw = True) -> Response:
    """Go back to the answer before."""
    return await _answered(service, key, Conversation.undo, raw)


@router.post("/conversations/{key}/select", status_code=204)
async def select_row(service: Shared, key: str, choice: RowChoice) -> None:
    """Make a row the one that "that one" means."""
    session = service.sessions.find(key)
    async with session.lock:
        await run_in_threadpool(session.conversation.select, choice.row)


@router.post("/conversations/{key}/reset", status_code=204)
async def start_over(service: Shared, key: str) -> None:
    session = service.sessions.find(key)
    async with session.lock:
        session.conversation.reset()
        session.last = session.table = None


@router.post("/conversations/{key}/sort")
async def sort_table(service: Shared, key: str, order: Order) -> dict[str, Any]:
    """Sort the last rows, and give their first page. "The second one" then counts in this order."""
    session = service.sessions.find(key)
    async with session.lock:
        table = session.shown()
        await run_in_threadpool(table.sort, order.column, order.descending)
        if table.has_rows:
            await run_in_threadpool(session.conversation.arrange, table.order)
        return table.page()


@router.get("/conversations/{key}/table")
async def read_table(service: Shared, key: str, offset: NonNegativeInt = 0) -> dict[str, Any]:
    """A page of the last rows."""
    return service.sessions.find(key).shown().page(offset)


@router.get("/conversations/{key}/table.csv")
async def export_table(service: Shared, key: str) -> Response:
    """All of the last rows, safe to open in a spreadsheet."""
    text = await run_in_threadpool(service.sessions.find(key).shown().csv)
    headers = {"content-disposition": 'attachment; filename="askaloud.csv"'}
    # Without the byte-order mark, Excel misreads accents.
    return Response(text.encode("utf-8-sig"), headers=headers, media_type="text/csv")


@router.get("/conversations/{key}/explanation")
async def explain(service: Shared, key: str) -> Response:
    """What each stage made of the last question, answered or not."""
    if not (answer := service.sessions.find(key).last):
        raise Fault(409, "This conversation holds no answer to explain.")
    line = await run_in_threadpool(explanation_line, answer, service.asker)
    return Response(line, media_type="application/json")


async def _answered(
    service: Service, key: str | None, step: Callable[[Conversation], Answer], raw: bool
) -> Response:
    answer = await service.sessions.answer(service.sessions.find(key), step)
    line = await run_in_threadpool(answer_line, answer, service.asker.domain, raw)
    return Response(line, media_type="application/json")

"""The JSON API for questions and conversations. Whatever takes time runs in a thread, and stalls no other."""

import datetime as dt
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, NonNegativeInt

from askaloud.pipeline.dialogue.conversation import Conversation
from askaloud.web.faults import Fault
from askaloud.web.replies import explanation_line
from askaloud.web.service import Service, Shared
from askaloud.web.session import Session

VERSION_HEADER = "conversation-version"

router = APIRouter(prefix="/api")

Raw = Annotated[bool, Query(description="Whether to send all of `rows`, beside the first page of `table`.")]
Seen = Annotated[int | None, Query(description="Act only if the conversation still has this version.")]
_BINARY_BODY = {"requestBody": {"content": {"audio/*": {"schema": {"type": "string", "format": "binary"}}}}}


class TypedTurn(BaseModel):
    text: str
    today: dt.date | None = None


class ChipChoice(BaseModel):
    chip: NonNegativeInt


class Order(BaseModel):
    column: NonNegativeInt
    descending: bool = False


class PageChoice(BaseModel):
    offset: NonNegativeInt


class OptionChoice(BaseModel):
    option: NonNegativeInt


class RowChoice(BaseModel):
    row: NonNegativeInt


@dataclass(frozen=True, slots=True)
class Visit:
    """One request's way into a conversation."""

    service: Service
    key: str | None
    seen: int | None

    async def reply(
        self, work: Callable[[Session], str | bytes | None], media_type: str = "application/json"
    ) -> Response:
        sessions = self.service.sessions
        body, version = await sessions.run(sessions.find(self.key), work, self.seen)
        headers = {VERSION_HEADER: str(version)}
        return Response(None, 204, headers) if body is None else Response(body, 200, headers, media_type)


async def _named_in_path(service: Shared, key: str, seen: Seen = None) -> Visit:
    return Visit(service, key, seen)


async def _named_in_query(service: Shared, conversation: str | None = None, seen: Seen = None) -> Visit:
    return Visit(service, conversation, seen)


Within = Annotated[Visit, Depends(_named_in_path)]
PerhapsWithin = Annotated[Visit, Depends(_named_in_query)]


@router.post("/ask")
async def ask(visit: PerhapsWithin, question: TypedTurn, raw: Raw = True) -> Response:
    """Answer a typed question, alone or as a conversation's next turn. A refusal is an answer too."""
    text, today = question.text, question.today or visit.service.today
    return await visit.reply(lambda session: session.take(lambda talk: talk.ask(text, today), raw, text))


@router.post("/audio", openapi_extra=_BINARY_BODY)
async def ask_audio(
    visit: PerhapsWithin, request: Request, today: dt.date | None = None, raw: Raw = True
) -> Response:
    """Answer a recording, whose bytes are the whole body. They never reach the disk."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Fault(415, "Send the recording itself as the body (curl --data-binary @FILE), not a form.")
    audio, day = await request.body(), today or visit.service.today
    return await visit.reply(lambda session: session.take(lambda talk: talk.ask_audio(audio, day), raw))


@router.post("/conversations", status_code=201)
async def begin_conversation(service: Shared) -> dict[str, str]:
    return {"id": service.sessions.open()}


@router.get("/conversations/{key}")
async def catch_up(visit: Within) -> Response:
    """The answer whose rows are on show, as they are sorted and paged now, and any refusal since."""
    return await visit.reply(lambda session: f'{{"answers": [{", ".join(session.replies())}]}}')


@router.delete("/conversations/{key}", status_code=204)
async def end_conversation(service: Shared, key: str) -> None:
    service.sessions.close(key)


@router.post("/conversations/{key}/remove")
async def remove_chip(visit: Within, choice: ChipChoice, raw: Raw = True) -> Response:
    """Answer the last question again, without one of its chips."""

    def work(session: Session) -> str:
        chips = session.table.answer.chips if session.table else ()
        removed = f"“{chips[choice.chip].text}”" if choice.chip < len(chips) else "a condition"
        return session.take(lambda talk: talk.remove(choice.chip), raw, action=f"removed {removed}")

    return await visit.reply(work)


@router.post("/conversations/{key}/choose")
async def choose_option(visit: Within, choice: OptionChoice, raw: Raw = True) -> Response:
    """Take one of the last refusal's `options`."""
    return await visit.reply(lambda session: session.take(lambda talk: talk.choose(choice.option), raw))


@router.post("/conversations/{key}/open")
async def open_line(visit: Within, choice: RowChoice, raw: Raw = True) -> Response:
    """Answer with the rows that one line of a grouped answer totals."""
    return await visit.reply(
        lambda session: session.take(lambda talk: talk.open_line(choice.row), raw, action="its rows")
    )


@router.post("/conversations/{key}/undo")
async def undo(visit: Within, raw: Raw = True) -> Response:
    """Go back to the answer before."""
    return await visit.reply(lambda session: session.take(Conversation.undo, raw, action="undo"))


@router.post("/conversations/{key}/select", status_code=204)
async def select_row(visit: Within, choice: RowChoice) -> Response:
    """Make a row the one that "that one" means."""
    return await visit.reply(lambda session: session.select(choice.row))


@router.post("/conversations/{key}/reset", status_code=204)
async def start_over(visit: Within) -> Response:
    return await visit.reply(Session.reset)


@router.post("/conversations/{key}/sort")
async def sort_table(visit: Within, order: Order, raw: Raw = True) -> Response:
    """Sort the last rows, and give their first page. "The second one" then counts in this order."""

    def work(session: Session) -> str:
        session.sort(order.column, order.descending, raw)
        return json.dumps(session.shown().page())

    return await visit.reply(work)


@router.post("/conversations/{key}/page")
async def turn_page(visit: Within, choice: PageChoice) -> Response:
    """Give another page of the last rows. "The second one" then counts on that page."""

    def work(session: Session) -> str:
        session.turn_to(choice.offset)
        return json.dumps(session.shown().page())

    return await visit.reply(work)


@router.get("/conversations/{key}/table")
async def read_table(visit: Within, offset: NonNegativeInt = 0) -> Response:
    """A page of the last rows. Reading it changes nothing."""
    return await visit.reply(lambda session: json.dumps(session.shown().page(offset)))


@router.get("/conversations/{key}/table.csv")
async def export_table(visit: Within) -> Response:
    """All of the last rows, safe to open in a spreadsheet."""
    # Without the byte-order mark, Excel misreads accents.
    response = await visit.reply(lambda session: session.shown().csv().encode("utf-8-sig"), "text/csv")
    response.headers["content-disposition"] = 'attachment; filename="askaloud.csv"'
    return response


@router.get("/conversations/{key}/explanation")
async def explain(visit: Within) -> Response:
    """What each stage made of the last question, answered or not."""

    def work(session: Session) -> str:
        if session.last is None:
            raise Fault(409, "This conversation holds no answer to explain.")
        return explanation_line(session.last, visit.service.asker)

    return await visit.reply(work)

"""The JSON API for a domain's words: listing them, completing them, and teaching more."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from askaloud.pipeline.asker import LONGEST_QUESTION
from askaloud.web.api import PerhapsWithin
from askaloud.web.faults import Fault
from askaloud.web.service import Shared

router = APIRouter(prefix="/api")


class Text(BaseModel):
    text: str = Field(max_length=LONGEST_QUESTION)


class TaughtPhrase(BaseModel):
    phrase: str = Field(max_length=LONGEST_QUESTION)


class Teaching(TaughtPhrase):
    column: str | None = None
    value: str | int | float | None = None


async def _obstacle(service: Shared, request: Request) -> str | None:
    """Without a token, every user of the machine could change the owner's files."""
    has_token = request.app.state.access.token
    return service.teacher.obstacle or (None if has_token else "Teaching needs a server with a token.")


Obstacle = Annotated[str | None, Depends(_obstacle)]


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


@router.get("/contents")
def list_contents(service: Shared, obstacle: Obstacle) -> dict[str, Any]:
    """The tables with their measures, columns and terms, and the words that have been taught."""
    asker, teacher = service.asker, service.teacher
    taught = [{"phrase": each.phrase, "means": each.in_words(asker.domain)} for each in teacher.definitions]
    return {
        "topics": list(map(asdict, asker.topics)),
        "teaching": None if obstacle else {"file": str(teacher.path), "taught": taught},
    }


@router.post("/complete")
def complete(service: Shared, begun: Text) -> dict[str, Any]:
    """Ways to finish the name that a question ends in. It is a POST so that no proxy logs the question."""
    return {"completions": list(map(asdict, service.asker.phrasebook.completions(begun.text)))}


@router.post("/search")
def search(service: Shared, wanted: Text) -> dict[str, Any]:
    """The tables, columns, terms and values that hold these words, or are spelled much like them."""
    return {"entries": list(map(asdict, service.asker.phrasebook.search(wanted.text)))}


@router.post("/teach", status_code=204)
async def teach(visit: PerhapsWithin, obstacle: Obstacle, meaning: Teaching) -> Response:
    """Let a phrase mean a `column`, one `value` of it, or with neither the conversation's conditions."""
    teacher, phrase, column, value = visit.service.teacher, meaning.phrase, meaning.column, meaning.value
    if column is None:
        sessions = visit.service.sessions
        context, _ = await sessions.run(
            sessions.find(visit.key), lambda session: session.conversation.state.context, visit.seen
        )
        if context is None:
            raise Fault(400, "Give a column, or a conversation whose last answer has conditions.")
        return await _change(obstacle, lambda: teacher.teach_filter(phrase, context.frame))
    if value is None:
        return await _change(obstacle, lambda: teacher.teach_column(phrase, column))
    return await _change(obstacle, lambda: teacher.teach_value(phrase, column, value))


@router.post("/forget", status_code=204)
async def forget(service: Shared, obstacle: Obstacle, taught: TaughtPhrase) -> Response:
    """Undo the teaching of a phrase."""
    return await _change(obstacle, lambda: service.teacher.forget(taught.phrase))


async def _change(obstacle: str | None, change: Callable[[], object]) -> Response:
    if obstacle:
        raise Fault(403, obstacle)
    await run_in_threadpool(change)
    return Response(status_code=204)

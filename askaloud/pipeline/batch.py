"""Many questions: one JSON line out for each line in, in order."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from askaloud.errors import AskaloudError, InputError
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.records import Record, json_lines, read_text, read_today


@dataclass(frozen=True, slots=True)
class Settings:
    """All that a worker needs to make its own `Asker`."""

    domain: str = "flights"
    db: str | None = None
    engine: str | None = None


def answer_lines(path: Path, settings: Settings, jobs: int = 1) -> Iterator[str]:
    records = (record for _, record in json_lines(read_text(path)))
    answer = partial(_answer_line, settings, path.parent)
    if jobs == 1:
        yield from map(answer, records)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(answer, records, chunksize=4)


@cache
def _asker(settings: Settings) -> Asker:
    return Asker(settings.domain, settings.db, engine=settings.engine)


def _answer_line(settings: Settings, folder: Path, record: Record | InputError) -> str:
    asker = _asker(settings)
    try:
        if isinstance(record, InputError):
            raise record
        if isinstance(record.get("audio"), str):
            answer = asker.ask_audio(folder / record["audio"], read_today(record))
        elif isinstance(record.get("text"), str):
            answer = asker.ask(record["text"], read_today(record))
        else:
            raise InputError("The line has neither text nor audio.")
    except AskaloudError as error:
        answer = Answer("error", reason=str(error))
    return answer.to_line({"id": None if isinstance(record, InputError) else record.get("id")})

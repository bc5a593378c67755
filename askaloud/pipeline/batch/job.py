"""One record of a batch or a corpus, as a question that a worker can answer."""

from __future__ import annotations

import datetime as dt
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.records import Record, read_today
from askaloud.support.errors import InputError

LARGEST_PACKED = 100_000_000  # bytes: the longest recording allowed, in 96 kHz stereo floats


@dataclass(frozen=True, slots=True)
class Job:
    today: dt.date
    text: str | None = None
    audio: Path | bytes | None = None  # is asked in place of the text
    dialogue: str | None = None

    @classmethod
    def of(cls, record: Record, folder: Path, today: dt.date) -> Job:
        """An audio path starts at `folder`, and `today` serves if the record names no day."""
        given = {key: record[key] for key in ("text", "audio", "dialogue") if record.get(key) is not None}
        for key in given.keys() & {"text", "audio"}:
            if not isinstance(given[key], str):
                raise InputError(f"The line's {key} is not a string.")
        if "text" not in given and not given.get("audio"):
            raise InputError("The line has neither text nor audio.")
        return cls(
            read_today(record) or today,
            given.get("text"),
            folder.absolute() / given["audio"] if given.get("audio") else None,
            None if given.get("dialogue", "") == "" else json.dumps(given["dialogue"]),
        )

    def ask(self, asker: Asker, state: Any) -> tuple[Answer, Any]:
        """The answer, and the dialogue's state after it."""
        conversation = None if self.dialogue is None else asker.conversation(state)
        asked = conversation or asker
        if self.audio is None:
            answer = asked.ask(self.text or "", self.today)
        else:
            answer = asked.ask_audio(self.audio, self.today)
        return answer, conversation and conversation.state

    def packed(self) -> Job:
        """With the recording's bytes for its path. One that can't be read is the worker's to report."""
        try:
            path = self.audio
            if isinstance(path, Path) and path.is_file() and path.stat().st_size <= LARGEST_PACKED:
                return replace(self, audio=path.read_bytes())
        except OSError:
            pass
        return self

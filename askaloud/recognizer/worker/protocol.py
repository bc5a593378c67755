"""Messages on the worker's pipes: a line of JSON, then as many bytes of audio as it says."""

import json
from typing import IO, Any, TypeAlias

Message: TypeAlias = dict[str, Any]
Alternatives: TypeAlias = list[tuple[str, float]]  # words and their log score

OTHER_TALK = "<other>"  # begins the words of a sentence that was found without the domain's n-gram


def send(pipe: IO[bytes], message: Message, pcm: bytes = b"") -> None:
    pipe.write(json.dumps(message | {"bytes": len(pcm)}).encode() + b"\n" + pcm)
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[Message, bytes] | None:
    """The next message, or None once the other end has gone."""
    line = pipe.readline()
    if not line.endswith(b"\n"):
        return None
    message = json.loads(line)
    return message, pipe.read(message["bytes"])

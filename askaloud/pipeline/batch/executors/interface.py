"""What `--jobs` and `--cluster` have in common."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from askaloud.pipeline.asker import Asker
from askaloud.support.errors import AskaloudError

Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True, slots=True)
class AskerOptions:
    """All that a worker needs to make its own `Asker`."""

    domain: str | None = None
    db: str | None = field(default=None, repr=False)  # it may hold a password, and Dask logs failed tasks
    engine: str | None = None
    model: Path | None = None
    guess: bool = False

    def open(self) -> Asker:
        asker = Asker(self.domain, self.db, engine=self.engine, guess=self.guess, model=self.model)
        if asker.database:
            with asker.database.connect():  # a server that is down is one fault, not one for each question
                pass
        return asker


class Task(Protocol[Result]):
    """One question's work. It holds no state of its own, so any worker can do it, and do it again."""

    @property
    def dialogue(self) -> str | None:
        """Tasks that share one run in turn, each from the state that the last one left."""

    def run(self, asker: Asker, state: Any) -> tuple[Result, Any]:
        """The result, and the dialogue's next state."""

    def failed(self, reason: str) -> Result:
        """What stands in the result's place after a fault."""

    def packed(self) -> Self:
        """The same task with its recording inside, for a worker on another machine."""


# A task's result and its dialogue's state. Only workers look into the state, so it travels pickled.
Done = tuple[Any, bytes | None]


class Executor(Protocol):
    @property
    def width(self) -> int:
        """How many tasks may be under way at once."""

    def submit(self, key: int, task: Task[Any], state: bytes | None) -> None: ...

    def collect(self) -> tuple[int, Done | None]:
        """Wait for any one task to end. None means that its worker died."""

    def close(self) -> None: ...


def perform(asker: Asker, task: Task[Any], state: bytes | None) -> Done:
    """Do a task inside a worker. A fault becomes its result, and leaves the dialogue as it was."""
    try:
        result, after = task.run(asker, state and pickle.loads(state))
        return result, None if after is None else pickle.dumps(after)
    except Exception as error:
        return task.failed(reason_for(error)), state


def reason_for(error: Exception) -> str:
    if isinstance(error, AskaloudError):
        return str(error)
    return f"askaloud failed on this question, which is a bug: {error!r:.300}."

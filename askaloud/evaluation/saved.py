"""A saved run: JSON lines, the plan first and then one outcome for each case as it is done."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from askaloud.evaluation.outcome import Outcome
from askaloud.evaluation.plan import RunPlan
from askaloud.support.errors import AskaloudError, InputError
from askaloud.support.storage import cache_root, content_hash, replacing

FORMAT = 1  # of a saved run
_MARK = "askaloud_run"
_LOCK_SECONDS = 3  # the workers of a killed run hold its lock until they notice


@dataclass(frozen=True, slots=True)
class Run:
    plan: RunPlan
    outcomes: Sequence[Outcome]  # in the corpus's order

    @property
    def done(self) -> int:
        """How many cases a resumed run would not put again."""
        return sum(not outcome.unfinished for outcome in self.outcomes)


def is_run(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(64).startswith(f'{{"{_MARK}"'.encode())


def read_run(path: Path) -> Run:
    """A line that a kill or a full disk cut short counts as not done. Of two for a case, the later holds."""
    if not is_run(path):
        raise InputError(f"{path} is not a saved run. `askaloud bench CORPUS --save FILE` makes one.")
    outcomes = {}
    with path.open("rb") as file:
        try:
            header = json.loads(file.readline())
            if header[_MARK] != FORMAT:
                raise InputError(f"{path} has format {header[_MARK]}; this askaloud reads format {FORMAT}.")
            plan = RunPlan(**header["plan"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path} is damaged in its first line.") from None
        for line in file:
            try:
                outcome = Outcome.from_json(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError):
                continue
            outcomes[outcome.number] = outcome
    return Run(plan, [outcomes[number] for number in sorted(outcomes)])


def scratch_path(plan: RunPlan) -> Path:
    """Where a run without --save waits for the same command to be given again."""
    return _scratch_folder() / f"{content_hash(json.dumps(plan.digests))}.jsonl"


class Journal:
    """Appends to a saved run. `earlier` is what the file held already."""

    def __init__(self, path: Path, plan: RunPlan) -> None:
        self._path = path
        if not path.exists() or not path.stat().st_size:
            with self._writing(), replacing(path) as draft:
                draft.write_text(json.dumps({_MARK: FORMAT, "plan": asdict(plan)}) + "\n", encoding="utf-8")
        self.earlier = read_run(path)
        if other := plan.differences(self.earlier.plan):
            raise InputError(
                f"{path} holds a run that differs in: {'; '.join(other)}. Save elsewhere, or delete it."
            )
        with self._writing(), path.open("r+b") as file:
            file.seek(-1, os.SEEK_END)
            if file.read() != b"\n":
                file.seek(0)
                file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
                self.earlier = read_run(path)

    def add(self, outcome: Outcome) -> None:
        with self._writing(), self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(outcome)) + "\n")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AskaloudError(
                f"Can't write {self._path}: {error.strerror}. What was saved is safe; mend that, and the "
                "same command goes on from there."
            ) from None


@contextmanager
def open_journal(path: Path, plan: RunPlan) -> Iterator[Journal]:
    path = path.resolve()
    lock = FileLock(_scratch_folder() / f"{content_hash(os.fsencode(path))}.lock")
    try:
        lock.acquire(_LOCK_SECONDS)
    except Timeout:
        raise AskaloudError(f"Another askaloud is writing {path}.") from None
    try:
        yield Journal(path, plan)
    finally:
        lock.release()


def _scratch_folder() -> Path:
    (folder := cache_root() / f"runs-{FORMAT}").mkdir(exist_ok=True)
    return folder

"""A corpus: a JSONL or CSV manifest, a Kaldi data folder, or a folder of recordings."""

import datetime as dt
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from askaloud.pipeline.batch.job import Job
from askaloud.pipeline.records import BadRecord, Record, is_skipped, read_flag, read_records, read_text
from askaloud.recognizer.formats import AUDIO_SUFFIXES
from askaloud.support.errors import InputError

MANIFESTS = ("manifest.jsonl", "manifest.csv", "manifest.tsv")
# Other tools' names for our keys: NeMo, Common Voice, Hugging Face, SpeechBrain.
_OTHER_NAMES = {
    "text": ("question", "transcript", "transcription", "sentence"),
    "audio": ("audio_filepath", "path", "file", "file_name", "filename", "wav"),
    "speaker": ("voice", "speaker_id", "client_id"),
}
_KALDI_MARK = re.compile(r"\[\S*]|<\S*>")  # [noise], <unk>


@dataclass(frozen=True, slots=True)
class CorpusCase:
    id: str
    text: str | None = None
    audio: str | None = None  # an absolute path
    speaker: str = ""
    today: str | None = None
    dialogue: str | None = None
    sql: str | None = None
    slots: Mapping[str, Any] | None = None
    reject: bool = False
    loosely: bool = False  # its reference gives only part of what it asks
    problem: str | None = None  # why it can't be tried

    @property
    def has_reference(self) -> bool:
        return self.reject or self.sql is not None or self.slots is not None

    def question(self, today: dt.date) -> Job:
        day = dt.date.fromisoformat(self.today) if self.today else today
        return Job(day, self.text, Path(self.audio) if self.audio else None, self.dialogue)


def read_corpus(path: Path) -> list[CorpusCase]:
    """A line or file that can't be read becomes a case with a `problem`. Those marked skip are left out."""
    if not path.is_dir():
        records = _manifest(path)
    elif manifest := next((path / name for name in MANIFESTS if (path / name).is_file()), None):
        records = _manifest(manifest)
    else:
        records = _kaldi(path) if (path / "wav.scp").is_file() else _recordings(path)
    folder = path if path.is_dir() else path.parent
    cases = [case for name, record in records if (case := _case(name, record, folder))]
    if all(case.problem for case in cases):
        why = f" that can be used. The first, {cases[0].id}: {cases[0].problem}" if cases else "."
        raise InputError(f"{path} holds no questions or recordings{why}")
    return _with_unique_ids(cases)


def loosened(cases: Sequence[CorpusCase], pattern: str) -> list[CorpusCase]:
    """Mark `loosely` each case whose text has the regular expression."""
    try:
        fits = re.compile(pattern, re.IGNORECASE | re.DOTALL).search
    except re.error as error:
        raise InputError(f"--loosely needs a regular expression: {error}.") from None
    return [replace(case, loosely=True) if fits(case.text or "") else case for case in cases]


def _case(name: str, record: Record | BadRecord, folder: Path) -> CorpusCase | None:
    if isinstance(record, BadRecord):
        return CorpusCase(printable(name if record.id is None else record.id), problem=printable(record))
    record = {key: value for key, value in record.items() if value is not None and value != ""}
    for key, others in _OTHER_NAMES.items():
        if found := next((other for other in others if other in record), None):
            record.setdefault(key, record[found])
    if is_skipped(record):
        return None
    case = CorpusCase(printable(record.get("id", name)), speaker=printable(record.get("speaker", "")))
    try:
        question = Job.of(record, folder, dt.date.min)
        return replace(
            case,
            text=printable(question.text or "") or None,
            audio=str(question.audio) if question.audio else None,
            today=question.today.isoformat() if "today" in record else None,
            dialogue=question.dialogue,
            sql=str(record["sql"]) if "sql" in record else None,
            slots=_slots(record["slots"]) if "slots" in record else None,
            reject=read_flag(record, "reject"),
            loosely=read_flag(record, "loosely"),
        )
    except InputError as error:
        return replace(case, problem=printable(error))


def _slots(given: object) -> dict[str, Any]:
    try:
        slots = json.loads(given) if isinstance(given, str) else given
        if isinstance(slots, dict) and json.dumps(slots, allow_nan=False):
            return slots
    except (ValueError, RecursionError):
        pass
    raise InputError('The slots are not a JSON object, such as {"size": "large"}.')


def printable(value: object) -> str:
    """On one line, with plain spaces, and without the bad bytes that a file's name may hold."""
    return " ".join(str(value).encode(errors="replace").decode().split())


def _manifest(path: Path) -> Iterator[tuple[str, Record | BadRecord]]:
    if path.suffix.lower() in AUDIO_SUFFIXES:
        raise InputError(f"{path} is one recording. Name the folder that holds it, or a manifest.")
    headings = ("text", "audio", *_OTHER_NAMES["text"], *_OTHER_NAMES["audio"])
    return ((f"line-{number}", record) for number, record in read_records(path, headings))


def _kaldi(folder: Path) -> Iterator[tuple[str, Record | BadRecord]]:
    if (folder / "segments").exists():
        raise InputError(f"{folder} has a segments file. Cut it into one recording for each question first.")
    recordings, texts, speakers = (_kaldi_table(folder / name) for name in ("wav.scp", "text", "utt2spk"))
    for name in recordings | texts:
        audio = recordings.get(name, "")
        if not audio:
            yield name, BadRecord(f"wav.scp names no recording for {name}.")
        elif audio.endswith("|"):
            yield name, BadRecord(f"wav.scp gives a command for {name}, and askaloud runs none. Give a path.")
        else:
            # Kaldi's own paths start at the recipe's folder, where one stands to run it.
            from_here = not _is_file(folder / audio) and _is_file(Path(audio))
            text = _KALDI_MARK.sub("", texts.get(name, ""))
            audio = str(Path(audio).absolute()) if from_here else audio
            yield name, {"audio": audio, "text": text, "speaker": speakers.get(name)}


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a name that is too long
        return False


def _kaldi_table(path: Path) -> dict[str, str]:
    table: dict[str, str] = {}
    for line in read_text(path).split("\n") if path.is_file() else ():
        if line.strip():
            name, *rest = line.split(maxsplit=1)
            if name in table:
                raise InputError(f"{path} names {name} twice.")
            table[name] = "".join(rest).strip()
    return table


def _recordings(folder: Path) -> Iterator[tuple[str, Record | BadRecord]]:
    """A recording's transcript is the .txt file of the same name, and its speaker is its subfolder."""
    found = (path.relative_to(folder) for path in folder.rglob("*"))
    files = sorted(path for path in found if not any(part.startswith(".") for part in path.parts))
    texts = {str(path.with_suffix("")).lower(): path for path in files if path.suffix.lower() == ".txt"}
    for path in (path for path in files if path.suffix.lower() in AUDIO_SUFFIXES):
        name = path.with_suffix("").as_posix()
        beside = texts.get(str(path.with_suffix("")).lower()) or texts.get(str(path).lower())
        try:
            text = read_text(folder / beside) if beside else None
            yield name, {"audio": str(path), "text": text, "speaker": path.parts[0] if path.parts[1:] else ""}
        except InputError as error:
            yield name, BadRecord(str(error))


def _with_unique_ids(cases: Sequence[CorpusCase]) -> list[CorpusCase]:
    """Runs are resumed and compared by id, so a second "a" becomes "a#2"."""
    taken, uses, unique = {case.id for case in cases}, Counter[str](), []
    for case in cases:
        uses[case.id] += 1
        while uses[case.id] > 1 and f"{case.id}#{uses[case.id]}" in taken:
            uses[case.id] += 1
        unique.append(case if uses[case.id] == 1 else replace(case, id=f"{case.id}#{uses[case.id]}"))
    return unique

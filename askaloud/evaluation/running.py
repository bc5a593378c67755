"""Running a corpus: planning, resuming, and handing the cases that remain to an executor."""

from __future__ import annotations

import datetime as dt
import json
import shutil
import sys
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from tqdm import tqdm

from askaloud.evaluation import folds
from askaloud.evaluation.acoustics import LONGEST_NOISE, LONGEST_ROOM, read_sound
from askaloud.evaluation.corpus import CorpusCase, loosened, printable, read_corpus
from askaloud.evaluation.exam import Exam
from askaloud.evaluation.outcome import Outcome
from askaloud.evaluation.plan import RunPlan
from askaloud.evaluation.saved import Run, open_journal, read_run, scratch_path
from askaloud.evaluation.synthesis import SYNTHETIC, spoken_cases
from askaloud.pipeline.batch.executors import open_executor
from askaloud.pipeline.batch.executors.interface import AskerOptions
from askaloud.pipeline.batch.executors.schedule import run_in_order
from askaloud.pipeline.batch.fingerprint import file_digest, fingerprint
from askaloud.pipeline.opening import open_domain
from askaloud.recognizer.engine import find_engine
from askaloud.support.errors import InputError
from askaloud.support.storage import content_hash

_SECONDS_BETWEEN_LOG_LINES = 15  # in a file each is a new line, where a terminal overwrites one


@dataclass(frozen=True, slots=True)
class Experiment:
    corpus: Path
    settings: AskerOptions
    typed: bool = False  # put the transcripts
    spoken: bool = True  # put the recordings; a corpus with none is typed
    noise: Path | None = None
    snrs: Sequence[float] = ()
    room: Path | None = None
    voices: Sequence[str] = ()  # with any, a case that has only a transcript is spoken
    folds: str = ""  # a number, or "speaker"
    examples: Sequence[Path] = ()  # more training files for the folds
    loosely: str = ""  # a pattern for the questions to mark so
    today: dt.date | None = None
    jobs: int = 1
    cluster: str | None = None


def run_experiment(experiment: Experiment, save: Path | None = None) -> tuple[Run, Path]:
    """Do what the saved run still lacks, and give it with its path. Without `save`, that is in the cache."""
    cases = _cases(experiment)
    digests = [file_digest(Path(case.audio)) if case.audio and experiment.spoken else "" for case in cases]
    plan = _plan(experiment, cases, digests)
    groups = folds.split(cases, plan.folds) if plan.folds else [list(range(len(cases)))]
    path = save or scratch_path(plan)
    with open_journal(path, plan) as journal:
        plan = journal.earlier.plan  # its "today" holds past midnight
        done = {outcome.number for outcome in journal.earlier.outcomes if not outcome.unfinished}
        if done:
            print(f"Resuming: {len(done):,} of {len(cases):,} cases are done.", file=sys.stderr)
        exams = [Exam.of(n, case, digests[n], plan) for n, case in enumerate(cases)]
        with (
            _progress(len(cases), len(done)) as bar,
            closing(_sit(exams, groups, done, experiment, path)) as sat,
        ):
            for outcome in sat:
                if outcome.number not in done:
                    journal.add(outcome)
                    bar.update()
        return read_run(path), path


def _cases(experiment: Experiment) -> list[CorpusCase]:
    cases = read_corpus(experiment.corpus)
    if experiment.loosely:
        cases = loosened(cases, experiment.loosely)
    if experiment.voices:
        cases = spoken_cases(cases, experiment.voices)
    if experiment.typed:
        needed = ["text", "audio"] if experiment.spoken else ["text"]
        whole = [case for case in cases if all(getattr(case, name) for name in needed)]
        wanted = "both a transcript and a recording" if experiment.spoken else "a transcript"
        if not whole:
            raise InputError(
                f"No case in {experiment.corpus} has {wanted}. `askaloud bench` takes either, and --speak "
                "makes recordings from transcripts."
            )
        ids = {case.id for case in whole}
        # Leaving a turn out of a dialogue would change the meaning of the next.
        kept = [case for case in cases if case.id in ids or case.problem or case.dialogue]
        if len(kept) < len(cases):
            print(f"Left out {len(cases) - len(kept):,} cases that don't have {wanted}.", file=sys.stderr)
        return kept
    return cases


def _plan(experiment: Experiment, cases: Sequence[CorpusCase], audio_digests: Sequence[str]) -> RunPlan:
    settings, noise, room = experiment.settings, experiment.noise, experiment.room
    spoken = experiment.spoken and any(case.audio for case in cases)
    sounds = {"noise": ""}  # their digests
    for name, path, longest in (("noise", noise, LONGEST_NOISE), ("room", room, LONGEST_ROOM)):
        if path:
            if not spoken:
                raise InputError(f"--{name} needs recordings. --speak makes them from transcripts.")
            sounds[name] = file_digest(path)
            read_sound(str(path.absolute()), sounds[name], longest)
    with settings.open() as asker:
        plan = RunPlan(
            corpus=printable("/".join(experiment.corpus.resolve().parts[1:][-2:])),
            domain=asker.domain.folder.name,
            database=asker.database.url if asker.database else "",
            engine=find_engine(settings.engine, asker.domain.language).name if spoken else "",
            cases=len(cases),
            scored=any(case.has_reference for case in cases),
            today=(experiment.today or dt.date.today()).isoformat(),
            typed=experiment.typed or not spoken,
            spoken=spoken,
            noise=str(noise.absolute()) if noise else "",
            snrs=sorted(set(experiment.snrs), reverse=True),
            room=str(room.absolute()) if room else "",
            synthetic=any(case.speaker.startswith(SYNTHETIC) for case in cases),
            folds=experiment.folds,
        )
        digests = fingerprint(asker, settings.engine)
        training = [*sorted(asker.domain.folder.glob("*examples*")), asker.domain.folder / "templates.txt"]
    training = [*training, *experiment.examples] if plan.folds else []
    digests |= {
        "corpus": content_hash(*(json.dumps(asdict(replace(case, audio=None))) for case in cases)),
        "recordings": content_hash(*audio_digests),
        "conditions": ", ".join(plan.conditions),
        **sounds,
        "folds or their examples": content_hash(plan.folds, *map(file_digest, training)),
        "--today": str(experiment.today),
    }
    return replace(plan, digests=digests)


def _sit(
    exams: Sequence[Exam],
    groups: Sequence[Sequence[int]],
    done: Collection[int],
    experiment: Experiment,
    path: Path,
) -> Generator[Outcome, None, None]:
    # A dialogue's state is not saved, so one that was cut short is put again from its first turn.
    cut_short = {exam.dialogue for exam in exams if exam.number not in done} - {None}
    left = [[exams[n] for n in group if n not in done or exams[n].dialogue in cut_short] for group in groups]
    if not any(left):
        return
    if not experiment.folds:
        yield from _execute(left[0], experiment.settings, experiment)
        return
    settings = experiment.settings
    # The folds' models lie beside the saved run, which a cluster's workers must be able to read.
    scratch = path.absolute().with_name(f".{path.name}.folds")
    scratch.mkdir(exist_ok=True)  # a kill may have left it
    try:
        cases, domain = [exam.case for exam in exams], open_domain(settings.domain, settings.db)
        trainer = folds.FoldTrainer(cases, domain, settings.db, experiment.examples, scratch)
        for fold, (group, remaining) in enumerate(zip(groups, left, strict=True), 1):
            if remaining:
                tqdm.write(f"Training for fold {fold} of {len(groups)}.", sys.stderr)
                model = trainer.train(group, experiment.jobs)
                yield from _execute(remaining, replace(settings, model=model), experiment)
    finally:
        shutil.rmtree(scratch)


def _execute(exams: Sequence[Exam], settings: AskerOptions, experiment: Experiment) -> Iterator[Outcome]:
    with closing(open_executor(settings, experiment.jobs, experiment.cluster)) as executor:
        yield from run_in_order(exams, executor)


def _progress(total: int, done: int) -> tqdm:
    """A bar on a terminal, and now and then a line in a log."""
    tqdm.monitor_interval = 0  # its thread would not be safe to fork from
    pause = 0.1 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOG_LINES
    return tqdm(
        total=total, initial=done, unit="case", leave=False, miniters=1, mininterval=pause, delay=pause
    )

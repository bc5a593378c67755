"""`askaloud bench`: how well, and how fast, a domain does on a corpus."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from askaloud.commands.batch import add_worker_options
from askaloud.commands.options import add_today_option
from askaloud.support.errors import InputError
from askaloud.support.extras import require_extra
from askaloud.support.storage import replacing

if TYPE_CHECKING:
    from askaloud.evaluation.saved import Run
    from askaloud.evaluation.tables import ReportTable

CORPUS_HELP = "a JSONL or CSV manifest, a Kaldi folder, a folder of recordings, or a saved run"
MOST_LISTED = 10  # rows of one table, so that the summary fits on a screen
VOICES = "rms,slt,awb,kal16"  # those of Flite that say any text at 16 kHz
# What a run was made with can't be changed afterwards.
RUN_OPTIONS = ("noise", "room", "speak", "voices", "folds", "save", "db", "engine", "today", "loosely")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, nargs="?", help=f"{CORPUS_HELP} (default: the domain's own)")
    parser.add_argument("--typed", action="store_true", help="put the transcripts, not the recordings")
    add_run_options(parser)


def add_run_options(parser: ArgumentParser) -> None:
    add_worker_options(parser)
    add_today_option(parser)
    group = parser.add_argument_group("experiments")
    group.add_argument("--speak", action="store_true", help="synthesise each question that has no recording")
    group.add_argument(
        "--voices", metavar="NAME,FILE.onnx", help=f"Flite's or Piper's, for --speak (default: {VOICES})"
    )
    group.add_argument("--room", type=Path, metavar="FILE", help="a room's impulse response to speak through")
    group.add_argument("--noise", type=Path, metavar="FILE", help="a recording of noise to mix in")
    group.add_argument("--snr", type=_ratios, default=(), metavar="DB,DB", help="signal-to-noise ratios")
    group.add_argument(
        "--folds", type=_folds, default="", metavar="K|speaker", help="cross-validate, retraining"
    )
    group.add_argument(
        "--examples",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="more training for the folds",
    )
    group.add_argument(
        "--loosely",
        default="",
        metavar="PATTERN",
        help="questions whose references give only part of what they ask",
    )
    group = parser.add_argument_group("output")
    group.add_argument("--save", type=Path, metavar="RUN.jsonl", help="keep the run, to resume or compare it")
    group.add_argument("--report", type=Path, metavar="FILE.html", help="one page with plots and failures")
    group.add_argument("--json", type=Path, metavar="FILE", help="every figure, and a record for each trial")
    group.add_argument("--csv", type=Path, metavar="FILE", help="a row for each trial")
    group.add_argument("--trn", type=Path, metavar="FOLDER", help="NIST trn files, for sclite")


def run(arguments: Namespace) -> int:
    if arguments.typed:
        refuse_options(arguments, "--typed", ("speak",))
    return run_corpus(arguments, arguments.corpus, typed=arguments.typed, spoken=not arguments.typed)


def run_corpus(arguments: Namespace, corpus: Path | None, *, typed: bool, spoken: bool) -> int:
    corpus = corpus or _own_corpus(arguments.domain, arguments.db)
    check_options(arguments, [corpus])
    from askaloud.evaluation.running import Experiment, run_experiment
    from askaloud.evaluation.saved import is_run, read_run
    from askaloud.pipeline.batch.executors.interface import AskerOptions

    if is_run(corpus):
        refuse_options(arguments, "a saved run", RUN_OPTIONS)
        _present(read_run(corpus), arguments)
        return 0
    experiment = Experiment(
        corpus,
        AskerOptions(arguments.domain, arguments.db, arguments.engine),
        typed=typed,
        spoken=spoken,
        snrs=arguments.snr,
        voices=(arguments.voices or VOICES).split(",") if arguments.speak else (),
        **{
            name: getattr(arguments, name)
            for name in ("noise", "room", "folds", "examples", "loosely", "today", "jobs", "cluster")
        },
    )
    finished, path = run_experiment(experiment, arguments.save)
    _present(finished, arguments)
    if not arguments.save:  # it was kept only in case of a kill
        path.unlink(missing_ok=True)
    return 0


def check_options(arguments: Namespace, inputs: list[Path]) -> None:
    """Whatever would spoil a long run at its end is found before it starts."""
    require_extra("bench", "jiwer", *(("jinja2", "matplotlib") if arguments.report else ()))
    if bool(arguments.noise) != bool(arguments.snr):
        raise InputError("--noise and --snr go together: --noise FILE --snr 6,12,18")
    if arguments.voices and not arguments.speak:
        raise InputError("--voices is for --speak.")
    if arguments.examples and not arguments.folds:
        raise InputError("--examples is for the models that --folds trains.")
    taken = {
        path.resolve() for path in (*inputs, *arguments.examples, arguments.noise, arguments.room) if path
    }
    for option in ("save", "report", "json", "csv", "trn"):
        if path := getattr(arguments, option):
            if path.resolve() in taken or (option != "trn" and _is_precious(path, option)):
                raise InputError(
                    f"--{option} {path} would overwrite an input, a database, a saved run or another output."
                )
            if not path.parent.is_dir():
                raise InputError(f"--{option} {path}: there is no folder {path.parent}.")
            if path.exists() and path.is_dir() != (option == "trn"):
                raise InputError(
                    f"--{option} needs a {'folder' if option == 'trn' else 'file'}, and {path} is none."
                )
            taken.add(path.resolve())


def refuse_options(arguments: Namespace, what: str, options: tuple[str, ...]) -> None:
    if given := next((option for option in options if getattr(arguments, option)), None):
        raise InputError(f"--{given} does not apply to {what}.")


def write(path: Path, text: str) -> None:
    try:
        if path.exists() and not path.is_file():  # /dev/stdout can't be replaced
            path.write_bytes(text.encode(errors="replace"))
            return
        with replacing(path.resolve()) as draft:
            draft.write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from None


def show(table: ReportTable) -> None:
    from askaloud.commands.display import print_table

    print()
    print_table(table.headings, table.rows)


def _present(finished: Run, arguments: Namespace) -> None:
    from askaloud.evaluation import exports
    from askaloud.evaluation.figures import summarise
    from askaloud.evaluation.tables import ReportTable, describe_run, run_tables

    summary = summarise(finished)
    if arguments.json:
        write(arguments.json, exports.run_json(finished, summary))
    if arguments.csv:
        write(arguments.csv, exports.run_csv(finished))
    if arguments.trn:
        arguments.trn.mkdir(exist_ok=True)
        for name, text in exports.trn_files(finished).items():
            write(arguments.trn / name, text)
    if arguments.report:
        from askaloud.evaluation.report.page import run_page

        write(arguments.report, run_page(finished, summary))
    print(", ".join(describe_run(finished)))
    faults = {
        outcome.case.id: trial.reason or ""
        for outcome in finished.outcomes
        for trial in outcome.trials.values()
        if trial.status == "error"
    }
    for table in (*run_tables(summary).values(), ReportTable(["Error in", "Cause"], list(faults.items()))):
        if table.rows:
            show(ReportTable(table.headings, table.rows[:MOST_LISTED]))
        if len(table.rows) > MOST_LISTED:
            print(f"and {len(table.rows) - MOST_LISTED:,} more, which --json and --report give")


def _is_precious(path: Path, option: str) -> bool:
    from askaloud.evaluation.saved import is_run
    from askaloud.pipeline.records import is_binary

    return option != "save" and (is_run(path) or is_binary(path))


def _own_corpus(domain: str | None, db: str | None) -> Path:
    from askaloud.pipeline.opening import open_domain

    folder = open_domain(domain, db).folder / "corpus"
    if not folder.is_dir():
        raise InputError(f"Name a corpus: the domain {folder.parent.name} has none of its own.")
    return folder


def _ratios(text: str) -> tuple[float, ...]:
    try:
        ratios = tuple(float(f"{float(part):g}") for part in text.split(","))
    except ValueError:
        ratios = (math.nan,)
    if not all(-60 <= ratio <= 120 for ratio in ratios):
        raise ArgumentTypeError(f"'{text}' is not a list such as 6,12,18, from -60 to 120 decibels")
    return ratios


def _folds(text: str) -> str:
    if text not in ("", "speaker") and not (text.isdecimal() and int(text) > 1):
        raise ArgumentTypeError(f"'{text}' is neither a whole number above one nor 'speaker'")
    return text

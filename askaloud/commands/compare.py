"""`askaloud compare`: a corpus typed beside the same corpus spoken, or one saved run beside another."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from askaloud.commands import bench


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus", type=Path, nargs="?", help=f"{bench.CORPUS_HELP} (default: the domain's own)"
    )
    parser.add_argument("later", type=Path, nargs="?", help="a second saved run, to set against the first")
    bench.add_run_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.later is None:
        return bench.run_corpus(arguments, arguments.corpus, typed=True, spoken=True)
    bench.refuse_options(arguments, "two saved runs", (*bench.RUN_OPTIONS, "trn"))
    bench.check_options(arguments, [arguments.corpus, arguments.later])
    from askaloud.evaluation import exports
    from askaloud.evaluation.difference import compare_runs, paired
    from askaloud.evaluation.saved import read_run
    from askaloud.evaluation.tables import ReportTable, describe_difference, difference_table

    before, after = read_run(arguments.corpus), read_run(arguments.later)
    difference = compare_runs(before, after)
    if arguments.json:
        bench.write(arguments.json, exports.difference_json(difference))
    if arguments.csv:
        bench.write(arguments.csv, exports.difference_csv(before, after, difference))
    if arguments.report:
        from askaloud.evaluation.report.page import difference_page

        title = f"{arguments.corpus.name} to {arguments.later.name}"
        bench.write(arguments.report, difference_page(before, after, difference, title))
    print(", ".join(describe_difference(difference)))
    bench.show(difference_table(difference))
    pairs = paired(before, after)
    for condition, changes in difference.conditions.items():
        for kind, ids in changes.by_kind.items():
            rows = [
                [
                    name,
                    " to ".join(str(o.trials[condition].verdict) for o in pairs[name]),
                    pairs[name][1].case.text or "",
                ]
                for name in ids[: bench.MOST_LISTED]
            ]
            if rows:
                bench.show(
                    ReportTable([f"{kind.title()} in {condition}: {len(ids):,}", "Verdict", "Question"], rows)
                )
    return 0

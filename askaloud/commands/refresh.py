"""`askaloud refresh`: make the database's new rows askable."""

from argparse import ArgumentParser, Namespace

from askaloud.commands.options import add_database_option


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a domain folder")
    add_database_option(parser)


def run(arguments: Namespace) -> int:
    from askaloud.pipeline.names import refresh_names

    print(f"{len(refresh_names(arguments.folder, arguments.db)):,} names can be asked about.")
    return 0

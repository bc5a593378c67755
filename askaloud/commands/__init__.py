"""One module for each subcommand: `add_arguments(parser)` and `run(arguments) -> exit code`.

A module imports the pipeline inside `run`, so that `--help` stays instant.
"""

ANSWERED, REJECTED, ERROR = 0, 1, 2  # exit codes; as with grep, 1 is no result and 2 a fault

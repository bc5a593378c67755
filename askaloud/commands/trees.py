"""`askaloud trees`: look at the trees."""

from argparse import ArgumentParser, Namespace

from askaloud.commands.options import positive
from askaloud.support.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("forest", nargs="?", help="a forest's name; without it, the forests are listed")
    parser.add_argument("--domain", default="flights", metavar="NAME_OR_FOLDER", help="default: %(default)s")
    parser.add_argument("--tree", type=positive, metavar="N", help="only the forest's Nth tree")
    parser.add_argument("--dot", action="store_true", help="draw one tree: pipe this into `dot -Tsvg`")


def run(arguments: Namespace) -> int:
    from askaloud.core.domain import load_domain
    from askaloud.pipeline.model import LinkedModel, load_model

    model = load_model(load_domain(arguments.domain))
    forests = model.forests if isinstance(model, LinkedModel) else model.matcher.forests
    if arguments.forest is None:
        for name, forest in forests.items():
            print(f"{name}: {len(forest.trees)} trees, {len(forest.labels)} labels")
        return 0
    if arguments.forest not in forests:
        raise InputError(f"There is no forest '{arguments.forest}'. `askaloud trees` lists them.")
    forest = forests[arguments.forest]
    if not arguments.tree and not arguments.dot:
        print(forest.to_text())
        return 0
    if (arguments.tree or 1) > len(forest.trees):
        raise InputError(f"The forest '{arguments.forest}' has {len(forest.trees)} trees.")
    tree = forest.trees[(arguments.tree or 1) - 1]
    print(tree.to_dot() if arguments.dot else tree.to_text())
    return 0

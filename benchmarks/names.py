"""How the parser's cost grows with the number of names and with the length of a question.

    python benchmarks/names.py [--names 320000]

Every question is new to the parser, so its memory of earlier words does not flatter it.
"""

import argparse
import datetime as dt
import gc
import os
import random
import resource
import tempfile
import time
from pathlib import Path

from askaloud.parser import Parser, save_names
from askaloud.parser.sentence import Name

SYLLABLES = [a + b + c for a in "bcdfghklmnprstvz" for b in "aeiou" for c in ("", "n", "r", "l")]
QUESTIONS = 100
TODAY = dt.date(2024, 3, 13)


def invented(count: int) -> list[str]:
    chance = random.Random(0)
    words = ("".join(chance.choices(SYLLABLES, k=4)).title() for _ in range(2 * count))
    return [next(words) + (f" {next(words)}" if index % 2 else "") for index in range(count)]


def timed(work):
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def question_cost(path: Path, names: list[str], slip: bool) -> float:
    """Seconds for each question: the best of several rounds, each with a new parser."""
    typed = [name[:3] + name[4:] if slip else name for name in names]
    questions = [f"show me all orders from {name} after 5:30pm on March 5th under $300" for name in typed]
    costs = []
    for _ in range(5):
        parser = Parser(path)
        parser.parse(questions[0], TODAY)
        gc.collect()  # the first collection walks the names once; it belongs to opening them
        sentences, cost = timed(lambda parser=parser: [parser.parse(text, TODAY) for text in questions[1:]])
        costs.append(cost / len(sentences))
    found = sum(
        any(m.label == "name" for token in sentence for m in token.meanings) for sentence in sentences
    )
    print(f"  {'slipped' if slip else 'exact':8}{min(costs) * 1e3:.3f} ms, {found} of {len(sentences)} found")
    return min(costs)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--names", type=int, default=320_000)
    sizes, costs = (QUESTIONS, options.parse_args().names), []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ASKALOUD_CACHE"] = scratch
        path = Path(scratch, "names.json")
        parser, cold = timed(lambda: Parser([]))
        print(f"grammars compile in {cold:.2f} s")
        for size in sizes:
            names = invented(size)
            save_names((Name(name, "name", name) for name in names), path)
            build, start = (timed(lambda: Parser(path))[1] for _ in range(2))
            print(f"{size} names: build {build:.2f} s, open {start * 1e3:.0f} ms")
            costs.append([question_cost(path, names[:: size // QUESTIONS], slip) for slip in (False, True)])
    print(
        "many names / few: exact {:.2f}, with a slip {:.2f}".format(
            *(b / a for a, b in zip(*costs, strict=True))
        )
    )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for unit in ("from here to there at 5 pm on the 3rd ", "one ", "x ", "a m ", "1/", "may 5 - "):
        short, long = (timed(lambda text=unit * n: parser.parse(text, TODAY))[1] for n in (500, 5000))
        print(f"ten times the length of {unit!r}: {long / short:.1f} times the time")


if __name__ == "__main__":
    main()

"""Measure NL and SLS on a corpus, and write them beside CHANEL's figures in docs/figures.md.

python benchmarks/chanel.py CORPUS [options of `askaloud compare`]
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from askaloud.cli import main

PAGE = Path(__file__).parents[1] / "docs/figures.md"
TABLE = re.compile(r"^\| *\| askaloud.*\n(?:\|.*\n)+", re.MULTILINE)
# From the counts in Kuhn's figures 9.6 to 9.9 and section 9.3.
CHANEL = ["427", "69.8 / 10.3 / 19.9", "58.3 / 15.2 / 26.5", "40.5", "56.9", "13.5", "63 / 14", "0.80"]
MEASURES = [
    "Questions",
    "NL right / wrong / no answer, %",
    "SLS right / wrong / no answer, %",
    "NL weighted error",
    "SLS weighted error",
    "Word error, %",
    "Malign / benign recognition errors",
    "Robustness",
]


def cells(figures):
    both = [figures["conditions"][name]["answers"] for name in ("NL", "SLS")]
    contrast = figures["contrasts"]["SLS"]
    return [
        str(both[0]["cases"]),
        *(f"{each['right']} / {each['wrong']} / {each['no_answer'] + each['error']:.1f}" for each in both),
        *(str(each["weighted_error"]) for each in both),
        f"{figures['conditions']['SLS']['words']['word_error']:.1f}",
        f"{contrast['malign']} / {contrast['benign']}",
        "-" if contrast["robustness"] is None else f"{contrast['robustness']:.2f}",
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "figures.json")
        if code := main(["compare", *sys.argv[1:], "--json", str(path)]):
            sys.exit(code)
        rows = zip(MEASURES, cells(json.loads(path.read_text())), CHANEL, strict=True)
    header = [("", "askaloud, synthetic speech", "CHANEL, November 1992"), ("---",) * 3]
    table = "".join(f"| {' | '.join(row)} |\n" for row in (*header, *rows))
    page, found = TABLE.subn(table, PAGE.read_text(encoding="utf-8"))
    if found != 1:
        sys.exit(f"{PAGE} should have one table headed 'askaloud', and has {found}.")
    PAGE.write_text(page, encoding="utf-8")

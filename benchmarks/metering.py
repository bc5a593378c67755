"""Measuring CPU time at a usual size and at ten times that. Linux only."""

import json
import statistics
import subprocess
import sys
import time
from functools import partial

SCALES = (1, 10)
# A child's peak memory starts at its parent's, so a small process stands between us and the command.
METER = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def python(*arguments, typed=""):
    """The CPU seconds of a process and its workers, and the peak megabytes of the largest."""
    words = [sys.executable, "-c", METER, *map(str, arguments)]
    done = subprocess.run(words, input=typed, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return tuple(map(float, done.stdout.split()))


command = partial(python, "-m", "askaloud")


def median(work, before=lambda: None, times=7):
    """The CPU seconds that this process spends on `work`. It is prepared for each time by `before`."""
    seconds = []
    for _ in range(times):
        before()
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return (statistics.median(seconds),)


def compare(title, costs):
    """A line for a usual size and ten times that. A cost is seconds, and perhaps megabytes."""
    (small, *small_memory), (large, *large_memory) = costs
    memory = "".join(f"{a:6.0f} ->{b:4.0f} MB" for a, b in zip(small_memory, large_memory, strict=True))
    print(f"{title:46}{1000 * small:9.1f} ->{1000 * large:9.1f} ms{large / small:6.1f} x{memory}", flush=True)


def compare_all(costs_at):
    """`costs_at(scale)` gives each title with its cost."""
    usual, tenfold = (dict(costs_at(scale)) for scale in SCALES)
    for title, cost in usual.items():
        compare(title, (cost, tenfold[title]))


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path

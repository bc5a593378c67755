"""What the page's requests cost, over HTTP, on a small database and on one of 60 tables.

python benchmarks/page.py [--names 300000]
"""

import argparse
import re
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import httpx

from askaloud import Asker
from askaloud.core.domain import load_domain
from askaloud.parser.sentence import Name
from askaloud.pipeline.replies.phrasebook import Phrasebook
from askaloud.training.creating import init
from askaloud.web.app import bind, create_app, make_server
from askaloud.web.guard import Access
from askaloud.web.limits import Limits
from askaloud.web.service import Service

REPEATS = 15
THINGS = tuple(
    re.findall(
        r"\w+",
        """anchor anvil apron barrel basket bell blanket boiler bolt bottle bracket brush bucket cable candle
        carpet chain chisel clamp crate curtain cushion drill drum engine fence filter funnel gasket glove
        hammer helmet hinge hose kettle ladder lamp lever magnet mirror needle nozzle paddle pedal pillow
        pipe piston pulley pump rope saddle shovel sieve spanner tile trolley valve wheel whistle wrench""",
    )
)
TOWNS, COLOURS = ("Harrowmere", "Millbeck", "Oxcombe", "Stokewell"), ("red", "green", "blue")
TOKEN = "a-token-for-this-benchmark"


def small(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "trades/equipment_hire/database.sql").read_text())


def wide(path: Path) -> None:
    """60 tables of 8 columns and 1,000 rows. Each refers to one before it. Each row has a name."""
    with closing(sqlite3.connect(path)) as database, database:
        for number, thing in enumerate(THINGS):
            parent = THINGS[number // 3]
            database.execute(f"""
                CREATE TABLE {thing} (id INTEGER PRIMARY KEY, name TEXT,
                    {parent}_id INTEGER REFERENCES {parent}, weight REAL, price REAL, city TEXT,
                    colour TEXT, made DATE)
            """)
            rows = (
                (
                    n,
                    f"{thing.title()} {n}",
                    n % 900 + 1,
                    n / 4,
                    n % 70 + 0.5,
                    TOWNS[n % 4],
                    COLOURS[n % 3],
                    2459000 + n,
                )
                for n in range(1, 1001)
            )
            database.executemany(f"INSERT INTO {thing} VALUES (?, ?, ?, ?, ?, ?, ?, date(?))", rows)


# How to make each database, a question that gets bars, one with a slip in a name, and a column to teach.
DATABASES = {
    "9 tables": (small, "how many clients per city", "list the clients in Harowmeer", "Client.Balance"),
    "60 tables": (wide, "how many kettles per colour", "list the kettles in Harowmeer", "kettle.weight"),
}


@contextmanager
def serving(asker: Asker) -> Iterator[httpx.Client]:
    with bind(Access(), 0) as listener:
        server = make_server(create_app(Service(asker, Limits(), None), Access(token=TOKEN)))
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/api/"
        with httpx.Client(
            base_url=address, headers={"authorization": f"Bearer {TOKEN}"}, timeout=60, trust_env=False
        ) as client:
            client.event_hooks["response"] = [httpx.Response.raise_for_status]
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


def cost(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> str:
    """CPU milliseconds of client and server together: the median, and the first time if that is dearer."""
    times = []
    for _ in range(REPEATS):
        before()
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    usual = statistics.median(times)
    return f"{usual:.1f}" + f" (first {times[0]:.0f})" * (times[0] > 3 * usual)


def costs(client: httpx.Client, grouped: str, slip: str, column: str) -> dict[str, str]:
    key = client.post("conversations").json()["id"]

    def ask(text: str) -> httpx.Response:
        client.post(f"conversations/{key}/reset")
        return client.post("ask", params={"conversation": key, "raw": 0}, json={"text": text})

    def ask_for_bars() -> None:
        reply = ask(grouped).json()
        if reply["options"]:
            reply = client.post(f"conversations/{key}/choose", json={"option": 0}).json()
        assert reply["chart"]["kind"] == "bar", reply["summary"]

    def teach_and_forget() -> None:
        client.post("teach", json={"phrase": "heft", "column": column})
        client.post("forget", json={"phrase": "heft"})

    return {
        "an empty request": cost(lambda: client.post(f"conversations/{key}/reset")),
        "contents": cost(lambda: client.get("contents")),
        "complete": cost(lambda: client.post("complete", json={"text": slip[:-4]})),
        "search, with a slip": cost(lambda: client.post("search", json={"text": slip.split()[-1]})),
        "ask, with marks and a chart": cost(lambda: client.post("ask?raw=0", json={"text": grouped})),
        "ask, refused with near matches": cost(lambda: client.post("ask?raw=0", json={"text": slip})),
        "open a bar": cost(lambda: client.post(f"conversations/{key}/open", json={"row": 0}), ask_for_bars),
        "catch up": cost(lambda: client.get(f"conversations/{key}")),
        "explanation": cost(lambda: client.get(f"conversations/{key}/explanation"), ask_for_bars),
        "teach, then forget": cost(teach_and_forget),
    }


def long_list(count: int) -> None:
    """Completion and near matches in a list of invented names."""
    random = Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
    phrases = (" ".join("".join(random.choices(syllables, k=3)) for _ in range(2)) for _ in range(count))
    names = [Name(phrase, "city", phrase) for phrase in phrases]
    start = time.process_time()
    phrasebook = Phrasebook(load_domain("flights"), (), names)
    print(f"{count:,} names: indexed in {time.process_time() - start:.1f} s;", end=" ")
    print(f"complete {cost(lambda: phrasebook.completions('flights to kal'))} ms;", end=" ")
    print(f"search with a slip {cost(lambda: phrasebook.search('kalomx'))} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", type=int, default=300_000)
    arguments = parser.parse_args()
    for title, (make, grouped, slip, column) in DATABASES.items():
        with tempfile.TemporaryDirectory() as folder:
            make(path := Path(folder, "data.sqlite"))
            with (
                Asker(init(Path(folder, "domain"), str(path)).domain.folder) as asker,
                serving(asker) as client,
            ):
                print(f"{title}, CPU ms")
                for name, text in costs(client, grouped, slip, column).items():
                    print(f"  {name:32}{text}")
                print(f"  {'Asker.ask of the same question':32}{cost(lambda a=asker, q=grouped: a.ask(q))}")
    long_list(arguments.names)


if __name__ == "__main__":
    main()

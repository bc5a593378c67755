"""The parts of speed.py that use a database which askaloud has not seen: the shop of shop.py."""

import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import httpx
import shop
from metering import command, compare_all, median, write_lines

from askaloud import Asker, init
from askaloud.web.app import bind, create_app, make_server
from askaloud.web.guard import Access
from askaloud.web.limits import Limits
from askaloud.web.service import Service

GROUPED = "how many customers per city"
LISTED = "list all orders"
NARROWED, FOLLOW_UP = "customers in Millbeck", "only those with a balance over 900"
DOUBTFUL = "list the seaside customers in Millbeck"  # it is offered without the word that means nothing
SLIP = "list the customers in Harowmeer"
TOKEN = "a-token-for-this-benchmark"


def made(make, setting, scale):
    return make(Path(tempfile.mkdtemp(dir=setting.scratch)), scale)


def sources(setting):
    """From the start of the command, so each includes the survey."""

    def costs(scale):
        for name, make in shop.FORMATS.items():
            yield f"ask --db, {name}", command("ask", GROUPED, "--db", made(make, setting, scale))

    compare_all(costs)


def terminal(setting):
    def costs(scale):
        database = ("--db", made(shop.as_sqlite, setting, scale))
        command("ask", GROUPED, *database)  # indexes the names
        yield "ask --db, again", command("ask", GROUPED, *database)
        yield "ask --explain", command("ask", GROUPED, "--explain", *database)
        yield "ask --json, every order", command("ask", LISTED, "--json", *database)
        turns = (NARROWED, FOLLOW_UP, DOUBTFUL, "yes", SLIP, GROUPED, "/open 1", "/more", "/undo", "help")
        yield "chat, ten turns", command("chat", *database, typed="\n".join(turns))
        texts = enumerate(islice(cycle((NARROWED, FOLLOW_UP)), 20 * scale))
        lines = ({"id": n, "text": text, "dialogue": n // 2} for n, text in texts)
        path = write_lines(setting.scratch / "turns.jsonl", lines)
        yield "batch, 20 -> 200 turns", command("batch", path, *database)

    compare_all(costs)


def folders(setting):
    def costs(scale):
        database = made(shop.as_sqlite, setting, scale)
        folder = database.with_name("domain")
        yield "init", command("init", folder, "--db", database)
        yield "check", command("check", folder)
        yield "refresh", command("refresh", folder)
        yield "ask --domain, first", command("ask", GROUPED, "--domain", folder)
        yield "ask --domain, again", command("ask", GROUPED, "--domain", folder)

    def training_costs(scale):
        database = made(shop.as_sqlite, setting, 1)
        init(folder := database.with_name("domain"), str(database))
        sql = "SELECT name FROM customers WHERE balance > {}"
        examples = ({"text": f"who owes more than {n}", "sql": sql.format(n)} for n in range(20 * scale))
        write_lines(folder / "examples.jsonl", examples)
        yield "check, 20 -> 200 examples", command("check", folder)
        yield "train, 20 -> 200 examples", command("train", folder, "--folds", 0, "--jobs", 1)

    compare_all(costs)
    compare_all(training_costs)


def calls(setting):
    def costs(scale):
        database = made(shop.as_sqlite, setting, scale)
        yield "Asker(db=...)", median(lambda: Asker(db=database).close(), times=3)
        with Asker(db=database) as asker:
            talk = asker.conversation()

            def asked(text, status="answered"):
                talk.reset()
                answer = talk.ask(text)
                assert answer.status == status, answer.summary
                return answer

            yield "Asker.ask", median(lambda: asker.ask(GROUPED))
            yield "Asker.ask, every order", median(lambda: asker.ask(LISTED))
            yield "Asker.ask, asking back", median(lambda: asker.ask(DOUBTFUL))
            yield "Asker.explain", median(partial(asker.explain, asked(GROUPED)))
            yield "Asker.examples, once", median(lambda: asker.examples, times=1)
            yield (
                "Conversation.ask, a follow-up",
                median(lambda: talk.ask(FOLLOW_UP), partial(asked, NARROWED)),
            )
            yield "Conversation.choose", median(lambda: talk.choose(0), partial(asked, DOUBTFUL, "rejected"))
            yield "Conversation.open_line", median(lambda: talk.open_line(0), partial(asked, GROUPED))

    compare_all(costs)


@contextmanager
def serving(asker):
    """The server runs in this process, so a request's time is that of client and server together."""
    with bind(Access(), 0) as listener:
        server = make_server(create_app(Service(asker, Limits(), None), Access(token=TOKEN)))
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/api/"
        with httpx.Client(
            base_url=address, headers={"authorization": f"Bearer {TOKEN}"}, timeout=120, trust_env=False
        ) as client:
            client.event_hooks["response"] = [httpx.Response.raise_for_status]
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


def request_costs(client):
    key = client.post("conversations").json()["id"]

    def post(route, **body):
        return partial(client.post, route, params={"raw": 0, "conversation": key}, json=body)

    def within(route, **body):
        return post(f"conversations/{key}/{route}", **body)

    def after(text):
        return lambda: (within("reset")(), post("ask", text=text)())

    def get(route):
        return partial(client.get, f"conversations/{key}/{route}".rstrip("/"))

    teach, forget = post("teach", phrase="dues", column="customers.balance"), post("forget", phrase="dues")
    complete = post("complete", text="customers in Har")
    yield "HTTP, a request that does nothing", median(within("reset"))
    yield "contents", median(lambda: client.get("contents"))
    yield "complete, first", median(complete, times=1)
    yield "complete", median(complete)
    yield "search, with a slip", median(post("search", text="Harowmeer"))
    yield "ask, with marks and a chart", median(post("ask", text=GROUPED), within("reset"))
    yield "ask, refused with near matches", median(post("ask", text=SLIP), within("reset"))
    yield "ask, a follow-up", median(post("ask", text=FOLLOW_UP), after(NARROWED))
    yield "choose", median(within("choose", option=0), after(DOUBTFUL))
    yield "open", median(within("open", row=0), after(GROUPED))
    yield "explanation", median(get("explanation"), after(GROUPED))
    yield "ask, every order", median(post("ask", text=LISTED), within("reset"), 3)
    yield "sort", median(within("sort", column=1, descending=True), times=3)
    yield "page", median(within("page", offset=100))
    yield "catching up", median(get(""))
    yield "table.csv", median(get("table.csv"), times=3)
    yield "teach, then forget", median(lambda: (teach(), forget()), times=3)


def page(setting):
    def costs(scale):
        database = made(shop.as_sqlite, setting, scale)
        init(folder := database.with_name("domain"), str(database))
        with Asker(folder) as asker, serving(asker) as client:
            yield from request_costs(client)

    compare_all(costs)


PARTS = (sources, terminal, folders, calls, page)

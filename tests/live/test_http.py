import csv
import io
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from askaloud.support.errors import DatabaseError, InputError
from askaloud.web.guard import Access

TOKEN = "a-token-for-these-tests"


def begin(client):
    return client.post("/api/conversations").json()["id"]


def ask(client, text, conversation=None, **params):
    params |= {"conversation": conversation} if conversation else {}
    return client.post("/api/ask", params=params, json={"text": text})


def column(table, heading):
    return [row["cells"][table["headings"].index(heading)] for row in table["rows"]]


def test_a_typed_question_gives_the_keys_of_batch_and_a_table(serve, departures):
    client = serve()
    answer = ask(client, "Flights from Seattle to Denver").json()
    assert answer["status"] == "answered"
    assert column(answer["table"], "departure") == departures("SEA", "DEN")
    assert len(answer["rows"]) == answer["table"]["total"]
    dated = client.post("/api/ask", json={"text": "seattle to denver tomorrow", "today": "2030-01-01"})
    assert "Wednesday" in dated.json()["understood"]
    refusal = ask(client, "Flights from Seattle to Reykjavik")
    assert (refusal.status_code, refusal.json()["status"], refusal.json()["table"]) == (200, "rejected", None)


def test_every_example_is_answered_with_rows(serve):
    client = serve()
    examples = client.get("/api/domain").json()["examples"]
    assert examples and all(ask(client, example).json()["rows"] for example in examples)


def test_an_upload_is_heard_but_a_path_is_never_opened(serve, speak, wav, departures):
    client, path = serve(), wav(speak("flights from seattle to denver"))
    answer = client.post("/api/audio", content=path.read_bytes()).json()
    assert column(answer["table"], "departure") == departures("SEA", "DEN")
    assert client.post("/api/audio", content=str(path)).status_code == 400
    assert ask(client, str(path)).json()["engine"] is None


def test_conversations_do_not_mix(serve, departures):
    client = serve()
    first, second = begin(client), begin(client)
    ask(client, "flights from seattle to denver", first)
    ask(client, "flights from denver to miami", second)
    for key, route in ((first, ("SEA", "DEN")), (second, ("DEN", "MIA"))):
        table = ask(client, "only the morning ones", key).json()["table"]
        assert column(table, "departure") == departures(*route, latest=1200)
        undone = client.post(f"/api/conversations/{key}/undo").json()["table"]
        assert column(undone, "departure") == departures(*route)
    client.post(f"/api/conversations/{first}/reset")
    assert client.get(f"/api/conversations/{first}/table").status_code == 409
    client.delete(f"/api/conversations/{second}")
    assert ask(client, "only the morning ones", second).status_code == 404


def test_rows_are_counted_as_sorted(serve, departures):
    client = serve()
    key = begin(client)
    headings = ask(client, "flights from seattle to denver", key).json()["table"]["headings"]
    order = {"column": headings.index("departure"), "descending": True}
    client.post(f"/api/conversations/{key}/sort", json=order)
    table = ask(client, "tell me about the second one", key).json()["table"]
    assert column(table, "departure") == departures("SEA", "DEN")[-2:-1]


def test_a_client_that_missed_a_change_is_refused_and_catches_up(serve):
    client = serve()
    path = f"/api/conversations/{(key := begin(client))}"
    seen = ask(client, "flights on monday", key, raw=False).json()["version"]
    turned = client.post(f"{path}/page", params={"seen": seen}, json={"offset": 100})
    assert ask(client, "the second one", key, seen=seen).status_code == 412
    assert client.get(f"{path}/table.csv", params={"seen": seen}).status_code == 412
    ask(client, "flights to reykjavik", key, seen=turned.headers["conversation-version"])
    shown, refusal = client.get(path).json()["answers"]
    assert shown["table"] == turned.json() and shown["table"]["offset"] == 100
    assert [mark["text"] for mark in refusal["marks"] if mark["kind"] == "refused"] == ["reykjavik"]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("from san fr", ["from SAN FRANCISCO "]),
        ("from fran", ["from SAN FRANCISCO "]),
        ("flights to", []),
        ("", []),
    ],
)
def test_the_last_words_are_completed(serve, text, questions):
    response = serve().post("/api/complete", json={"text": text})
    assert [completion["question"] for completion in response.json()["completions"]][:1] == questions


def test_large_results_come_a_page_at_a_time_and_are_exported_whole(serve):
    client = serve()
    key = begin(client)
    answer = ask(client, "flights on monday", key, raw=False).json()
    total, sort = answer["table"]["total"], answer["table"]["headings"].index("number")
    assert total > 1000 and len(answer["table"]["rows"]) == 100 and answer["rows"] == []
    client.post(f"/api/conversations/{key}/sort", json={"column": sort, "descending": True})
    export = client.get(f"/api/conversations/{key}/table.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(export)))
    numbers = [row["number"] for row in rows]
    assert len(rows) == total and numbers == sorted(numbers, key=int, reverse=True)
    assert "'=1+1" in {row["airline"] for row in rows}
    page = client.get(f"/api/conversations/{key}/table", params={"offset": 300}).json()
    assert column(page, "number") == numbers[300:400]


@pytest.mark.parametrize(
    ("path", "request_", "code", "cause"),
    [
        ("/api/ask", {"json": {}}, 400, "text"),
        ("/api/ask", {"json": {"text": "hi", "today": "soon"}}, 400, "today"),
        ("/api/ask", {"content": "{", "headers": {"content-type": "application/json"}}, 400, "JSON"),
        ("/api/ask", {"json": {"text": "flights " * 300}}, 400, "limit is 2,000"),
        ("/api/ask", {"json": {"text": "x" * 70_000}}, 413, "64,000 bytes"),
        ("/api/audio", {"content": b""}, 400, "empty"),
        ("/api/audio", {"content": bytes(1001)}, 413, "1,000 bytes"),
        ("/api/audio", {"content": iter([bytes(600)] * 2)}, 413, "1,000 bytes"),
        ("/api/audio", {"files": {"audio": b"RIFF"}}, 415, "--data-binary"),
        ("/api/conversations/{key}/remove", {"json": {"chip": 3}}, 400, "chip"),
        ("/api/conversations/{key}/select", {"json": {"row": -1}}, 400, "row"),
        ("/api/conversations/{key}/open", {"json": {"row": 0}}, 400, "no row"),
        ("/api/complete", {"json": {"text": "x" * 2001}}, 400, "2000"),
        ("/api/conversations/unknown/undo", {}, 404, "ended"),
    ],
)
def test_bad_input_gets_a_line_that_names_the_cause(serve, path, request_, code, cause):
    client = serve(upload_bytes=1000)
    response = client.post(path.format(key=begin(client)), **request_)
    assert (response.status_code, response.json()["status"]) == (code, "error")
    assert cause in response.json()["reason"]


def test_broken_unicode_is_refused_and_explained(serve):
    client = serve()
    key, body = begin(client), rb'{"text": "flights to \ud83d\u0000"}'
    response = client.post(
        f"/api/ask?conversation={key}", content=body, headers={"content-type": "application/json"}
    )
    assert response.json()["status"] == "rejected"
    assert client.get(f"/api/conversations/{key}/explanation").json()["tags"][0]["text"] == "flights"


def test_a_stalled_upload_is_given_up(serve):
    client = serve(upload_seconds=0.1)
    with socket.create_connection(("127.0.0.1", client.base_url.port), 60) as connection:
        connection.sendall(b"POST /api/audio HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nRIFF")
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_only_an_idle_conversation_gives_way_to_a_new_one(serve):
    busy = serve(conversations=1)
    begin(busy)
    assert busy.post("/api/conversations").status_code == 429
    idle = serve(conversations=2, idle_seconds=0)
    first, second = begin(idle), begin(idle)
    ask(idle, "hello", first)
    begin(idle)
    assert [ask(idle, "hello", key).status_code for key in (first, second)] == [200, 404]


def test_the_oldest_rows_are_let_go_but_the_conversation_goes_on(serve):
    client = serve(kept_rows=20)
    keys = [begin(client), begin(client)]
    for key in keys:
        ask(client, "flights from seattle to denver", key)
    assert [client.get(f"/api/conversations/{key}/table").status_code for key in keys] == [409, 200]
    assert ask(client, "tell me about the second one", keys[0]).json()["status"] == "rejected"
    assert client.post(f"/api/conversations/{keys[0]}/remove", json={"chip": 1}).json()["rows"]


@pytest.mark.parametrize(("most", "code"), [(32, 200), (1, 429)])
def test_a_slow_request_stalls_no_other(serve, asker, monkeypatch, most, code):
    client, run = serve(requests=most), asker.database.run
    entered, release = threading.Event(), threading.Event()

    def slow_at_first(frame):
        if entered.is_set():
            return run(frame)
        entered.set()
        release.wait(60)
        raise DatabaseError("The database took too long.")

    monkeypatch.setattr(asker.database, "run", slow_at_first)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(ask, client, "flights from seattle to denver")
        assert entered.wait(60)
        assert ask(client, "flights from denver to miami").status_code == code
        assert not slow.done()
        release.set()
        assert (slow.result().status_code, slow.result().json()["reason"]) == (
            503,
            "The database took too long.",
        )


def test_host_and_origin_are_checked(serve):
    client = serve()
    port = client.base_url.port
    for headers, code in [
        ({"host": f"localhost:{port}", "origin": f"http://localhost:{port}"}, 200),
        ({"host": "[::1]"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"origin": "null"}, 403),
    ]:
        assert client.get("/api/domain", headers=headers).status_code == code, headers
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "settings",
    [{"host": "0.0.0.0"}, {"host": "::"}, {"host": ""}, {"names": ("a.example",)}, {"token": "short"}],
)
def test_no_access_for_others_without_a_good_token(settings):
    with pytest.raises(InputError, match="ASKALOUD_TOKEN"):
        Access(**settings)


def test_the_token_guards_all_but_the_page(serve):
    client = serve(Access(names=("ask.example",), token=TOKEN))
    assert [client.get(path).status_code for path in ("/", "/api/domain", "/api/openapi.json")] == [
        200,
        401,
        401,
    ]
    assert client.get("/api/domain", headers={"authorization": f"Bearer {TOKEN}x"}).status_code == 401
    client.headers["authorization"] = f"Bearer {TOKEN}"
    assert "/api/audio" in client.get("/api/openapi.json", headers={"host": "ask.example"}).json()["paths"]
    assert client.get("/api/domain", headers={"host": "other.example"}).status_code == 403

import json
from urllib.parse import urlencode

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from askaloud.web.guard import Access


def open_stream(client, query=None, **options):
    query = urlencode({"rate": 16_000} | (query or {}))
    return connect(f"ws://127.0.0.1:{client.base_url.port}/api/stream?{query}", proxy=None, **options)


def test_words_come_first_and_silence_brings_the_answer(serve, speak, departures):
    pcm = speak("flights from seattle to denver")
    with open_stream(serve()) as stream:
        for start, end in ((0, 48_000), (48_000, None)):
            stream.send(pcm[start:end])
        *words, ended, answer = map(json.loads, stream)
    assert [message["type"] for message in words] == ["words", "words"]
    assert (words[-1]["words"], ended) == ("flights from seattle to denver", {"type": "ended"})
    assert (answer["type"], len(answer["rows"])) == ("answer", len(departures("SEA", "DEN")))


def test_without_auto_only_the_client_ends_the_turn(serve, speak):
    with open_stream(serve(), {"auto": 0}) as stream:
        for message in (speak("flights from seattle"), speak("to denver", 0), "end"):
            stream.send(message)
        assert json.loads(list(stream)[-1])["transcript"] == "flights from seattle to denver"


def test_a_cancelled_turn_gets_no_answer(serve, speak):
    with open_stream(serve()) as stream:
        for message in (speak("flights from seattle to denver", 0), "cancel"):
            stream.send(message)
        assert [json.loads(message)["type"] for message in stream] == ["words"]


def test_a_client_that_drops_frees_its_place_and_changes_nothing(serve, speak, until, capfd):
    client = serve(streams=1)
    key = client.post("/api/conversations").json()["id"]
    with open_stream(client, {"conversation": key}) as stream:
        stream.send(speak("flights from seattle to denver", 0))
        assert json.loads(stream.recv())["type"] == "words"
        with open_stream(client) as another:
            assert json.loads(another.recv())["code"] == 429
        stream.close_socket()  # with no goodbye
    until(lambda: client.service.streams.taken == 0)
    assert client.get(f"/api/conversations/{key}/table").status_code == 409
    with open_stream(client) as stream:
        stream.send("end")
        assert json.loads(stream.recv())["reason"] == "I heard no speech."
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize(
    ("limits", "query", "message", "cause"),
    [
        ({}, {"rate": "fast"}, None, "rate"),
        ({}, {"rate": 12}, None, "sample rate"),
        ({}, {"conversation": "unknown"}, None, "ended"),
        ({}, {}, "hello", "binary"),
        ({}, {"rate": 8000}, bytes(900_000), "limit of 50 seconds"),
        ({"stream_gap_seconds": 0.05}, {}, None, "No audio"),
        ({"stream_seconds": 0}, {}, bytes(2), "stopped listening"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_and_limits_are_named(serve, limits, query, message, cause):
    with open_stream(serve(**limits), query) as stream:
        if message:
            stream.send(message)
        (reply,) = map(json.loads, stream)
    assert reply["type"] == "error" and cause in reply["reason"]


def test_origin_and_token_are_checked(serve):
    token = "a-token-for-these-tests"
    client, offered = serve(Access(token=token)), ["askaloud", f"token.{token}"]
    for options in ({}, {"subprotocols": offered, "origin": "http://other.example"}):
        with pytest.raises(InvalidStatus, match="403"), open_stream(client, **options):
            pass
    with open_stream(client, subprotocols=offered) as stream:
        assert stream.subprotocol == "askaloud"

"""Threads that share an Asker, from its first use on, get what each would get alone."""

import datetime as dt
import sys
from concurrent.futures import ThreadPoolExecutor

from askaloud import Asker

TODAY = dt.date(2027, 3, 1)
CITIES = ("Miami", "Seattle", "Denver", "Tampa")


def hold_a_conversation(asker, number):
    origin, destination = CITIES[number % 4], CITIES[(number + 1) % 4]
    talk = asker.conversation()
    answers = [
        talk.ask(f"list the flights going from {origin} to {destination} on March {number + 2}", TODAY),
        talk.ask(f"after {number % 8 + 1} pm", TODAY),
        talk.ask("how many are there", TODAY),
        asker.ask_audio(asker.domain.folder / f"corpus/q{number + 1:02}.ogg", TODAY),
    ]
    assert answers[2].slots["origin"] == origin.upper()
    return [(answer.to_line(), asker.explain(answer)) for answer in answers]


def test_conversations_in_threads_do_not_mix():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with Asker() as asker, ThreadPoolExecutor(6) as pool:
            together = list(pool.map(lambda number: hold_a_conversation(asker, number), range(6)))
    finally:
        sys.setswitchinterval(interval)
    with Asker() as asker:
        assert together == [hold_a_conversation(asker, number) for number in range(6)]

import datetime as dt

import pytest

WEDNESDAY = dt.date(2031, 4, 9)


@pytest.fixture
def talk(flights):
    """Says each turn to one conversation, and gives the last answer."""
    conversation = flights.conversation()

    def say(*turns):
        return [conversation.ask(turn, WEDNESDAY) for turn in turns][-1]

    say.conversation = conversation
    return say

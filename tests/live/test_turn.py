from concurrent.futures import wait
from itertools import groupby

import numpy as np
import pytest

from askaloud import Asker
from askaloud.pipeline.turn import LONGEST_TURN, MOST_REDRAFTED, Turn
from askaloud.support.errors import InputError

QUESTION = "show flights from seattle to denver"


def feed(turn, pcm, size=2560):
    """Stops where the engine says that the turn has ended."""
    seen = []
    for start in range(0, len(pcm), size):
        seen.append(turn.feed(pcm[start : start + size]))
        if seen[-1].ended:
            break
    return seen


def values(answer):
    return set(answer.slots.values())


def test_words_grow_and_the_answer_is_ready_when_the_turn_ends(asker, speak, monkeypatch):
    conversation = asker.conversation()
    before = conversation.state
    turn = Turn(asker, conversation, 16_000)
    seen = feed(turn, speak(QUESTION), size=2561)  # chunks that end in mid-sample
    assert seen[-1].ended and seen[-1].words == QUESTION
    assert len({progress.words for progress in seen}) > 3
    assert conversation.state is before

    monkeypatch.setattr(conversation, "ask_audio", lambda *_: pytest.fail("the draft was not used"))
    assert values(turn.finish()) == {"SEATTLE", "DENVER"}
    assert len(values(conversation.remove(1))) == 1


def test_words_after_a_pause_overrule_the_draft(asker, speak):
    turn = Turn(asker, asker.conversation(), 16_000)
    pcm = speak("show flights from seattle", 0.9) + speak("to denver")
    for start in range(0, len(pcm), 2560):
        turn.feed(pcm[start : start + 2560])
    assert values(turn.finish()) == {"SEATTLE", "DENVER"}


def test_a_turn_with_many_pauses_is_not_decoded_again_at_each(asker, speak, monkeypatch):
    drafted = []
    monkeypatch.setattr(
        type(asker.conversation()),
        "ask_audio",
        lambda self, audio, _: drafted.append(len(audio)) or self.ask(QUESTION),
    )
    pcm = speak("to denver", 0.3) * 20
    with Turn(asker, asker.conversation(), 16_000) as turn:
        assert not feed(turn, pcm)[-1].ended
    assert len(drafted) > MOST_REDRAFTED
    assert sum(drafted) <= (MOST_REDRAFTED + 1) * len(pcm)


def test_a_draft_is_shown_at_a_pause_and_taken_back_if_the_speaker_goes_on(asker, speak, monkeypatch):
    monkeypatch.setattr(
        "askaloud.pipeline.turn.wait", lambda drafts, _: wait(drafts)
    )  # however busy the machine
    turn, shown = Turn(asker, asker.conversation(), 16_000), []
    pcm = speak("show flights from seattle", 0.3) + speak("and going to", 0.3) + speak("denver", 0.3)
    for start in range(0, len(pcm), 2560):
        assert not turn.feed(pcm[start : start + 2560]).ended
        shown.append(turn.draft and values(turn.draft))
    assert [draft for draft, _ in groupby(shown)] == [None, {"SEATTLE"}, None, {"SEATTLE", "DENVER"}]


def test_a_last_word_too_soft_to_count_as_a_sound_is_not_lost(asker, speak):
    soft = (np.frombuffer(speak("to denver"), "<i2") // 25).astype("<i2").tobytes()
    turn = Turn(asker, asker.conversation(), 16_000)
    feed(turn, speak("show flights from seattle", 0.1) + soft)
    assert values(turn.finish()) == {"SEATTLE", "DENVER"}


def test_a_turn_ended_by_hand_keeps_its_last_word(asker, speak):
    turn = Turn(asker, asker.conversation(), 16_000)
    feed(turn, speak("show flights from seattle", 0.5))
    turn.feed(speak("to miami", 0))
    assert values(turn.finish()) == {"SEATTLE", "MIAMI"}


def test_a_draft_is_dropped_if_the_conversation_moved_meanwhile(asker, speak):
    conversation = asker.conversation()
    turn = Turn(asker, conversation, 16_000)
    feed(turn, speak(QUESTION))
    conversation.ask("flights from miami to atlanta")
    assert values(turn.finish()) == {"SEATTLE", "DENVER"}
    assert values(conversation.undo()) == {"MIAMI", "ATLANTA"}


def test_waiting_does_not_count_towards_the_limit(asker, speak, monkeypatch):
    monkeypatch.setattr("askaloud.pipeline.turn.LONGEST_TURN", 14)
    turn = Turn(asker, asker.conversation(), 16_000)
    # The speech begins just before the wait is cut short for the second time.
    feed(turn, bytes(32_000 * 14) + speak(QUESTION))
    assert turn.finish().transcript == QUESTION


def test_too_long_a_turn_is_refused_before_it_is_decoded(asker):
    with Turn(asker, asker.conversation(), 16_000) as turn, pytest.raises(InputError, match="limit of 50"):
        turn.feed(bytes(32_000 * LONGEST_TURN + 2))


def test_the_embedded_engine_ends_a_turn_too(speak):
    with Asker(engine="sphinx") as asker:
        turn = Turn(asker, asker.conversation(), 16_000)
        assert feed(turn, speak(QUESTION))[-1].ended
        assert values(turn.finish()) == {"SEATTLE", "DENVER"}

from dataclasses import dataclass
from itertools import count, islice

from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.pipeline.batch.executors.interface import perform
from askaloud.pipeline.batch.executors.schedule import AHEAD, CRASHED, run_in_order


@dataclass
class Turn:
    """Its result is its number, after those of the dialogue's earlier turns."""

    number: int
    dialogue: str | None = None
    deaths: int = 0  # how many workers die on it

    def run(self, asker, state):
        history = [*(state or ()), self.number]
        return history, history

    def failed(self, reason):
        return reason


class Shuffling:
    """An executor whose tasks end in any order."""

    def __init__(self, width, pick):
        self.width, self.pick, self.held = width, pick, {}

    def submit(self, key, task, state):
        self.held[key] = task, state
        assert len(self.held) <= self.width

    def collect(self):
        key = self.pick(list(self.held))
        task, state = self.held.pop(key)
        task.deaths -= 1
        return key, None if task.deaths >= 0 else perform(None, task, state)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from([None, "a", "b", "c"]), st.integers(0, 2)), max_size=50),
    st.integers(1, 4),
    st.randoms(use_true_random=False),
)
def test_results_are_those_of_one_worker_going_line_by_line(lines, width, random):
    histories, wanted = {}, []
    for number, (dialogue, deaths) in enumerate(lines):
        history = histories.setdefault(dialogue or number, [])
        history += [number] * (deaths < 2)
        wanted.append(list(history) if deaths < 2 else CRASHED)
    turns = [Turn(number, *line) for number, line in enumerate(lines)]
    assert list(run_in_order(turns, Shuffling(width, random.choice))) == wanted


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    results = run_in_order(map(Turn, numbers), Shuffling(2, max))
    assert list(islice(results, 100)) == [[number] for number in range(100)]
    assert next(numbers) <= 100 + 2 * AHEAD

"""Numbers as facts, since a tree can only ask whether a symbol is there."""

from bisect import bisect_right


class Scale:
    """Gives a number one fact for each step that it reaches, so that any threshold is a single question."""

    def __init__(self, name: str, *steps: float) -> None:
        self._steps = steps
        facts = [f"{name} ≥ {step:g}" for step in steps]
        self._reached = [tuple(facts[:count]) for count in range(len(steps) + 1)]

    def __call__(self, value: float) -> tuple[str, ...]:
        return self._reached[bisect_right(self._steps, value)]

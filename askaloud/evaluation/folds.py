"""Cross-validation: each case is put to a model that was trained without it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.evaluation.corpus import CorpusCase
from askaloud.pipeline.model import save_model, shipped_model
from askaloud.support.errors import DomainError, InputError
from askaloud.training.learning import gather, learn

BY_SPEAKER = "speaker"


def split(cases: Sequence[CorpusCase], folds: str) -> list[list[int]]:
    """The numbers of each fold's cases. A dialogue goes whole, where its first turn goes."""
    openings: dict[str | None, CorpusCase] = {}
    leaders = [openings.setdefault(case.dialogue, case) if case.dialogue else case for case in cases]
    if folds == BY_SPEAKER:
        if nameless := next((case for case in leaders if not case.speaker and not case.problem), None):
            raise InputError(f"--folds speaker needs a speaker for every case, and {nameless.id} has none.")
        someone = next(case.speaker for case in leaders if case.speaker)
        keys = [case.speaker or someone for case in leaders]
    else:
        keys = [_wording(case.text or case.id) for case in leaders]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    if len(places) < 2:
        raise InputError(
            f"Cross-validation needs at least two {'speakers' if folds == BY_SPEAKER else 'questions'}."
        )
    count = len(places) if folds == BY_SPEAKER else min(int(folds), len(places))
    return [[n for n, key in enumerate(keys) if places[key] % count == fold] for fold in range(count)]


class FoldTrainer:
    """Trains on the domain's own examples and templates, any outside examples, and the rest of the corpus."""

    def __init__(
        self,
        cases: Sequence[CorpusCase],
        domain: Domain,
        db: str | None,
        examples: Sequence[Path],
        folder: Path,
    ) -> None:
        self._cases, self._domain, self._folder = cases, domain, folder
        corpus = folder / "corpus.jsonl"
        corpus.write_text("".join(_example_line(cases[n]) for n in _teachable(cases)), encoding="utf-8")
        self._material = gather(domain, [*examples, corpus], db)

    def train(self, held_out: Sequence[int], jobs: int) -> Path:
        """No example in the words of a held-out case is used, whichever file or speaker it comes from."""
        held = {_wording(text) for n in held_out if (text := self._cases[n].text)}
        kept = [
            example
            for example in self._material.examples
            if not example.place or _wording(example.text) not in held
        ]
        if not (self._domain.training.starter or any(example.frame for example in kept)):
            raise DomainError("A fold leaves nothing to train on: its questions are the only examples.")
        model = learn(replace(self._material, examples=kept), 0, jobs).model
        path = self._folder / f"model-{held_out[0]}.zip"
        save_model(model or shipped_model(self._domain.language), path)
        return path


def _teachable(cases: Sequence[CorpusCase]) -> list[int]:
    """A later turn of a dialogue doesn't say all that its reference does."""
    first_turns = {case.dialogue: n for n, case in reversed(list(enumerate(cases)))}
    return [
        n
        for n, case in enumerate(cases)
        if case.text and case.has_reference and (case.dialogue is None or first_turns[case.dialogue] == n)
    ]


def _example_line(case: CorpusCase) -> str:
    fields = {name: getattr(case, name) for name in ("text", "today", "sql", "slots", "reject")}
    return json.dumps({name: value for name, value in fields.items() if value is not None}) + "\n"


def _wording(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))

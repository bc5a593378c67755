"""What the examples showed to exist: the roles, the global constraints and what goes with what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from askaloud.core.frame import Condition, constraints_in, from_json, table_of, to_json
from askaloud.core.notation import read_attribute
from askaloud.matcher.tailored.asking import Answers
from askaloud.matcher.tailored.nesting.phrase import phrase_labels
from askaloud.matcher.tailored.outline import NONE, REJECT, STRAY, TailoredOutline
from askaloud.parser.sentence import Token

_MANY_WORDINGS = 8  # fewer may be slips in the examples


@dataclass(frozen=True, slots=True)
class Inventory:
    fillers: Mapping[str, Mapping[str, str]]  # role -> span label -> column, the commonest label first
    tests: Mapping[str, Sequence[str]]  # span label -> the tests that it was seen with
    globals: Mapping[str, Sequence[Condition]]  # a global forest's label -> its conditions
    families: Sequence[str]  # the global forests
    tables: Mapping[str, Sequence[str]]  # subject -> the tables that its frames mention
    aggregates: Mapping[str, Sequence[str]]  # shown column -> its aggregates
    ignored: Mapping[str, Sequence[str]]  # subject -> span labels that make no difference to its answers
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # column a phrase gives -> its labels
    answers: Answers = field(default_factory=dict)

    @classmethod
    def of(
        cls, outlines: Sequence[TailoredOutline], globals_: Mapping[str, Sequence[Condition]]
    ) -> Inventory:
        outlines = [outline for outline in outlines if outline.subject not in (NONE, REJECT)]
        uses = [outline.uses[at] for outline in outlines for at in outline.roles()]
        fillers: dict[str, dict[str, str]] = {}
        for (role, label, column), _ in Counter(
            (u["role"], u["label"], u["column"]) for u in uses
        ).most_common():
            fillers.setdefault(role, {}).setdefault(label, column)
        tables, aggregates = set(), set()
        for outline in outlines:
            columns = [outline.uses[at]["column"] for at in outline.roles()]
            for name, label in outline.whole.items():
                kind, _, number = name.rpartition(" ")
                if name.startswith("global "):
                    columns += [c.column for condition in globals_[label] for c in constraints_in(condition)]
                elif kind in ("show", "group", "best", "order"):
                    columns.append(read_attribute(label).column)
                if kind == "show":
                    aggregates.add((label, outline.whole.get(f"aggregate {number}", NONE)))
            tables |= {(outline.subject, table_of(column)) for column in columns}
        return cls(
            fillers=fillers,
            tests=_grouped({(use["label"], use["test"]) for use in uses}),
            globals=globals_,
            families=sorted({name for o in outlines for name in o.whole if name.startswith("global ")}),
            tables=_grouped(tables),
            aggregates=_grouped(aggregates),
            ignored=_grouped(_ignored_labels(outlines)),
            phrases=phrase_labels(outlines),
        )

    def roles_for(self, token: Token) -> list[str]:
        labels = {meaning.label for meaning in token.meanings}
        return [role for role, fillers in self.fillers.items() if not labels.isdisjoint(fillers)]

    def filler_of(self, role: str, token: Token) -> tuple[str, str]:
        """Which of the span's labels plays the role, and the column that it then constrains."""
        labels = {meaning.label for meaning in token.meanings}
        return next((label, column) for label, column in self.fillers[role].items() if label in labels)

    def to_json(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return data | {"globals": {label: to_json(tuple(found)) for label, found in self.globals.items()}}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Inventory:
        data["globals"] = {label: from_json(found) for label, found in data["globals"].items()}
        return cls(**data)


def _ignored_labels(outlines: Sequence[TailoredOutline]) -> set[tuple[str, str]]:
    """Labels whose spans, in many wordings, never play a role for a subject."""
    idle: dict[tuple[str, str], set[str]] = {}
    used = set()
    for outline in outlines:
        for token, use in zip(outline.sentence, outline.uses, strict=True):
            for pair in ((outline.subject, meaning.label) for meaning in token.meanings):
                if use.get("role") != NONE:
                    used.add(pair)
                elif STRAY not in use and not token.kinds and len(token.meanings) == 1:
                    idle.setdefault(pair, set()).add(token.text)
    return {pair for pair, texts in idle.items() if len(texts) >= _MANY_WORDINGS and pair not in used}


def _grouped(pairs: set[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, member in sorted(pairs):
        groups.setdefault(key, []).append(member)
    return groups

"""The outcome of one question."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame, bare, table_of, to_json
from askaloud.core.notation import labelled
from askaloud.core.roles import given_name
from askaloud.core.wording import attribute_words
from askaloud.pipeline.replies.presenting import presented, row_words

if TYPE_CHECKING:
    from askaloud.matcher.reading import Reading
    from askaloud.pipeline.replies.chips import Chip
    from askaloud.recognizer.hypothesis import Hypothesis


ASKS_FOR_HELP = "asks_for_help"  # the rule of the refusal that carries the reply to "help"


@dataclass(frozen=True, slots=True)
class Answer:
    status: Literal["answered", "rejected", "error"]
    transcript: str | None = None  # the question in lower-case spoken words
    engine: str | None = None  # the engine that heard it; None when typed
    frame: Frame | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)  # the frame's plain constraints
    understood: str | None = None  # the frame in plain words
    chips: Sequence[Chip] = ()  # the same in pieces, each marked if it comes from an earlier turn
    summary: str | None = None  # the answer, or the reason for none, in one sentence
    sql: str | None = None
    parameters: Any = None  # the values bound to the SQL
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Any]] = ()
    asked: Sequence[int] = ()  # the columns that answer the question; the rest are context
    truncated: bool = False
    confidence: float = 0.0  # the probability that the answer is right
    reason: str | None = None  # for a refusal or an error
    options: Sequence[str] = ()  # for a refusal that asks back: what may have been meant, the likeliest first
    hypotheses: Sequence[Hypothesis] = ()
    reading: Reading | None = None  # the tags and the trees' decisions
    seconds: Mapping[str, float] = field(default_factory=dict)  # wall time in each stage

    def to_json(self) -> dict[str, Any]:
        """The keys of `askaloud batch`. Values are the database's own; `to_line` makes text of them."""
        names = (
            name for name in self.__dataclass_fields__ if name not in ("hypotheses", "reading", "seconds")
        )
        data = {name: getattr(self, name) for name in names} | {"chips": list(map(asdict, self.chips))}
        return data | {"frame": to_json(self.frame), "confidence": round(self.confidence, 4)}

    def to_line(self, extra: Mapping[str, Any] | None = None) -> str:
        data = {**(extra or {}), **self.to_json()}
        try:
            return json.dumps(data, default=_json_value, allow_nan=False)
        except ValueError:  # JSON has no NaN or Infinity, so they go as strings
            return json.dumps(json.loads(json.dumps(data, default=_json_value), parse_constant=str))

    @property
    def started_over(self) -> bool:
        """The person asked to forget the conversation, so no earlier rows should stay on show."""
        return bool(self.reading and self.reading.refusal and self.reading.refusal.rule == "started_over")

    @property
    def is_help(self) -> bool:
        """The person asked what can be asked, and `reason` tells them."""
        return bool(self.reading and self.reading.refusal and self.reading.refusal.rule == ASKS_FOR_HELP)

    @property
    def attributes(self) -> list[Attribute]:
        """What each of `columns` holds."""
        return labelled(self.columns, self.frame)

    def shown_columns(self, domain: Domain) -> list[int]:
        """Which of `columns` stand in `table`."""
        shown = [n for n, attribute in enumerate(self.attributes) if not _is_hidden(attribute, domain)]
        return shown or list(range(len(self.columns)))

    def naming_columns(self, domain: Domain) -> list[int]:
        """The `asked` columns, with a person's given name before the family name."""
        wanted = (name for n in self.asked for name in (given_name(domain, self.columns[n]), self.columns[n]))
        return [self.columns.index(name) for name in dict.fromkeys(wanted) if name in self.columns]

    def headings(self, domain: Domain) -> list[str]:
        """Spoken names for the `shown_columns`."""
        attributes = self.attributes
        shown = self.shown_columns(domain)
        names = [attribute_words(attributes[n], domain) for n in shown]
        return [
            attribute_words(attributes[n], domain, self.frame)
            if names.count(name) > 1 or _needs_the_frame(attributes[n], self.frame, domain)
            else name
            for n, name in zip(shown, names, strict=True)
        ]

    def table(self, domain: Domain, most_rows: int | None = None) -> tuple[list[str], list[list[str]]]:
        """Headings and cells for a person: spoken names, clock times, and no bare row ids."""
        rows = self.presented(domain).rows[:most_rows]
        return self.headings(domain), row_words(rows, self.attributes, self.shown_columns(domain), domain)

    def presented(self, domain: Domain) -> Answer:
        """The same answer with money to two decimals, and plain dates where no row has a time of day."""
        return replace(self, rows=presented(self.attributes, self.rows, domain))


def slots_of(frame: Frame, domain: Domain) -> dict[str, Any]:
    """The constraints that stand alone, by slot. Tests other than equality follow the name: "price <"."""
    slots: dict[str, Any] = {}
    for condition in frame.where:
        if isinstance(condition, Constraint) and not isinstance(condition.value, Frame | Attribute):
            test = "" if condition.operator == "=" else f" {condition.operator}"
            slots[domain.slot(condition.column) + test] = condition.value
    return slots


def _needs_the_frame(attribute: Attribute, frame: Frame | None, domain: Domain) -> bool:
    """Beside an invoice, "last name" would not say whose. And what a count counts may go by its group."""
    if attribute.aggregate:
        return bare(attribute.column) == "*"
    table = table_of(attribute.column)
    spec = domain.table(table)
    is_listed = frame is not None and not frame.group and table != frame.subject
    return is_listed and bool(spec.given) and attribute.column in (spec.given, spec.name)


def _is_hidden(attribute: Attribute, domain: Domain) -> bool:
    return not (attribute.aggregate or attribute.formula) and domain.column(attribute.column).hidden


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)

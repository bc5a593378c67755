"""Answers and their explanations as the API sends them."""

import json
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.web.table import ShownTable


def answer_line(
    answer: Answer, domain: Domain, raw: bool, table: ShownTable | None = None, **more: object
) -> str:
    """The keys of `askaloud batch`, a page of the table and a chart. Without `raw`, `rows` is left empty."""
    table = table or (ShownTable(answer, domain) if answer.status == "answered" else None)
    shown = {"table": table and table.page(), "chart": table and table.chart}
    sent = answer if raw else replace(answer, rows=())
    return sent.to_line({**more, "started_over": answer.started_over, "is_help": answer.is_help, **shown})


def explanation_line(answer: Answer, asker: Asker) -> str:
    reading = answer.reading
    explanation = {
        "hypotheses": [{"text": heard.text, "score": heard.score} for heard in answer.hypotheses],
        "tags": [
            {"text": token.text, "labels": list(dict.fromkeys(meaning.label for meaning in token.meanings))}
            for token in (reading.sentence if reading else ())
        ],
        "paths": asker.explain(answer),
        "frame": answer.frame and str(answer.frame),
        "rule": reading.refusal.rule if reading and reading.refusal else None,
        "sql": answer.sql,
        "parameters": answer.parameters,
        "confidence": answer.confidence,
        "seconds": answer.seconds,
    }
    return json.dumps(explanation, default=str)  # as ASCII, since a question may hold half a surrogate pair

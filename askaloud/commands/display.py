"""Answers in the terminal."""

from collections.abc import Mapping, Sequence

from askaloud.commands.terminal import say
from askaloud.core.domain import Domain
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase
from askaloud.parser.sentence import Token
from askaloud.pipeline.answer import Answer


def print_answer(answer: Answer, domain: Domain, most_rows: int = 40) -> None:
    if answer.engine and answer.transcript:
        say(f'Heard: "{answer.transcript}" ({answer.engine})')
    if answer.status != "answered":
        say(f"No answer. {answer.reason}")
        return
    say(answer.summary or "")
    if inherited := [chip.text for chip in answer.chips if chip.inherited]:
        say(f"Kept from before: {' | '.join(inherited)}")
    if not answer.sql:
        print_table(("slot", "value"), [(name, str(value)) for name, value in answer.slots.items()])
        return
    if answer.rows:
        print_table(*answer.table(domain, most_rows))
    count = len(answer.rows)
    total = f"{'More than ' * answer.truncated}{count:,} row{'s' * (count != 1)}" if count else "No rows"
    say(f"{total}; the first {most_rows} are shown." if count > most_rows else f"{total}.")


def print_stages(answer: Answer, reasons: Mapping[str, Sequence[str]]) -> None:
    """What each stage made of the question."""
    sections: dict[str, Sequence[str]] = {
        "Hypotheses": [f"{hypothesis.score:9.1f}  {hypothesis.text}" for hypothesis in answer.hypotheses],
        "Tags": [" ".join(map(_tagged, answer.reading.sentence))] if answer.reading else [],
        "Decisions": [
            line for title, lines in reasons.items() for line in (title, *(f"    {each}" for each in lines))
        ],
        "Frame": [str(answer.frame)] if answer.frame else [],
        "Rule": [answer.reading.refusal.rule] if answer.reading and answer.reading.refusal else [],
        "SQL": [*answer.sql.splitlines(), f"-- {answer.parameters}"] if answer.sql else [],
    }
    for title, lines in sections.items():
        if lines:
            print(title)
            for line in lines:
                say(f"  {line}")
    print()


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, ["-" * width for width in widths], *rows):
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _tagged(token: Token) -> str:
    labels = "|".join(dict.fromkeys(meaning.label.upper() for meaning in token.meanings))
    text = " ".join(map(_tagged, token.inner)) if isinstance(token, InnerPhrase) else token.text
    return f"[{labels} {text}]" if labels else text

"""Joins and splits a sentence's tokens, so that each thing that may be a value is one token."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from askaloud.parser.sentence import DateRange, Meaning, Sentence, Token

QUOTED = "quoted"
_GLUE = ("", "-", "_", "/", ".", ":")  # what may stand inside a code such as "AB-12"
_ADDRESS = re.compile(r"[^@]+@[^@]+|\d+([-.]\d+){2,}(x\d+)?")
_LONGEST_PHRASE = 6  # tokens


def regrouped(
    sentence: Sentence,
    is_phrase: Callable[[Sequence[Token]], bool],
    is_unlinked: Callable[[Token], bool],
    counts: Mapping[str, int],
    decade_endings: Sequence[str],
) -> Sentence:
    """`is_phrase` knows terms and values of several words; `is_unlinked`, words that the schema lacks."""
    tokens = [piece for token in _with_quotes(sentence) for piece in _without_article(token)]
    tokens = _with_phrases(_with_addresses(tokens), is_phrase)
    joined: list[Token] = []
    for token in tokens:
        if token.text in counts and not token.meanings:
            token = replace(token, meanings=(Meaning("number", counts[token.text]),))
        if joined and token.text in decade_endings and not token.lead and (decade := _decade(joined[-1])):
            joined[-1] = replace(as_one([joined[-1], token]), meanings=(decade,))
        elif joined and (moment := _moment(f"{joined[-1].written} {token.written}")):
            joined[-1] = replace(as_one([joined[-1], token]), meanings=(moment,))
        elif joined and (_is_one_code(joined[-1], token) or _is_one_name(joined[-1], token, is_unlinked)):
            joined[-1] = as_one([joined[-1], token])
        else:
            joined.append(token)
    return tuple(joined)


def _with_quotes(sentence: Sentence) -> Iterator[Token]:
    for quote, run in groupby(sentence, key=lambda token: token.quote):
        tokens = list(run)
        if not quote:
            yield from tokens
            continue
        if len(tokens) > 1 and all(token.meanings and token.text[0].isalpha() for token in tokens):
            yield from (replace(token, quote=token.written) for token in tokens)  # a first and a last name
            continue
        token = tokens[0] if len(tokens) == 1 else as_one(tokens)
        if moment := _moment(quote.strip()):
            token = replace(token, meanings=(moment,))
        yield replace(
            token, written=quote.strip(), meanings=(*token.meanings, Meaning(QUOTED, quote.strip()))
        )


def _without_article(token: Token) -> Iterator[Token]:
    """A bare "the first" is seldom a day, and often half of "the first name"."""
    article, _, rest = token.text.partition(" ")
    if rest and token.meanings and token.meanings[0].label == "ordinal" and not token.quote:
        yield replace(token, text=article, written=article, meanings=())
        yield Token(rest, token.written.partition(" ")[2], token.meanings[:1])
    else:
        yield token


def _with_addresses(tokens: Sequence[Token]) -> list[Token]:
    """Email addresses and telephone numbers, which the splitter cuts at every dot and dash."""
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and token.lead in _GLUE:
            runs[-1].append(token)
        else:
            runs.append([token])
    wholes = (as_one(run) for run in runs)
    pairs = zip(runs, wholes, strict=True)
    return [
        t for run, whole in pairs for t in ([whole] if run[1:] and _ADDRESS.fullmatch(whole.written) else run)
    ]


def _decade(year: Token) -> Meaning | None:
    if not re.fullmatch(r"(1[5-9]|20)\d0", year.text):
        return None
    first = int(year.text)
    return Meaning("dates", DateRange(dt.date(first, 1, 1), dt.date(first + 9, 12, 31)))


def _moment(text: str) -> Meaning | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?", text):
        with suppress(ValueError):
            return Meaning("date", dt.datetime.fromisoformat(text))
    return None


def _with_phrases(tokens: Sequence[Token], is_phrase: Callable[[Sequence[Token]], bool]) -> list[Token]:
    found, start = [], 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_PHRASE, len(tokens)), start + 1, -1)
        phrases = (end for end in ends if is_phrase(tokens[start:end]))
        end = next((end for end in phrases if not _leads_to_a_number(tokens[start], tokens[end:])), start + 1)
        found.append(as_one(tokens[start:end]) if end > start + 1 else tokens[start])
        start = end
    return found


def _leads_to_a_number(first: Token, after: Sequence[Token]) -> bool:
    """What was "ON LOAN 7" may have come back long since."""
    is_numbered = any(token.text.isdecimal() and not token.after_pause for token in after[:1])
    return is_numbered and "preposition" in first.kinds and not first.capitalised


def _is_one_code(before: Token, token: Token) -> bool:
    if token.lead not in _GLUE or before.quote or token.quote or before.written == token.written:
        return False
    pair = before.written + token.written
    is_a_figure = token.written.isdecimal() or (not token.lead and token.written.replace(".", "").isdecimal())
    return before.written[0].isupper() and re.sub("[-.]", "", pair).isalnum() and is_a_figure


def _is_one_name(before: Token, token: Token, is_unlinked: Callable[[Token], bool]) -> bool:
    both = (before, token)
    return not token.after_pause and all(t.capitalised and not t.meanings and is_unlinked(t) for t in both)


def as_one(tokens: Sequence[Token]) -> Token:
    written = tokens[0].written + "".join(token.lead + token.written for token in tokens[1:])
    return replace(tokens[0], text=" ".join(t.text for t in tokens), written=written, meanings=(), kinds=())

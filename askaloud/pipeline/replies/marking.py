"""A question with what each of its words was taken for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from askaloud.core.conditions import columns_in, columns_of
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame, table_of
from askaloud.core.nouns import column_name, noun, owned, plural, thing
from askaloud.core.sayings import say, sayings
from askaloud.core.wording import attribute_words, condition_words
from askaloud.grammars.language import load_language
from askaloud.matcher.outline import RANKING, Mode, Part, Role
from askaloud.matcher.reading import Reading
from askaloud.matcher.symbols import HINTS, SUGGESTS
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase
from askaloud.matcher.tailored.outline import NOT, SCRAPPED
from askaloud.parser.linking.catalog import ROWS, Item
from askaloud.parser.linking.linker import FUNCTION, Linker
from askaloud.parser.sentence import Sentence, Token
from askaloud.parser.words import plain_text
from askaloud.pipeline.replies.phrasebook import Headword

if TYPE_CHECKING:
    from askaloud.pipeline.answer import Answer
    from askaloud.pipeline.asker import Asker

MOST_NEAR = 4  # they must fit on one line under the refused word
Kind = Literal["", "table", "column", "value", "action", "refused"]
_Sense = tuple[Kind, str]
_NOTHING: _Sense = ("", "")


@dataclass(frozen=True, slots=True)
class Mark:
    """One stretch of the question. Together they give back all its text."""

    text: str
    kind: Kind = ""
    means: str = ""
    near: Sequence[Headword] = ()  # for a refused word: what the domain has that is like it


def marks_of(question: str, answer: Answer, asker: Asker) -> list[Mark]:
    if (reading := answer.reading) is None:
        return [Mark(question)]
    linker = None if isinstance(asker.matcher, TailoredMatcher) else asker.matcher.linker
    senses = list(_by_links(reading, linker) if linker else _by_outline(reading, asker.domain))
    refused = _refused([token for token, _ in senses], answer.reason or "", answer.options)
    senses = [
        (token, ("refused", "") if at in refused else sense) for at, (token, sense) in enumerate(senses)
    ]
    words = tuple(token for token, _ in senses[refused.start : refused.stop])
    return [
        replace(mark, near=_near(mark.text, words, asker, linker)) if mark.kind == "refused" else mark
        for mark in _laid_over(plain_text(question), senses)
    ]


def _refused(tokens: Sequence[Token], reason: str, options: Sequence[str]) -> range:
    """A refusal quotes the words that it is about. The options after it may hold quotes of their own."""
    reason = reason.partition(options[0])[0] if options else reason
    for start in range(len(tokens)):
        end = start
        while end < len(tokens) and "'" + " ".join(t.written for t in tokens[start : end + 1]) in reason:
            end += 1
            if "'" + " ".join(token.written for token in tokens[start:end]) + "'" in reason:
                return range(start, end)
    return range(0)


def _near(text: str, words: Sentence, asker: Asker, linker: Linker | None) -> list[Headword]:
    """By spelling, and then by meaning."""
    found = asker.phrasebook.search(text)
    if linker:
        strength = linker.link(words).strength.max(axis=0)
        for number in (-strength).argsort(kind="stable")[:MOST_NEAR].tolist():
            item = linker.catalog.items[number]
            if strength[number] >= HINTS:
                name = noun(item.name, asker.domain)
                entries = asker.phrasebook.called(
                    plural(name, asker.domain.language) if item.holds == ROWS else name
                )
                found += [entry for entry in entries if entry.column == item.name]
    others = {
        entry.phrase.lower(): entry for entry in reversed(found) if entry.phrase.lower() != text.lower()
    }
    return [entry for entry in dict.fromkeys(found) if others.get(entry.phrase.lower()) == entry][:MOST_NEAR]


def _laid_over(question: str, senses: Sequence[tuple[Token, _Sense]]) -> list[Mark]:
    """Neighbours with one sense make one mark. A token that the reader put in is not found, and gets none."""
    marks: list[Mark] = []
    done = searched = 0
    for token, sense in senses:
        found = re.compile(rf"(?i)(?<![^\W\d]){re.escape(token.written)}").search(question, searched)
        if not (found and token.written):
            continue
        searched = found.end()
        if sense != _NOTHING:
            between, done = question[done : found.start()], found.end()
            if marks and (marks[-1].kind, marks[-1].means) == sense and not between.strip(" -"):
                marks[-1] = replace(marks[-1], text=marks[-1].text + between + found[0])
            else:
                marks += [Mark(between), Mark(found[0], *sense)]
    return [mark for mark in (*marks, Mark(question[done:])) if mark.text]


def _by_links(reading: Reading, linker: Linker) -> Iterator[tuple[Token, _Sense]]:
    """A word says a part of the frame, or else names a table or column that the frame uses."""
    frame, catalog = reading.frame, linker.catalog
    if frame is None or not reading.parts:
        yield from ((token, _NOTHING) for token in reading.sentence)
        return
    columns = columns_of(frame)
    names = (*(f"{table}.*" for table in (frame.subject, *map(table_of, columns))), *columns)
    targets = (part.target.name for part in reading.parts if part.target)
    used = [item for item in map(catalog.get, dict.fromkeys((*targets, *names))) if item]
    parts = {part.at: part for part in reading.parts}
    linked = linker.link(reading.sentence)
    places = {token.text: at for at, token in enumerate(linked.tokens)}
    for at, token in enumerate(reading.sentence):
        if (place := places.get(token.text)) is None:  # linking it again has joined it to a neighbour
            yield token, _NOTHING
            continue
        likeness = linked.likeness[place]
        # Where a word fits both, as "client" does in "client name", it is the table.
        named = max(used, key=lambda item: (likeness[item.number], item.holds == ROWS), default=None)
        if named and (likeness[named.number] < SUGGESTS or FUNCTION in linked.cues[place]):
            named = None
        if part := parts.get(at):
            says_target = bool(part.target and likeness[part.target.number] >= SUGGESTS)
            yield token, _of_part(part, token, says_target, catalog.domain)
        else:
            yield token, _of_item(named, catalog.domain) if named else _NOTHING


def _of_part(part: Part, token: Token, says_target: bool, domain: Domain) -> _Sense:
    item = part.target
    if item and part.role == Role.TEST:
        is_denied = part.mode != Mode.PLAIN
        if item.condition:
            words = condition_words(item.condition, domain)
            return _value(words.removeprefix(say(domain.language, "mark.idle_lead")), is_denied, domain)
        name = attribute_words(Attribute(item.name, part.aggregate), domain) if part.aggregate else ""
        return _value((name or _of_item(item, domain)[1]) + _as_stored(part, token), is_denied, domain)
    if item and part.role == Role.AGGREGATE and part.aggregate:
        # Where no other word names the column, this one stands for it too.
        return "action", say(domain.language, f"aggregate.{part.aggregate}", noun(item.name, domain))
    if item and (says_target or part.role in (Role.SHOW, Role.HAS, Role.VERSUS)):
        return _of_item(item, domain)
    if item and part.role in RANKING:
        ends = ("earliest", "latest") if item.holds == "date" else ("least", "greatest")
        end = say(domain.language, f"mark.{ends[part.descending]}")
        return "action", say(domain.language, "mark.sorted", end) if part.role == Role.SORT else end
    return "action", sayings(domain.language)["mark"].get(part.role.name.lower(), str(part.role))


def _value(words: str, is_denied: bool, domain: Domain) -> _Sense:
    return "value", say(domain.language, "mark.denied", words) if is_denied else words


def _as_stored(part: Part, token: Token) -> str:
    """ "French" is shown with the value France."""
    value = part.condition.value if isinstance(part.condition, Constraint) else None
    return f": {value}" if isinstance(value, str) and value.lower() != token.written.lower() else ""


def _of_item(item: Item, domain: Domain) -> _Sense:
    if item.holds == ROWS:
        return "table", plural(thing(item.table, domain), domain.language)
    if item.columns:
        return "column", say(domain.language, "mark.name_of", thing(item.table, domain))
    is_measure = domain.column(item.name).formula
    return "column", column_name(item.name, domain) if is_measure else owned(item.name, "", domain)


def _by_outline(reading: Reading, domain: Domain) -> Iterator[tuple[Token, _Sense]]:
    """Tailored trees give each value a role. A follow-up's outline holds only a part of its words."""
    outline = reading.outline
    roles = [(outline.sentence[at], outline.uses[at]) for at in outline.roles()] if outline else []
    words = _frame_words(reading.frame, domain) if reading.frame else {}
    for token in reading.sentence:
        if isinstance(token, InnerPhrase):
            inner = token.reading or Reading(token.inner, None, 0)
            yield from _by_outline(inner, domain)
        elif role := next((role for role in roles if role[0].text == token.text), None):
            roles.remove(role)
            column, mode = role[1].get("column", ""), role[1].get("mode")
            name = noun(column, domain) if column in domain.columns else role[1]["role"].replace("_", " ")
            is_no_name = name in load_language(domain.language).function_words  # as a heading "from" is
            name = role[1]["role"] if is_no_name else name.rpartition(".")[2]
            yield token, _NOTHING if mode == SCRAPPED else _value(name, mode == NOT, domain)
        else:
            yield token, words.get(token.text, _NOTHING)


def _frame_words(frame: Frame, domain: Domain) -> dict[str, _Sense]:
    """The domain's own words for the frame's parts."""
    subject = noun(f"{frame.subject}.*", domain)
    subjects = plural(subject, domain.language)
    words: dict[str, _Sense] = dict.fromkeys((subject, subjects), ("table", subjects))
    for shown in frame.show:
        words.setdefault(noun(shown.column, domain), ("column", attribute_words(shown, domain)))
    for condition in frame.where:
        if phrase := domain.phrases.get(str(condition)):
            words[phrase] = ("value", noun(next(columns_in(condition)), domain))
    for best in frame.best:
        if phrase := domain.phrases.get(str(best)):
            end = say(domain.language, "mark.greatest" if best.descending else "mark.least")
            words[phrase.split()[-1]] = ("action", f"{end} {attribute_words(best.attribute, domain)}")
    return words

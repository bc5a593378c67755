"""Accounting for what is shown, totalled and ranked by: none is lost, and none stands in for another."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.matcher.claims import Claim
from askaloud.matcher.rules import measured
from askaloud.matcher.tailored.effects import Gap, Links, is_plain
from askaloud.matcher.tailored.placing import Places
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence

_TOTALS = frozenset(("most", "least", "average"))
_SHOWS = 0.25  # a word that asks for a column this often does so when it is one of two


def lost_extremes(sentence: Sentence, frame: Frame, places: Places, language: str) -> Iterator[Gap]:
    """ "The first and the last" are two rankings, and "the mean and the maximum" two totals."""
    lists = listed_words(language, "syntax")

    def end_of(at: int) -> int | None:
        is_one = any(_TOTALS & set(t.kinds) or t.whole_number("ordinal") for t in sentence[at : at + 1])
        return places.superlative_end(sentence, at) or (at + 1 if is_one else None)

    totals = sum(attribute.is_total for attribute in frame.show)
    for at in range(len(sentence)):
        joint = end_of(at)
        if joint and joint < len(sentence) and sentence[joint].text in lists.get("and", ()):
            second = _past_articles(sentence, joint + 1)
            has_a_mean = any("average" in token.kinds for token in sentence[at : second + 1])
            are_days = all(token.meanings for token in (sentence[at], *sentence[second : second + 1]))
            if (
                not are_days
                and (end := end_of(second))
                and (totals if has_a_mean else totals + len(frame.best)) < 2
            ):
                yield Claim.SUPERLATIVE, range(joint, end)


def lost_attributes(sentence: Sentence, frame: Frame, domain: Domain, links: Links) -> Iterator[Gap]:
    """Each side of "its SPEED and WEIGHT" is among the columns of the answer."""
    joints, subject = listed_words(domain.language, "syntax").get("and", ()), domain.table(frame.subject)
    beside = () if frame.show else (*subject.show, *subject.key)
    given = {f"show: {column}" for column in (*(attribute.column for attribute in measured(frame)), *beside)}
    for joint in (at for at in range(1, len(sentence)) if sentence[at].text in joints):
        sides = (joint - 1, _past_articles(sentence, joint + 1))
        ends_a_name = joint > 1 and bool(sentence[joint - 2].meanings)  # "between Bonn STATION and town"
        for at in sides if all(is_plain(sentence, at) for at in sides) and not ends_a_name else ():
            shown = {part: strength for part, strength in links(at).items() if part.startswith("show: ")}
            if sum(shown.values()) >= _SHOWS and given.isdisjoint(shown):
                yield Claim.VALUE, range(at, at + 1)


def lost_sort_keys(
    sentence: Sentence, frame: Frame, language: str, links: Links, named: Callable[[int], set[str]]
) -> Iterator[Gap]:
    """The column in "by PRICE" is the one that the frame sorts, ranks or groups by.

    `named` gives the tables and columns that the word at a position is a noun for.
    """
    lists, sorting = listed_words(language, "syntax"), listed_words(language, "places").get("sorting", ())
    columns = {*frame.group, *(ranking.attribute.column for ranking in (*frame.best, *frame.order))}
    for lead in (at for at, token in enumerate(sentence) if token.text in lists.get("key lead", ())):
        start = _past_articles(sentence, lead + 1)
        words = [at for at in (start, start + 1) if all(is_plain(sentence, n) for n in range(start, at + 1))]
        if not any(map(named, words)) or any(token.meanings for token in sentence[words[-1] + 1 :][:1]):
            continue  # "by carrier XY" is a test
        ranked = {part.partition(" ")[2] for at in words for part in links(at) if ": " not in part}
        keys = ranked.union(*map(named, words))
        is_sorted = lead > 0 and sentence[lead - 1].text in sorting
        is_a_key = is_sorted or (named(start) and (ranked or columns))  # not "by train"
        if is_a_key and all(keys.isdisjoint((column, column.partition(".")[0])) for column in columns):
            yield Claim.VALUE, range(lead, words[-1] + 1)


def in_asked_order(frame: Frame, length: int, links: Links, named: Callable[[int], set[str]]) -> Frame:
    """The trees choose what to show in a fixed order. Each column goes where the word for it stood."""

    def place(column: str) -> int | None:
        claims = [links(at).get(f"show: {column}", 0) + (column in named(at)) for at in range(length)]
        return claims.index(max(claims)) if any(claims) else None

    places = {attribute: place(attribute.column) for attribute in frame.show} if frame.show[1:] else {}
    if not places or None in places.values():
        return frame
    return replace(frame, show=tuple(sorted(frame.show, key=lambda attribute: places[attribute] or 0)))


def _past_articles(sentence: Sentence, at: int) -> int:
    return next((n for n in range(at, len(sentence)) if "determiner" not in sentence[n].kinds), len(sentence))

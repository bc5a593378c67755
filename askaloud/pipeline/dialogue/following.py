"""One follow-up: from its tagged words and the last frame to the next frame."""

import datetime as dt
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import dropwhile, pairwise
from typing import TypeVar

from askaloud.core.conditions import tables_in
from askaloud.core.domain import WEEKDAYS
from askaloud.core.frame import Attribute, Condition, Frame, Not, table_of
from askaloud.core.nouns import noun, plural
from askaloud.core.trips import is_an_end
from askaloud.core.wording import condition_words
from askaloud.matcher.claims import gap_refusal
from askaloud.matcher.reading import NO_CHANGE, Reading, Refusal
from askaloud.matcher.tailored.calibration import FOLLOW_UPS
from askaloud.matcher.tailored.keywords import links_of
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.measures import lost_extremes
from askaloud.matcher.tailored.rules import broken_tailored_rule
from askaloud.matcher.tailored.weekdays import with_other_days
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token, as_written
from askaloud.pipeline.dialogue import labels, references
from askaloud.pipeline.dialogue.clarifying import asking_which
from askaloud.pipeline.dialogue.dropping import Dropped, drop, roles_named, unknown_word, without_hours
from askaloud.pipeline.dialogue.fragment import Fragment, read_fragment
from askaloud.pipeline.dialogue.lexicon import is_harmless
from askaloud.pipeline.dialogue.merging import (
    Where,
    as_a_set,
    as_picked,
    merged,
    ranked_by_a_rival,
    shape_of,
    way_back,
    with_rivals,
)
from askaloud.pipeline.dialogue.overruling import (
    asks_for_the_others,
    cuts_an_idiom_short,
    lost_description,
    lost_in_the_glue,
    manner_of,
    whose_rows,
)
from askaloud.pipeline.dialogue.pointing import picked_table, with_pick, without_pick
from askaloud.pipeline.dialogue.replying import reply_words
from askaloud.pipeline.dialogue.roles import RoleGuide
from askaloud.pipeline.dialogue.state import Context, Rows, TurnReading
from askaloud.pipeline.dialogue.tagging import Tagged, TurnTagger

T = TypeVar("T")

NOTHING_TO_DROP = Refusal("condition_was_there", "The last question has no such condition to drop.")
MUDDLED = Refusal("turn_asks_something", "I can't tell how that changes the last question.")

_NEW_WORDING = 0.5  # how well a pair of words fits that the templates never had; its weight is fitted


class _Refused(Exception):
    """Ends the reading of a turn from however deep inside it."""


def _sound(outcome: T | Refusal) -> T:
    if isinstance(outcome, Refusal):
        raise _Refused(outcome)
    return outcome


class FollowUp:
    """Reads one turn. What it says of the earlier frame is done first; the matcher reads the rest."""

    def __init__(
        self,
        tagged: Tagged,
        context: Context,
        rows: Rows,
        today: dt.date,
        matcher: TailoredMatcher,
        tagger: TurnTagger,
        parse: Callable[[str], Sentence],
        pointed: Where = (),  # the rows that the words of the part ROW stand for, if that is settled
    ) -> None:
        self._pointed = pointed
        self._tagged, self._context, self._rows, self._today = tagged, context, rows, today
        self._matcher, self._tagger, self._lexicon, self._parse = matcher, tagger, tagger.lexicon, parse
        self._domain, self._words = matcher.domain, listed_words(matcher.domain.language, "places")
        self._target = whose_rows(tagged, matcher.places, matcher.domain.language)
        self._base = context.frame  # what is left of it to inherit
        self._vacated: set[str] = set()
        self._content: list[Token] = []
        self._picked = False
        self._them_at: int | None = None

    def read(self) -> TurnReading:
        try:
            _sound(lost_in_the_glue(self._tagged, self._domain.language))
            for part, words in self._tagged.runs():
                self._take(part, words)
            is_lost = self._tagged.device not in (labels.GLUE, *self._tagged.parts)
            if is_lost or cuts_an_idiom_short(self._tagged, self._lexicon):
                raise _Refused(unknown_word(self._tagged.sentence, self._tagger) or MUDDLED)
            if self._rows.selected is not None and self._target == labels.OTHER and not self._picked:
                for token in self._tagged.sentence:  # "what does it cost" may have been read as one phrase
                    if token.text in self._words["selected row"] and labels.THEM not in self._tagged.parts:
                        self._pick((token,))
            _sound(lost_description(self._tagged, self._lexicon, self._domain.language))
        except _Refused as refused:
            return self._refusal(refused.args[0])
        if self._target == labels.LIST and self._names_a_table():
            self._target = labels.OTHER
        guide = RoleGuide(self._context, self._vacated, self._tagged.manner, self._matcher, self._lexicon)
        fragment = self._fragment()
        choices = guide.for_bare_names(fragment.sentence, self._target == labels.OTHER)
        open_at = next((at for at, roles in choices.items() if len(roles) > 1), None)
        if open_at is None:
            return self._finish(replace(fragment, roles=choices), guide)
        readings = [
            self._finish(replace(fragment, roles=choices | {open_at: [role]}), guide)
            for role in choices[open_at]
        ]
        sound = [reading for reading in readings if reading.accepted and reading.frame != self._context.frame]
        readings.sort(key=lambda reading: reading.accepted)
        return (
            asking_which(sound, self._domain, self._context.frame)
            if len(sound) > 1
            else (sound or readings)[0]
        )

    def _take(self, part: str, words: Sentence) -> None:
        base, date = self._base, self._context.date
        if part == labels.CONTENT:
            words = words[self._begins_with_idle_lead(words) :]
            if not self._content and self._tagged.manner in (labels.WITHOUT, labels.REMOVE):
                words = tuple(dropwhile(lambda token: "negation" in token.kinds, words))  # or it counts twice
            for token in words:
                self._content += self._dated(token)
        elif part == labels.GLUE and self._target == labels.OTHER:  # "when" and "how" tell what to show
            self._content += [token for token in words if is_harmless(token)]
        elif part.startswith(labels.MEANS):
            self._content += self._parse(part.removeprefix(labels.MEANS).replace("_", " "))
        elif part in labels.DAY_SHIFTS:
            days = labels.DAY_SHIFTS[part] * self._days_in_a_step()
            self._content.append(_sound(references.shifted_day(words, date, days)))
        elif part == labels.PLACE:
            self._content.append(_sound(self._place() or references.NO_PLACE))
        elif part == labels.DROPPED:
            self._drop(words)
        elif part == labels.ALL:
            self._base = replace(without_pick(base, self._domain), best=(), limit=None)
        elif part == labels.BACK and words[-1] is self._last_word(labels.BACK):
            base = without_pick(base, self._domain)
            self._base = replace(base, where=_sound(way_back(base.where, self._domain)))
        elif part == labels.ROW or (part == labels.IT and self._rows.selected is not None):
            self._pick(words)
        if part in (labels.THEM, labels.IT, labels.ROW):
            self._them_at = len(self._content)

    def _days_in_a_step(self) -> int:
        """One, but for "the week before" and "two days later", whose length leaves the content."""
        said, units = {token.text for token in self._tagged.sentence}, reply_words(self._domain.language)
        short = listed_words(self._domain.language, "time_units")
        others = (units["month"], units["quarter"], units["year"], short["hours"], short["minutes"])
        if any(not said.isdisjoint(names) for names in others):
            raise _Refused(MUDDLED)
        for length in (m.value for t in self._content[-1:] for m in t.meanings if m.label == "duration"):
            if not isinstance(length, dt.timedelta) or length.seconds:
                raise _Refused(MUDDLED)
            self._content.pop()
            return length.days
        return 1 if said.isdisjoint(units["week"]) else len(WEEKDAYS)

    def _begins_with_idle_lead(self, words: Sentence) -> bool:
        """In "change the start to X" and "push it to five", "to" gives the value no role."""
        is_a_change = not self._content and self._tagged.manner == labels.INSTEAD
        if not (is_a_change and len(words) > 1 and "preposition" in words[0].kinds and words[1].meanings):
            return False
        is_a_name = any(meaning.label in self._domain.classes for meaning in words[1].meanings)
        return bool(self._vacated) or (words[0].text in self._words["change"] and not is_a_name)

    def _drop(self, words: Sentence) -> None:
        base = without_pick(self._base, self._domain)
        dropped: Dropped | Refusal
        said = f" {' '.join(token.text for token in self._tagged.sentence)} "
        if any(f" {phrase} " in said and words[-1].text in phrase for phrase in self._words["every hour"]):
            dropped = without_hours(base.where, self._domain)
        else:
            dropped = drop(words, base.where, self._tagger, self._matcher)
        runs = [part for part, _ in self._tagged.runs()]
        if runs.count(labels.DROPPED) > 1 and (isinstance(dropped, Refusal) or dropped.where == base.where):
            self._content += words  # beside words that lift a condition, these may ask for one
            return
        dropped = _sound(dropped)
        left = dropped.where
        if asks_for_the_others(self._tagged, self._domain.language):
            left += tuple(Not(c) for c in base.where if c not in left and shape_of(c) in ("=", "between"))
        self._base = replace(base, where=left)
        self._vacated |= dropped.slots

    def _pick(self, words: Sentence) -> None:
        base = self._base
        language = self._domain.language
        if picked := self._pointed or _sound(references.row_meant(words, self._rows, base, language)):
            self._base = with_pick(base, picked)
        self._picked = True

    def _dated(self, token: Token) -> Sentence:
        """A day of the month completes the earlier date, but "the first" is seldom one."""
        date, labelled = self._context.date, {meaning.label: meaning.value for meaning in token.meanings}
        if labelled.get("ordinal") == 1 and "date" in labelled and token.text.replace(" ", "").isalpha():
            led_up_to = self._content and "preposition" in self._content[-1].kinds
            if not led_up_to and (self._tagged.manner != labels.INSTEAD or self._base.best or not date):
                return tuple(word for text in token.text.split() for word in self._parse(text))
        return (references.in_earlier_month(token, date, self._today),)

    def _last_word(self, part: str) -> Token:
        return [words for found, words in self._tagged.runs() if found == part][-1][-1]

    def _names_a_table(self) -> bool:
        return any(token.text in self._lexicon.tables for token in self._content)

    def _place(self) -> Token | None:
        return references.place_in_focus(self._context.frame, self._matcher)

    def _fragment(self) -> Fragment:
        """The content, with the subject's name for "them", or in front if the subject stays."""
        subject, content = self._base.subject, tuple(self._content)
        expected = self._lexicon.expected.get(subject, ())
        ends = [c for c in self._context.frame.where if self._domain.slots_in(c) <= set(expected)]
        anchor = self._words_for(ends) if len(expected) > 1 else ()
        name = self._parse(plural(noun(f"{subject}.*", self._domain), self._domain.language))
        if self._target != labels.OTHER:
            return Fragment((*name, *content), anchor, len(name), subject, shows=False)
        at = len(content) if self._them_at is None else self._them_at
        if not all(map(is_harmless, content)) and (self._them_at is None or anchor or self._names_a_table()):
            return Fragment(content, anchor, at)
        return Fragment((*content[:at], *name, *content[at:]), anchor, at + len(name))

    def _words_for(self, conditions: Collection[Condition]) -> Sentence:
        return self._parse(" ".join(condition_words(condition, self._domain) for condition in conditions))

    def _finish(self, fragment: Fragment, guide: RoleGuide) -> TurnReading:
        try:
            reading = self._read_content(fragment, guide)
            said = reading.frame or Frame(self._base.subject)
            said = replace(said, where=guide.with_earlier_tests(said.where, reading))
            frame = with_other_days(self._next_frame(said), self._tagged.sentence, self._domain)
            _sound(
                broken_tailored_rule(frame, self._domain, self._matcher.inventory)
                or self._half_answered(frame, said)
            )
        except _Refused as refused:
            return self._refusal(refused.args[0])
        decisions = self._tagged.decisions
        fit = _NEW_WORDING ** self._lexicon.new_pairs(self._tagged.sentence, self._tagged.parts)
        probability = FOLLOW_UPS.of(reading.probability * self._tagged.probability, fit)
        changed = sorted(self._domain.slots_in(*said.where))
        date = references.date_said(reading) or self._context.date
        turn = TurnReading(self._tagged.sentence, frame, probability, fit=fit, move=labels.FOLLOW, date=date)
        decisions += reading.decisions
        return replace(turn, outline=reading.outline, decisions=decisions, changed=tuple(changed))

    def _half_answered(self, frame: Frame, said: Frame) -> Refusal | None:
        """For a turn that asks for two things and gets one, or for the other rows and gets the same."""
        sentence, language = self._tagged.sentence, self._domain.language
        for claim, words in lost_extremes(sentence, said, self._matcher.places, language):
            return gap_refusal(claim, as_written(sentence[words.start : words.stop]))
        if frame == self._context.frame and self._names_other_rows():
            return MUDDLED
        asks = self._matcher.asks
        if self._target != labels.OTHER and asks.asks_on_for_more(sentence, frame.subject):
            return asks.second_question(sentence) or MUDDLED
        is_a_count = self._target == labels.COUNT and not said.where
        return asks.second_question(sentence) if is_a_count else None

    def _names_other_rows(self) -> bool:
        """ "The rest" does. After a superlative, so may any name for many rows that the trees passed over."""
        sentence = self._tagged.sentence
        if any(token.text in self._words["other rows"] for token in sentence):
            return True
        names = (token for before, token in pairwise(sentence) if before.text in self._words["article"])
        is_passed_over = any(t not in self._content and t.text not in self._words["row"] for t in names)
        return bool(self._context.frame.best) and self._target == labels.LIST and is_passed_over

    def _read_content(self, fragment: Fragment, guide: RoleGuide) -> Reading:
        if not self._content:
            if self._target == labels.OTHER and not self._picked:
                raise _Refused(NO_CHANGE)
            return Reading((), None, 1.0)
        fragment = replace(fragment, half=guide.half_of_day())
        reading = read_fragment(fragment, self._matcher)
        if fragment.subject and reading.frame == Frame(
            fragment.subject
        ):  # "the first" needs its noun after it
            at = fragment.anchor_at
            article = [token for token in self._tagged.sentence[:3] if "determiner" in token.kinds][:1]
            article = [token for token in article if token not in self._content]
            turned = (*article, *fragment.sentence[at:], *fragment.sentence[:at])
            fragment = replace(fragment, sentence=turned, anchor_at=len(turned), roles={})
            reading = read_fragment(fragment, self._matcher)
        is_unchanged = reading.frame and (reading.frame.subject, reading.frame.show) == (
            self._base.subject,
            (),
        )
        if is_unchanged and self._target == labels.OTHER and (subject := self._subject_named()):
            fragment = replace(fragment, subject=subject)
            reading = read_fragment(fragment, self._matcher)
        if reading.frame and self._starts_afresh(reading.frame):
            return self._read_at_place(fragment, reading)
        if roles := guide.for_quantities(reading):
            fragment = replace(fragment, roles={**fragment.roles, **roles})
            reading = read_fragment(fragment, self._matcher)
        _sound(reading.refusal)
        return self._read_with_hints(fragment, reading)

    def _subject_named(self) -> str | None:
        """Another table that a word of the content mostly stands for, as "cost" may for prices."""
        words = tuple(token for token in self._content if not (token.kinds or token.meanings))
        for symbols in self._matcher.vocabulary.symbols(words):
            links = links_of(symbols, self._matcher.keywords)
            kind, _, subject = max(links, key=links.__getitem__, default="").partition(": ")
            if kind == "subject" and subject != self._base.subject:
                return subject
        return None

    def _starts_afresh(self, said: Frame) -> bool:
        """Whether the new subject shares at most a place with the earlier conditions."""
        if said.subject == self._base.subject or not self._base.where:
            return False
        filled = self._domain.slots_in(*self._base.where)
        related = {said.subject, *self._matcher.inventory.tables.get(said.subject, ())}
        if related.isdisjoint(table_of(constraint.column) for constraint in self._base.constraints()):
            return (
                any(is_an_end(c, self._domain) for c in self._base.where)
                or labels.THERE in self._tagged.parts
            )
        return labels.THERE in self._tagged.parts and filled.isdisjoint(
            self._lexicon.expected.get(said.subject, ())
        )

    def _read_at_place(self, fragment: Fragment, reading: Reading) -> Reading:
        """Only the place carries over, unless the turn names one itself."""
        place, kinds = self._place(), self._matcher.vocabulary.kinds
        named = any(meaning.label in kinds for token in self._content for meaning in token.meanings)
        if labels.THERE in self._tagged.parts or not named:
            at_place = (*self._parse(self._lexicon.at_place), _sound(place or references.NO_PLACE))
            fragment = Fragment((*self._content, *at_place))
        else:
            fragment = Fragment(tuple(self._content))
        reading = read_fragment(fragment, self._matcher)
        _sound(reading.refusal)
        self._base = Frame(self._base.subject)
        return reading

    def _read_with_hints(self, fragment: Fragment, reading: Reading) -> Reading:
        """An earlier phrase may change what a value or a superlative measures, as in one sentence."""
        said = reading.frame
        where = said and merged(self._base.where, said.where, labels.INSTEAD, self._domain)
        if (
            said is None
            or not isinstance(where, tuple)
            or not (said.best or any(t.meanings for t in self._content))
        ):
            return reading
        hinted = [c for c in where if c not in said.where and shape_of(c) == "known"]
        if not (hints := self._words_for(hinted)):
            return reading
        roles: Mapping[int, Collection[str]] = {
            at + len(hints): found for at, found in fragment.roles.items()
        }
        sentence, anchor_at = (*hints, *fragment.sentence), fragment.anchor_at + len(hints)
        again = read_fragment(
            replace(fragment, sentence=sentence, anchor_at=anchor_at, roles=roles), self._matcher
        )
        if not again.accepted or again.frame is None:
            return reading
        own = tuple(condition for condition in again.frame.where if condition not in hinted)
        return replace(again, frame=replace(again.frame, where=own), probability=reading.probability)

    def _next_frame(self, said: Frame) -> Frame:
        base, target = self._base, self._target
        manner = _sound(manner_of(self._tagged, said, self._context.frame, self._domain))
        shaped = said.best or said.group or said.having or said.order or said.limit
        pointed = set(self._tagged.parts) & {labels.DROPPED, labels.ALL, labels.BACK}
        if pointed == {labels.DROPPED} and manner == labels.INSTEAD and not (said.where or shaped):
            raise _Refused(MUDDLED)  # something was to take its place
        filled = with_rivals(self._domain.slots_in(*said.where), self._domain)
        takes_an_end = any(is_an_end(condition, self._domain) for condition in said.where)
        if manner == labels.INSTEAD and self._vacated and takes_an_end and filled.isdisjoint(self._vacated):
            raise _Refused(MUDDLED)  # the new value would push out a second one
        if self._drops_an_end_unasked(filled):
            raise _Refused(MUDDLED)
        if pointed == {labels.DROPPED} and base == self._context.frame and not said.where:
            raise _Refused(NOTHING_TO_DROP)
        same_head = (said.subject, said.show) == (base.subject, ())
        if target == labels.OTHER and same_head and not self._names_a_table():
            target = labels.SAME
        if target != labels.OTHER and not (said.where or shaped):
            unused = any(not is_harmless(t) and t.text not in self._lexicon.tables for t in self._content)
            if unused or (target == labels.SAME and not (pointed or self._picked)):
                raise _Refused(NO_CHANGE)
        if not said.best and ranked_by_a_rival(base, said.where, self._domain):
            raise _Refused(MUDDLED)
        if self._leaves_the_pick(said, manner):
            base = without_pick(base, self._domain)
        if (
            base.best
            and manner == labels.WITHIN
            and said.where
            and not (said.best or base.show or base.group)
        ):
            base = _sound(
                as_picked(base, self._domain)
            )  # "is it direct" does not ask for the best direct one
        elif target in (labels.OTHER, labels.COUNT) or (base.limit and manner == labels.WITHIN):
            base = _sound(as_a_set(base, self._domain))
        frame = replace(base, where=_sound(merged(base.where, said.where, manner, self._domain)))
        counted = any(attribute.aggregate for attribute in base.show)
        if target == labels.OTHER and self._content:
            frame = replace(frame, subject=said.subject, show=said.show)
        elif target == labels.COUNT:
            frame = replace(frame, show=(Attribute(f"{base.subject}.*", "count"),))
        elif target == labels.LIST or (pointed & {labels.ALL} and not base.group):
            frame = replace(_sound(as_a_set(frame, self._domain)) if base.group else frame, show=())
        elif counted and (said.best or said.limit) and not base.group:
            frame = replace(frame, show=())
        if said.best:
            kept = [
                r for r in frame.best if manner == labels.WITHIN and r.attribute != said.best[0].attribute
            ]
            frame = replace(
                frame, best=(*kept, *said.best), limit=None, order=() if frame.limit else frame.order
            )
        if said.order or said.limit:
            frame = replace(frame, best=() if said.limit else frame.best, order=said.order or frame.order)
        if any(attribute.aggregate for attribute in frame.show) and not (frame.group or said.group):
            frame = replace(frame, order=())
        return replace(
            frame,
            group=said.group or frame.group,
            having=said.having or frame.having,
            limit=said.limit or frame.limit,
        )

    def _drops_an_end_unasked(self, filled: set[str]) -> bool:
        """Whether a word that goes with the new value, as "leave" with an hour, let a place go as well."""
        ends = self._domain.slots_in(*(c for c in self._context.frame.where if is_an_end(c, self._domain)))
        dropping = tuple(t for part, words in self._tagged.runs() if part == labels.DROPPED for t in words)
        return bool(ends & self._vacated - filled and filled & roles_named(dropping, self._matcher))

    def _leaves_the_pick(self, said: Frame, manner: str) -> bool:
        """Whether the turn chooses anew among rows of the kind that was picked, and not among the picked."""
        points_back = not {labels.THEM, labels.IT, labels.ROW}.isdisjoint(self._tagged.parts)
        chosen = {*tables_in(*said.where), *[said.subject] * bool(said.best)}
        return (
            manner != labels.WITHIN and not points_back and picked_table(self._base, self._domain) in chosen
        )

    def _refusal(self, refusal: Refusal) -> TurnReading:
        return TurnReading(self._tagged.sentence, None, 1.0, refusal, None, self._tagged.decisions)

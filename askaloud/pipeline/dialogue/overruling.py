"""Where a follow-up's words leave no doubt, they overrule the trees."""

from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from askaloud.core.domain import Domain
from askaloud.core.frame import Constraint, Frame
from askaloud.matcher.claims import Claim, gap_refusal
from askaloud.matcher.reading import Refusal
from askaloud.matcher.rules import exclusive
from askaloud.matcher.tailored.describing import Descriptions
from askaloud.matcher.tailored.effects import is_plain
from askaloud.matcher.tailored.placing import Places
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token, as_written
from askaloud.pipeline.dialogue import labels
from askaloud.pipeline.dialogue.lexicon import TurnLexicon
from askaloud.pipeline.dialogue.merging import shape_of
from askaloud.pipeline.dialogue.replying import reply_words
from askaloud.pipeline.dialogue.tagging import Tagged

LOST_NEGATION = Refusal("negation_is_claimed", "I can pick a row or the best, but I can't leave it out.")
_DEGREES = frozenset(("most", "least", "more", "less"))  # the language's sets


def whose_rows(tagged: Tagged, places: Places, language: str) -> str:
    """Whose rows the turn asks for. "Which costs least" has no noun, so it chooses among the last ones."""
    if labels.THERE in tagged.parts and tagged.target == labels.SAME:
        return labels.OTHER
    lists = listed_words(language, "places")
    words = tuple(t for t in tagged.sentence if t.text not in (*lists["row"], *lists["article"]))
    if tagged.target == labels.OTHER and len(words) == 3 and words[0].text in lists.get("choosing", ()):
        ranks = not _DEGREES.isdisjoint(words[2].kinds) or places.superlative_end(words, 2)
        return labels.SAME if ranks else tagged.target
    return tagged.target


def manner_of(tagged: Tagged, said: Frame, earlier: Frame, domain: Domain) -> str | Refusal:
    """How the conditions and superlatives that were `said` go with the earlier ones."""
    if said.best and labels.THEM in tagged.parts and not said.where:
        return labels.WITHIN
    leads = (tagged.sentence[:at] for at in range(1, len(tagged.sentence)))
    if said.best and not said.where and any(rules_out(lead, domain.language) for lead in leads):
        return LOST_NEGATION
    if _allows(tagged, domain.language) and domain.slots_in(*said.where) & domain.slots_in(*earlier.where):
        return labels.INCLUDE
    if _includes(tagged, domain.language):
        return (
            labels.INCLUDE
            if domain.slots_in(*said.where) & domain.slots_in(*earlier.where)
            else tagged.manner
        )
    if _excepts_a_value(tagged, domain.language) and tagged.manner != labels.REMOVE:
        return labels.WITHOUT
    denial = _denial(tagged)
    if not denial:
        return _without_a_denial(tagged, domain.language)
    negation, denied = denial
    may_correct = negation.text in reply_words(domain.language)["no"]
    if said.best and not said.where and not (may_correct and earlier.best):
        return LOST_NEGATION
    was_read = any(
        t is negation and part == labels.CONTENT
        for t, part in zip(tagged.sentence, tagged.parts, strict=True)
    )
    if (was_read and not denied.meanings) or [shape_of(condition) for condition in said.where] not in (
        ["="],
        ["between"],
    ):
        return tagged.manner
    # "No X" corrects only where it would say nothing otherwise, as X was ruled out already.
    if may_correct and any(
        exclusive(condition, said.where[0], domain)
        for condition in earlier.where
        if isinstance(condition, Constraint)
    ):
        return labels.INSTEAD
    return tagged.manner if tagged.manner == labels.REMOVE else labels.WITHOUT


def _without_a_denial(tagged: Tagged, language: str) -> str:
    """ "Does it stop" asks about the rows as they are, and "but before nine" replaces nothing."""
    lists, first = listed_words(language, "syntax"), tagged.sentence[0]
    if tagged.parts[1:2] == (labels.IT,) and (
        "be" in first.kinds or first.text in lists.get("auxiliary", ())
    ):
        return labels.WITHIN
    kept = {
        token.text
        for token, part in zip(tagged.sentence, tagged.parts, strict=True)
        if part != labels.CONTENT
    }
    only_adds = tagged.manner == labels.INSTEAD and kept <= set(lists.get("but", ()))
    return labels.PLAIN if only_adds else tagged.manner


def rules_out(words: Sentence, language: str) -> bool:
    """Whether the words end by excluding what follows them: "anything but the"."""
    lead = [*dropwhile(lambda token: "determiner" in token.kinds, reversed(words))][::-1]
    said, last = " ".join(token.text for token in lead), lead[-1:]
    is_negation = any(
        "negation" in token.kinds and token.text not in reply_words(language)["no"] for token in last
    )
    return is_negation or said.endswith(listed_words(language, "syntax").get("exception", ()))


def with_row_marked(tagged: Tagged, pointer: Sentence) -> Tagged:
    """Whatever the trees took them for, these words are a row."""
    marked = [any(token is word for word in pointer) for token in tagged.sentence]
    unmarked = [labels.CONTENT if part == labels.ROW else part for part in tagged.parts]
    parts = tuple(labels.ROW if mark else part for mark, part in zip(marked, unmarked, strict=True))
    return replace(tagged, parts=parts, device=labels.ROW if tagged.device not in parts else tagged.device)


def lost_description(tagged: Tagged, lexicon: TurnLexicon, language: str) -> Refusal | None:
    """Words that describe the rows are no glue, unless the templates had them in that company."""
    sentence = tagged.sentence
    read = [at for at, part in enumerate(tagged.parts) if part != labels.GLUE]
    claimed = [at for at in read if sentence[at].meanings or "function" not in sentence[at].kinds]
    glue = [at for at in range(len(sentence)) if all(lexicon.was_glue_beside(sentence, at))]
    glue += [at for at, token in enumerate(sentence) if lexicon.is_glue(token) and not token.kinds]
    for phrase in Descriptions(sentence, language, claimed, glue).unclaimed():
        words = sentence[phrase.start : phrase.stop]
        if not set(phrase) <= {*glue, *read}:
            return replace(gap_refusal(Claim.VALUE, as_written(words)), words=words)
    return None


def lost_in_the_glue(tagged: Tagged, language: str) -> Refusal | None:
    """What the matcher can't hold to account, as it is kept from some of the words."""
    sentence, parts = tagged.sentence, tagged.parts
    lists, places = listed_words(language, "syntax"), listed_words(language, "places")
    for at in range(1, len(sentence)):
        before, token = sentence[at - 1 : at + 1]
        is_a_row = parts[at] in (labels.ALL, labels.ROW, labels.IT) and token.text not in places["every row"]
        if is_a_row and rules_out(sentence[:at], language):
            return LOST_NEGATION  # "not the first one", "all but the last"
        is_second = parts[at] == labels.CONTENT and token.meanings and any(t.meanings for t in sentence[:at])
        if is_second and labels.GLUE in parts[max(at - 2, 0) : at] and rules_out(sentence[:at], language):
            return gap_refusal(
                Claim.NEGATION, as_written(sentence[max(at - 2, 0) : at + 1])
            )  # "A instead of B"
        is_split = {*parts[at - 1 : at + 2]} == {labels.GLUE, labels.CONTENT}
        if token.text in lists["or"] and "preposition" in before.kinds and is_split:
            return gap_refusal(Claim.ALTERNATIVE, as_written(sentence[at - 1 : at + 2]))
    return None


def cuts_an_idiom_short(tagged: Tagged, lexicon: TurnLexicon) -> bool:
    """Whether words that stand for another go on as no template has them: "I hate" is not "I hate stops"."""
    sentence = tagged.sentence
    idiom = (
        token for token, part in zip(sentence, tagged.parts, strict=True) if part.startswith(labels.MEANS)
    )
    is_negated = any("negation" in token.kinds for token in idiom)
    return any(
        is_plain(sentence, at + 1) and (is_negated or not lexicon.was_glue_beside(sentence, at)[1])
        for at, (part, following) in enumerate(pairwise(tagged.parts))
        if part.startswith(labels.MEANS) and following == labels.CONTENT
    )


def _allows(tagged: Tagged, language: str) -> bool:
    """Whether a value is called acceptable, which rules out no other: "X is fine", not "make it X okay"."""
    lists, sentence = reply_words(language), tagged.sentence
    named = next((at for at, token in enumerate(sentence) if token.meanings), len(sentence))
    verdict = list(takewhile(lambda token: not token.after_pause, sentence[named + 1 :]))
    is_said_of_it = named == 0 or any("be" in token.kinds for token in verdict)
    is_a_change = labels.DROPPED in tagged.parts or any(token.text in lists["alone"] for token in sentence)
    is_denied = _denial(tagged) or any("negation" in token.kinds for token in verdict)
    is_accepted = any(token.text in lists["acceptable"] for token in verdict)
    return is_said_of_it and is_accepted and not (is_a_change or is_denied)


def _includes(tagged: Tagged, language: str) -> bool:
    """Whether the content follows a word such as "include" or an opening "or", which takes nothing away."""
    sentence, lists = tagged.sentence, reply_words(language)
    lead = [
        token
        for token, _ in takewhile(
            lambda pair: pair[1] == labels.GLUE, zip(sentence, tagged.parts, strict=True)
        )
    ]
    is_led = any(token.text in lists["including"] for token in lead) or (
        bool(lead) and lead[0].text in listed_words(language, "syntax")["or"]
    )
    is_a_change = any(t.text in lists["alone"] or {"negation", "correction"} & set(t.kinds) for t in sentence)
    return is_led and not is_a_change and labels.DROPPED not in tagged.parts


def asks_for_the_others(tagged: Tagged, language: str) -> bool:
    """Whether it is "other lines", which leaves out the earlier one, and not "other lines too"."""
    lists, words = reply_words(language), [token.text for token in tagged.sentence]
    lead = words[: tagged.parts.index(labels.DROPPED)]
    widens = any(word in (*lists["including"], *lists["as well"]) for word in words)
    is_denied = any("negation" in token.kinds for token in tagged.sentence)
    return any(word in lists["other"] for word in lead[-1:]) and not (widens or is_denied)


def _excepts_a_value(tagged: Tagged, language: str) -> bool:
    """Whether the content is one value, after words such as "anyone but" that the matcher has not seen."""
    content = [at for at, part in enumerate(tagged.parts) if part == labels.CONTENT]
    return len(content) == 1 and rules_out(tagged.sentence[: content[0]], language)


def _denial(tagged: Tagged) -> tuple[Token, Token] | None:
    """A negation, and the word of the content that it stands straight before."""
    negation = None
    for part, token in zip(tagged.parts, tagged.sentence, strict=True):
        if "negation" in token.kinds:
            negation = token
        elif token.after_pause:
            negation = None
        elif negation and {"determiner", "preposition"}.isdisjoint(token.kinds):
            return (negation, token) if part == labels.CONTENT else None
    return None

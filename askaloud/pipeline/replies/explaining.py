"""Why the matcher read a question as it did: its decisions, each with the questions that weighed most."""

from collections.abc import Callable, Mapping

from askaloud.matcher.kct import Forest
from askaloud.matcher.reading import Decision, Reading
from askaloud.matcher.tailored.nesting.brackets import HERE, START
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase
from askaloud.matcher.tailored.outline import AND, NONE
from askaloud.pipeline.replies.reason_wording import reasons_in_words


def explained(
    reading: Reading, forests: Mapping[str, Forest], dialogue_forest: Callable[[str], Forest]
) -> dict[str, list[str]]:
    """By title, inner phrases first. A decision that none of `forests` made is a conversation's."""
    reasons: dict[str, list[str]] = {}
    for token in reading.sentence:
        if isinstance(token, InnerPhrase) and token.reading and token.start:
            reasons[f"{START}: [{token.text}]"] = reasons_in_words(forests[START].reasons(token.start, HERE))
            inner = explained(token.reading, forests, dialogue_forest)
            reasons |= {f"[{token.text}] {title}": lines for title, lines in inner.items()}
    said = (reading.outline or reading).sentence
    for decision in filter(_shapes_the_frame, reading.decisions):
        own, at = forests.get(decision.forest), decision.sample.focus
        word = decision.about or (
            "" if at is None else said[at].text if own else decision.sample.tokens[at][0]
        )
        about = f" of '{word}'" if word else ""
        title = f"{decision.forest}{about}: {decision.label} ({decision.probability:.2f})"
        forest, sample = own or dialogue_forest(decision.forest), decision.sample
        reasons[title] = reasons_in_words(
            forest.reasons_for_choice(sample, decision.rival)
            if decision.rival
            else forest.reasons(sample, decision.label)
        )
    return reasons


def _shapes_the_frame(decision: Decision) -> bool:
    """A default says nothing, but for a value that gets no role."""
    return decision.label not in (NONE, AND, "=") or (decision.forest, decision.label) == ("role", NONE)

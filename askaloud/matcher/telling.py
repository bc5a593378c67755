"""The decisions behind a frame, as a person may want to look into them."""

from collections.abc import Iterator

from askaloud.matcher import decisions
from askaloud.matcher.outline import Joint, Mode, Part, Role
from askaloud.matcher.reading import Decision
from askaloud.matcher.search import Derivation
from askaloud.matcher.symbols import Question

_DEFAULTS = (Role.NONE, Mode.PLAIN, Joint.AND, decisions.OUTSIDE, "=")  # these add nothing to the frame


def decisions_of(question: Question, derivation: Derivation, earlier: tuple[Part, ...]) -> Iterator[Decision]:
    for vote, taken in derivation.steps:
        option = vote.options[taken]
        if option in _DEFAULTS:
            continue
        about = ""
        if vote.forest == decisions.KEEP:
            part = earlier[vote.about or 0]
            about = f"{part.role} {part.condition or part.target or part.count}"
        elif vote.forest == decisions.WAY:
            option = ", ".join(option) or "the shortest"
        elif vote.about is not None:
            about = question.tokens[vote.about].text
        has_a_rival = len(vote.options) > 1 and vote.forest in decisions.CHOOSING
        rival = vote.sample(0 if taken else 1) if has_a_rival else None
        if rival or vote.forest not in decisions.CHOOSING:
            yield Decision(
                vote.forest, vote.sample(taken), str(option), vote.probabilities[taken], about, rival
            )

"""What the context says about a value whose own words say too little."""

from collections.abc import Collection
from dataclasses import replace

from askaloud.core.frame import Condition, Constraint
from askaloud.matcher.reading import Reading
from askaloud.matcher.tailored.effects import is_plain
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.values import is_listed_range
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import ALSO, INCLUDE, INSTEAD, PLAIN
from askaloud.pipeline.dialogue.lexicon import TurnLexicon, is_harmless
from askaloud.pipeline.dialogue.merging import Where, shape_of
from askaloud.pipeline.dialogue.state import Context

NOON = 1200  # as a column of hhmm stores it
_LATE = 1500  # after such a bound, "seven" is nearer in the evening than in the morning
_BOUNDS = ("<", ">")


class RoleGuide:
    def __init__(
        self,
        context: Context,
        vacated: Collection[str],
        manner: str,
        matcher: TailoredMatcher,
        lexicon: TurnLexicon,
    ) -> None:
        self._context, self._vacated, self._manner = context, vacated, manner
        self._matcher, self._lexicon, self._domain = matcher, lexicon, matcher.domain
        self._filled: dict[str, list[Condition]] = {}
        for condition in context.frame.where:
            for slot in sorted(self._domain.slots_in(condition)):
                self._filled.setdefault(slot, []).append(condition)

    def for_bare_names(self, sentence: Sentence, new_subject: bool) -> dict[int, Collection[str]]:
        """The roles open to each value that stands alone. More than one means that we must ask."""
        choices: dict[int, Collection[str]] = {}
        for at, token in enumerate(sentence):
            if not token.meanings or self._is_idle(token) or not self._is_bare(sentence, at):
                continue
            roles = self._matcher.inventory.roles_for(token)
            found = [role for role in roles if role in self._vacated]
            if not found and self._is_name(token) and not new_subject:
                expected = self._lexicon.expected.get(self._context.frame.subject, ())
                found = [role for role in roles if role in self._filled]
                if found and self._manner == PLAIN:
                    found += [role for role in roles if role in expected and role not in found]
                if len(just_changed := [role for role in found if role in self._context.changed]) == 1:
                    found = just_changed
            if found:
                choices[at] = found
        return choices if len({tuple(roles) for roles in choices.values()}) == len(choices) else {}

    def for_quantities(self, reading: Reading) -> dict[int, Collection[str]]:
        """A bound changes an earlier bound of any slot, unless a word of the domain names another slot."""
        outline = reading.outline
        if outline is None or any(self._says_a_role(token) for token in outline.sentence):
            return {}
        choices: dict[int, Collection[str]] = {}
        for at in outline.roles():
            token, use = outline.sentence[at], outline.uses[at]
            has_a_unit = use["label"] == "number" and is_plain(outline.sentence, at + 1)
            if self._is_name(token) or has_a_unit or use["role"] in (*self._filled, *self._vacated):
                continue
            shapes = self._shapes_it_may_replace(outline.sentence, at, use["test"], use["label"])
            found = [
                role
                for role in self._matcher.inventory.roles_for(token)
                if any(shape_of(condition) in shapes for condition in self._filled.get(role, ()))
            ]
            if found := [role for role in found if role in self._context.changed] or found:
                choices[at] = found
        return choices

    def with_earlier_tests(self, where: Where, reading: Reading) -> Where:
        """After "under forty", a bare "fifty" means under fifty."""
        outline = reading.outline
        if outline is None:
            return where
        bare = {outline.uses[at]["column"] for at in outline.roles() if self._is_bare(outline.sentence, at)}
        return tuple(self._with_earlier_test(c) if getattr(c, "column", "") in bare else c for c in where)

    def half_of_day(self) -> str | None:
        """The half in which an earlier range of times lies, such as the afternoon or all after five."""
        for condition in self._context.frame.where:
            if isinstance(condition, Constraint) and self._domain.column(condition.column).stored == "hhmm":
                match condition.value:
                    case (int(start), int(end)) if start >= NOON or end <= NOON:
                        return "pm" if start >= NOON else "am"
                    case int(start) if shape_of(condition) == ">" and start >= _LATE:
                        return "pm"
        return None

    def _with_earlier_test(self, condition: Condition) -> Condition:
        if not isinstance(condition, Constraint) or condition.operator != "=":
            return condition
        earlier = self._filled.get(self._domain.slot(condition.column), [])
        bounds = [c for c in earlier if isinstance(c, Constraint) and shape_of(c) in _BOUNDS]
        return replace(condition, operator=bounds[-1].operator) if bounds else condition

    def _shapes_it_may_replace(self, sentence: Sentence, at: int, test: str, label: str) -> tuple[str, ...]:
        changes = self._manner in (INSTEAD, ALSO, INCLUDE)
        if test[0] in _BOUNDS:
            return _BOUNDS if changes else (test[0],)
        if not changes:
            return _BOUNDS if label == "number" and self._is_bare(sentence, at) else ()
        if test != "=" or label == "interval" or any(is_listed_range(m.value) for m in sentence[at].meanings):
            return ("between",)
        return ("=", "between", *(_BOUNDS if self._is_bare(sentence, at) else ()))

    def _is_idle(self, token: Token) -> bool:
        """Such as "one" and "first", which are more often words than values."""
        return self._lexicon.is_glue(token) and self._matcher.vocabulary.is_idle_word(token)

    def _is_name(self, token: Token) -> bool:
        return any(
            m.label in self._domain.classes and not is_listed_range(m.value) for m in token.meanings
        ) and all(m.label != "number" for m in token.meanings)

    def _is_bare(self, sentence: Sentence, at: int) -> bool:
        """Whether no word beside the value could tell its role."""
        beside = (*sentence[max(at - 1, 0) : at], *sentence[at + 1 : at + 2])
        return all(
            token.meanings
            or token.text in self._lexicon.tables
            or (is_harmless(token) and "preposition" not in token.kinds)
            for token in beside
        )

    def _says_a_role(self, token: Token) -> bool:
        return not (token.meanings or token.kinds or token.text in self._lexicon.tables)

import pynini

from askaloud.grammars.it.speech import ordinal
from askaloud.grammars.language import Language
from askaloud.grammars.notation import digits, either, field, rule, say


class OrdinalGrammar:
    """Reads "primo", "terza", "ventunesimo", "2°". Not "prima", which mostly means "before"."""

    def __init__(self, language: Language) -> None:
        words = [(f"{ordinal(n)[:-1]}{ending} ", str(n)) for n in range(1, 101) for ending in "oa"]
        spoken = pynini.string_map([pair for pair in words if pair[0] != "prima "])
        self.value = either(spoken, digits(1, 6) + say(*language.setting("ordinal_endings")))
        self.fst = rule("ordinal", field("value", self.value))

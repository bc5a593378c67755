from askaloud.grammars.it.time import TimeGrammar
from askaloud.grammars.notation import maybe, rule, say, write


class IntervalGrammar:
    """Reads "tra le otto e le dieci", "da le 14 a le 17", "14:00 a 17:00"."""

    def __init__(self, time: TimeGrammar) -> None:
        end = time.value | time.bare
        between = say("tra", "fra") + time.value + write(" |") + say("e") + time.value
        until = maybe(say("da")) + time.value + write(" |") + say("a", "fino a") + end
        self.fst = rule("interval", between, until)

from askaloud.grammars.en.time import TimeGrammar
from askaloud.grammars.notation import maybe, rule, say, write


class IntervalGrammar:
    """Reads "between 9 and 11 am", "from two to five in the afternoon", "14:00 to 17:00"."""

    def __init__(self, time: TimeGrammar) -> None:
        start = time.value + write(" |")
        until = say("to", "until", "till", "til", "through", "thru")
        between = say("between", "between the hours of") + start + (say("and") | until)
        self.fst = rule("interval", (between | maybe(say("from")) + start + until) + time.value)

from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import digits, either, field, lookup, maybe, rule, say, within


class DurationGrammar:
    """Reads "90 minutes", "half an hour", "two and a half hours", "2 h 30 min", "three days"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        units = language.lists("time_units")
        hours = either(
            field("hours", number.short) + say(*units["hours"]), say("an hour") + field("hours", "1")
        )
        minutes = field("minutes", within(number.count, 0, 59)) + say("m", *units["minutes"])
        amount = either(number.short, number.integer @ (either(*"123456789") + digits(0, 5)))
        self.fst = rule(
            "duration",
            hours + maybe(either(maybe(say("and")) + minutes, say("and a half") + field("minutes", "30"))),
            field("minutes", lookup([("30", "half an hour, a half hour, half hour")])),
            field("minutes", lookup([("15", "a quarter of an hour"), ("45", "three quarters of an hour")])),
            *(field(unit, amount) + say(*words) for unit, words in units.items()),
        )

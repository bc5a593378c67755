from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say, within, write


class DurationGrammar:
    """Reads "90 minuti", "mezz'ora", "due ore e mezza", "tre giorni"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        units = language.lists("time_units")
        amount = either(number.short, number.integer)
        hours = field("hours", amount | say("una") + write("1")) + say(*units["hours"])
        quarters = lookup([("15", "un quarto"), ("30", "mezza, mezzo"), ("45", "tre quarti")])
        minutes = either(quarters, within(number.count, 0, 59) + say(*units["minutes"]))
        self.fst = rule(
            "duration",
            hours + maybe(maybe(say("e")) + field("minutes", minutes)),
            field("minutes", either(quarters + say("ora", "di ora"), say("mezzora") + write("30"))),
            *(field(unit, amount) + say(*words) for unit, words in units.items()),
        )

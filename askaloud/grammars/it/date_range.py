from askaloud.grammars import figures
from askaloud.grammars.it.date import DateGrammar
from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say


class DateRangeGrammar:
    """Reads "marzo 2024", "1991", "il mese scorso", "gli ultimi 7 giorni"."""

    def __init__(self, language: Language, number: NumberGrammar, date: DateGrammar) -> None:
        unit = field("unit", lookup(language.rows("periods")))
        days = say("giorni") + field("unit", "day")
        direction = field("direction", lookup([("-1", "ultimi, ultime"), ("1", "prossimi, prossime")]))
        counted = maybe(say("gli", "i", "le")) + direction + field("count", number.count)
        self.fst = either(
            rule("month", date.month + maybe(date.in_year), date.directed(date.month), figures.month()),
            rule("year", date.year),
            rule("period", date.directed(unit)),
            rule("rolling", counted + (unit | days)),
        )

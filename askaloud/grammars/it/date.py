from askaloud.grammars import figures
from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.it.ordinal import OrdinalGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import Fst, digits, either, field, lookup, maybe, rule, say, within, write


class DateGrammar:
    """Reads "il 5 marzo 2024", "primo maggio", "5/3", "lunedì prossimo", "dopodomani", "tre giorni fa"."""

    def __init__(self, language: Language, number: NumberGrammar, ordinal: OrdinalGrammar) -> None:
        the = say("il", "lo")
        self._direction = field("direction", lookup(language.rows("directions")))
        self.month = field("month", lookup(language.rows("months")))
        self.year = field("year", (number.integer @ (either("19", "20") + digits(2))).optimize())
        self.in_year = maybe(say("di il")) + self.year
        self.day = field("day", either(within(number.count, 0, 39), within(ordinal.value, 1, 1)))
        weekday = field("weekday", lookup(language.rows("weekdays")))
        near = field("days", lookup(language.rows("near_days")))

        calendar = either(self.day + maybe(say("di")) + self.month + maybe(self.in_year), figures.date())
        day_alone = within(number.count, 1, 31)
        count = either(number.count, say("un", "una") + write("1"))
        shift = either(
            field("days", count) + say("giorno", "giorni"),
            field("weeks", count) + say("settimana", "settimane"),
        )
        self.fst = either(
            rule("date", maybe(either(weekday, near) + maybe(say(","))) + maybe(the) + calendar),
            rule("day", either(the, say("il giorno")) + field("day", day_alone)),
            rule("number", the + field("value", day_alone)),
            rule("weekday", weekday, self.directed(weekday)),
            rule("shift", near, shift + say("fa") + field("sign", "-"), say("tra", "fra") + shift),
        )

    def directed(self, noun: Fst) -> Fst:
        """The adjective stands on either side: "il mese scorso", "lo scorso mese"."""
        return maybe(say("il", "lo", "la")) + either(self._direction + noun, noun + self._direction)

from askaloud.grammars import figures
from askaloud.grammars.en.date import DateGrammar
from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say, write


class DateRangeGrammar:
    """Reads "march 2024", "1991", "q 1 2024", "last month", "the past 7 days", "march 3 to 5"."""

    def __init__(self, language: Language, number: NumberGrammar, date: DateGrammar) -> None:
        unit = field("unit", lookup(language.rows("periods")))
        units = field("unit", lookup((name, f"{words}s") for name, words in language.rows("periods")))
        days = say("day", "days") + field("unit", "day")
        nth = lookup([("1", "first, 1st"), ("2", "second, 2nd"), ("3", "third, 3rd"), ("4", "fourth, 4th")])
        quarter = either(
            maybe(say("the")) + nth + say("quarter"),
            say("q") + lookup([("1", "1, one"), ("2", "2, two"), ("3", "3, three"), ("4", "4, four")]),
        )
        half = maybe(say("the")) + lookup([("1", "first, 1st"), ("3", "second, 2nd")]) + say("half")
        back, ahead = say("last", "past", "previous") + field("direction", "-1"), say("next", "coming")
        rolling = maybe(say("the")) + either(back, ahead + field("direction", "1"))
        until = say("to", "through", "thru", "until")
        and_until = write(" |") + (until | say("and"))
        days_of_month = either(
            date.month + date.day + write(" |") + until + date.day,
            say("between") + date.month + date.day + and_until + date.day,
            either(date.day + write(" |") + until, say("between") + date.day + and_until)
            + date.day
            + date.month,
        )
        month = either(date.month + maybe(date.in_year), date.direction + say("month"))
        weeks = lookup(
            [("1", "first, 1st"), ("2", "second, 2nd"), ("3", "third, 3rd"), ("-1", "last, final")]
        )
        part = field("nth", weeks) + field("length", lookup([("1", "day"), ("7", "week")]))
        self.fst = either(
            rule("month", date.month + maybe(date.in_year), date.direction + date.month, figures.month()),
            rule("quarter", field("quarter", quarter) + maybe(date.in_year)),
            rule("quarter", field("quarter", half) + field("months", "6") + date.in_year),
            rule("quarter", maybe(say("the")) + say("last quarter") + field("quarter", "4") + date.in_year),
            rule("year", date.year),
            rule("period", date.direction + unit, say("the weekend") + field("unit", "weekend")),
            rule(
                "rolling",
                rolling + field("count", number.count) + either(unit, units, days),
                say("the past", "the last") + field("direction", "-1") + field("count", "1") + unit,
            ),
            rule("so_far", maybe(say("this")) + unit + say("to date"), say("ytd") + field("unit", "year")),
            rule("days", days_of_month + maybe(date.in_year)),
            rule("part", maybe(say("the")) + part + say("of", "in") + month),
        )

from askaloud.grammars import figures
from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.en.ordinal import OrdinalGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import (
    END,
    digits,
    either,
    field,
    lookup,
    maybe,
    rule,
    say,
    skip,
    within,
    write,
)


class DateGrammar:
    """Reads "mar 5th", "the 22nd of august 1991", "3/5", "next monday", "tomorrow", "three days ago"."""

    def __init__(self, language: Language, number: NumberGrammar, ordinal: OrdinalGrammar) -> None:
        the, comma = maybe(say("the")), maybe(say(","))
        self.month = month = field("month", lookup(language.rows("months")))
        in_full = number.integer @ (either("19", "20") + digits(2))
        self.year = field("year", either(in_full, skip("'") + digits(2) + END))
        self.in_year = in_year = either(
            maybe(say(",", "of")) + self.year,
            maybe(say("of"))
            + field("years", lookup([("-1", "last year"), ("0", "this year"), ("1", "next year")])),
        )
        self.direction = field("direction", lookup(language.rows("directions")))
        nth = field("day", within(ordinal.value, 0, 99))
        self.day = day = either(nth, field("day", within(number.count, 0, 39)))
        weekday = field("weekday", lookup(language.rows("weekdays")))

        calendar = either(
            either(month + (day | say("the") + nth), the + nth + maybe(say("of")) + month, day + month)
            + maybe(in_year),
            figures.date(),
        )
        day_alone = the + field("day", within(ordinal.value, 1, 31))
        months = field(
            "months", lookup([("-1", "last month"), ("0", "this month, the month"), ("1", "next month")])
        )
        weeks = field("weeks", lookup([("-1", "last week"), ("0", "this week"), ("1", "next week")]))
        near = field("days", lookup(language.rows("near_days")))

        count = either(number.count, say("a") + write("1"))
        shift = either(
            field("days", count) + say("day", "days"), field("weeks", count) + say("week", "weeks")
        )
        longer = either(
            field("months", count) + say("month", "months"), field("years", count) + say("year", "years")
        )
        shift = either(shift, longer)
        self.fst = either(
            rule(
                "date",
                maybe(either(maybe(self.direction) + weekday, near) + comma) + calendar,
                maybe(self.direction) + weekday + comma + day_alone,
                day_alone + say("of") + months,
            ),
            rule("day", day_alone),
            rule("ordinal", say("the") + field("value", within(ordinal.value, 1, 31))),
            rule("weekday", maybe(self.direction) + weekday, weekday + maybe(say("of")) + weeks),
            rule("weekday", weeks + maybe(say("on")) + weekday),
            rule(
                "shift",
                near,
                shift + say("from today", "from now"),
                shift + say("ago") + field("sign", "-"),
                say("in") + shift + field("only", "future"),
            ),
        )

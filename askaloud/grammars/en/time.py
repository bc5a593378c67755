from askaloud.grammars import figures
from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.figures import MARKED
from askaloud.grammars.language import Language
from askaloud.grammars.notation import END, digits, either, field, lookup, maybe, rule, say, within, write


class TimeGrammar:
    """Reads "7:30 pm", "838 am", "1700 hours", "twelve noon", "a quarter to six in the evening"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        half = field("half", lookup(language.rows("day_halves")))
        part = field("part", lookup(language.rows("day_parts")))
        of_day = either(half + maybe(part), part)
        oclock = say("o'clock", "oclock", "o clock")

        bare = figures.compact_clock(number.integer)
        hour = field("hour", within(number.count, 0, 99))
        minute = within(digits(2) + END, 13, 59) | say("00") + write("0")  # "march 5 10 pm" is not 5:10
        spaced = field("hour", within(figures.INTEGER, 1, 12)) + field("minute", minute)
        named = either(
            say("noon", "midday", "noontime", "mid day") + field("hour", "12") + field("half", "pm"),
            say("midnight") + field("hour", "12") + field("half", "am"),
        )
        twelve = say("12", "twelve", "12:00", "1200") + maybe(oclock)

        minutes = either(
            maybe(say("a")) + say("quarter") + write("15"), within(number.count, 1, 59) + say("minutes")
        )
        # Without "minutes", "ten to five" is more often an interval than a time.
        offset = either(
            field("past", minutes) + say("past"),
            field("past", lookup([("15", "quarter after, a quarter after"), ("30", "half past")])),
            field("past", within(number.count, 1, 29)) + say("past"),
            field("to", minutes) + say("to", "till", "til"),
        )
        military = figures.compact_clock(number.integer @ digits(4)) | figures.clock(":")
        marked = either(
            either(bare, figures.clock("."), spaced) + of_day,
            either(bare + oclock, figures.clock(":"), offset + hour + maybe(oclock)) + maybe(of_day),
            maybe(twelve | offset) + named,
        )
        self.value = either(bare, marked + MARKED, military + say("hours", "hrs", "h") + field("half", "24"))
        self.fst = rule("time", self.value)

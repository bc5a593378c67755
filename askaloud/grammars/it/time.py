from askaloud.grammars import figures
from askaloud.grammars.figures import MARKED
from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say, within


class TimeGrammar:
    """Reads "le otto e mezza", "le nove meno un quarto di sera", "ore 17.30", "mezzogiorno".

    The article marks a time, so it belongs to the span. "alle" and "dalle" arrive as "a le" and "da le".
    """

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        part = field("part", lookup(language.rows("day_parts")))
        minutes = either(
            within(number.count, 0, 99) + maybe(say("minuti")),
            lookup([("15", "un quarto"), ("30", "mezza, mezzo"), ("45", "tre quarti")]),
        )
        past = maybe(say("e")) + field("minute", minutes)
        offset = either(past, say("meno") + field("to", within(minutes, 1, 30)), say("in punto"))
        written = either(figures.clock(":"), figures.clock("."), figures.clock(","))
        hour = field("hour", within(number.count, 0, 99))
        article = say("le", "le ore", "ore")
        one = say("lo una") + field("hour", "1")
        named = either(
            say("mezzogiorno") + field("hour", "12") + field("half", "pm"),
            say("mezzanotte") + field("hour", "12") + field("half", "am"),
        )
        marked = either(
            either(article + written, figures.clock(":"), article + hour + offset, one + maybe(offset))
            + maybe(part),
            maybe(article) + either(hour + maybe(offset), written) + part,
            say("ore", "le ore") + hour,
            maybe(say("la", "il")) + named + maybe(offset),
        )
        # "le 3" may also count things, as in "le 3 sedi".
        self.value = either(marked + MARKED, say("le") + hour + field("likely", "yes"))
        self.bare = either(hour, written)
        self.fst = either(rule("time", self.value), rule("number", say("le") + field("value", number.count)))

"""Joins the Italian grammars. They carry no weights: a phrase keeps every reading that it has."""

from askaloud.grammars.it.date import DateGrammar
from askaloud.grammars.it.date_range import DateRangeGrammar
from askaloud.grammars.it.duration import DurationGrammar
from askaloud.grammars.it.interval import IntervalGrammar
from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.it.ordinal import OrdinalGrammar
from askaloud.grammars.it.price import PriceGrammar
from askaloud.grammars.it.time import TimeGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import Fst


def grammars(language: Language) -> list[Fst]:
    number = NumberGrammar(language)
    ordinal = OrdinalGrammar(language)
    time = TimeGrammar(language, number)
    date = DateGrammar(language, number, ordinal)
    return [
        number.fst,
        ordinal.fst,
        time.fst,
        date.fst,
        IntervalGrammar(time).fst,
        DateRangeGrammar(language, number, date).fst,
        DurationGrammar(language, number).fst,
        PriceGrammar(language, number).fst,
    ]
